from zipfile import ZipFile

from playwright.sync_api import expect

from campaigns.models import User
from foundation.jobs.attempts import perform
from foundation.models import Job
from tablekeep.personal.download import DownloadData
from tests.browser.pages import assert_usable, press
from tests.support.cast import PASSWORD, make_campaign, make_member


def test_someone_watches_their_data_being_gathered_downloads_it_and_goes(visit):
    user = make_member(make_campaign(), "Pavel").user
    # Running already, so that the server's own worker leaves it to the test.
    job = Job.objects.create(kind=DownloadData.name, owner=user, state="running", percent=40, step="Reading")
    page = visit(user, job.get_absolute_url(), phone=True)
    expect(page.get_by_role("meter", name="Progress")).to_have_attribute("value", "40")
    assert_usable(page)
    perform(DownloadData(job))
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    with ZipFile(download.value.path()) as data:
        assert b'"pavel"' in data.read("account.json")

    page.get_by_role("link", name="Back").click()
    page.get_by_role("link", name="Delete your account").click()
    page.get_by_label("Your password").fill(PASSWORD)
    press(page, "Delete my account for good")
    expect(page.get_by_text("Your account is deleted.").first).to_be_visible()
    assert not User.objects.exists()
