"""What becomes of finished characters and drafts when a GM changes the rules under them."""

import pytest

from campaigns.houserules import proposals
from campaigns.houserules.actions import saving as house_rules
from campaigns.log.journal import writing
from characters.core.models import Character
from characters.transfers.files import file_of
from characters.wizard.models import Draft
from rules.games.bughunters.data import CLASSES, TRAINING, VOCATIONS
from rules.games.twurps import data as twurps
from rules.games.twurps.mechanics.background import people_of
from rules.games.twurps.moves.advancement import standing_of
from rules.games.underground.data import DRUGS, PSYCHOSES
from rules.grids.versions import succeeding
from tests.characters.editing import edit, read
from tests.characters.wizard.lifepath import Visitor
from tests.support.cast import fresh, make_campaign, make_character, make_member
from tests.support.tabs import Tab

SPACERS = "2d6;Class;Occupations\n2-3;Belter;Ice Hauler\n4+;Spacer;Purser"


@pytest.fixture(autouse=True)
def _no_trials(monkeypatch):
    monkeypatch.setattr(proposals, "try_out", lambda book: None)


def replace_classes(gm):
    assert Tab(gm, "classes").send("preview", pasted=SPACERS, mode="replace").send("save").status == 302


def rewrite(gm, file, change):
    with writing(gm) as journal:
        book = journal.campaign.rulebook
        table = succeeding(book, file, change(book[file]), book[file].dice)
        house_rules.adopt(journal, gm, book.with_table(table), "rewritten")


def renamed(rows):
    return [row.model_copy(update={"name": f"New {row.name}"}) for row in rows]


def drawn(character):
    character = fresh(character)
    return character.campaign.game.layout(character.campaign.rulebook, character.sheet)


def test_a_trooper_keeps_class_and_branch_until_the_sheet_itself_changes(gm, player):
    okafor = make_character(player)
    Character.objects.update(stored_sheet={name: fact for name, fact in okafor.stored_sheet.items() if name != "pins"})
    was = drawn(okafor)
    replace_classes(gm)
    rewrite(gm, VOCATIONS, renamed)
    assert (drawn(okafor).social_class, drawn(okafor).branch) == (was.social_class, was.branch)
    assert was.social_class in read(player, "sheet", okafor)
    edit(player, okafor, "sheet.sec", "11")
    assert drawn(okafor).social_class == "Spacer"


def test_a_troopers_file_carries_the_class(player):
    okafor = make_character(player)
    assert drawn(okafor).social_class in file_of(okafor).sheet["pins"].values()


def test_renaming_a_people_or_a_status_takes_no_rule_from_those_who_have_it(db):
    gm = make_member(make_campaign("twurps", setting="victorian"), "Greta", "gm")
    ada = make_character(gm)
    before = people_of(gm.campaign.rulebook, ada.sheet), standing_of(gm.campaign.rulebook, ada.sheet)
    for file in (twurps.PEOPLES, twurps.STATUSES):
        rewrite(gm, file, renamed)
    book, sheet = fresh(gm.campaign).rulebook, fresh(ada).sheet
    assert (people_of(book, sheet), standing_of(book, sheet)) == before
    assert all(before)


def test_a_veteran_keeps_a_psychosis_and_a_drug_that_are_struck_from_the_tables(db):
    gm = make_member(make_campaign("underground"), "Greta", "gm")
    tess = make_character(gm)
    was = drawn(tess)
    rewrite(gm, PSYCHOSES, lambda rows: [row for row in rows if row.id != was.psychosis.id])
    rewrite(gm, DRUGS, lambda rows: [row for row in rows if row.id != was.psychosis.drug])
    assert (drawn(tess).psychosis.name, drawn(tess).prescriptions) == (was.psychosis.name, was.prescriptions)


@pytest.fixture
def at_the_review(player):
    visitor = Visitor(player)
    visitor.send(pace="decide")
    return visitor


@pytest.mark.parametrize("older", [False, True], ids=["", "begun under the first release"])
def test_a_draft_that_is_sent_back_says_which_table_did_it_and_why(gm, at_the_review, older):
    if older:
        record = at_the_review.draft.stored_record
        Draft.objects.update(stored_record={name: record[name] for name in ("answers", "throws", "withdrawn")})
    replace_classes(gm)
    at_the_review.open()
    assert at_the_review.at == "sec"
    assert "since your last step: “Socio-economic class”." in at_the_review.page
    assert "They have moved this trooper" in at_the_review.page
    assert "You rolled 1d6+1, and this takes 2d6." in at_the_review.page
    at_the_review.send()
    assert "since your last step" not in at_the_review.page


def test_a_step_that_a_table_adds_is_explained_too(gm, at_the_review):
    def with_a_choice(rows):
        return [row.model_copy(update={"id": f"new-{row.id}", "areas": (*row.areas, "first-aid")}) for row in rows]

    rewrite(gm, TRAINING, with_a_choice)
    at_the_review.open()
    assert at_the_review.at.startswith("training.new-")
    assert "They have moved this trooper" in at_the_review.page


def test_a_draft_hears_only_of_changes_that_touch_it(gm, at_the_review):
    Tab(gm, "sundries").add("Rope")
    at_the_review.open()
    assert "since your last step" not in at_the_review.page
    rewrite(gm, CLASSES, renamed)
    at_the_review.open()
    assert ("since your last step" in at_the_review.page, "They have moved" in at_the_review.page) == (True, False)
