"""Many small campaigns, each with a GM and five players who are signed in."""

from django.conf import settings
from django.db import transaction

from benchmarks.live.seating import SEATS, Table
from campaigns.core.members import Role
from campaigns.models import Event, Member, User
from rules.dice import SeededDice
from rules.moves import Use
from rules.simulation.generation import generate
from tests.support.cast import make_campaign, make_character
from tests.support.servers import session_cookies


def lay_tables(count: int) -> list[Table]:
    with transaction.atomic():
        return [_lay_table(number) for number in range(count)]


def log_of(table: Table) -> list[bytes]:
    """The uids of its entries, as the database has them."""
    events = Event.objects.filter(campaign__slug=table.slug, listed=True).order_by("sequence")
    return [uid.encode() for uid in events.values_list("uid", flat=True)]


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
