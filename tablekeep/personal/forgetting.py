"""Takes a deleted account's names out of a campaign's log, wherever the site wrote them. What people typed stays.

A migration uses this too, so it reads plain payloads, and finds its models in the registry that it is given.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.apps.registry import Apps
from django.db.models import Q

from foundation.db.moving import model_named
from foundation.ids import random_id

NAMELESS = "Former member"
SENTENCES = ("text", "why")  # the fields in which the site words an entry
ABOUT_PEOPLE = ("user", "users", "user-plus", "crown", "log-out")  # the icons of notices that name other members
OWN_NAMES = re.compile(
    r"(.+) now goes by (.+)\.|(.+) (?:joins|returns) as a (?:GM|player|spectator)\."
    r"|(.+) (?:begins|leaves) the campaign\."
)
BATCH = 500


def forget(apps: Apps, seat: Any) -> None:
    """Call it while the seat still has its last name, if that is known."""
    events = apps.get_model("campaigns", "Event").objects.filter(campaign=seat.campaign_id)
    names = {seat.name, *_names_used(events.filter(author=seat.pk))} - {NAMELESS, ""}
    if not names:
        return
    seats = apps.get_model("campaigns", "Member").objects.filter(campaign=seat.campaign_id).exclude(pk=seat.pk)
    others = dict(seats.values_list("pk", "name"))
    characters = apps.get_model("characters", "Character")._base_manager.filter(campaign=seat.campaign_id)
    eraser = _Eraser(seat, names, others, set(characters.values_list("name", flat=True)))
    keys = iter(list(events.exclude(kind="quiet").values_list("pk", flat=True)))
    while batch := list(islice(keys, BATCH)):
        changed = [event for event in events.model.objects.filter(pk__in=batch) if eraser.erase(event)]
        events.model.objects.bulk_update(changed, ["payload"])
        _index_again(apps, seat.campaign_id, changed)


def forget_those_deleted(apps: Apps, **of: Any) -> None:
    for seat in apps.get_model("campaigns", "Member").objects.filter(~Q(left_at=None), user=None, name=NAMELESS, **of):
        forget(apps, seat)


def _signature(kind: str, payload: dict[str, Any]) -> str:
    """The field that holds the name of the member who acted. The others hold their character's."""
    if payload.get("player"):
        return "player"
    return "label" if kind == "pinged" else next((name for name in ("speaker", "roller") if name in payload), "")


def _names_used(authored: Any) -> Iterator[str]:
    for kind, payload, copied in authored.values_list("kind", "payload", "revealed").iterator():
        if kind == "notice" and (found := OWN_NAMES.fullmatch(payload["text"])):
            yield from filter(None, found.groups())
        elif not copied and (field := _signature(kind, payload)):  # A GM may reveal someone else's roll.
            yield payload[field]


class _Eraser:
    def __init__(self, seat: Any, names: set[str], others: dict[int, str], characters: set[str]) -> None:
        self.seat, self.names = seat, names
        self.namesakes = {pk for pk, name in others.items() if name in names}
        # The longest is tried first, so that Dave leaves "Dave Smith" alone.
        known = sorted({*names, *others.values(), *characters} - {""}, key=len, reverse=True)
        self.pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, known))})(?!\w)")

    def erase(self, event: Any) -> bool:
        """Returns whether that changed it."""
        before, payload = event.payload, dict(event.payload)
        if payload.get("whispered_to") and event.recipient_id == self.seat.pk:
            payload["whispered_to"] = NAMELESS
        if event.author_id not in self.namesakes:
            if payload.get(field := _signature(event.kind, payload)) in self.names:
                payload[field] = NAMELESS
            if self._may_name_them(event):
                payload |= {name: self._without(payload[name]) for name in SENTENCES if payload.get(name)}
        event.payload = payload
        return bool(payload != before)

    def _may_name_them(self, event: Any) -> bool:
        """A name may be an ordinary word too, so sentences that cannot be about them are left alone."""
        if self.seat.pk in (event.author_id, event.recipient_id):
            return True
        while_here = not (self.namesakes and self.seat.left_at and event.created_at > self.seat.left_at)
        return while_here and event.payload.get("icon") in ABOUT_PEOPLE

    def _without(self, sentence: str) -> str:
        return self.pattern.sub(lambda found: NAMELESS if found[0] in self.names else found[0], sentence)


def _index_again(apps: Apps, campaign: int, events: list[Any]) -> None:
    index = model_named(apps, "SearchIndex").objects.filter(campaign=campaign)
    index.update(stamp=random_id())  # An indexer that has read the old words drops its batch.
    read_to = index.values_list("head", flat=True).first() or 0
    rows = [event.pk for event in events if event.listed and event.sequence <= read_to]
    backlog = model_named(apps, "SearchBacklog")
    model_named(apps, "SearchTerm").objects.filter(campaign=campaign, source="log", row__in=rows).delete()
    backlog.objects.bulk_create(backlog(campaign_id=campaign, source="log", row=row) for row in rows)
