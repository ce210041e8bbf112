"""A quest's `objectives`: lines such as "[x] Find the lift", where [x] is done and [-] failed."""

import re
from collections import defaultdict
from collections.abc import Mapping

from campaigns.log.journal import Journal
from lore.objectives.actions import MOST_OBJECTIVES, NewObjective, add_objectives
from lore.objectives.models import LONGEST_OBJECTIVE, Objective, Outcome
from lore.vaults.extras import Extra
from lore.vaults.extras.lines import lines_of, marked, unmarked
from lore.vaults.incoming import STATED_OPEN, IncomingNote
from lore.vaults.outgoing import Export
from lore.vaults.properties import Properties
from lore.wiki.masking import Mask
from lore.wiki.models import Page, PageKind
from lore.wiki.plain_links import words_of

KEY = "objectives"
BOXES = {Outcome.OPEN: " ", Outcome.DONE: "x", Outcome.FAILED: "-"}
OUTCOMES = {box: outcome for outcome, box in BOXES.items()}
BOX = re.compile(r"(?:\[([ xX-]?)\] ?)?")


class QuestObjectives(Extra[list[NewObjective]]):
    name = KEY
    keys = (KEY,)

    def properties(self, export: Export) -> Mapping[int, Properties]:
        lines, mask = defaultdict(list), Mask(export.targets)
        for each in Objective.objects.visible_to(export.member).order_by("position", "pk"):
            line = f"[{BOXES[Outcome(each.outcome)]}] {export.relinked(mask.over(each.text))}"
            lines[each.page_id].append(marked(line, secret=each.secret))
        return {page: {KEY: own, STATED_OPEN: [KEY]} for page, own in lines.items()}

    def take(self, note: IncomingNote) -> list[NewObjective] | None:
        if note.kind != PageKind.QUEST:
            return None
        taken, left = list[NewObjective](), []
        for line in lines_of(note.properties.pop(KEY, [])):
            new = _read(note, line)
            has_room = sum(each.secret == new.secret for each in taken) < MOST_OBJECTIVES
            if has_room and len(new.text) <= LONGEST_OBJECTIVE and words_of(new.text).strip():
                taken.append(new)
                note.tell(f"Objective: {words_of(new.text)}", secret=new.secret)
            else:
                left.append(line)
        if left:
            note.properties[KEY] = left
            limits = f"A quest holds {MOST_OBJECTIVES} objectives of up to {LONGEST_OBJECTIVE} characters"
            note.warn(f"{limits}. The others are kept in a secret passage.")
        return taken

    def store(self, journal: Journal, page: Page, taken: list[NewObjective]) -> None:
        add_objectives(journal, page, taken)


def _read(note: IncomingNote, line: str) -> NewObjective:
    words, hidden = unmarked(line)
    box = BOX.match(words)
    assert box
    outcome = OUTCOMES.get((box[1] or "").lower(), Outcome.OPEN)
    return NewObjective(note.linked(words[box.end() :]), hidden or not note.is_open(KEY), outcome)
