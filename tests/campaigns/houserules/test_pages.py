import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from campaigns.houserules import proposals
from campaigns.houserules.actions import saving
from campaigns.houserules.proposals import opened, reviewed
from campaigns.models import Campaign, Event, TableVersion
from characters.wizard import actions as wizard
from rules.dice import SeededDice
from rules.games.bughunters.data import ARMOUR, KITS, SUNDRIES, VOCATIONS
from rules.procedures import autopilot
from rules.refusal import Refusal
from rules.tables import Origin
from tests.rules.grids.gm import checked, edited, without
from tests.support.caching import forget_rows
from tests.support.cast import client_of, make_character, make_member
from tests.support.tabs import Tab


@pytest.fixture(autouse=True)
def _short_trials(monkeypatch, request):
    if "trial" not in request.node.name:
        monkeypatch.setattr(proposals, "try_out", lambda book: None)


def book_of(member):
    return Campaign.objects.get(pk=member.campaign_id).rulebook


def test_an_edit_is_previewed_then_saved_and_logged_once(gm):
    tab = Tab(gm, "sundries").type("Tool Kit", "<b>Spanner</b>").send("preview")
    assert "<ins>&lt;b&gt;Spanner&lt;/b&gt;</ins>" in tab.text
    assert not TableVersion.objects.exists()
    assert [tab.send("save", key="one-key-for-both").status for _ in range(2)] == [302, 302]
    assert book_of(gm)[SUNDRIES]["tool-kit"].name == "<b>Spanner</b>"
    notices = [event.payload["text"] for event in Event.objects.filter(kind="notice")]
    assert notices == ["Greta changed the table “Other equipment”: 1 row changed."]


def test_every_grid_sent_back_untouched_changes_nothing(gm):
    for file in gm.campaign.game.tables:
        assert "Nothing would change" in Tab(gm, file.slug).send("preview").text


def test_a_fault_keeps_what_was_typed_and_stores_nothing(gm):
    tab = Tab(gm, "armour").send("preview", pasted="Name,Protection,Against\nBucket,lots,Rain", mode="add").send("save")
    assert (tab.status, tab.fields["cell"][-6:-3]) == (422, ["Bucket", "lots", "Rain"])
    assert "Protection: “lots” is not a whole number." in tab.text
    assert not TableVersion.objects.exists()


def test_text_that_cannot_be_read_stays_in_its_box_beside_the_edited_grid(gm):
    tab = Tab(gm, "armour").type("Body Armour", "Plate").send("preview", pasted="no <table> here")
    assert (tab.status, "no &lt;table&gt; here</textarea>" in tab.text, "Plate" in tab.fields["cell"]) == (
        422,
        True,
        True,
    )


def test_a_download_can_be_changed_and_uploaded(gm, player):
    data = client_of(player).get(reverse("house_table_csv", args=[gm.campaign.slug, "sundries"])).content
    upload = SimpleUploadedFile("gear.csv", data + "=Rope;Ω,\r\n".encode())
    Tab(gm, "sundries").send("preview", upload=upload).send("save")
    assert book_of(gm)[SUNDRIES].rows[-1].name == "=Rope;Ω"
    assert b"\n'=Rope" in client_of(player).get(reverse("house_table_csv", args=[gm.campaign.slug, "sundries"])).content


@pytest.mark.parametrize(
    ("data", "reason"), [(b"PK\x03\x04\xff", "xlsx or CSV"), (b"a" * 1_000_001, "1 MB"), (b" ", "empty")], ids=range(3)
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(gm, data, reason):
    tab = Tab(gm, "sundries").send("preview", upload=SimpleUploadedFile("gear.csv", data))
    assert (tab.status, reason in tab.text.partition('id="paste-fault">')[2][:200]) == (422, True)


def test_a_table_that_fails_its_trial_is_not_saved(gm):
    tab = Tab(gm, "figures").type("150", "900").send("save")
    assert (tab.status, "No character could be made" in tab.text, TableVersion.objects.count()) == (422, True, 0)


def test_an_archived_campaign_refuses_and_keeps_the_grid(gm):
    tab = Tab(gm, "sundries").type("Tool Kit", "Spanner")
    Campaign.objects.update(archived_at=timezone.now())
    assert (tab.send("save").status, "Spanner" in tab.fields["cell"], "is archived" in tab.text) == (422, True, True)


def test_two_gms_lose_nothing_and_the_second_sees_the_clash_before_saving(gm):
    first, second = Tab(gm, "sundries"), Tab(make_member(gm.campaign, "Hugo", "gm"), "sundries")
    second.type("Tool Kit", "Wrench").type("Medical Kit", "Plasters").send("preview")
    first.type("Tool Kit", "Spanner").type("Field Radio", "Squawk Box").send("save")
    assert "they made Name “Spanner”; yours is “Wrench”" in second.send("save").text
    assert book_of(gm)[SUNDRIES]["tool-kit"].name == "Spanner"
    second.send("save")
    assert {"Wrench", "Plasters", "Squawk Box"} <= {row.name for row in book_of(gm)[SUNDRIES]}


def test_a_save_is_refused_if_any_table_has_changed_since_it_was_checked(gm):
    book = gm.campaign.rulebook
    proposal = reviewed(
        gm.campaign,
        opened(gm.campaign, ARMOUR, checked(book, ARMOUR, edited(book, ARMOUR, "body-armour", protection="1"))),
    )
    Tab(gm, "sundries").add("Rope")
    with pytest.raises(Refusal, match="at that very moment"):
        saving.save(gm, proposal)


def test_the_gm_can_go_back_to_the_default_and_then_to_an_earlier_version(gm):
    Tab(gm, "sundries").add("Rope")
    earlier = TableVersion.objects.get().uid
    Tab(gm, "sundries", version="default").send("save")
    table = book_of(gm)[SUNDRIES]
    assert (table.rows, table.origin, table["rope"].name) == (SUNDRIES.default.rows, Origin.HOUSE, "Rope")
    Tab(gm, "sundries", version=earlier).send("save")
    assert "rope" in book_of(gm)[SUNDRIES]


def test_a_default_that_another_table_stands_in_the_way_of_goes_back_with_it(gm):
    Tab(gm, "sundries").add("Rope")
    Tab(gm, "kits").add("Vocation,Gear\nPilot,rope")
    Tab(gm, "armour").add("Name,Protection\nBucket,1")
    assert "These tables go back together" in Tab(gm, "sundries", version="default").text
    sent = {"version": "default", "stamp": Campaign.objects.get().tables_stamp}
    client_of(gm).post(reverse("house_table_together", args=[gm.campaign.slug, "sundries"]), sent)
    assert "bucket" in book_of(gm)[ARMOUR]
    assert (book_of(gm)[KITS].rows, "rope" in book_of(gm)[SUNDRIES]) == (KITS.default.rows, False)


def test_only_the_latest_versions_are_kept(gm, monkeypatch):
    monkeypatch.setattr(saving, "VERSIONS_KEPT", 2)
    for name in ("Rope", "Lamp", "Saw"):
        Tab(gm, "sundries").add(name)
    assert [version.current for version in TableVersion.objects.all()] == [True, False]


def test_the_rulebook_costs_one_query_after_a_change_and_none_from_then_on(gm, outsider, django_assert_num_queries):
    Tab(gm, "sundries").add("Rope")
    first, later = (Campaign.objects.get(pk=gm.campaign_id) for _ in range(2))
    with django_assert_num_queries(1):
        assert first.rulebook[SUNDRIES] is later.rulebook[SUNDRIES]
    assert "rope" not in book_of(outsider)[SUNDRIES]


def test_the_list_shows_origins_in_a_flat_number_of_queries(gm, player):
    client, counts = client_of(player), []
    for table, text in (("sundries", "Rope"), ("armour", "Name,Protection\nBucket,1"), ("kits", "Pilot\tRope")):
        Tab(gm, table).add(text)
        forget_rows()
        with CaptureQueriesContext(connection) as queries:
            page = client.get(reverse("house_rules", args=[gm.campaign.slug])).text
        counts.append(len(queries))
    assert (page.count(">This campaign<"), ">Book<" in page, len(set(counts))) == (3, True, 1)
    assert counts[0] <= 15


def test_the_largest_grid_can_be_sent(gm):
    rows = "\n".join(f"Gun {number},Law" for number in range(440))
    assert Tab(gm, "weapons").add(f"Name,K/S area\n{rows}").status == 302


def remove(gm, file, row_id):
    book = book_of(gm)
    saving.save(gm, reviewed(gm.campaign, opened(gm.campaign, file, checked(book, file, without(book, file, row_id)))))


def test_a_finished_character_keeps_its_sheet_and_its_copy_of_a_row(gm, player):
    character = make_character(player)
    armour = next(item for item in character.sheet.gear if item.table == "armour")
    Tab(gm, "armour").add(f"Name,Protection\n{armour.name},77")
    assert book_of(gm)[ARMOUR][armour.id].protection == 77
    assert type(character).objects.get().stored_sheet | {"pins": {}} == character.stored_sheet
    assert "Stops 77" not in client_of(player).get(character.get_absolute_url()).text.partition("<option")[0]


def test_a_draft_is_asked_again_only_what_no_longer_holds(gm, player):
    Tab(gm, "vocations").add("Name,Branch,TRAIT\nCook,Galley,Mental")
    draft = wizard.start(player)
    draft.record.answers["vocation"] = "cook"
    assert draft.replay(autopilot(SeededDice(1))).result.sheet.vocation == "Cook"
    remove(gm, VOCATIONS, "cook")
    draft.campaign = Campaign.objects.get(pk=gm.campaign_id)
    progress = draft.replay()
    assert (progress.decisions, progress.waiting.key) == (["traits", "background"], "vocation")
    assert "not on offer" in progress.reopened


def test_a_table_changed_between_an_answer_and_the_next_screen_is_the_one_that_shows(gm, player):
    draft, client = wizard.start(player), client_of(player)
    sent = {"at": "traits", "revision": 0} | {f"share-{each}": 50 for each in ("mental", "physical", "spiritual")}
    following = client.post(reverse("wizard_answer", args=[gm.campaign.slug, draft.uid]), sent).url
    assert "at=sec" in following
    Tab(gm, "classes").send("preview", pasted="3d4,Class,Occupations\n3+,Belter,Miner").send("save")
    assert "3d4" in client.get(following).text.lower()
