"""Archives as they arrive: zipped again, cut short, or edited by hand."""

import json
from io import BytesIO, StringIO

import pytest
from django.core.management import call_command
from PIL import Image

from campaigns.models import Campaign, Event, Member
from characters.core.models import Character
from foundation.uploads import images, workers
from lore.wiki.models import Page
from rules.refusal import Refusal
from rules.sheets import edits
from tablekeep.archive import format as layout
from tests.support.cast import client_of, make_character
from tests.tablekeep.archive.samples import VERSION_1, addresses, imported, packed, rows_in, stored, with_rows


@pytest.fixture
def refusal(db, tmp_path, uploads):
    def reason_for(archive):
        before = Campaign.with_deleted.count(), Member.objects.count()
        with pytest.raises(Refusal) as refused:
            imported(packed(archive, tmp_path / "edited.zip") if isinstance(archive, dict) else archive)
        assert (Campaign.with_deleted.count(), Member.objects.count()) == before
        assert not list(uploads.rglob("*"))
        return refused.value.message

    return reason_for


def stating(contents, **facts):
    return contents | {"campaign.json": json.dumps(json.loads(contents["campaign.json"]) | facts)}


def test_one_that_macos_or_windows_zipped_again_is_the_same(db, contents, tmp_path):
    edited = {name: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n") for name, text in contents.items() if "json" in name}
    again = {f"Zoë’s copy\\{name}": content for name, content in (contents | edited).items()}
    litter = {f"__MACOSX/Zoë’s copy/._{name}": b"\0\5" for name in contents} | {"Zoë’s copy/rows/.DS_Store": b"\0"}
    assert stored(imported(packed(again | litter, tmp_path / "again.zip"))) == stored(imported(VERSION_1, "other"))


def test_a_file_that_is_no_whole_archive_of_ours_is_refused_by_its_cause(refusal, contents, tmp_path, monkeypatch):
    (cut := tmp_path / "cut.zip").write_bytes(VERSION_1.read_bytes()[:-200])
    (text := tmp_path / "text.zip").write_text("Dear diary")
    campaign = json.loads(contents["campaign.json"])["campaign"]
    assert "cut short" in refusal(cut)
    assert "not a zip" in refusal(text)
    assert "it has no campaign.json" in refusal({"notes.md": "Hello"})
    assert "a backup of a whole site" in refusal({"backup.json": "{}"})
    assert "another program wrote" in refusal({"campaign.json": '{"name": "Kanka"}'})
    assert "campaign.json is not JSON" in refusal({"campaign.json": "{"})
    assert "one campaign at a time" in refusal({"a/campaign.json": "{}", "b/campaign.json": "{}"})
    assert "newer Tablekeep" in refusal(stating(contents, version=3, rows="in some new way"))
    assert "“chess”, which this site lacks" in refusal(stating(contents, campaign=campaign | {"game_slug": "chess"}))
    assert "leaves its folder" in refusal(contents | {"../escape": "x"})
    assert "uploads.0" in refusal(stating(contents, uploads=["../other/a.webp"]))
    assert "uploads/a.webp is missing" in refusal(stating(contents, uploads=["a.webp"]))
    assert "the limit is 2,000,000" in refusal(stating(contents, rows={"events": 2_000_001}))
    assert "has 0 rows, and should have 4" in refusal(contents | {"rows/members.jsonl": ""})
    assert "not the seat of a GM" in refusal(stating(contents, made_by=rows_in(contents, "members")[1]["uid"]))
    monkeypatch.setattr(layout, "MOST_BYTES", 2**20)
    assert "the limit is 1.0\xa0MB" in refusal(contents | {"padding": bytes(2**20)})


def test_pictures_past_the_sites_allowance_are_refused(refusal, monkeypatch):
    monkeypatch.setattr("campaigns.pictures.quota.MEGABYTE", 1)
    assert "this site allows a campaign" in refusal(VERSION_1)


CHANGE = {"subject": "abc", "label": "", "counter": False, "path": "portrait", "before": "", "after": ""}
TOKEN, SCENE = (CHANGE | {"model": model} for model in ("play.token", "play.scene"))
EDITS = [
    ("members", {"user": 1}, "user: This does not belong"),
    ("members", {"role": "emperor"}, "role: This must be"),
    ("members", {"name": "x" * 151}, "Keep it to 150 characters"),
    ("members", {"uid": "a/b"}, "uid: This is not in the right form"),
    ("sessions", {"number": 2**40}, "number: This must be at most"),
    ("sessions", {"started_at": "0001-01-01T00:00:00Z"}, "started_at"),
    ("sessions", {"attendees": ["nobody"]}, "the member “nobody”, which the archive lacks"),
    ("table_versions", {"stored": {"rows": [{"id": 3}]}}, "table_versions.jsonl, line 1"),
    ("characters", {"sheet": {"version": 1, "money": "lots"}}, "characters.jsonl, line 1"),
    ("characters", {"sheet": {"version": 99}}, "newer Tablekeep"),
    ("characters", {"portrait": "../elsewhere/a.webp"}, "portrait"),
    ("encounters", {"plan": {}}, "encounters.jsonl, line 1: name"),
    ("scenes", {"width": 0}, "width"),
    ("random_tables", {"dice": "banana"}, "random_tables.jsonl, line 1"),
    ("pages", {"passages": ["x"]}, "passages.0"),
    ("series", {"zone": "../../etc/passwd"}, "series.jsonl, line 1"),
    ("events", {"kind": "unheard-of"}, "events.jsonl, line 1"),
    (
        "events",
        {"kind": "handout", "payload": {"handout": "a b", "title": ""}},
        "handout: This is not in the right form",
    ),
    ("events", {"changes": [TOKEN | {"path": "at", "before": [3, -4], "after": None}]}, "must be at least 0"),
    ("events", {"changes": [SCENE | {"path": "picture", "before": "../a.tiles"}]}, "not in the right form"),
    ("events", {"topics": ["a\ndata: b"]}, "topics.0"),
    ("events", {"changes": [CHANGE | {"model": "campaigns.user"}]}, "no history is kept"),
    (
        "events",
        {"changes": [CHANGE | {"model": "characters.character", "before": "../a.webp"}]},
        "not in the right form",
    ),
]


@pytest.mark.parametrize(("table", "edit", "cause"), EDITS, ids=[f"{table} {' '.join(it)}" for table, it, _ in EDITS])
def test_an_edited_row_that_does_not_fit_is_named(refusal, contents, table, edit, cause):
    first, *others = rows_in(contents, table)
    assert cause in refusal(with_rows(contents, table, [first | edit, *others]))


def test_a_row_cannot_come_twice_or_point_into_another_campaign(refusal, contents, outsider):
    assert "only once" in refusal(with_rows(contents, "members", rows_in(contents, "members") * 2))
    first, *others = rows_in(contents, "characters")
    assert "the archive lacks" in refusal(with_rows(contents, "characters", [first | {"owner": outsider.uid}, *others]))


def test_gear_whose_figures_only_the_sheets_page_reads_is_checked_too(refusal, contents):
    edited = contents["rows/characters.jsonl"].replace(b'"harm":"wound"', b'"harm":"tickle"')
    assert "harm: This must be" in refusal(contents | {"rows/characters.jsonl": edited})


def test_a_picture_that_the_site_could_not_have_drawn_is_redrawn(db, contents, tmp_path, uploads):
    name, long = max(name for name in contents if name.startswith("uploads/")), BytesIO()
    Image.new("RGB", (5000, 1)).save(long, "PNG")
    gm = imported(packed(contents | {name: long.getvalue()}, tmp_path / "edited.zip"))
    with Image.open(uploads / gm.campaign.slug / name.removeprefix("uploads/")) as kept:
        assert (kept.format, kept.size) == ("WEBP", (4096, 1))


def test_a_picture_that_cannot_be_read_is_left_out_with_a_warning(gm, contents, tmp_path, uploads):
    bad = {name: "<svg onload='alert(1)'/>" for name in contents if name.startswith("uploads/")}
    call_command(
        "importcampaign", packed(contents | bad, tmp_path / "a.zip"), gm=gm.user.username, stderr=(said := StringIO())
    )
    campaign = Campaign.objects.latest("pk")
    assert said.getvalue().count("is left out. That file is not a picture") == len(bad)
    assert "the portrait of" in said.getvalue()
    assert "the map of" in said.getvalue()
    assert {each.picture for each in campaign.scene_set.all()} == {""}
    assert {each.portrait for each in campaign.character_set.all()} == {""}
    assert not list(uploads.rglob("*"))


def test_no_picture_is_left_out_for_a_fault_of_the_server(refusal, monkeypatch):
    monkeypatch.setattr(workers, "LONGEST_WAIT_SECONDS", 0)
    monkeypatch.setattr(images, "_for_uploads", workers.Workers(0))
    assert "busy" in refusal(VERSION_1)


def test_no_stored_edit_can_make_a_portrait_of_another_campaigns_file(player):
    edit = edits.Edit(path="portrait", label="Portrait", before="", after="../elsewhere/a.webp")
    with pytest.raises(Refusal):
        edits.apply(make_character(player).document(), [edit])


def test_markup_and_odd_characters_in_it_stay_text(db, contents, tmp_path):
    markup = "<script>alert(1)</script>\0\\u0000"
    for table, field in {"members": "name", "characters": "name", "pages": "text", "sessions": "title"}.items():
        contents = with_rows(contents, table, [row | {field: markup} for row in rows_in(contents, table)])
    notice = {"kind": "notice", "payload": {"text": markup, "icon": f'">{markup}'}, "audience": "public", "uid": "x"}
    gm = imported(packed(with_rows(contents, "events", [notice]), tmp_path / "edited.zip"))
    client = client_of(gm)
    assert not [address for address in addresses(gm) if "<script>alert" in client.get(address, follow=True).text]
    kept = {Character.objects.first().name, Page.objects.first().text, Event.objects.get().body.text}
    assert kept == {"<script>alert(1)</script>\ufffd\\u0000"}
