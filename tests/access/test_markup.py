"""Markup and scripts typed into any field come out as text."""

import json
import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.core.members import Role
from campaigns.houserules.actions import saving as house_rules
from campaigns.log.journal import writing
from campaigns.models import Campaign, Evening, GameSession
from campaigns.schedule.actions import planning as evenings
from campaigns.schedule.actions import reminders
from campaigns.sessions import actions as sessions
from play.models import RandomTable
from rules.dice import SeededDice
from rules.games import games
from rules.sheets import Condition, Item
from rules.simulation.generation import generate
from rules.tables import Origin
from tests.access.catalogue import ROUTES
from tests.access.fields import OTHERS
from tests.access.marking import MARKUP, Parsed, mark_up_every_row, marked
from tests.access.planting import Planted
from tests.access.routes import OWNER
from tests.access.walking import Walker, first
from tests.campaigns.schedule.planning import feed_of, in_days, settle
from tests.play.fights.fighting import Staged
from tests.play.random_tables.shelf import make_table
from tests.support.cast import fresh, make_campaign, make_character, make_member

TYPED = dict.fromkeys(OTHERS - {"key"}, MARKUP)
OF_A_GAME = {
    *("sheet", "sheet_stock", "character_print", "table", "move", "gm_move", "party_overview"),
    *("shop", "campaign_rules", "house_table", "layout", "world", "world_part", "wizard"),
}


def markup_in(page):
    if page.route == "stream":
        return "".join(json.loads(data).get("html", "") for data in re.findall(r"^data: (.*)", page.text, re.MULTILINE))
    if page.headers.get("Content-Type", "").startswith("text/html"):
        return page.text
    assert page.headers["X-Content-Type-Options"] == "nosniff"  # So no browser takes it for a page.
    return ""


def routes_showing_it(received):
    parsed = [(page, Parsed(markup)) for page in received if "xss" in (markup := markup_in(page))]
    assert {page.address: each.faults[0] for page, each in parsed if each.faults} == {}
    return {page.route for page, each in parsed if each.shows_it}


@pytest.mark.parametrize(
    "careless", ["<p>{}</p>", '<p title="{}">', "<p title='{}'>", "<textarea>{}</textarea>", "<script>{}</script>"]
)
def test_the_parser_notices_markup_that_got_through(careless):
    assert Parsed(careless.format(MARKUP)).faults


def test_markup_in_every_row_comes_out_as_text(gm, player, other_player):
    Planted(gm, player, other_player)
    mark_up_every_row()
    greta, pavel = Walker(gm), Walker(player)

    for_gm = [*greta.walk(pick=first), *greta.walk(routes={"wiki_page", "session", "prop"}), greta.stream()]
    for_gm += [greta.ask(name, q="xss", typed="xss") for name in ("search", "search_suggestions", "wiki_suggestions")]
    shown = routes_showing_it(for_gm)
    assert len(shown) > 100
    assert shown >= {"stream", "table", "sheet", "wiki_page", "search_suggestions", "scene", "prop", "random_table"}

    open_to_players = {route.name for route in ROUTES if OWNER in route.allowed} & shown
    assert routes_showing_it([*pavel.walk(routes=open_to_players, pick=first), pavel.stream()]) >= {"table", "stream"}
    assert len(routes_showing_it(greta.walk(method="POST", pick=first, data=TYPED))) > 10


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_markup_in_a_games_sheet_and_tables_comes_out_as_text(game, db):
    campaign = make_campaign(game.slug, setting=next((each.id for each in game.starting_points), ""))
    gm = make_member(campaign, "Greta", Role.GM)
    book = campaign.rulebook
    sheet = generate(book, SeededDice(1)).sheet
    sheet.gear.append(Item(id="typed", name="Rope"))
    sheet.conditions.append(Condition(id="typed", name="Cursed"))
    with writing(gm) as journal:
        for file in game.tables:
            table = replace(book[file], rows=marked(book[file].rows), origin=Origin.CAMPAIGN)
            house_rules.store_version(journal, gm, file, table, MARKUP)
        house_rules.renew_tables_stamp(journal)
    gm = fresh(gm)
    make_character(gm, sheet=marked(sheet))
    Staged(gm).start()

    greta = Walker(gm)
    shown = routes_showing_it([*greta.walk(routes=OF_A_GAME, pick=first), greta.stream()])
    assert shown >= {"sheet", "character_print", "table", "campaign_rules"}


def test_a_line_break_adds_nothing_to_a_header_a_feed_or_a_mail(gm, player, settings, mailoutbox):
    typed = f"{MARKUP}\r\nBcc: x@example.org\r\nEND:VEVENT"
    settings.SENDS_MAIL = True
    settle(player, "Europe/London", email="pavel@example.org")
    evenings.schedule(gm, in_days(1))
    sessions.start(gm)
    make_table(gm, "Sky", "Rain")
    soon = timezone.now() + timedelta(hours=2)
    Evening.objects.update(title=typed, place=typed, starts_at=soon, ends_at=soon + timedelta(hours=1))
    GameSession.objects.update(title=typed)
    for model in (Campaign, RandomTable):
        model.objects.update(name=typed)

    downloads = list(Walker(gm).walk(routes={"session_text", "session_csv", "random_table_csv", "house_table_csv"}))
    assert [page.headers["Content-Disposition"][:11] for page in downloads] == ["attachment;"] * 4

    [event] = feed_of(player)
    assert event["location"] == typed.replace("\r", "")

    reminders.remind()
    [mail] = mailoutbox
    assert (mail.recipients(), mail.message()["Bcc"], mail.content_subtype) == (["pavel@example.org"], None, "plain")
    assert MARKUP in mail.subject
    assert MARKUP in mail.body
