import re

import pytest
from django.http import QueryDict
from playwright.sync_api import expect

from characters.core.models import Character
from characters.wizard import actions
from characters.wizard.actions import Pace, Submission
from characters.wizard.models import Draft
from rules.dice import SeededDice
from tests.browser.pages import assert_fits, assert_usable
from tests.support.cast import make_campaign, make_member


@pytest.fixture
def page(visit, player):
    return visit(player.user, actions.start(player).get_absolute_url(), phone=True)


def press(page, name, heading):
    page.get_by_role("button", name=name, exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_contain_text(heading)


def test_points_count_down_and_a_refusal_keeps_what_was_typed(page):
    left, physical = page.locator("[data-left]"), page.locator("[name=share-physical]")
    expect(left).to_have_text("0 left")
    page.get_by_role("button", name="Less Mental").tap()
    expect(left).to_have_text("1 left")
    physical.fill("65")
    expect(left).to_have_text("14 too many")
    page.get_by_role("button", name="Continue").click()
    expect(page.locator(".field-error")).to_contain_text("exactly 150")
    expect(physical).to_have_value("65")
    assert page.url.endswith(Draft.objects.get().get_absolute_url())
    assert_usable(page)


def test_the_browsers_back_and_reload_keep_answers_and_dice(page):
    page.locator("[name=share-mental]").fill("40")
    page.locator("[name=share-physical]").fill("60")
    press(page, "Continue", "SEC")
    page.get_by_role("button", name="Roll", exact=True).dblclick()
    expect(page.get_by_role("heading", level=1)).to_contain_text("What life")
    total = page.locator(".news .roll-total").inner_text()
    page.reload()
    expect(page.locator(".news .roll-total")).to_have_text(total)
    page.go_back()
    expect(page.get_by_text("These dice have fallen")).to_be_visible()
    page.get_by_role("link", name="Back", exact=True).click()
    expect(page.locator("[name=share-physical]")).to_have_value("60")
    press(page, "Continue", "What life")
    expect(page.locator(".news .roll-total")).to_have_text(total)
    assert len(Draft.objects.get().record.throws) == 1


def test_a_long_list_filters_and_keeps_what_is_ticked_in_view(page):
    press(page, "Decide the rest for me", re.compile(r"^\w+ \w+$"))
    page.get_by_role("link", name="Equipment", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Draw your equipment")
    ticked = page.locator(".choice :checked").count()
    page.get_by_role("searchbox").fill("bayonet")
    expect(page.locator(".choice:visible")).to_have_count(ticked + 1)
    page.get_by_role("checkbox", name="Bayonet").check()
    expect(page.locator("[data-left]")).to_have_text(f"{ticked + 1} chosen")
    assert_usable(page)
    page.get_by_role("button", name="Skip to the review").click()
    expect(page.get_by_role("complementary")).to_contain_text("Bayonet")


def test_finish_acts_once_when_double_clicked_and_again_after_back(page):
    page.get_by_role("button", name="Decide the rest for me").click()
    expect(page.get_by_role("button", name="Finish")).to_be_visible()
    assert_usable(page)
    page.get_by_role("button", name="Finish").dblclick()
    page.wait_for_url(lambda url: "/drafts/" not in url)
    page.go_back()
    page.wait_for_url(f"**{Character.objects.get().get_absolute_url()}")
    assert (Character.objects.count(), len(Draft.objects.get().record.throws)) == (1, 1)


def test_a_link_in_the_guide_opens_its_table(visit, db):
    page = visit(None, "/rules/bughunters/", phone=True)
    page.get_by_role("link", name="weapon's").click()
    expect(page.get_by_role("rowheader", name="Flamethrower")).to_be_visible()
    assert_fits(page)


def test_on_a_phone_a_question_below_a_long_run_of_rolls_is_reached_before_it_is_answered(visit, db):
    player = make_member(make_campaign("underground"), "Ilse")
    draft = actions.start(player)
    actions.answer(player, draft.uid, Submission("archetype", 0, Pace.DECIDE, QueryDict()), SeededDice(1))
    page = visit(player.user, f"{draft.get_absolute_url()}?at=gear&after=years", phone=True)
    question, onwards = page.get_by_role("heading", level=1), page.get_by_role("button", name="Continue")
    expect(question).to_have_text("Buy gear")
    expect(question).not_to_be_in_viewport()
    expect(onwards).to_be_hidden()
    page.get_by_role("button", name="Read on to the question").tap()
    expect(question).to_be_in_viewport(ratio=1)
    expect(onwards).to_be_in_viewport()
