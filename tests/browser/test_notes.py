from zipfile import ZipFile

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.pages import assert_usable, let_the_job_run, press
from tests.cast import make_campaign, make_member


def test_a_vault_larger_than_a_form_is_previewed(visit, settings, tmp_path):
    gm, path = make_member(make_campaign(), "Greta", "gm"), tmp_path / "vault.zip"
    with ZipFile(path, "w") as vault:
        vault.writestr("Baron.md", "He owes [[Zoë]].")
        vault.writestr("rules.pdf", bytes(settings.MAX_REQUEST_BYTES))

    page = visit(gm.user, reverse("notes_import", args=[gm.campaign.slug]), phone=True)
    page.get_by_label("A zip of Markdown files").set_input_files(path)
    press(page, "Preview")
    let_the_job_run()
    expect(page.get_by_text("The link to “Zoë” leads to nothing yet.")).to_be_visible(timeout=60_000)
    assert_usable(page)
