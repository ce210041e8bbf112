"""Times each command in a process of its own, on a furnished campaign. `serve` is timed by `benchmarks.live`."""

import resource
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from benchmarks.pages.costs import Cost, Costs
from benchmarks.pages.furnishing import Cast, words
from tests.support.servers import fresh_environment, run_command, shared_environment


def time_commands(size: int, word: str) -> Costs:
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        site, new_site = shared_environment(), fresh_environment(folder / "restored")
        runs = [(new_site, ["help"]), *((site, command) for command in _on_the_site(folder, size))]
        runs += [(new_site, ["restore", folder / "backup.zip"]), (fresh_environment(folder / "demo"), ["demo"])]
        return {f"tablekeep {command[0]}": _cost(on, command) for on, command in runs if word in command[0]}


def _on_the_site(folder: Path, size: int) -> list[list[object]]:
    cast, table, notes = Cast.read(), folder / "table.txt", folder / "notes.zip"
    table.write_text("\n".join(f"{number}. {words(6)}" for number in range(1, 100 * size + 1)), encoding="utf-8")
    with ZipFile(notes, "w") as vault:
        for number in range(100 * size):
            vault.writestr(f"Note {number}.md", f"{words(200)} [[Note {number // 2}]] %%{words(10)}%%")
    return [
        ["roll", f"{3 * size}d6"],
        ["odds", f"{3 * size}d6"],
        ["generate", "bughunters", "--count", 10 * size, "--seed", 1],
        ["readtable", table],
        ["readnotes", notes],
        ["resetlink", cast.owner.user.username],
        ["reindex"],
        ["backup", folder / "backup.zip"],
        ["exportcampaign", cast.campaign.slug, folder / "campaign.zip"],
        ["importcampaign", folder / "campaign.zip", "--gm", cast.gm.user.username],
    ]


def _cost(environment: dict[str, str], command: list[object]) -> Cost:
    began = _seconds_of_children()
    finished = run_command(environment, *map(str, command), patience=900)
    return Cost((_seconds_of_children() - began) * 1000, refused=finished.returncode != 0)


def _seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
