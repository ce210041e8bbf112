"""The whole party as a GM keeps an eye on it."""

from dataclasses import dataclass

from campaigns.members.access import require_gm
from campaigns.members.models import Member
from characters.history.queries import Line, recent_edits
from characters.models import Kind, Status
from characters.seen import CharacterView, view_for
from rules.moves.conditions import Affliction, afflictions

EDITS_EACH = 3


@dataclass(frozen=True)
class Dossier:
    character: CharacterView
    money: str
    conditions: list[Affliction]
    edits: list[Line]


@dataclass(frozen=True)
class Overview:
    party: list[Dossier]
    money: str  # of them all
    departed: list[CharacterView]


def overview_for(member: Member) -> Overview:
    require_gm(member)
    campaign, book = member.campaign, member.campaign.rulebook
    currency = book.game.currency(book)
    everyone = list(campaign.character_set.filter(kind=Kind.PLAYER).with_players())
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
