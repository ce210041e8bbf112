import pytest

from lore.objectives import actions
from lore.objectives.actions import NewObjective
from lore.wiki.actions import editing
from lore.wiki.content import Content
from tests.lore.watching import unnoticed_by
from tests.lore.wiki.pages import make_page
from tests.support.cast import fresh, queries_for
from tests.support.programs import Program
from tests.support.table import Seated, last_entry, words


@pytest.fixture
def quest(gm):
    return make_page(gm, "Get out", kind="quest")


def add(member, quest, *texts, secret=False):
    return [actions.add(member, quest.uid, NewObjective(text, secret)) for text in texts]


def listed(member, quest):
    return [each.words for each in Seated(member).get("wiki_page", quest.uid).context["plots"].objectives]


def test_a_player_adds_and_ticks_and_the_table_is_told(gm, player, spectator, quest):
    Seated(player).post("objective_add", quest.uid, text=" Find  the lift ")
    objective = quest.objectives.get()
    Seated(player).post("objective_settle", objective.uid, outcome="done")
    assert "Objective done in Get out Find the lift" in Seated(spectator).log
    done = last_entry(gm.campaign)
    Seated(player).post("objective_settle", objective.uid, outcome="failed")
    assert fresh(done).undone
    assert last_entry(gm.campaign).body.words() == "Objective failed, in Get out: Find the lift"
    assert Seated(player).post("objective_add", quest.uid, text="Mine", secret="on").status_code == 403


def test_progress_counts_only_what_the_reader_may_see(gm, player, quest):
    done, failed, _ = add(gm, quest, "One", "Two", "Three")
    [secret] = add(gm, quest, "Four", secret=True)
    for objective, outcome in ((done, "done"), (failed, "failed"), (secret, "done")):
        actions.settle(gm, objective.uid, outcome)
    for page in (("campaign",), ("wiki",), ("wiki_page", quest.uid)):
        assert "1 of 3 objectives done, 1 failed" in words(Seated(player).get(*page))
        assert "2 of 4 objectives done, 1 failed" in words(Seated(gm).get(*page))


def test_a_secret_objective_leaves_no_trace(gm, player, quest):
    first, _ = add(gm, quest, "One", "Two")
    with unnoticed_by(player, ("campaign",), ("wiki",), ("wiki_page", quest.uid), ("table",)):
        kept, deleted = add(gm, quest, "Secret", "Gone", secret=True)
        actions.delete(gm, deleted.uid)
        actions.move(gm, kept.uid, up=True)
        actions.move(gm, first.uid, up=False)
        actions.edit(gm, kept.uid, "Hidden", secret=True)
        actions.settle(gm, kept.uid, "done")
    assert listed(gm, quest) == ["Hidden", "One", "Two"]
    Seated(gm).post("objective_reveal", kept.uid)
    assert listed(player, quest) == ["Hidden", "One", "Two"]


def test_a_player_moves_one_past_the_next_that_they_see(gm, player, quest):
    one, secret, two = (add(gm, quest, text, secret=text == "Secret")[0] for text in ("One", "Secret", "Two"))
    for _ in range(2):
        Seated(player).post("objective_move", two.uid, way="up")
    assert listed(gm, quest) == ["Two", "One", "Secret"]
    actions.move(player, one.uid, up=False)
    assert listed(gm, quest) == ["Two", "One", "Secret"]
    assert Seated(player).post("objective_move", secret.uid, way="up").status_code == 404


def test_a_players_limit_does_not_count_the_secret_ones(gm, player, quest, monkeypatch):
    monkeypatch.setattr(actions, "MOST_OBJECTIVES", 2)
    add(gm, quest, "A", "B", secret=True)
    assert [Seated(player).post("objective_add", quest.uid, text=text).status_code for text in "CDE"] == [204, 204, 422]


def test_a_players_edit_neither_shows_nor_loses_a_hidden_link(gm, player, quest):
    make_page(gm, "The Traitor", audience="gm")
    [objective] = add(gm, quest, "Meet [[The Traitor|the baron]]")
    assert Seated(player).get("objective_edit", objective.uid).context["text"] == "Meet the baron"
    Seated(player).post("objective_edit", objective.uid, text="Quickly meet the baron")
    assert fresh(objective).text == "Quickly meet [[The Traitor|the baron]]"


@pytest.mark.parametrize("audience", ["gm", "chosen", "private"])
def test_a_quest_that_is_not_for_everyone_is_not_told_to_the_table(gm, player, other_player, audience):
    author = other_player if audience == "private" else gm
    quest = make_page(author, "Revenge", audience=audience, readers=[other_player], kind="quest")
    with unnoticed_by(gm if audience == "private" else player, ("campaign",)):
        actions.settle(author, add(author, quest, "Find him")[0].uid, "done")


def test_objectives_wait_while_their_page_is_not_a_quest(gm, quest):
    add(gm, quest, "One")
    editing.edit(gm, quest.uid, Content("Get out", kind="place"))
    assert listed(gm, quest) == []
    assert Seated(gm).post("objective_add", quest.uid, text="Two").status_code == 422
    editing.edit(gm, quest.uid, Content("Get out", kind="quest"))
    assert listed(gm, quest) == ["One"]


def test_more_quests_take_no_more_queries(gm, quest):
    addresses = [quest.get_absolute_url(), Seated(gm).address("wiki"), Seated(gm).address("campaign_quests")]
    add(gm, quest, "One")
    few = [queries_for(gm, each) for each in addresses]
    for page in (quest, make_page(gm, "Get in", kind="quest")):
        add(gm, page, "See [[Get out]]", "Two")
    assert [queries_for(gm, each) for each in addresses] == few


def test_a_program_reads_and_settles(gm, player, quest):
    [objective], address = add(gm, quest, "See [[Lair|it]]"), f"/api/v1/campaigns/{gm.campaign.slug}"
    add(gm, quest, "Secret", secret=True)
    assert Program(player).patch(f"{address}/objectives/{objective.uid}", {"outcome": "failed"}).status_code == 200
    assert Program(player).get(f"{address}/pages/{quest.uid}/objectives").json()["items"] == [
        {"id": objective.uid, "text": "See it", "outcome": "failed", "secret": False}
    ]


def test_players_who_saw_it_done_learn_nothing_more_once_it_is_secret(gm, player, quest):
    [objective] = add(gm, quest, "Kill the duke")
    actions.settle(gm, objective.uid, "done")
    actions.edit(gm, objective.uid, objective.text, secret=True)
    with unnoticed_by(player, ("table",), ("wiki_page", quest.uid)):
        actions.settle(gm, objective.uid, "failed")


@pytest.mark.parametrize("secret", [True, False])
def test_a_player_cannot_destroy_a_secret_objective_by_deleting_their_quest(gm, player, secret):
    own = make_page(player, "Our plan", kind="quest")
    add(gm, own, "One", secret=secret)
    assert editing.delete(player, own.uid).spared == secret


def test_a_form_opened_before_it_became_secret_does_not_reveal_it(gm, player, quest):
    [objective] = add(gm, quest, "One", secret=True)
    Seated(gm).post("objective_edit", objective.uid, text="Two")
    assert (listed(gm, quest), listed(player, quest)) == (["Two"], [])
    assert 'name="was_secret"' in Seated(gm).get("objective_edit", objective.uid).text
    Seated(gm).post("objective_edit", objective.uid, text="Two", was_secret="on")
    assert listed(player, quest) == ["Two"]
