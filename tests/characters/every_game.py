"""What must hold of every game, and is checked of the manual's new one too."""

import re
from collections import Counter

from tests.characters.editing import read
from tests.support.cast import make_campaign, make_character, make_member


def assert_the_sheet_draws_each_field_once(slug, blank):
    owner = make_member(make_campaign(slug), "Pavel")
    game, book = owner.campaign.game, owner.campaign.rulebook
    character = make_character(owner, sheet=game.blank(book) if blank else None)
    page = read(owner, "sheet", character)

    assert [name for name, count in Counter(re.findall(r'\sid="(.+?)"', page)).items() if count > 1] == []
    assert 'data-path="sheet.money"' in page
    offered = {f"{move.slug}:{offer.subject}" for move in game.moves for offer in move.offers(book, character.sheet)}
    assert set(re.findall(r'name="check" value="(.+?)"', page)) <= offered
