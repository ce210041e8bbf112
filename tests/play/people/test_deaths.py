import pytest

from campaigns.log.journal import writing
from characters.core.models import Status
from characters.history.actions import revert
from characters.history.queries import changes_of
from characters.roster.actions.joining import set_status
from lore.people.actions import editing as facts
from lore.people.actions import joining as people
from lore.timeline.models import Death
from lore.wiki.actions import editing
from play.bestiary.actions import entries
from play.fights.actions import joining, staging
from play.fights.actions.joining import Entrance
from play.tokens import actions as tokens
from tests.lore.people.cast import Watching, joined, make_npc, statuses
from tests.lore.watching import unnoticed_by
from tests.play.fights.fighting import Staged
from tests.play.scenes.mapping import Mapped, centre
from tests.support.cast import fresh, make_character, statements


def wound(gm, character, damage):
    with writing(gm) as journal, journal.editing(fresh(character)) as document:
        document.sheet.physical.damage = damage


@pytest.fixture
def voss(gm):
    page, npc = joined(gm)
    facts.change(gm, page.uid, {"status": "missing"})
    return page, npc


def fighting(gm, npc, **arrival):
    staged = Staged(gm)
    joining.add_characters(gm, staged.uid, [npc.uid], Entrance(**arrival))
    return staged.start()


def test_a_players_character_is_dead_on_the_gms_word_and_until_it_is_taken_back(gm, player):
    page, okafor = joined(gm, character=make_character(player), title="Okafor")
    wound(gm, okafor, 500)
    assert fresh(okafor).summary.slain
    assert statuses(page) == ("", "")
    set_status(gm, okafor.uid, Status.DEAD)
    assert statuses(page) == ("dead", "")
    set_status(gm, okafor.uid, Status.ACTIVE)
    assert statuses(page) == ("", "")


def test_a_death_in_plain_sight_is_told_and_undone_with_its_step(gm, voss):
    page, npc = voss
    staged = fighting(gm, npc)
    set_status(gm, npc.uid, Status.DEAD)
    assert statuses(page) == ("dead", "")
    staged.undo()
    assert statuses(page) == ("missing", "")
    staged.redo()
    assert statuses(page) == ("dead", "")


def test_an_npc_whom_the_rules_slay_is_dead_unless_a_gm_says_otherwise(gm, voss):
    page, npc = voss
    tokens.add_characters(gm, Mapped(gm).uid, [npc.uid], centre(2, 2), {})
    with statements() as run:
        wound(gm, npc, 1)
    assert not any("lore_" in sql for sql in run)
    for damage, status in ((500, "dead"), (0, "missing"), (500, "dead")):
        wound(gm, npc, damage)
        assert statuses(page) == (status, "")
        assert Death.objects.visible_to(gm).exists() == (status == "dead")
    set_status(gm, npc.uid, Status.DEAD)
    set_status(gm, npc.uid, Status.ACTIVE)
    assert statuses(page) == ("missing", "")


@pytest.mark.parametrize("in_a_fight", [True, False])
def test_a_death_that_nobody_saw_is_a_secret(gm, player, voss, in_a_fight):
    page, npc = voss
    if in_a_fight:
        Staged(gm, uid=fighting(gm, npc, hidden=True).uid).add()
    with Watching(player, page):
        set_status(gm, npc.uid, Status.DEAD)
        assert statuses(page) == ("missing", "dead")
        set_status(gm, npc.uid, Status.ACTIVE)
    assert statuses(page) == ("missing", "")


def test_a_death_in_disguise_is_a_secret(gm):
    page, stranger = joined(gm, character=make_npc(gm, "Stranger"))
    fighting(gm, stranger)
    set_status(gm, stranger.uid, Status.DEAD)
    assert statuses(page) == ("", "dead")


def test_players_go_on_believing_a_death_after_a_secret_return(gm, player, voss):
    page, npc = voss
    staged = fighting(gm, npc)
    set_status(gm, npc.uid, Status.DEAD)
    staging.end(gm, staged.uid)
    with Watching(player, page):
        set_status(gm, npc.uid, Status.ACTIVE)
        assert statuses(page) == ("dead", "alive")
        assert Death.objects.visible_to(player).exists()
        set_status(gm, npc.uid, Status.DEAD)
        revert(gm, npc.uid, "status", [changes_of(npc, gm).latest("pk").event.uid], "")
    assert statuses(page) == ("dead", "alive")


def test_a_status_set_since_the_death_stands(gm, player):
    page, okafor = joined(gm, character=make_character(player), title="Okafor")
    set_status(gm, okafor.uid, Status.DEAD)
    facts.change(gm, page.uid, {"status": "missing"})
    set_status(gm, okafor.uid, Status.ACTIVE)
    assert statuses(page) == ("missing", "")


def test_a_deleted_page_misses_no_death(gm, voss):
    page, npc = voss
    editing.delete(gm, page.uid)
    set_status(gm, npc.uid, Status.DEAD)
    assert editing.bring_back(gm, page.uid).secret_status == "dead"


def test_one_copys_death_is_not_its_patterns(gm):
    page, staged = people.make_page(gm, entries.make_own(gm, "drone").uid), Staged(gm)
    [drone], saved = staged.add(), joining.make_npc(gm, joining.from_bestiary(gm.campaign, "drone"))
    staged.start()
    for copy in (drone, saved):
        set_status(gm, copy.uid, Status.DEAD)
    assert statuses(page) == ("", "")


def test_an_unseen_death_after_a_faked_one_is_not_dated_for_players(gm, player, voss):
    page, npc = voss
    facts.change(gm, page.uid, {"status": "dead", "secret_status": "alive"})
    with Watching(player, page), unnoticed_by(player, ["timeline"]):
        set_status(gm, npc.uid, Status.DEAD)
    assert statuses(page) == ("dead", "")


@pytest.mark.parametrize("truth", ["", "dead"])
def test_a_player_who_marks_somebody_dead_learns_nothing_from_the_timeline(gm, player, voss, truth):
    page, _ = voss
    facts.change(gm, page.uid, {"secret_status": truth})
    facts.change(player, page.uid, {"status": "dead"})
    assert not Death.objects.visible_to(player).exists()
