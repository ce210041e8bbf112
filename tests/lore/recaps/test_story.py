from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.log.models import Event
from campaigns.sessions import actions as sessions
from characters.core.models import CharacterKind
from lore.clues import actions as clues
from lore.objectives import actions as objectives
from lore.objectives.actions import NewObjective
from lore.objectives.models import Outcome
from lore.people.models import Join
from lore.recaps import actions
from lore.recaps.drafting import draft_of, with_scenes_named
from lore.recaps.models import Recap
from lore.wiki.actions import handouts, revealing
from lore.wiki.rendering import render
from play.fights.actions import staging as fights
from play.fights.events import Ended, Fate
from play.scenes.actions import staging as scenes
from play.state.fight_plans import PARTY
from tests.lore.wiki.pages import make_page
from tests.play.fights.fighting import Staged
from tests.play.scenes.mapping import Mapped
from tests.support.cast import fresh, make_character
from tests.support.table import Seated, words


@pytest.fixture
def session(gm):
    return sessions.start(gm, title="The Nest")


def story(session):
    return draft_of(fresh(session)).partition("## What happened\n\n")[2]


def test_a_draft_goes_scene_by_scene_and_links_what_everyone_can_read(gm, player, session):
    make_character(player)
    voss = make_character(None, "Anton", campaign=gm.campaign, kind=CharacterKind.NPC)
    Join.objects.create(campaign=gm.campaign, page=make_page(gm, "Baron Voss"), character=voss, known_as="Anton")
    letter, crypt = make_page(gm, "A letter", audience="gm"), make_page(gm, "The Crypt", "%%It is flooded.%%")
    make_page(gm, "Drone", audience="gm")
    actions.jot(player, "Off to the Crypt, for [[baron voss|the old man]] and [[Drone|a bug]].")
    Mapped(gm).stand(voss, 1, 1)
    handouts.show_page(gm, letter.uid)
    revealing.reveal(gm, crypt.uid, crypt.parted.addresses[0], "*")
    scenes.show(gm, scenes.create(gm, "Ambush *here*", None).uid)
    fight = Staged(gm)
    fight.add("drone", 2)
    fight.start()
    fights.end(gm, fight.uid)
    assert story(session).splitlines() == [
        "- Off to [[the Crypt]], for [[Baron Voss|the old man]] and a bug. (Pavel)",
        *("", "### Scene 1 %%The hive%%", ""),
        "- The party meets [[Baron Voss|Anton]].",
        "- Handout: [[A letter]]",
        "- It is flooded. ([[The Crypt]])",
        *("", r"### Scene 2 %%Ambush \*here\*%%", ""),
        "- The party fights 2 × Drone.",
        "- The fight is over after 1 Critical Turn.",
    ]


def test_people_met_one_after_another_share_a_line_and_a_mistaken_scene_has_none(gm, player, session):
    scenes.show(gm, scenes.create(gm, "Wrong", None).uid)
    actions.jot(gm, "%%Oops%%")
    hive = Mapped(gm)
    for column, name in enumerate(("Voss", "Mara")):
        make_page(gm, name)
        hive.stand(make_character(None, name, campaign=gm.campaign, kind=CharacterKind.NPC), column, 1)
        actions.jot(gm, f"%%{name} lies%%")
    assert words(render(player, story(session))) == "Scene 1 The party meets Voss and Mara ."
    assert "### Scene 1 %%The hive%%" in story(session)
    assert "- The party meets [[Voss]] and [[Mara]]." in story(session)


def test_a_scene_in_which_nothing_was_logged_stays_if_it_lasted(gm, session):
    Mapped(gm)
    Event.objects.filter(kind="scene_opened").update(created_at=timezone.now() - timedelta(minutes=5))
    scenes.show(gm, scenes.create(gm, "Roof", None).uid)
    assert story(session) == "### Scene 1 %%The hive%%\n\n### Scene 2 %%Roof%%"


def test_a_scene_is_linked_to_its_place_and_an_unfinished_fight_follows_its_foes(gm, player, session):
    make_character(player)
    make_page(gm, "Roof")
    scenes.show(gm, scenes.create(gm, "Roof", None).uid)
    fight = Staged(gm)
    fight.add("drone", 2)
    fight.start()
    assert story(session) == "### Scene 1 %%[[Roof]]%%\n\n- The party fights 2 × Drone.\n- A fight is still going on."
    assert "Roof" not in render(player, story(session))
    assert with_scenes_named(story(session)).startswith("### [[Roof]]\n")


def test_a_fight_ends_with_those_who_were_hurt_and_counts_the_alike():
    fates = (
        Fate(side=PARTY, state="dead", names=("Unit 1", "Unit 2")),
        Fate(side=PARTY, state="unhurt", names=("Okafor",)),
        Fate(side="Opponents", state="dead", names=("Drone 1", "Voss", "Drone 3")),
        Fate(side="Opponents", state="hurt", names=("Drone 2",)),
    )
    (told,) = Ended(rounds=2, round_name="round", seconds=6, fates=fates).highlights()
    assert told.line.endswith("after 2 rounds, leaving Unit 1, Unit 2, 2 × Drone and Voss dead; Drone 2 hurt.")


def test_an_objective_keeps_its_links_and_what_follows_one_is_plain(gm, player, session):
    make_page(gm, "Voss")
    make_page(gm, "The night shift")
    make_page(gm, "Orm", audience="gm")
    quest = make_page(gm, "Rescue", kind="quest")
    goal = objectives.add(gm, quest.uid, NewObjective("Ask [[Voss|him]] and [[Orm|her]] about the night shift"))
    objectives.settle(gm, goal.uid, Outcome.DONE)
    assert story(session) == "- Objective done, in [[Rescue]]: Ask [[Voss|him]] and her about [[the night shift]]"


def test_a_secret_name_or_join_makes_no_link(gm, player, session):
    stranger = make_character(None, "Stranger", campaign=gm.campaign, kind=CharacterKind.NPC)
    page = make_page(gm, "Voss", secret_aliases=("Nightjar",))
    Join.objects.create(campaign=gm.campaign, page=page, character=stranger)
    Mapped(gm).stand(stranger, 1, 1)
    actions.jot(player, "Nightjar and [[Nightjar|he]]")
    assert story(session).endswith("- The party meets Stranger.\n- Nightjar and he (Pavel)")


def test_scenes_names_are_secret_until_the_gm_says(gm, player, session):
    Mapped(gm)
    greta = Seated(gm)
    assert "Let players read the scenes’ names" in words(greta.get("recap_edit", session.uid))
    greta.post("recap_edit", session.uid, text=draft_of(session), publish="yes")
    assert words(render(player, Recap.objects.get().text)).endswith("What happened Scene 1")
    greta.post("recap_edit", session.uid, text=Recap.objects.get().text, names_scenes="on")
    assert words(render(player, Recap.objects.get().text)).endswith("What happened The hive")


def test_a_saved_draft_goes_on_with_the_next_scene(gm, player, session):
    Mapped(gm)
    saved = actions.save(gm, session.uid, f"{draft_of(session)}\n\n## Later\n\nThe end.")
    actions.jot(player, "Wet")
    scenes.show(gm, scenes.create(gm, "Roof", None).uid)
    told = "### Scene 1 %%The hive%%\n\n- Wet (Pavel)\n\n### Scene 2 %%Roof%%\n\n## Later\n\nThe end."
    assert draft_of(session, saved).endswith(told)


def test_a_quest_that_is_done_is_told_unless_it_is_secret_or_reopened(gm, player, session):
    quests = [make_page(gm, "Get out", kind="quest"), make_page(gm, "Betray them", audience="gm", kind="quest")]
    for quest in quests:
        Seated(gm).post("wiki_quest", quest.uid, state="done")
    assert story(session) == "- Quest done: [[Get out]]"
    assert "Betray" not in Seated(player).streamed()
    Seated(player).post("wiki_quest", quests[0].uid, state="open")
    assert story(session) == ""


def on_stage(member):
    return words(Seated(member).get("table_part", "stage"))


def test_previously_is_the_published_story_without_its_secrets_or_tallies(gm, player, session):
    assert "Previously" not in words(Seated(gm).get("stage"))
    sessions.end(gm)
    text = "**At the table:** Greta.\n\n## What happened\n\n- We won. %%Or not.%%\n\n## Wounds\n\n- Okafor: 3 damage"
    actions.save(gm, session.uid, text, publish=True)
    assert "Start with “Previously”" in words(Seated(gm).get("session_start"))
    pushed = Seated(player).open_regions()
    Seated(gm).post("session_start", number=2, previously="yes")
    assert "We won." in str(pushed())
    assert on_stage(player).endswith("Previously, on Hive Run We won.")
    assert "Or not" not in on_stage(gm)
    actions.save(gm, session.uid, text.replace("Or not", "Or not yet"))
    assert pushed() == {}
    actions.withdraw(gm, session.uid)
    assert "We won" not in on_stage(player)
    Seated(gm).post("stage_put_away", session.uid)
    assert "Previously" not in on_stage(player)


def test_without_a_published_recap_previously_comes_from_the_log(gm, player, session):
    Mapped(gm)
    actions.jot(player, "The key is brass.")
    actions.jot(gm, "%%It is fake.%%")
    sessions.end(gm)
    actions.save(gm, session.uid, "An unfinished draft")
    sessions.start(gm)
    assert "Previously" not in on_stage(player)
    assert "Show Previously" in words(Seated(gm).get("search_suggestions", q="show previously"))
    Seated(gm).post("stage_recap", session.uid)
    assert on_stage(player).endswith("Previously, on Hive Run The key is brass. (Pavel)")


def test_a_clue_that_is_taken_back_leaves_previously_at_once(gm, player, session):
    (clue,) = clues.prepare(gm, ["The key is fake."])
    clues.reveal(gm, clue.uid, ["*"])
    sessions.end(gm)
    Seated(gm).post("session_start", number=2, previously="yes")
    assert "The key is fake." in on_stage(player)
    pushed = Seated(player).open_regions()
    clues.take_back(gm, clue.uid, clue.discoveries.get().entry)
    assert "Nothing was noted" in str(pushed())
    assert "fake" not in on_stage(player)


def test_a_secret_note_leaves_no_gap_in_the_story(gm, player, session):
    def read():
        return render(player, draft_of(session))

    actions.jot(player, "First")
    actions.jot(player, "Last")
    plain = read()
    actions.jot(gm, "%%Between%%")
    assert "Between" in render(gm, draft_of(session))
    assert read() == plain
