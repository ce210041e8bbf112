"""A place's maps, and their pins, each written as `[[Inn]] at 42.5, 10`."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePosixPath

from campaigns.log.journal import Journal
from lore.places.actions import index_maps
from lore.relations.models import LONGEST_WORDS, Fact, FactKind
from lore.vaults.extras import Extra
from lore.vaults.incoming import Claim, IncomingNote
from lore.vaults.linking import PICTURE_SIZE
from lore.vaults.mentions import as_label
from lore.vaults.outgoing import Export, properties_from
from lore.vaults.properties import Properties
from lore.wiki.markdown import PICTURE
from lore.wiki.models import Page, Picture
from rules.text.words import plain, quoted

MAPS, PINS = ("map", "maps", "mapimage"), ("pin", "pins", "markers", "mappins")
PERCENT = r"(\d{1,3}(?:[.,]\d{1,20})?) ?%?"
SPOT = re.compile(rf"(?:at|@|[:,-])? ?\(?{PERCENT}(?: ?[,;] ?| ){PERCENT}\)?(?: on (.+))?")


@dataclass
class IncomingMap:
    file: str
    picture: str
    name: str
    secret: bool
    pins: list[tuple[str, float, float, bool]] = field(default_factory=list)  # a page's uid, x, y, and if it is secret


class Maps(Extra[list[IncomingMap]]):
    name = "maps"
    keys = MAPS + PINS

    def properties(self, export: Export) -> Mapping[int, Properties]:
        return properties_from(_written(export), lists=["pins"])

    def take(self, note: IncomingNote) -> list[IncomingMap]:
        maps: list[IncomingMap] = []
        note.offer(MAPS, partial(_take_map, note, maps))
        note.offer(PINS, partial(_take_pin, note, maps))
        return maps

    def store(self, journal: Journal, page: Page, taken: list[IncomingMap]) -> None:
        add = partial(Fact.objects.create, campaign=journal.campaign, source=page)
        for each in taken:
            if Picture.objects.filter(campaign=journal.campaign, uid=each.picture).exists():
                made = add(kind=FactKind.MAP, picture=each.picture, words=each.name, secret=each.secret)
                pinned = Page.objects.filter(campaign=journal.campaign, uid__in=[pin[0] for pin in each.pins])
                keys = dict(pinned.values_list("uid", "pk"))
                for uid, x, y, secret in each.pins:
                    if uid in keys:
                        add(kind=FactKind.PIN, on_map=made.uid, target_id=keys[uid], x=x, y=y, secret=secret)
        index_maps(page)


def _written(export: Export) -> Iterator[tuple[int, str, str, bool]]:
    facts = Fact.objects.visible_to(export.member).order_by("pk")
    maps = {each.uid: each for each in facts.filter(kind=FactKind.MAP)}
    counts = Counter(each.source_id for each in maps.values())
    for each in maps.values():
        name = as_label(each.words)
        yield (
            each.source_id,
            "map",
            export.picture(each.picture, f"Map {name}" if name.isdigit() else name),
            each.secret,
        )
    for pin in facts.filter(kind=FactKind.PIN):
        which = f" on {maps[pin.on_map].picture}.webp" if counts[pin.source_id] > 1 else ""
        yield pin.source_id, "pins", f"{export.link(pin.target_id or 0)} at {pin.x:g}, {pin.y:g}{which}", pin.secret


def _file(target: str) -> str:
    return plain(PurePosixPath(target).name)


def _take_map(note: IncomingNote, maps: list[IncomingMap], claim: Claim) -> bool:
    value = claim.value
    name = as_label(PICTURE_SIZE.sub("", value.label))
    fits = value.is_bare and len(maps) < FactKind.MAP.most and len(name) <= LONGEST_WORDS
    if not fits or not (uid := note.picture(value)):
        return False
    secret = claim.secret or "%%" in value.label
    maps.append(IncomingMap(_file(value.target), uid, name, secret))
    note.tell(str(claim) if secret else f"![{name or 'Map'}]({PICTURE}{uid})", secret=secret)
    return True


def _take_pin(note: IncomingNote, maps: list[IncomingMap], claim: Claim) -> bool:
    def left_as_text(why: str) -> bool:
        note.warn(f"The pin {quoted(claim.value.written)} is kept as text: {why}.")
        return False

    spot = SPOT.fullmatch(plain(claim.value.after))
    x, y = (float(each.replace(",", ".")) for each in spot.group(1, 2)) if spot else (0, 0)
    if not spot or claim.value.before or max(x, y) > 100:
        return left_as_text("write it as “[[Page]] at 40, 75”, in per cent across and down")
    meant = [each for each in maps if not spot[3] or each.file == _file(spot[3])]
    if spot[3] and len(meant) > 1:  # An open map and its secret copy have one picture.
        meant = [each for each in meant if each.secret == claim.secret]
    if len(meant) != 1:
        return left_as_text("end it with “on” and its map’s file name" if meant else "its map is not there")
    if not (page := note.page(claim.value)) or page.uid == note.uid:
        return left_as_text("it names no other page")
    if sum(len(each.pins) for each in maps) >= FactKind.PIN.most:
        return left_as_text(f"a page can have {FactKind.PIN.most} pins")
    meant[0].pins.append((page.uid, round(x, 2), round(y, 2), claim.secret))
    note.tell(str(claim), secret=claim.secret, needs_another_page=True)
    return True
