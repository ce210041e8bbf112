import json

import pytest
from django.contrib.messages import get_messages
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.core.members import Role
from campaigns.members.actions import seating as members
from characters.core.models import Character
from characters.layouts.actions import FieldRevision, file_of, fingerprint, save_field
from characters.portraits.actions import set_portrait
from characters.transfers.models import Arrival
from rules.games import SLUGS, game_named
from rules.layouts.fields import FieldKind
from rules.sheets import Condition
from tests.lore.wiki.pages import a_picture_file
from tests.support.cast import fresh, make_campaign, make_character, make_member
from tests.support.table import Seated, head_of, words


def downloaded(member, character):
    return b"".join(Seated(member).get("character_download", character.uid).streaming_content)


def send(member, file, **data):
    written = file if isinstance(file, bytes) else json.dumps(file).encode()
    return Seated(member).post("character_bring", file=SimpleUploadedFile("a.json", written), **data)


def gm_of(game, **fields):
    return make_member(make_campaign(game, **fields), "Greta", Role.GM)


def carried(character, gm):
    response = send(gm, downloaded(character.owner, character))
    assert response.status_code == 200, words(response)
    return Character.objects.filter(campaign=gm.campaign).last()


@pytest.fixture
def file(db):
    owner = make_member(make_campaign(), "Pavel")
    character = make_character(owner, "Zoë", notes="Owes Lind.")
    set_portrait(owner, character.uid, a_picture_file(), "")
    return json.loads(downloaded(owner, character))


def test_a_character_arrives_only_when_a_gm_accepts(file, gm, player, other_player, campaign):
    head = head_of(campaign)
    send(player, file)
    arrival = Arrival.objects.get()
    assert not Character.objects.filter(campaign=campaign)
    assert Seated(other_player).streamed(head) == ""
    assert "Zoë" not in words(Seated(other_player).get("characters"))
    assert "Zoë Waiting for you" in words(Seated(gm).get("characters"))
    assert "Owes Lind." in words(Seated(gm).get("arrival", arrival.uid))

    for _ in range(2):
        Seated(gm).post("arrival_accept", arrival.uid)

    zoe = Character.objects.get(campaign=campaign)
    assert (zoe.owner, zoe.notes, zoe.gm_notes, zoe.stored_sheet) == (player, "Owes Lind.", "", file["sheet"])
    assert Seated(other_player).get("portrait", zoe.uid, zoe.portrait).status_code == 200
    assert Seated(player).get("creation_record", zoe.uid).status_code == 200


@pytest.mark.parametrize(("portrait", "cause"), [("AAAA", "not a picture"), ("é", "not in base64")])
def test_a_character_whose_portrait_cannot_be_read_arrives_without_it(file, gm, player, portrait, cause):
    assert "portrait_fault" not in file
    send(player, file | {"portrait": portrait})
    assert cause in words(Seated(player).get("arrival", Arrival.objects.get().uid))
    warned = get_messages(send(gm, file | {"portrait": portrait}).wsgi_request)
    assert "portrait cannot be read" in str(*warned)
    zoe = Character.objects.get(campaign=gm.campaign)
    assert (zoe.portrait, zoe.notes) == ("", "Owes Lind.")
    assert cause in zoe.gm_notes


def test_a_declined_character_stays_out_and_its_player_is_told(file, gm, player):
    send(player, file)
    uid = Arrival.objects.get().uid
    Seated(gm).post("arrival_decline", uid)
    assert Seated(gm).post("arrival_accept", uid).status_code == 404
    assert "Zoë Declined" in words(Seated(player).get("characters"))
    Seated(player).post("arrival_withdraw", uid)
    assert not Arrival.objects.exists()


def test_a_player_has_five_waiting_at_most_and_none_after_leaving(file, player, gm):
    answers = [send(player, file | {"portrait": ""}, kind="npc") for _ in range(6)]
    assert "You have 5 characters waiting" in words(answers[-1])
    members.leave(player)
    assert not Arrival.objects.exists()


def test_a_gm_needs_no_consent_and_chooses_who_it_is_for(file, gm):
    send(gm, file | {"status": "dead"}, kind="npc")
    zoe = Character.objects.get(campaign=gm.campaign)
    assert (zoe.kind, zoe.status, zoe.owner) == ("npc", "active", None)
    assert "was dead" in zoe.gm_notes


def test_secrets_neither_leave_nor_arrive(db):
    gm = gm_of("underground")
    owner = make_member(gm.campaign, "Pavel")
    veteran = make_character(owner, gm_notes="A mole.", stored_secrets={"bonus": 987, "dose_ends": 5})
    bare = make_character(owner)
    assert downloaded(owner, veteran) == downloaded(gm, veteran) == downloaded(owner, bare)
    send(gm, json.loads(downloaded(owner, veteran)) | {"gm_notes": "Rich.", "secrets": {"bonus": 9}})
    assert (Character.objects.last().gm_notes, Character.objects.last().stored_secrets) == ("", {})


def test_a_borrower_cannot_take_a_character_away(player, other_player):
    lent = make_character(player, borrower=other_player)
    assert Seated(other_player).get("character_download", lent.uid).status_code == 403


@pytest.mark.parametrize("game", SLUGS)
def test_a_character_opens_in_another_setting_with_nothing_lost(db, game):
    settings = [each.id for each in game_named(game).settings] or [""]
    character = make_character(gm_of(game, setting=settings[0]))
    gm = gm_of(game, setting=settings[-1])
    send(player := make_member(gm.campaign, "Pavel"), downloaded(character.owner, character))
    page = words(Seated(gm).get("arrival", Arrival.objects.get().uid))
    assert ("was made for" in page) == (character.campaign.setting_label != gm.campaign.setting_label)
    assert ("lack this gear" in page) <= (len(settings) > 1)
    Seated(gm).post("arrival_accept", Arrival.objects.get().uid)
    copy = Character.objects.get(owner=player)
    assert Seated(player).get("sheet", copy.uid).status_code == 200
    assert carried(copy, character.owner).sheet.stored().items() >= _without_additions(character).items()


def _without_additions(character):
    """A freeform sheet gains the fields of each layout that it visits."""
    stored = character.campaign.game.pinned(character.campaign.rulebook, character.sheet).stored()
    return {name: stored[name] for name in ("money", "gear")} if character.campaign.game.layout_table else stored


def test_what_had_an_hour_to_run_still_has(db):
    character = make_character(gm_of("underworld", clock=90_000))
    character.sheet.conditions = [Condition(id="ill", name="Ill", until=93_600), Condition(id="sad", name="Sad")]
    character.sheet.call_due = 97_200
    Character.objects.update(stored_sheet=character.sheet.stored())
    sheet = carried(character, gm_of("underworld", clock=100)).sheet
    assert ([each.until for each in sheet.conditions], sheet.call_due) == ([3_700, None], 7_300)


def test_gear_keeps_its_own_figures_and_the_gm_is_told(file, gm):
    item = next(each for each in file["sheet"]["gear"] if each["table"])
    item["row"]["name"] = "House rule"
    send(gm, file)
    zoe = Character.objects.get(campaign=gm.campaign)
    assert zoe.stored_sheet["gear"] == file["sheet"]["gear"]
    assert zoe.gm_notes.endswith(f"keeps its own: {item['name']}.")


def test_freeform_values_go_by_name_and_the_rest_wait_for_their_field(db):
    character, gm = make_character(gm_of("freeform")), gm_of("freeform")
    first = character.sheet.numbers[0]
    first.value = 77
    Character.objects.update(stored_sheet=character.sheet.stored())
    field = gm.campaign.rulebook[file_of(gm.campaign)][first.id]
    save_field(gm, FieldRevision(first.id, {"name": "Gumption", "kind": FieldKind.NUMBER}, None, fingerprint(field)))

    copy = carried(character, gm)

    assert {each.name: each.value for each in copy.sheet.numbers}["Gumption"] != 77
    assert f"Set aside: {first.name}." in copy.gm_notes
    assert f"{first.name} · Number, removed 77" in words(Seated(gm).get("sheet", copy.uid))
    save_field(gm, FieldRevision("", {"name": first.name, "kind": FieldKind.NUMBER}, None, ""))
    copy = fresh(copy)
    assert copy.campaign.game.dice_values(copy.campaign.rulebook, copy.sheet)[first.name] == 77


def test_an_older_sheet_is_upgraded(file, gm, monkeypatch):
    def rename(facts):
        facts["rank"] = facts.pop("grade")

    file["sheet"] |= {"grade": "Major", "rank": ""}
    sheet_type = gm.campaign.game.sheet_type
    monkeypatch.setattr(sheet_type, "upgrades", (*sheet_type.upgrades, rename))
    send(gm, file)
    assert Character.objects.get(campaign=gm.campaign).sheet.rank == "Major"


def test_a_bad_file_is_refused_by_its_cause(file, player):
    sheet, whole = file["sheet"], json.dumps(file).encode()
    listed = next(each for each in sheet["gear"] if each["table"])
    faults = [
        (whole[:-50], "cut short"),
        (b"PK\3\4\xff", "not a character’s file"),
        (b"[" * 100_000, "not a character’s file"),
        ({"name": "Foundry actor"}, "not a character’s file"),
        (whole + b" " * (4 << 20), "the limit is 4 MB"),
        (file | {"version": 2, "name": None}, "newer Tablekeep"),
        (file | {"version": "1"}, "which version"),
        (file | {"game": "underworld"}, "is from Underworld for MegaTraveller, and this campaign plays"),
        (file | {"game": "chess"}, "this site does not have"),
        (file | {"name": " "}, "no name"),
        (file | {"notes": "a\0"}, "damaged"),
        (file | {"notes": "\ud800"}, "damaged"),
        (file | {"sheet": sheet | {"version": 99}}, "newer Tablekeep"),
        (file | {"sheet": sheet | {"money": "lots"}}, "damaged at “sheet.money”"),
        (file | {"sheet": sheet | {"gear": [listed, listed]}}, "repeats an id"),
        (file | {"sheet": sheet | {"gear": [listed | {"row": {"id": 1}}]}}, "damaged"),
        (file | {"sheet": sheet | {"conditions": [{"id": "a", "name": "A", "until": 10**30}]}}, "damaged"),
    ]
    for sent, cause in faults:
        assert cause in words(send(player, sent))
    assert not Arrival.objects.exists()
