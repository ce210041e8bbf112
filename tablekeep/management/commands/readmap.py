import json
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from foundation.uploads import images
from rules.maps import universal_vtt
from rules.maps.areas import Spot
from rules.maps.universal_vtt import MapFile
from tablekeep.management.site_command import SiteCommand

CHECKED_SIDE = 900


def _place(text: str) -> Spot:
    try:
        x, y = map(float, text.split(","))
    except ValueError:
        raise ArgumentTypeError("write two numbers with a comma between them, as in 4.5,2") from None
    return x, y


class Command(SiteCommand):
    help = "Shows the walls, doors and lights that a Universal VTT map would import with."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a .dd2vtt, .df2vtt or .uvtt file")
        parser.add_argument(
            "--from", dest="eye", type=_place, metavar="X,Y", help="add what is seen from there, in cells"
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, file: Path, eye: Spot | None, **options: Any) -> None:
        try:
            universal_vtt.require_size(Path(file).stat().st_size)
            read = universal_vtt.read(Path(file).read_bytes())
            if read.picture:
                read = read.checked_against(*images.check(read.picture, images.MAP_LIMITS, CHECKED_SIDE))
            sight = read.seen_from(eye) if eye else None
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except images.BadPicture as fault:
            raise CommandError(f"That map’s picture cannot be used. {fault.message}") from None
        self.stdout.write(json.dumps(_reading(read, sight)) if options["json"] else "\n".join(_lines(read, sight)))


def _numbers(*spots: Spot) -> list[float]:
    return [int(each) if float(each).is_integer() else each for spot in spots for each in spot]


def _reading(file: MapFile, sight: list[Spot] | None) -> dict[str, Any]:
    return {
        "size": _numbers(file.size),
        "walls": [_numbers(*each) for each in file.segments],
        "doors": [{"ends": _numbers(*each.ends), "open": each.open} for each in file.doors],
        "lights": [{"at": _numbers(each.at), "range": each.range} for each in file.lights],
        "warnings": file.warnings,
        **({} if sight is None else {"sight": [*map(_numbers, sight)]}),
    }


def _lines(file: MapFile, sight: list[Spot] | None) -> Iterator[str]:
    yield f"Size: {file.size[0]:g} by {file.size[1]:g} cells, {'dark' if file.dark else 'in daylight'}"
    yield f"Wall segments: {len(file.segments):,}"
    yield f"Doors: {len(file.doors):,}, of which {sum(each.open for each in file.doors):,} open"
    yield f"Lights: {len(file.lights):,}"
    if sight is not None:
        yield "Sight: " + " ".join(f"{x:g},{y:g}" for x, y in sight)
    yield from (f"Warning: {each}" for each in file.warnings)
