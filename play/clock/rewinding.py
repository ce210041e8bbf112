"""When passed time is undone, effects that began since are shifted to keep the time that they had left."""

from collections.abc import Iterator, Sequence

from pydantic import BaseModel, JsonValue

from campaigns.log.journal import Journal
from campaigns.log.models import Change, Event
from characters.core.models import Character
from characters.sheet.shapes import Holds, shape_of
from rules.sheets import edits
from rules.sheets.edits import Edit


def bring_forward(journal: Journal, passage: Event, seconds: int) -> None:
    later = Change.objects.filter(
        campaign=journal.campaign,
        model=Character.label(),
        event__sequence__gt=passage.sequence,
        taken_back=False,
        echo=False,
        counter=False,
    )
    for character in map(journal.rows.share, journal.campaign.character_set.filter(uid__in=later.values("subject"))):
        own, made = list(later.filter(subject=character.uid)), []
        for path, moment in _moments(character.document()):
            if setters := [change for change in own if _sets(change, path)]:
                made.append(Edit(path=path, label="", before=moment, after=moment - seconds))
                _redate(setters, path, seconds)
        journal.apply(character, made, echo=True)


def _moments(part: BaseModel, within: str = "") -> Iterator[tuple[str, int]]:
    for name, value in part:
        shape = shape_of(type(part), name)
        if shape.on_the_clock and value is not None:
            yield within + name, value
        elif isinstance(value, BaseModel):
            yield from _moments(value, f"{within}{name}.")
        elif shape.holds is Holds.ENTRIES:
            for entry in value:
                yield from _moments(entry, f"{within}{name}.{entry.id}.")


def _sets(change: Change, path: str) -> bool:
    return change.path == path or (change.position is not None and path.startswith(f"{change.path}."))


def _redate(setters: Sequence[Change], path: str, seconds: int) -> None:
    """Shifts the recorded changes too, so that they can still be undone. The first one's `before` is older."""
    for change in setters:
        inside = path.removeprefix(change.path).lstrip(".")
        change.after = _earlier(change.after, inside, seconds)
        if change is not setters[0]:
            change.before = _earlier(change.before, inside, seconds)
        change.save(update_fields=["before", "after"])


def _earlier(value: JsonValue, inside: str, seconds: int) -> JsonValue:
    if isinstance(value, dict):
        edits.write(value, inside, _earlier(edits.read(value, inside), "", seconds))
    return value - seconds if isinstance(value, int) else value
