from playwright.sync_api import expect

from tests.lore.people.cast import make_npc
from tests.lore.wiki.pages import a_picture_file, make_page


def test_a_person_gets_a_sheet_and_a_face_and_dies_unseen_while_a_player_watches_the_gallery(visit, gm, player):
    page, voss = make_page(gm, "Baron Voss", kind="person"), make_npc(gm)
    make_page(gm, "Mara", kind="person")
    greta = visit(gm.user, page.get_absolute_url())
    pavel = visit(player.user, f"/c/{gm.campaign.slug}/wiki/?kind=person", phone=True)
    face = pavel.locator(f"#page-{page.uid}")

    greta.get_by_role("button", name="Add to this page").click()
    greta.get_by_role("button", name="Sheet or stat block").click()
    greta.get_by_role("button", name="Join", exact=True).click()
    expect(greta.get_by_role("link", name="Sheet: Voss")).to_be_visible()
    greta.get_by_role("button", name="Add to this page").click()
    expect(greta.get_by_role("button", name="Sheet or stat block")).to_be_hidden()
    greta.get_by_role("button", name="Picture and status").click()
    greta.get_by_role("group", name="Status").get_by_text("Alive").click()
    file = {"name": "voss.png", "mimeType": "image/png", "buffer": a_picture_file().read()}
    greta.locator("#picture").set_input_files(file)
    greta.get_by_role("button", name="Save").click()
    expect(face.locator("img")).to_have_js_property("naturalWidth", 240)

    greta.goto(voss.get_absolute_url())
    expect(greta.locator(".portrait img")).to_be_visible()
    greta.locator("[popovertarget=character-menu]").click()
    greta.get_by_role("button", name="Mark as dead").click()
    expect(greta.locator("#sheet-header")).to_contain_text("Dead")
    greta.get_by_role("link", name="Wiki page").click()
    expect(face).to_contain_text("Alive")
    greta.get_by_role("button", name="Reveal the status").click()
    expect(face).to_contain_text("Dead")

    pavel.get_by_role("radiogroup", name="Status").get_by_text("Dead").click()
    expect(pavel.locator(".gallery > li")).to_have_count(1)
