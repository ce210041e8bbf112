"""The whole party as a GM keeps an eye on it."""

from dataclasses import dataclass

from campaigns.access.guards import require_gm
from campaigns.core.members import Member
from characters.core.models import CharacterKind, Status
from characters.core.visibility import CharacterView, view_for
from characters.history.queries import HistoryLine, recent_edits
from rules.moves.conditions import Affliction, afflictions

EDITS_EACH = 3


@dataclass(frozen=True)
class Dossier:
    character: CharacterView
    money: str
    conditions: list[Affliction]
    edits: list[HistoryLine]


@dataclass(frozen=True)
class Overview:
    party: list[Dossier]
    money: str  # of them all
    departed: list[CharacterView]


def overview_for(member: Member) -> Overview:
    require_gm(member)
    campaign, book = member.campaign, member.campaign.rulebook
    currency = book.game.currency(book)
    everyone = list(campaign.character_set.filter(kind=CharacterKind.PLAYER).with_players())
    living = [each for each in everyone if each.status == Status.ACTIVE]
    edits = recent_edits(living, member, EDITS_EACH)
    return Overview(
        party=[
            Dossier(
                character=view_for(each, member),
                money=currency.show(each.sheet.money),
                conditions=afflictions(book, each.sheet, campaign.clock),
                edits=edits[each.uid],
            )
            for each in living
        ],
        money=currency.show(sum(each.sheet.money for each in living)),
        departed=[view_for(each, member) for each in everyone if each.status != Status.ACTIVE],
    )
