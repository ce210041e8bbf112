"""What games keep that can become a wiki page."""

from rules.games.underworld.sheet import Connection, UnderworldSheet
from tests.support.systems import make_prop, switch_game


def a_connected_sheet(note="Owes me."):
    return UnderworldSheet(connections=[Connection(id="fence", name="Mara Quill", location="Startown", note=note)])


def make_locale(gm, **fields):
    campaign = switch_game(gm.campaign, "underground")
    sheet = campaign.game.prop_kind("locale").blank(campaign.rulebook)
    return make_prop(campaign, sheet, "locale", "The Flats", **fields)
