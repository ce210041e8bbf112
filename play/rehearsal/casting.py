"""A prepared fight, with its map and the party as they stand, as the plain data that a rehearsal takes."""

from collections import defaultdict

from characters.core.models import Character, Status
from play.state.fight_plans import PARTY, Stage
from play.state.fights import Fight
from play.state.scenes import Scene, Token
from play.state.table import TableState
from rules.combat.turns import Combatant
from rules.refusal import Refusal
from rules.rehearsal.cast import Cast, Fighter
from rules.sheets import find


def require_prepared(fight: Fight) -> None:
    if fight.plan.stage is not Stage.PREPARED:
        raise Refusal("This fight has begun. Only one that is still being prepared can be rehearsed.")


def cast_of(table: TableState, fight: Fight) -> Cast:
    present = [(each, fight.characters[each.id]) for each in fight.turns.combatants if each.id in fight.characters]
    living = [(place, character) for place, character in present if character.status == Status.ACTIVE]
    living += [(Combatant(id=each.uid, side=PARTY), each) for each in newcomers(table, fight)]
    scene, tokens = map_of(table, fight)
    return Cast(
        fighters=tuple(_fighter(fight, place, each, scene, tokens.get(each.pk)) for place, each in living),
        party=PARTY,
        grid=scene.layout.grid if scene else None,
        now=table.campaign.clock,
        clock_start=table.campaign.clock_start,
    )


def newcomers(table: TableState, fight: Fight) -> list[Character]:
    """Those who have joined the party since the fight was made. Anyone older was left out on purpose."""
    made = fight.encounter.created_at
    return [each for each in table.party if each.uid not in fight.places and each.created_at > made]


def map_of(table: TableState, fight: Fight) -> tuple[Scene | None, dict[int, Token]]:
    """The scene on which most of the opponents stand, with the tokens there by their characters' keys."""
    foes = {
        fight.characters[uid].pk
        for uid, place in fight.places.items()
        if place.side != PARTY and uid in fight.characters
    }
    everyone = {each.pk for each in (*fight.characters.values(), *table.party)}
    scenes = defaultdict[Scene, dict[int, Token]](dict)
    for token in Token.objects.filter(character__in=everyone, x__isnull=False).order_by("scene"):
        scene, key = table.with_key(Scene, token.scene_id), token.character_id
        # Tokens linger on a map that the fight no longer uses.
        if key and (key not in foes or token.stays or fight.uid in scene.layout.fights):
            scenes[scene][key] = token
    best = max(scenes, key=lambda each: (len(foes & scenes[each].keys()), len(scenes[each])), default=None)
    return (best, scenes[best]) if best and foes & scenes[best].keys() else (None, {})


def _fighter(fight: Fight, place: Combatant, character: Character, scene: Scene | None, token: Token | None) -> Fighter:
    billing = find(fight.plan.billings, character.uid)
    return Fighter(
        id=character.uid,
        name=character.name,
        side=place.side,
        group=place.group,
        kind=billing.name if billing and character.extra_in else "",
        sheet=character.stored_sheet,
        secrets=character.stored_secrets,
        at=scene.stand(token.at, token.size) if scene and token and token.at else None,
        span=token.size if token else 1,
    )
