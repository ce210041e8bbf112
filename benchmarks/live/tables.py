"""Many small campaigns, each with a GM and five players who are signed in."""

from dataclasses import dataclass

from django.conf import settings
from django.db import connection, transaction

from benchmarks.live.urls import BareRow
from campaigns.core.members import Role
from campaigns.models import Event, Member, User
from rules.dice import SeededDice
from rules.moves import Use
from rules.simulation.generation import generate
from tests.support.cast import make_campaign, make_character
from tests.support.servers import session_cookies

SEATS = 6


@dataclass(frozen=True)
class Table:
    slug: str
    sign_ins: list[str]
    character: str  # the last seat's
    check: str
    modifiers: dict[str, str]  # the fields that the sheet's form sends with a check
    roller: int  # the last seat's primary key

    def log(self) -> list[bytes]:
        """The uids of its entries, as the database has them."""
        events = Event.objects.filter(campaign__slug=self.slug, listed=True).order_by("sequence")
        return [uid.encode() for uid in events.values_list("uid", flat=True)]


def lay_tables(count: int) -> list[Table]:
    with connection.schema_editor() as schema:
        schema.create_model(BareRow)
    with transaction.atomic():
        return [_lay_table(number) for number in range(count)]


def _lay_table(number: int) -> Table:
    campaign = make_campaign()
    members = [
        Member.objects.create(
            campaign=campaign,
            user=User.objects.create_user(f"seat-{number}-{seat}"),
            name=f"Seat {seat}",
            role=Role.PLAYER if seat else Role.GM,
        )
        for seat in range(SEATS)
    ]
    sheet = generate(campaign.rulebook, SeededDice(number)).sheet
    move = next(move for move in campaign.game.moves if move.use is Use.CHECK)
    return Table(
        slug=campaign.slug,
        sign_ins=[session_cookies(member.user)[settings.SESSION_COOKIE_NAME] for member in members],
        character=make_character(members[-1], sheet=sheet).uid,
        check=f"{move.slug}:{move.offers(campaign.rulebook, sheet)[0].subject}",
        modifiers={f"{move.slug}-{each.name}": str(each.default) for each in move.inputs(campaign.rulebook, sheet, "")},
        roller=members[-1].pk,
    )
