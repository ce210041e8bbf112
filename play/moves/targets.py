from dataclasses import dataclass

from campaigns.core.members import Member
from characters.core.models import Character
from play.moves import in_fights
from play.moves.setups import Intent, Snapshot
from play.scenes.ranging import OUT_OF_SIGHT, Ruler
from play.state.fights import conceals
from play.state.table import TableState
from rules.geometry import Distance, Point
from rules.moves import Aim, Objection, Use
from rules.refusal import Refusal


@dataclass(frozen=True)
class TargetChoice:
    uid: str
    name: str
    state: str
    chosen: bool
    distance: Distance | None
    hidden: bool
    apart: Distance | None  # what the scene shows, where the move asks for no distance and the two are not side by side
    obstacle: str = ""  # on the scene, such as "behind a wall"


def aim_of(actor: Character, move: str, subject: str) -> Aim | None:
    book = actor.campaign.rulebook
    chosen = book.game.move(move)
    return None if chosen.use is Use.CHECK else chosen.aim(book, actor.sheet, subject)


def candidates(table: TableState, member: Member, actor: Character, aim: Aim) -> list[Character]:
    if (fight := table.fight) and fight.turns.find(actor.uid):
        present = in_fights.targets_in(fight, actor, with_hidden=member.is_gm, allies_first=aim.friendly)
    else:
        present = table.in_play(member)
    return [each for each in present if aim.includes_actor or each.pk != actor.pk]


def target_choices(
    table: TableState, member: Member, actor: Character, aim: Aim, wanted: str = "", *, alone: bool = False
) -> list[TargetChoice]:
    """The likeliest is chosen, unless someone is `wanted`. With `alone`, nobody else is listed or measured."""
    fight, ruler = table.fight, Ruler.on_table(table, member)
    present = [each for each in candidates(table, member, actor, aim) if each.uid == wanted or not alone]
    chosen, distances = present[0].uid if aim.least == len(present) == 1 else "", {}
    if fight and fight.turns.find(actor.uid):
        distances = in_fights.last_distances(fight, actor) if aim.distance else {}
        if aim.least == 1 and not (aim.includes_actor or aim.friendly):
            in_line = [each for each in present if not (ruler and ruler.obstacle(actor, each))] if not alone else []
            chosen = in_fights.likely_target(fight, actor, in_line or present) or chosen
    if ruler and aim.radius:
        distances = {}
    elif ruler and aim.distance:
        distances = {each.uid: ruler.distance(actor, each, distances.get(each.uid)) for each in present}
    return [
        TargetChoice(
            uid=each.uid,
            name=each.name,
            state=each.summary.state,
            chosen=each.uid == (wanted or chosen),
            distance=distances.get(each.uid),
            hidden=conceals(fight, each),
            apart=ruler.gap(actor, each) if ruler and not aim.distance else None,
            obstacle=ruler.obstacle(actor, each) if ruler and _needs_a_clear_line(table, actor, aim) else "",
        )
        for each in present
    ]


def chosen_targets(
    table: TableState, member: Member, actor: Character, intent: Intent, *, so_far: bool = False
) -> tuple[Snapshot, ...]:
    """With `so_far`, a form that is still being filled in may have too few."""
    if (aim := aim_of(actor, intent.move, intent.subject)) is None:
        return ()
    present = {each.uid: each for each in candidates(table, member, actor, aim)}
    distances = dict(intent.targets)
    if not distances.keys() <= present.keys():
        raise Refusal("That target is no longer there.", field="target")
    if len(distances) > aim.most:
        raise Refusal(f"Choose at most {aim.most}.", field="target")
    if len(distances) < aim.least and not so_far:
        raise Refusal("Choose a target." if aim.least == 1 else f"Choose at least {aim.least}.", field="target")
    if ruler := Ruler.on_table(table, member):
        for uid in distances.keys() & intent.as_measured:
            if not aim.radius:
                distances[uid] = ruler.distance(actor, present[uid], distances[uid])
            elif intent.spot and ruler.place_of(present[uid]):
                distances[uid] = ruler.from_spot(intent.spot, present[uid])
    if ruler and not intent.overruled:
        _require_clear(ruler, actor, aim, intent.spot, [present[uid] for uid in distances])
    return tuple(Snapshot.of(present[uid], table.fight, distance) for uid, distance in distances.items())


def _needs_a_clear_line(table: TableState, actor: Character, aim: Aim) -> bool:
    """Between fights, friends are taken to walk over to each other."""
    return not aim.radius and (not aim.friendly or bool(table.fight and table.fight.turns.find(actor.uid)))


def _require_clear(ruler: Ruler, actor: Character, aim: Aim, spot: Point | None, targets: list[Character]) -> None:
    if aim.radius and spot:
        _require_exposed(ruler, actor, spot, targets)
    elif aim.radius or _needs_a_clear_line(ruler.sight.table, actor, aim):
        for target in targets:
            if obstacle := ruler.obstacle(actor, target):
                raise Objection(f"{target.name} is {obstacle}.")


def _require_exposed(ruler: Ruler, actor: Character, spot: Point, targets: list[Character]) -> None:
    if obstacle := ruler.obstacle_at(actor, spot):
        raise Objection(f"That spot is {obstacle}.")
    for target in targets:
        if ruler.is_out_of_sight(target):
            raise Objection(f"{target.name} is {OUT_OF_SIGHT}.")
        if ruler.shelters(spot, target):
            raise Objection(f"A wall shelters {target.name} from it.")
