from zipfile import ZipFile

from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models import Event
from foundation.models import Job
from lore.models import Page
from lore.wiki.actions import editing
from tests.browser.pages import assert_usable, let_the_job_run, press
from tests.lore.vaults.zipping import a_zip
from tests.support.cast import make_campaign, make_member
from tests.support.servers import wait_until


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


INN = """---
aliases: [HUSH Den]
tags: [HUSH]
---
> [!infobox|right] The Drowned Bell
> | Keeper | [[Zoë]] |
> |---|---|
> | A bed | 5 sp |

> [!read-aloud]
> Smoke hangs under the beams, and the talk ==stops== as you enter.[^talk]

The cellar has `dice: 2d6` rats, and a dart does [[/r 1d4+1]]{a little harm}. <!-- HUSH, 50%% sure -->

- [x] Meet the keeper
- [ ] Find the <u>ledger</u>

![[Zoë#Looks]]

> [!secret]- Behind the bar
> HUSH

```dataview
LIST FROM #inn
```

[^talk]: It starts again once someone buys a round.
"""
ZOE = '## Looks\nA red cloak. <span class="secret">HUSH</span>\n\n## GM notes\nHUSH'


def test_an_imported_note_is_drawn_for_its_gm_and_keeps_its_secrets_once_shared(visit, tmp_path):
    gm, path = make_member(make_campaign(), "Greta", "gm"), tmp_path / "vault.zip"
    player, slug = make_member(gm.campaign, "Pat"), gm.campaign.slug
    path.write_bytes(a_zip({"Places/Inn.md": INN, "NPCs/Zoë.md": ZOE}).read())

    page = visit(gm.user, reverse("notes_import", args=[slug]))
    page.get_by_label("A zip of Markdown files").set_input_files(path)
    press(page, "Preview")
    let_the_job_run()
    expect(page.get_by_text("Taken as secret, in 2 files")).to_be_visible()
    expect(page.get_by_text("as they were typed: Dataview.")).to_be_visible()
    assert_usable(page)
    press(page, "Import these notes")
    wait_until(lambda: Job.objects.count() == 2)
    let_the_job_run()
    wait_until(Page.objects.visible_to(gm).exists)
    for each in Page.objects.all():
        editing.share(gm, each.uid, editing.Sharing("everyone"))

    address = reverse("wiki_page", args=[slug, Page.objects.get(title="Inn").uid])
    page.goto(address)
    expect(page.get_by_text("Behind the bar")).to_be_visible()
    assert_usable(page)
    phone = visit(player.user, address, phone=True)
    expect(phone.get_by_text("A red cloak.")).to_be_visible()
    assert "HUSH" not in phone.content()
    assert_usable(phone)
    phone.get_by_role("button", name="a little harm").click()
    wait_until(lambda: "1d4+1" in str(list(Event.objects.values_list("payload"))))
