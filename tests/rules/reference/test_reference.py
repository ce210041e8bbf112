from typing import Annotated

import pytest
from django.urls import reverse
from pydantic import Field

from rules.games import games
from rules.reference.listings import listing, span
from rules.tables import NamedRow, Origin, RangedRow, RowOf, Table
from tests.rules.reference.every_game import assert_the_reference_is_whole
from tests.support.books import every_book
from tests.support.cast import client_of, make_campaign, make_member


class Find(RangedRow):
    loot: Annotated[tuple[str, ...], RowOf("things")] = Field(title="What you find")
    hit_points: int = 0
    cursed: bool = False


def test_a_table_is_listed_in_words():
    things = Table("things", "Things", Origin.BOOK, (NamedRow(id="x", name="Axe"), NamedRow(id="y", name="Yew bow")))
    rows = (
        Find(id="a", low=2, high=5, loot=("x", "y"), hit_points=-1, origin=Origin.BOOK),
        Find(id="b", low=6, high=6, loot=("x",), origin=Origin.HOUSE),
    )
    listed = listing(Table("finds", "Finds", Origin.BOOK, rows, dice="2d3"), Find, {"things": things})
    assert listed.titles == ["2d3", "What you find", "Hit points"]
    assert [[text for _, text in row.cells] for row in listed.rows] == [["2–5", "Axe, Yew bow", "−1"], ["6", "Axe", ""]]
    assert [row.origin for row in listed.rows] == [None, Origin.HOUSE]


@pytest.mark.parametrize(
    ("low", "high", "words"), [(-20, -11, "−20 to −11"), (-999, -21, "−21 or less"), (11, 999, "11 or more")]
)
def test_ranges_below_zero_or_without_end_read_plainly(low, high, words):
    assert span(RangedRow(id="a", low=low, high=high)) == words


@every_book
def test_a_games_page_has_its_credit_and_every_table_and_its_guide_links_to_real_ones(db, client, book):
    assert_the_reference_is_whole(client, book)


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ("fantasy", []),
        ("wild-west", ["mishaps"]),
        ("cyberpunk", ["programs"]),
        ("science-fiction", ["programs", "star-types"]),
    ],
)
def test_the_tables_of_a_mechanic_are_listed_only_where_it_is_used(db, client, setting, expected):
    campaign = make_campaign("twurps", setting=setting)
    reader = client_of(make_member(campaign, "Pavel"))
    reference = client.get(reverse("game_rules", args=["twurps"]), {"setting": setting}).text
    house_rules = reader.get(reverse("house_rules", args=[campaign.slug])).text
    special = ("mishaps", "programs", "star-types")
    assert [slug for slug in special if f"table-{slug}" in reference] == expected
    assert [slug for slug in special if campaign.rulebook.tables[slug].title in house_rules] == expected


def test_the_index_lists_every_game_and_others_are_not_found(db, client):
    page = client.get(reverse("rules")).text
    assert all(reverse("game_rules", args=[slug]) in page for slug in games())
    assert client.get(reverse("game_rules", args=["chess"])).status_code == 404


def test_a_campaigns_page_shows_its_own_rulebook(spectator, monkeypatch):
    own = Table("sundries", "Our oddments", Origin.CAMPAIGN, (NamedRow(id="duck", name="<Rubber duck>"),))
    book = spectator.campaign.game.rulebook(replaced={"sundries": own})
    monkeypatch.setattr(type(spectator.campaign), "rulebook", book)
    page = client_of(spectator).get(reverse("campaign_rules", args=[spectator.campaign.slug])).text
    assert all(text in page for text in ("Our oddments", "This campaign", "&lt;Rubber duck&gt;"))
