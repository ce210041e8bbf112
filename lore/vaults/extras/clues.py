"""The clues, as a list in a note of their own. They come back in as secrets, since the players may be others."""

import re
from collections.abc import Iterator

from campaigns.log.journal import Journal
from lore.clues.actions import MOST_LEFT_OVER, add_clues
from lore.clues.lines import TypedLine, lines_in
from lore.clues.models import LONGEST_CLUE, Clue, Discovery
from lore.clues.visibility import ClueView, DiscoveryView, views_with
from lore.vaults.extras import Extra, ExtraNote
from lore.vaults.incoming import IncomingNote
from lore.vaults.outgoing import Export
from lore.vaults.properties import YES, as_line
from lore.wiki.masking import Mask
from lore.wiki.models import Page
from lore.wiki.plain_links import words_of
from rules.clock import counted
from rules.secrets.marks import MARK, sealed

KEY = "list_of_clues"
ITEM = re.compile(r"(?:[-*+]|[0-9]{1,3}[.)])\s")


class ClueList(Extra[list[TypedLine]]):
    name = "clues"
    keys = (KEY,)
    outlives_its_page = True

    def notes(self, export: Export) -> Iterator[ExtraNote]:
        member, mask = export.member, Mask(export.targets)
        discoveries = Discovery.objects.visible_to(member).select_related("session")
        if member.is_gm:
            clues = list(Clue.objects.visible_to(member).order_by("pk"))
        else:
            clues = [each.clue for each in Discovery.objects.first_of(member).select_related("clue").order_by("pk")]
        known, secret = list[str](), list[str]()
        for clue, view in zip(clues, views_with(member, clues, discoveries), strict=True):
            (secret if member.is_gm and not view.everyone_knows else known).append(_item(mask.over(clue.text), view))
        if clues:
            parts = ["\n".join(known), sealed("\n".join(secret), padding="\n") if secret else ""]
            yield ExtraNote("Clues", "\n\n".join(filter(None, parts)), properties={KEY: True})

    def take(self, note: IncomingNote) -> list[TypedLine] | None:
        """Each item that is not indented is a clue. The note becomes a page too, and so keeps whatever else it says."""
        if as_line(note.properties.pop(KEY, "")).lower() not in YES:
            return None
        items = filter(ITEM.match, note.note.own_text.replace(MARK, "").splitlines())
        lines = [line._replace(text=note.linked(line.text)) for line in lines_in("\n".join(items))]
        taken = [line for line in lines if len(line.text) <= LONGEST_CLUE and words_of(line.text).strip()]
        if len(taken) < len(lines) or sum(not line.ticked for line in taken) > MOST_LEFT_OVER:
            note.warn(f"{MOST_LEFT_OVER} clues of up to {LONGEST_CLUE:,} characters can wait. The page keeps the rest.")
        note.tell(counted(len(taken), "clue"), secret=True)
        return taken

    def store(self, journal: Journal, page: Page, taken: list[TypedLine]) -> None:
        had = Clue.objects.filter(campaign=journal.campaign)
        words = set(map(words_of, had.values_list("text", flat=True)))
        new = [line for line in taken if words_of(line.text) not in words]
        room = max(MOST_LEFT_OVER - had.left_over().count(), 0)
        add_clues(journal, [*(it for it in new if it.ticked), *[it for it in new if not it.ticked][:room]])


def _item(text: str, clue: ClueView) -> str:
    box = "x" if clue.ticked or clue.discoveries else " "
    return "\n".join([f"- [{box}] {text}", *(f"    - {_learned(each)}" for each in clue.discoveries)])


def _learned(found: DiscoveryView) -> str:
    who = found.member.name if found.member else "Everyone" + (found.passed_on_by and f", from {found.passed_on_by}")
    session = f"Session {found.session.number}" if found.session else ""
    # A member chooses their own name, and marks in it would end the secret passage around it.
    return " · ".join(filter(None, [who.replace("%", ""), session, f"{found.at:%Y-%m-%d}", found.game_date]))
