"""Every byte that a display is sent."""

import pytest

from campaigns.pictures import files
from campaigns.stream.regions import REGIONS, PageState, redraw
from lore.wiki.actions import handouts, pictures
from play.display import actions
from play.display.actions import View
from play.display.models import Framing
from play.fights.actions import rulings
from play.scenes.actions import marking, staging
from play.stage import actions as stage
from rules.geometry import Point
from tests.access.catalogue import PATTERNS, ROUTES
from tests.access.planting import Planted
from tests.access.walking import Choices
from tests.lore.wiki.pages import make_page
from tests.play.display.screens import Screen
from tests.play.fights.fighting import Staged
from tests.play.scenes.mapping import Mapped, picture, tile_addresses
from tests.support.cast import client_of, fresh, make_character

SMALL = (600, 400)


def give_portrait(character):
    character = fresh(character)
    character.portrait = files.store(character.campaign, b"a face")
    character.save()


@pytest.fixture
def hall(gm, okafor):
    give_portrait(okafor)
    return Mapped(gm, picture(SMALL)).put(okafor, 1, 1)


def test_a_campaign_full_of_secrets_gives_it_none_and_opens_no_other_address(screen, gm, player, other_player):
    sent = screen.open_stream()
    planted = Planted(gm, player, other_player)
    shown = [*screen.pictures, *tile_addresses(screen.page).values()]
    received = sent() + screen.page
    received += "".join(screen.client.get(each).getvalue().decode(errors="replace") for each in shown)
    assert "Okafor" in received
    assert [each for each in (*planted.for_gms, *planted.for_odile, *planted.ids) if each in received] == []

    choices = Choices(planted.campaign)
    names = {route.name for route in ROUTES if route.method == "GET" and PATTERNS[route.name].startswith("c/")}
    addresses = {f"/display{address}" for name in names for address in choices.addresses(name)[:2]}
    assert {each for each in addresses if screen.client.get(each).status_code != 404} <= set(shown)
    assert screen.client.get(f"/c/{gm.campaign.slug}/table/").status_code == 302


def test_secret_doings_send_it_nothing_even_while_it_follows_the_turn(screen, gm, greta, pavel, hall, okafor):
    fight = Staged(gm)
    [lurker], [drone] = fight.add(hidden=True), fight.add()
    fight.start(okafor, drone, lurker)
    hall.cover(6, 0, 12, 8)
    hall.put(drone, 8, 2).put(lurker, 3, 3)
    actions.frame(gm, screen.uid, Framing.ACTING)
    sent = screen.open_stream()
    assert "Okafor" in sent()
    before = screen.page

    for secret in (
        lambda: rulings.give_turn(gm, fight.uid, lurker.uid),
        lambda: hall.put(lurker, 4, 4),
        lambda: hall.put(drone, 9, 5),
        lambda: give_portrait(lurker),
        lambda: fight.add(hidden=True),
        lambda: greta.say("/gmroll d20"),
        lambda: pavel.say("/blindroll d20"),
        lambda: pavel.say("/w Greta [[d6]] psst"),
        lambda: make_page(gm, "The traitor", "Lind"),
        lambda: make_character(gm, "The queen", kind="npc"),
        lambda: marking.add_marker(gm, hall.uid, "Trap", Point(60, 60), secret=True),
        lambda: actions.mirror(gm, View(staging.create(gm, "The nest", None).uid, [0, 0, 9, 9])),
        lambda: Screen().pair(gm),
    ):
        assert getattr(secret(), "status_code", 204) == 204
        assert (sent(), screen.page) == ("", before)
    assert lurker.uid not in before


def test_a_view_of_a_scene_in_preparation_is_not_passed_on(screen, gm, hall):
    actions.send_view(gm, screen.uid, View(hall.uid, [0, 0, 200, 200]))
    before = screen.page
    actions.mirror(gm, View(staging.create(gm, "The nest", None).uid, [5, 5, 9, 9]))
    assert screen.page == before


def test_it_gets_the_pictures_on_it_as_a_spectator_does_and_no_others(screen, gm, spectator, hall):
    hall.cover(6, 0, 12, 8)
    handout = handouts.show_picture(gm, pictures.upload(gm, picture(SMALL)).uid, "The hatch")
    shown = set(screen.pictures)
    assert len(shown) == 3  # the token, the face and the handout
    tiles = tile_addresses(screen.client.get("/display", follow=True).content.decode())
    for address in (*shown, *tiles.values()):
        answer = screen.client.get(address)
        assert answer.getvalue() == client_of(spectator).get(address.removeprefix("/display")).getvalue()
        assert (answer.status_code, "no-store" in answer["Cache-Control"]) == (200, True)
    stage.put_handout_away(gm, handout.uid)
    [gone] = shown - set(screen.pictures)
    assert screen.client.get(gone).status_code == 404


def test_an_opponents_portrait_comes_and_goes_with_its_place_in_the_order(screen, gm, okafor):
    fight = Staged(gm)
    [drone] = fight.add()
    fight.start(okafor, drone)
    give_portrait(drone)
    [address] = set(screen.pictures)
    assert screen.client.get(address).getvalue() == b"a face"
    rulings.hide(gm, fight.uid, drone.uid)
    assert (screen.pictures, screen.client.get(address).status_code) == ([], 404)


def test_a_gms_sign_in_in_the_same_browser_changes_nothing(screen, gm, hall):
    hall.cover(6, 0, 12, 8)
    before = screen.page, [screen.client.get(each).getvalue() for each in screen.pictures]
    screen.client.force_login(gm.user)
    assert (screen.page, [screen.client.get(each).getvalue() for each in screen.pictures]) == before


@pytest.mark.parametrize("stop", [actions.end, lambda gm, uid: actions.blank(gm, uid, blanked=True)])
def test_one_that_is_ended_or_blank_is_sent_nothing_more(screen, gm, pavel, hall, okafor, stop):
    sent, shown = screen.open_stream(), screen.pictures
    sent()
    stop(gm, screen.uid)
    assert "Okafor" not in sent()
    pavel.say("/r d20")
    hall.put(okafor, 3, 3)
    marking.ping(gm, hall.uid, Point(5, 5))
    assert sent() == ""
    assert {screen.client.get(each).status_code for each in shown} == {404}
    assert "Hive Run" not in screen.page


def test_it_cannot_ask_for_the_tables_other_regions(screen):
    assert list(screen.admit().page.digests) == ["display"]


def test_a_spectator_drawn_beside_it_keeps_their_own_addresses(screen, spectator, hall):
    admitted = screen.admit()
    browsers = [(admitted.member, admitted.page), (spectator, PageState(dict.fromkeys(REGIONS, "")))]
    (_, to_screen), (_, to_spectator) = redraw(spectator.campaign_id, browsers).updates
    assert (b'"/c/' in to_screen, b"/display/" in to_spectator) == (False, False)
