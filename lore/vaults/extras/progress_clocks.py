"""A page's `progress_clocks`: lines such as "The flood: 2/6, every 3 hours". All come back in as secrets."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from campaigns.log.journal import Journal
from lore.progress_clocks.actions import MOST_RUNNING, Design, add_progress_clock
from lore.progress_clocks.dials import dials_of
from lore.progress_clocks.models import FEWEST_SEGMENTS, LONGEST_NAME, MOST_SEGMENTS, SLOWEST, ProgressClock, Unit
from lore.vaults.extras import Extra, ExtraNote
from lore.vaults.extras.lines import lines_of, marked, unmarked
from lore.vaults.incoming import IncomingNote
from lore.vaults.outgoing import Export
from lore.vaults.properties import YES, Properties, as_line
from lore.wiki.models import Page
from rules.clock import counted

KEY = "progress_clocks"
ALONE = "clocks_stand_alone"
LINE = re.compile(
    rf"(?P<name>.{{1,{LONGEST_NAME}}}?)[:,]? \(?(?P<filled>[0-9]{{1,2}}) ?(?:/|of) ?(?P<segments>[0-9]{{1,2}})\)?"
    rf"(?:,? every (?:(?P<every>[0-9][0-9,]{{0,5}}) )?(?P<unit>{'|'.join(Unit.values)})s?)?",
    re.IGNORECASE | re.ASCII,
)


class Taken(NamedTuple):
    designs: list[Design]
    alone: bool


class PageClocks(Extra[Taken]):
    name = KEY
    keys = (KEY, ALONE)
    outlives_its_page = True

    def properties(self, export: Export) -> Mapping[int, Properties]:
        return {page: {KEY: lines} for page, lines in _by_page(export).items() if page}

    def notes(self, export: Export) -> Iterator[ExtraNote]:
        if lines := _by_page(export).get(None):
            text = "Those that are on no page are in this note’s properties."
            yield ExtraNote("Progress clocks", text, properties={KEY: lines, ALONE: True})

    def take(self, note: IncomingNote) -> Taken | None:
        designs, left = [], []
        for line in lines_of(note.properties.pop(KEY, [])):
            if design := _read(unmarked(line)[0]):
                designs.append(design)
                note.tell(f"Progress clock: {design.name}", secret=True)
            else:
                left.append(line)
        if left:
            note.properties[KEY] = left
            note.warn("A progress clock is written as “The flood: 2/6”. What is not is kept in a secret passage.")
        return Taken(designs, as_line(note.properties.pop(ALONE, "")).lower() in YES) if designs else None

    def store(self, journal: Journal, page: Page, taken: Taken) -> None:
        alone = ProgressClock.objects.filter(campaign=journal.campaign, page=None)
        had = set(alone.values_list("name", flat=True)) if taken.alone else set()
        for design in (each for each in taken.designs if each.name not in had):
            can_run = sum(bool(dial.interval) for dial in dials_of(journal.campaign)) < MOST_RUNNING
            add_progress_clock(journal, design if can_run else replace(design, every=0), None if taken.alone else page)


def _by_page(export: Export) -> dict[int | None, list[str]]:
    member, lines = export.member, defaultdict(list)
    for clock in ProgressClock.objects.visible_to(member).filter(put_away=False).order_by("pk"):
        line = f"{clock.name}: {clock.dial.filled_at(member.campaign.clock)}/{clock.segments}"
        pace = f", every {counted(clock.every, clock.unit)}" if clock.every and member.is_gm else ""
        page = clock.page_id if clock.page_id in export.stems else None
        lines[page].append(marked(line + pace, secret=not clock.shown))
    return lines


def _read(line: str) -> Design | None:
    if not (found := LINE.fullmatch(line)):
        return None
    filled, segments = int(found["filled"]), int(found["segments"])
    every = int((found["every"] or "1").replace(",", "")) if found["unit"] else 0
    if filled > segments or not FEWEST_SEGMENTS <= segments <= MOST_SEGMENTS or every > SLOWEST:
        return None
    return Design(found["name"], segments, filled, every=every, unit=Unit((found["unit"] or Unit.DAY).lower()))
