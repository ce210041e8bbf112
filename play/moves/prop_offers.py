"""What a character can do to a prop. Offers are made from what that character knows, even when a GM plays it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from campaigns.core.members import Member
from characters.core.models import Character
from play.state.table import TableState
from rules.moves import Actor, Move, Offer, Use
from rules.props import Onlooker, PropKind
from rules.rulebook import Rulebook
from rules.sheets import Versioned


@dataclass(frozen=True)
class PropButton:
    move: Move[Any]
    offer: Offer
    asks: bool  # it opens a form; any other is one tap

    @property
    def group(self) -> str:
        return self.offer.group


def buttons(book: Rulebook, kind: PropKind[Any], sheet: Versioned, actor: Actor[Any]) -> list[PropButton]:
    known = kind.seen_by(sheet, Onlooker(own=frozenset({actor.id}), party=frozenset({actor.id})))
    return [
        PropButton(move, offer, move.use is Use.ACTION or bool(move.inputs(book, actor.sheet, offer.subject)))
        for move in kind.moves
        for offer in move.offers_on(book, actor, known)
    ]


def offers_of(
    table: TableState, member: Member, character: Character, move: Move[Any], prop_uid: str = ""
) -> Sequence[Offer]:
    book = member.campaign.rulebook
    if not prop_uid:
        return move.offers(book, character.sheet)
    prop, actor = table.prop(member, prop_uid), Actor(character.uid, character.name, character.sheet)
    return [each.offer for each in buttons(book, prop.kind, prop.sheet, actor) if each.move is move]
