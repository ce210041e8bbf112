"""The editor's Secret button and its shading, which read the marks as the server does."""

from random import Random

from django.templatetags.static import static
from playwright.sync_api import expect

from campaigns.core.members import Role
from lore.wiki.passages import part
from rules.secrets.marks import describe, scan
from tests.browser.pages import assert_usable, press, sit
from tests.lore.wiki.pages import make_page
from tests.support.cast import make_campaign, make_member

PIECES = ["a", "b.", "7", " ", " ", "\n", "\n\n", "%", "%%", "%%", "- ", "> ", "`", "```", "~~~", "    ", "\\"]
MONK = "A monk. %%He did it.%% He keeps bees."


def an_editor(visit, text, **options):
    campaign = make_campaign()
    gm, player = make_member(campaign, "Greta", Role.GM), make_member(campaign, "Pavel")
    page = make_page(gm, text=text)
    screen = visit(gm.user, f"{page.get_absolute_url()}edit/", **options)
    return screen, screen.get_by_label("Text", exact=True), visit(player.user, page.get_absolute_url())


def call(screen, module, function, cases):
    script = "([address, name, cases]) => import(address).then((it) => cases.map((each) => it[name](...each)))"
    return screen.evaluate(script, [static(f"js/wiki/{module}.js"), function, cases])


def test_a_gm_sees_what_is_secret_hides_any_selection_and_is_asked_before_opening(visit):
    screen, box, player = an_editor(visit, MONK, phone=True)
    shaded, secret = screen.locator(".editor-backdrop mark"), screen.get_by_role("button", name="Secret")
    expect(shaded).to_have_text(["%%He did it.%%"])

    box.select_text()
    secret.dblclick()
    expect(box).to_have_value("%%A monk. He did it. He keeps bees.%%")
    box.press("Control+z")
    expect(box).to_have_value(MONK)

    box.fill("He takes 10%% of it. %%He did it.%%")
    expect(screen.locator(".editor-fault")).to_contain_text("line 1, in “He takes 10%% of it.")
    press(screen, "Save")
    expect(screen.locator(".editor .field-error")).to_contain_text("has no partner")

    box.fill("A monk. He did it.")
    press(screen, "Save")
    expect(screen.locator(".opened-words")).to_have_text("He did it")
    expect(screen.locator(".opened-words")).to_be_in_viewport()
    assert_usable(screen)
    expect(player.locator("#page")).not_to_contain_text("did it")
    press(screen, "Open them and save")
    expect(player.locator("#page")).to_contain_text("A monk. He did it.")


def test_chat_refuses_the_marks_below_the_line_that_it_gives_back(visit, gm):
    screen = sit(visit, gm, phone=True)
    box, refusal = screen.get_by_label("Message or roll"), screen.locator("#say .field-error")
    box.fill(MONK)
    width = box.bounding_box()["width"]
    press(screen, "Send")
    expect(refusal).to_contain_text("marks hide nothing here")
    expect(box).to_have_value(MONK)
    assert box.bounding_box()["width"] == width


def test_the_browser_reads_marks_as_the_server_does_and_its_button_only_ever_hides(visit):
    screen, random = an_editor(visit, "")[0], Random(2)
    texts = ["".join(random.choices(PIECES, k=random.randrange(16))) for _ in range(3000)]
    for text, found in zip(texts, call(screen, "marks", "scan", [[text] for text in texts]), strict=True):
        scanned = scan(text)
        assert found["secret"] == [list(span) for span in scanned.secret], text
        assert found["fault"] == (scanned.fault and vars(scanned.fault)), text
    faulty = [[text, vars(fault)] for text in texts if (fault := scan(text).fault)]
    assert call(screen, "marks", "describe", faulty) == [describe(text, scan(text).fault) for text, _ in faulty]

    [made] = call(screen, "hiding", "hiding", [["Open. Room 12, trapped. Open.", 13, 22]])
    assert made["passage"] == "%%12, trapped%%"

    # Each letter stands once in a text, so it can be traced.
    cases = []
    for text in (text for text in texts if not scan(text).fault):
        text = "".join(chr(0x430 + at) if each in "ab" else each for at, each in enumerate(text))
        cases.append([text, *sorted(random.choices(range(len(text) + 1), k=2))])
    for (text, start, end), made in zip(cases, call(screen, "hiding", "hiding", cases), strict=True):
        if chosen := set(filter(str.isalpha, text[start:end])):
            after = text[: made["start"]] + made["passage"] + text[made["end"] :] if "end" in made else text
            shown = set(filter(str.isalpha, part(after).text))
            assert not scan(after).fault, (text, start, end)
            assert shown <= set(part(text).text) - chosen, (text, start, end)
            assert list(filter(str.isalpha, after)) == list(filter(str.isalpha, text))


def test_suggestions_open_in_view_and_narrow_with_the_box_as_the_shading_does(visit):
    screen, box, _ = an_editor(visit, "\n" * 40 + MONK, viewport={"width": 1280, "height": 800})
    box.press("Control+End")
    box.press_sequentially(" [[")
    expect(screen.get_by_role("listbox", name="Links")).to_be_in_viewport(ratio=1)

    # Narrowed and measured in one call, so that no observer of sizes gets a turn in between.
    typed, shading, suggestions = screen.locator(".editor-box").evaluate("""holder => {
        holder.style.width = "300px";
        const parts = ["textarea", ".editor-backdrop", ".suggestions"];
        return parts.map((part) => holder.querySelector(part).getBoundingClientRect().toJSON());
    }""")
    assert shading == typed
    assert typed["left"] <= suggestions["left"] < suggestions["right"] <= typed["right"]
