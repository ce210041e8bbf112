import json
from argparse import ArgumentParser
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from lore.vaults.planning import Planner
from lore.vaults.plans import ImportPlan
from lore.vaults.sharing import open_text
from lore.vaults.vault import opened
from lore.wiki.models import Page
from lore.wiki.passages import part
from rules.refusal import Refusal
from tablekeep.management.site_command import SiteCommand


class Command(SiteCommand):
    help = "Shows how a zip of notes would import, and what would stay secret."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="ZIP", help="an Obsidian vault, or Kanka's Markdown export")
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with opened(Path(file)) as vault:
                plan = Planner(vault, {}, uid_for=_steady_uid).plan()
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except Refusal as refusal:
            raise CommandError(_printable(refusal.message)) from None
        reading = {"pages": [_page(plan, path) for path in plan.pages], "warnings": list(_warnings(plan))}
        self.stdout.write(json.dumps(reading) if options["json"] else "\n".join(map(_printable, _lines(reading))))


def _steady_uid(path: str) -> str:
    """So that one zip always prints the same."""
    return sha256(path.encode(errors="replace")).hexdigest()[:12]


def _page(plan: ImportPlan, path: str) -> dict[str, Any]:
    content = plan.pages[path]
    parted = part(content.text)
    page = Page(uid=plan.uids[path], title=content.title, aliases=content.aliases, text=parted.text)
    passages = [passage.strip() for passage in parted.secrets]
    passages += [each.words for each in plan.readings[path] if each.secret]
    facts = [each.words for each in plan.readings[path] if not (each.secret or each.needs_another_page)]
    text = "\n\n".join(filter(None, [open_text(page), *facts]))
    return {
        "title": content.title,
        "open": {"text": text, "aliases": content.aliases, "tags": content.tags},
        "secret": {"passages": passages, "aliases": content.secret_aliases, "tags": content.secret_tags},
    }


def _warnings(plan: ImportPlan) -> Iterator[str]:
    for path in sorted({*plan.warnings, *plan.taken}):
        yield from (f"{path}: {warning}" for warning in plan.warnings.get(path, ()))
        if reasons := dict.fromkeys(each.why for each in plan.taken.get(path, ())):
            yield f"{path}: Taken as secret: {'; '.join(reasons)}."


def _lines(reading: dict[str, Any]) -> Iterator[str]:
    for page in reading["pages"]:
        yield page["title"]
        for side, texts in (("open", [page["open"]["text"]]), ("secret", page["secret"]["passages"])):
            for noun in ("aliases", "tags"):
                if names := page[side][noun]:
                    yield f"  {side.capitalize()} {noun}: {'; '.join(names)}"
            for text in filter(None, texts):
                yield f"  {side.capitalize()}:"
                yield from (f"    {line}".rstrip() for line in text.split("\n"))
        yield ""
    yield from (f"Warning: {warning}" for warning in reading["warnings"])


def _printable(line: str) -> str:
    """A file must not be able to drive the terminal."""
    return "".join(character if character.isprintable() else " " for character in line)
