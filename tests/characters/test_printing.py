import re

import pytest
from django.urls import reverse

from campaigns.core.members import Role
from rules.sheets import Figure
from tests.characters.editing import address, read
from tests.support.books import every_book
from tests.support.cast import client_of, make_campaign, make_character, make_member, queries_for
from tests.support.table import words

SECRET = "Sold the squad out"
CONTROL = re.compile(r"<(input|select|textarea|button|a)\b")


def printed(page):
    return page[page.index('<article id="sheet"') : page.index("</article>")]


@every_book
def test_a_sheet_prints_without_controls_and_a_blank_one_without_values(db, book):
    owner = make_member(make_campaign(book.game.slug, setting=book.setting), "Pavel")
    character = make_character(owner, notes="Owes Lind a drink")
    filled = printed(read(owner, "character_print", character))
    blank = printed(client_of(owner).get(reverse("character_print_blank", args=[owner.campaign.slug])).text)
    assert not CONTROL.search(filled + blank)
    assert all(part in words(filled) for part in ("Owes Lind a drink", *(item.name for item in character.sheet.gear)))
    assert set(re.findall(r'class="written">(.*?)</span>', blank)) == {""}
    assert 'class="write-in"' in blank


@pytest.mark.parametrize(
    ("role", "query", "shown"),
    [(Role.PLAYER, "", False), (Role.PLAYER, "?secrets", False), (Role.GM, "", False), (Role.GM, "?secrets", True)],
)
def test_secrets_are_printed_only_for_a_gm_who_asks(db, monkeypatch, role, query, shown):
    reader = make_member(make_campaign("underground"), "Pavel", role)
    veteran = make_character(reader, gm_notes=SECRET)
    monkeypatch.setattr(reader.campaign.game, "secret_figures", lambda book, actor: [Figure("True Tolerance", "9")])
    page = words(client_of(reader).get(address("character_print", veteran) + query))
    assert (SECRET in page, "True Tolerance" in page) == (shown, shown)


def test_both_pages_are_linked_and_make_few_queries(player):
    okafor, slug = make_character(player), player.campaign.slug
    sheet, blank = address("character_print", okafor), reverse("character_print_blank", args=[slug])
    assert sheet in read(player, "sheet", okafor)
    assert blank in client_of(player).get(reverse("characters", args=[slug])).text
    assert max(queries_for(player, sheet), queries_for(player, blank)) <= 15
