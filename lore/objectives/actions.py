"""Whoever may edit a quest's page may work the objectives that they can see."""

from collections.abc import Sequence
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db.models import Max

from campaigns.core.members import Member
from campaigns.log.journal import Journal, writing, writing_as_gm
from campaigns.log.models import Audience, Event
from lore.objectives.events import ObjectiveSettled
from lore.objectives.models import LONGEST_OBJECTIVE, Objective, Outcome
from lore.objectives.queries import find_editable, mask_for
from lore.search.sources import SOURCES
from lore.wiki.actions import editing
from lore.wiki.models import Page, PageKind, Readership
from lore.wiki.plain_links import links_of, words_of
from rules.refusal import Refusal
from rules.text.words import quoted

MOST_OBJECTIVES = 100  # of each sort, so that a player's refusal does not count the secret ones


class NewObjective(NamedTuple):
    text: str
    secret: bool = False
    outcome: Outcome = Outcome.OPEN


def add(member: Member, page_uid: str, new: NewObjective, key: str = "") -> Objective:
    with writing(member, key) as journal:
        page = editing.find_editable(member, page_uid)
        if page.kind != PageKind.QUEST:
            raise Refusal("Only a quest has objectives.")
        _require_gm_for_secret(member, secret=new.secret)
        [objective] = add_objectives(journal, page, [new])
        editing.announce(journal, page, openly=not new.secret)
        return objective


def add_objectives(journal: Journal, page: Page, new: Sequence[NewObjective]) -> list[Objective]:
    """After those that it has, within an action that is under way. The caller announces the page."""
    for each in new:
        _require_sound(each.text)
    for secret in {each.secret for each in new}:
        _require_room(page, sum(each.secret == secret for each in new), secret=secret)
    last = page.objectives.aggregate(last=Max("position"))["last"] or 0
    added = Objective.objects.bulk_create(
        Objective(campaign=journal.campaign, page=page, position=position, **each._asdict())
        for position, each in enumerate(new, last + 1)
    )
    SOURCES["objective"].note_all(added)
    return added


def edit(member: Member, uid: str, text: str, *, secret: bool | None = None, key: str = "") -> None:
    """Without `secret`, it stays as secret as it is."""
    with writing(member, key) as journal:
        objective = find_editable(member, uid)
        secret = objective.secret if secret is None else secret
        _require_gm_for_secret(member, secret=secret)
        _require_sound(text := mask_for(member, objective.text, text).lifted(objective.text, text))
        if secret != objective.secret:
            _require_room(objective.page, 1, secret=secret)
        was_secret, objective.text, objective.secret = objective.secret, text, secret
        objective.save()
        editing.announce(journal, objective.page, openly=not (was_secret and secret))


def reveal(gm: Member, uid: str, key: str = "") -> None:
    """To whoever can read its quest."""
    with writing_as_gm(gm, key) as journal:
        if (objective := find_editable(gm, uid)).secret:
            _require_room(objective.page, 1, secret=False)
            objective.secret = False
            objective.save()
            editing.announce(journal, objective.page)


def settle(member: Member, uid: str, outcome: Outcome, key: str = "") -> None:
    """Reopening it, or changing its outcome, undoes the log entry that told of the last one."""
    with writing(member, key) as journal:
        if (objective := find_editable(member, uid)).outcome == outcome:
            return
        told = Event.objects.filter(campaign=journal.campaign, uid=objective.entry, kind=ObjectiveSettled.kind)
        # Players who were told of it are not to learn what becomes of it once it is hidden.
        journal.mark(*(told if _is_public(objective) else told.filter(audience=Audience.SECRET)), undone=True)
        objective.outcome = outcome
        objective.entry = _tell(journal, objective)
        objective.save()
        editing.announce(journal, objective.page, openly=not objective.secret)


def move(member: Member, uid: str, *, up: bool, key: str = "") -> None:
    """Past the next one that the member can see."""
    with writing(member, key) as journal:
        objective = find_editable(member, uid)
        listed = list(objective.page.objectives.order_by("position", "pk"))
        if up:
            listed.reverse()
        place = listed.index(objective)
        if passed := next((each for each in listed[place + 1 :] if member.is_gm or not each.secret), None):
            listed.insert(listed.index(passed), listed.pop(place))
            for position, each in enumerate(reversed(listed) if up else listed, 1):
                each.position = position
            Objective.objects.bulk_update(listed, ["position"])
            editing.announce(journal, objective.page, openly=not (objective.secret or passed.secret))


def delete(member: Member, uid: str, key: str = "") -> None:
    with writing(member, key) as journal:
        (objective := find_editable(member, uid)).delete()
        editing.announce(journal, objective.page, openly=not objective.secret)


def _require_gm_for_secret(member: Member, *, secret: bool) -> None:
    if secret and not member.is_gm:
        raise PermissionDenied("Only a GM can keep an objective secret.")


def _require_sound(text: str) -> None:
    if len(text) > LONGEST_OBJECTIVE:
        limit = f"An objective has at most {LONGEST_OBJECTIVE} characters"
        raise Refusal(f"{limit}, and {quoted(words_of(text))} has more.", field="text")
    if not words_of(text).strip():
        raise Refusal("An objective needs some words.", field="text")


def _require_room(page: Page, more: int, *, secret: bool) -> None:
    if page.objectives.filter(secret=secret).count() + more > MOST_OBJECTIVES:
        raise Refusal(f"A quest holds {MOST_OBJECTIVES} {'secret ' * secret}objectives.", field="text")


def _tell(journal: Journal, objective: Objective) -> str:
    """Returns the entry's uid, if there is one."""
    page = objective.page
    if objective.outcome == Outcome.OPEN or page.audience == Readership.PRIVATE:
        return ""
    failed = objective.outcome == Outcome.FAILED
    words, linked = words_of(objective.text), tuple(each.written for each in links_of(objective.text))
    body = ObjectiveSettled(objective=words, failed=failed, page=page.uid, title=page.title, linked=linked)
    return journal.record(body, Audience.TABLE if _is_public(objective) else Audience.SECRET).uid


def _is_public(objective: Objective) -> bool:
    return objective.page.audience == Readership.EVERYONE and not objective.secret
