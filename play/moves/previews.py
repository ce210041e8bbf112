"""What a move's form shows before the dice fall."""

from dataclasses import dataclass

from campaigns.core.members import Member
from characters.core.models import Character
from play.moves import in_fights
from play.moves.setups import Intent
from play.moves.starting import set_up
from play.state.table import TableState
from rules.moves import Forecast, Objection
from rules.refusal import Refusal


@dataclass(frozen=True)
class Preview:
    forecast: Forecast | None = None
    objection: str = ""  # which a GM may overrule
    problem: str = ""


def preview(table: TableState, member: Member, actor: Character, intent: Intent) -> Preview:
    book = member.campaign.rulebook
    try:
        setup = set_up(table, member, actor, intent, so_far=True)
        forecast = book.game.move(intent.move).forecast(setup.situation(book))
    except Objection as objection:
        return Preview(objection=objection.message)
    except Refusal as refusal:
        return Preview(problem=refusal.message)
    too_soon = in_fights.out_of_turn(table.fight, actor) if setup.turn else ""
    if forecast and setup.veils(forecast.about) and not member.is_gm:
        return Preview(objection=too_soon, problem="Only the GM knows the chance against this opponent.")
    return Preview(forecast, too_soon)
