"""What must hold of every game, and is checked of the manual's new one too."""

from campaigns.core.members import Role
from play.fights.actions import staging, turn_taking
from play.undo.queries import to_undo
from tests.play.fights.fighting import Staged
from tests.support.cast import make_campaign, make_character, make_member
from tests.support.table import Seated, words


def assert_everyone_gets_a_turn_and_it_undoes(slug):
    campaign = make_campaign(slug)
    gm, player = make_member(campaign, "Greta", Role.GM), make_member(campaign, "Pavel")
    make_character(player, "Okafor")
    make_character(player, "Lind", seed=2)
    staged, greta, pavel = Staged(gm), Seated(gm), Seated(player)
    prepared = staged.fight.plan
    staged.add(campaign.game.combat.opponents(campaign.rulebook)[0].id, 2)
    greta.post(
        "fight_add", staged.uid, "sketch", **{"sketch-called": "Stranger", "hidden": "on"} | defaults(greta, staged)
    )
    staged.start()
    acted = []
    while (turns := staged.turns).round < 3:
        if turns.choosers and not turns.due:
            turn_taking.step_in(gm, staged.uid, turns.choosers[0].id)
        acted += [each.id for each in turns.due] or staged.turns.acting
        staged.end_turn()
    assert sorted(acted) == sorted([each.id for each in turns.combatants] * 2)
    assert len(acted) == 10
    assert ["Stranger" in words(who.get("table")) for who in (greta, pavel)] == [True, False]
    staging.end(gm, staged.uid)
    while to_undo(gm, staged.uid):
        staged.undo()
    assert (staged.fight.plan, gm.campaign.clock) == (prepared, 0)


def defaults(greta, staged):
    form = greta.get("fight_add", staged.uid, "sketch").context["sketch"]
    return {field.html_name: field.initial for field in form if field.initial}
