"""Lets Undo and Redo go on past a value that has since been changed by hand."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from campaigns.log.models import Change, Event
from characters.core.models import Character
from rules.refusal import Refusal
from rules.sheets import edits


@contextmanager
def passing_over(event: Event, *, back: bool) -> Iterator[list[str]]:
    """Within the block, the step's changes to such values count as already dealt with. Yields their names."""
    pending = list(event.changes.filter(taken_back=not back).order_by("-pk" if back else "pk"))
    cast = Character.objects.filter(campaign=event.campaign_id, uid__in={change.subject for change in pending})
    clashes = {
        change.pk: f"{character.name}’s {change.edit.label}"
        for character in cast
        for change in _clashing(character, [each for each in pending if each.subject == character.uid], back=back)
    }
    passed_over = Change.objects.filter(pk__in=clashes)
    passed_over.update(taken_back=back)
    yield list(dict.fromkeys(clashes.values()))
    # They were not made, so going the other way must not make them either.
    passed_over.update(taken_back=not back)


def _clashing(character: Character, changes: Sequence[Change], *, back: bool) -> Iterator[Change]:
    document = character.document()
    made = [change.edit.reversed() if back else change.edit for change in changes]
    # Some changes are possible only together, as a weapon's new ammunition and its count are.
    with suppress(Refusal):
        character.require_possible(document, edits.apply(document, made), made)
        return
    for change, edit in zip(changes, made, strict=True):
        try:
            changed = edits.apply(document, [edit])
            character.require_possible(document, changed, [edit])
        except Refusal:
            yield change
        else:
            document = changed
