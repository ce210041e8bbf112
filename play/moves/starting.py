"""From what someone asks for to the inputs that a move begins with."""

from campaigns.core.members import Member
from campaigns.log.models import Audience
from characters.core.models import Character, CharacterKind
from play.moves import in_fights
from play.moves.offers import find_offer
from play.moves.setups import Intent, Setup, Snapshot
from play.moves.targets import chosen_targets
from play.state.table import TableState
from rules.moves import Use


def set_up(
    table: TableState, member: Member, actor: Character, intent: Intent, *, asked: bool = False, so_far: bool = False
) -> Setup:
    campaign, fight = table.campaign, table.fight
    acting = Snapshot.of(actor, fight)
    targets = chosen_targets(table, member, actor, intent, so_far=so_far)
    prop = _prop(table, member, actor, intent) if intent.prop else None
    if prop and intent.audience is Audience.PRIVATE:
        # A GM must see whatever is done to a prop.
        intent = intent.model_copy(update={"audience": Audience.GM})
    if any(each.concealed for each in (acting, *targets)) or (
        prop and (prop.concealed or actor.kind == CharacterKind.NPC)
    ):
        intent = intent.model_copy(update={"audience": Audience.SECRET})
    move = campaign.game.move(intent.move)
    return Setup(
        intent=intent,
        actor=acting,
        targets=targets,
        companions=tuple(map(Snapshot.of, table.companions_of(actor.uid))) if move.heeds_party else (),
        prop=prop,
        now=campaign.clock,
        turn=in_fights.turn_of(fight, actor) if move.use is Use.ACTION else None,
        asked=asked,
        fight=fight.uid if fight and any(fight.turns.find(each.uid) for each in (acting, *targets)) else "",
    )


def _prop(table: TableState, member: Member, actor: Character, intent: Intent) -> Snapshot:
    find_offer(table, member, actor, member.campaign.game.move(intent.move), intent.subject, intent.prop)
    return Snapshot.of_prop(table.prop(member, intent.prop))
