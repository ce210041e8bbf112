"""The pane with a member's own buttons: their character's and, for a GM, the tools."""

from typing import NamedTuple

from campaigns.core.cache import kept_with
from campaigns.core.members import Member
from characters.core.models import Character, CharacterKind, Status
from characters.core.visibility import Card, card_of
from foundation.web.drawings import Drawing, draw
from play.moves.offers import Offers
from play.table.page import TablePage
from rules.moves import Actor, Move, Use
from rules.rulebook import Rulebook
from rules.sheets import Sheet

PANEL = "play/table/panel.html"


def draw_panel(member: Member) -> Drawing:
    page = TablePage.of(member)
    chosen, tracker = page.chosen, page.tracker
    fighting = bool(tracker and chosen and chosen.uid in tracker.lineup.rows)
    parts = _gm_tools(page, folded=fighting) if member.is_gm else []
    parts += [draw(f"{PANEL}#chosen", uid=chosen.uid if chosen else ""), page.choose_character("Roll for")]
    calculators = draw(f"{PANEL}#calculators", viewer=page.viewer)
    if chosen is None:
        nobody = draw(f"{PANEL}#nobody", viewer=page.viewer, character=_last_departed(page))
        return draw(f"{PANEL}#panel", parts=[*parts, nobody, calculators])
    summary, moves, modifiers, checks = _parts_of(page, chosen, fighting=fighting)
    if tracker and fighting:
        chips = tracker.to_play if len(tracker.to_play) > 1 else ()
        fighter = draw(
            f"{PANEL}#fighter", viewer=page.viewer, uid=chosen.uid, name=chosen.name, chips=chips, moves=moves
        )
        return draw(f"{PANEL}#panel", parts=[fighter, *parts, summary, calculators, modifiers, checks])
    return draw(f"{PANEL}#panel", parts=[*parts, summary, *moves, calculators, modifiers, checks])


def _parts_of(
    page: TablePage, character: Character, *, fighting: bool
) -> tuple[Drawing, list[Drawing], Drawing, Drawing]:
    """Kept with the character, since every chance takes some working out."""
    member, book = page.member, page.state.book

    def work_out() -> tuple[Drawing, list[Drawing], Drawing, Drawing]:
        offers = Offers(member, Actor(character.uid, character.name, character.sheet))
        summary = draw(f"{PANEL}#summary", character=card_of(character))
        return summary, offers.draw_moves(fighting=fighting), offers.drawn_modifiers, offers.drawn_checks

    heeds_party = any(move.heeds_party for move in book.game.moves_in_use(book, Use.CHECK))
    party = [(each.uid, each.name, each.stored_sheet) for each in page.state.party] if heeds_party else None
    given = page.viewer, fighting, member.preferences.get("modifiers"), party
    return kept_with(character, (draw_panel, member.pk, bool(member.watched_by)), work_out, given)


def _gm_tools(page: TablePage, *, folded: bool) -> list[Drawing]:
    tools = draw(f"{PANEL}#tools", viewer=page.viewer, moves=GmMoves(page.state.book), folded=folded)
    return [tools, draw(f"{PANEL}#prepared", viewer=page.viewer)]


class GmMoves(NamedTuple):
    book: Rulebook

    @property
    def checks(self) -> list[Move[Sheet]]:
        return [move for move in self.book.game.moves_in_use(self.book, Use.CHECK) if move.subjects(self.book)]

    @property
    def others(self) -> list[Move[Sheet]]:
        return self.book.game.moves_in_use(self.book, Use.GM)


def _last_departed(page: TablePage) -> Card | None:
    """For a player who has nobody to play."""
    if page.member.is_gm or not page.member.plays:
        return None
    gone = page.state.rows.where(
        Character, kind=CharacterKind.PLAYER.value, status=(Status.DEAD.value, Status.RETIRED.value)
    )
    own = [each for each in gone if each.answers_to(page.member)]
    return card_of(max(own, key=Character.seniority)) if own else None
