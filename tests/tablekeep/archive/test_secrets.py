"""An archive holds what its GM may see, and no trace of the rest."""

from campaigns.core.members import Role
from campaigns.log.journal import writing
from campaigns.log.models import Audience
from campaigns.models import Invitation
from characters.history.queries import history_page
from lore.recaps.actions import jot
from lore.wiki.actions import editing as wiki
from lore.wiki.actions import pictures
from lore.wiki.content import Content
from play.chat.events import Said
from play.moves.actions import ask_for_check
from play.moves.setups import Intent
from tablekeep.archive.exporting import export
from tablekeep.models import Webhook
from tests.support.cast import make_character, make_member
from tests.support.table import Seated
from tests.tablekeep.archive.samples import moved, picture, unpacked

PRIVATE = wiki.Sharing("private")


def exported(gm, folder):
    export(gm, folder / "campaign.zip")
    contents = unpacked(folder / "campaign.zip")
    lines = contents.pop("campaign.json").splitlines()
    return contents | {"campaign.json": b"".join(line for line in lines if b"made_at" not in line)}


def journal_of(member, text="HIDDEN"):
    drawing = pictures.upload(member, picture())
    return wiki.create(member, Content("Diary", f"{text} ![](picture:{drawing.uid}) [[Town]]", tags=(text,)), PRIVATE)


def test_what_others_keep_private_does_not_change_the_archive_by_a_byte(gm, player, other_player, tmp_path):
    other_gm = make_member(gm.campaign, "Hugo", Role.GM)
    Seated(player).say("Hello")
    before = exported(gm, tmp_path)
    for member in (player, other_gm):
        journal_of(member)
        wiki.delete(member, journal_of(member).uid)
        jot(member, "HIDDEN", private=True)
        Seated(member).say("/w Odile HIDDEN")
        Seated(member).say("/sr d20 HIDDEN")
    assert gm.campaign.event_set.filter(listed=True).count() == 5
    assert exported(gm, tmp_path) == before


def test_the_gms_own_private_things_go_with_them(gm, player, tmp_path):
    journal_of(gm, "Mine")
    jot(gm, "My note", private=True)
    Seated(gm).say("/w Pavel Psst")
    there = moved(gm, tmp_path)
    assert "Mine" in Seated(there).client.get(there.campaign.page_set.get().get_absolute_url()).text
    assert (there.campaign.note_set.get().author, there.campaign.picture_set.count()) == (there, 1)
    assert "Psst" in Seated(there).log


def test_a_journal_that_was_shared_later_leaves_its_private_past_behind(gm, player, tmp_path):
    page = journal_of(player)
    wiki.edit(player, page.uid, Content("Diary", "Fit to print"))
    wiki.share(player, page.uid, wiki.Sharing("everyone"))
    everything = exported(gm, tmp_path)
    assert not [name for name, content in everything.items() if b"HIDDEN" in content or name.startswith("uploads")]
    there = moved(gm, tmp_path)
    assert "Fit to print" in Seated(there).get("wiki_edit", page.uid).text


def test_pictures_that_a_gm_could_bring_back_are_kept(gm, player, tmp_path):
    replaced, deleted = (journal_of(player, "Open") for _ in range(2))
    for page in (replaced, deleted):
        wiki.share(player, page.uid, wiki.Sharing("everyone"))
    wiki.edit(player, replaced.uid, Content("Diary", "No picture"))
    wiki.delete(player, deleted.uid)
    assert moved(gm, tmp_path).campaign.picture_set.count() == 2


def test_a_private_roll_stays_behind_but_what_it_did_to_the_sheet_does_not(gm, player, tmp_path):
    hero = make_character(player)
    with writing(player) as journal, journal.editing(hero) as document:
        journal.record(Said(speaker="Pavel", pieces=("HIDDEN",)), Audience.PRIVATE)
        document.sheet.money += 5
    assert b"HIDDEN" not in b"".join(exported(gm, tmp_path).values())
    there = moved(gm, tmp_path)
    [line] = history_page(there.campaign.character_set.get(), there).lines
    assert (line.path, line.author) == ("sheet.money", "Pavel")


def test_a_private_move_in_progress_stays_behind(gm, player, tmp_path):
    check = gm.campaign.game.move("check").subjects(gm.campaign.rulebook)[0]
    ask_for_check(gm, [make_character(player).uid], Intent(move="check", subject=check.subject))
    run = gm.campaign.run_set.get()
    run.starter, run.setup["intent"]["audience"] = player, "private"
    run.save()
    assert exported(gm, tmp_path)["rows/runs.jsonl"] == b""


def test_nothing_in_it_signs_anyone_in_or_names_an_account(gm, tmp_path):
    user = gm.user
    user.username, user.email, user.calendar_token = "account-name", "greta@example.org", "calendar-token"
    user.save()
    invitation = Invitation.objects.create(campaign=gm.campaign, role="gm", expires_at="2999-01-01T00:00Z")
    Webhook.objects.create(
        campaign=gm.campaign, url="https://example.org/hook", rolls=True, recaps=True, reminders=True, read_to=0
    )
    everything = b"".join(exported(gm, tmp_path).values()).decode()
    for word in (user.username, user.email, user.password, user.calendar_token, invitation.token, "/hook"):
        assert word not in everything
