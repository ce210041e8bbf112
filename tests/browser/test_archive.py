from zipfile import ZipFile

from playwright.sync_api import expect

from campaigns.models import Campaign, Member, User
from tablekeep.archive.exporting import export
from tests.browser.pages import assert_usable, let_the_job_run, press
from tests.support.cast import make_campaign, make_character, make_member
from tests.tablekeep.archive.samples import VERSION_1


def test_a_large_archive_is_imported_and_a_player_gets_their_seat_back(visit, settings, tmp_path):
    campaign, path = make_campaign(), tmp_path / "hive.zip"
    gm, pavel = make_member(campaign, "Greta", "gm"), make_member(campaign, "Pavel")
    make_character(pavel, "Okafor")
    export(gm, path)
    with ZipFile(path, "a") as archive:
        archive.writestr("padding", bytes(settings.MAX_REQUEST_BYTES))

    page = visit(User.objects.create_user("zoe"), "/campaigns/import/", phone=True)
    page.get_by_label("The archive").set_input_files(path)
    press(page, "Import")
    let_the_job_run()
    expect(page.get_by_text("is here, with 1 character")).to_be_visible(timeout=60_000)
    copy = Campaign.objects.exclude(pk=campaign.pk).get()
    make_member(copy, "Pavel")
    page.get_by_role("link", name="Invite the players").click()
    assert_usable(page)
    press(page, "Hand back")
    press(page, "Hand it back")
    expect(page.get_by_role("heading", name="Seats to hand back")).to_be_hidden()
    assert Member.objects.get(campaign=copy, user=pavel.user).characters.get().name == "Okafor"


def test_the_warning_for_a_picture_that_is_left_out_fits_a_phone(visit, tmp_path):
    with ZipFile(VERSION_1) as sound, ZipFile(path := tmp_path / "hive.zip", "w") as damaged:
        for name in sound.namelist():
            damaged.writestr(name, b"junk" if name.endswith(".webp") else sound.read(name))

    page = visit(User.objects.create_user("zoe"), "/campaigns/import/", phone=True)
    page.get_by_label("The archive").set_input_files(path)
    press(page, "Import")
    let_the_job_run()
    expect(page.get_by_text("the map of Pump Hall 3, is left out")).to_be_visible(timeout=60_000)
    expect(page.locator(".notice.success")).to_contain_text("0 pictures")
    spills = page.locator(".notice.warning").evaluate_all("all => all.map(it => it.scrollWidth - it.clientWidth)")
    assert set(spills) == {0}
