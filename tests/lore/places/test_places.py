from datetime import timedelta

import pytest
from django.utils import timezone

from lore.places.actions import purge
from lore.relations.models import Fact
from lore.wiki.actions import editing as wiki
from lore.wiki.content import Content
from lore.wiki.models import Page, Picture
from tests.lore.relations.harbour import Harbour, known, relate, tree_for, undo
from tests.lore.wiki.pages import a_picture_file
from tests.support.cast import fresh
from tests.support.table import Seated, words


@pytest.fixture
def it(gm):
    return Harbour(gm)


def test_places_nest_in_the_tree_and_in_breadcrumbs(it, gm, player):
    for inner, outer in ((it.port, it.reach), (it.dock, it.port), (it.mara, it.dock)):
        relate(gm, inner, "in", outer)
    assert tree_for(player) == ["Reach", ".Port", "..Dock"]
    assert tree_for(player, toggle=f"-{it.port.uid}") == ["Reach", ".Port"]
    assert tree_for(player, set=f"-{it.port.uid}", toggle=f"+{it.port.uid}") == ["Reach", ".Port", "..Dock"]
    assert "Dock Reach › Port" in words(Seated(player).get("places", name="DOC"))
    assert "Reach Port Dock Mara" in words(Seated(player).get("wiki_page", it.mara.uid))
    assert Seated(player).get("places", **{"in": it.lair.uid}).status_code == 404


def test_a_wide_or_deep_tree_is_drawn_a_part_at_a_time(gm):
    titles = [f"{number:04}" for number in range(1200)]
    pages = Page.objects.bulk_create(Page(campaign=gm.campaign, title=it, sort_key=it, kind="place") for it in titles)
    pairs = [*((page, pages[0]) for page in pages[1:100]), *zip(pages[101:], pages[100:], strict=False)]
    Fact.objects.bulk_create(Fact(campaign=gm.campaign, kind="in", source=a, target=b) for a, b in pairs)
    assert tree_for(gm) == ["0000", *("." * depth + titles[100 + depth] for depth in range(8))]
    assert len(tree_for(gm, toggle=f"+{pages[0].uid}")) == 9 + 50
    assert tree_for(gm, start=50, **{"in": pages[0].uid}) == titles[51:100]


def test_a_maps_picture_is_served_only_while_its_map_can_be_seen(it, gm, player):
    def fetches():
        return Seated(player).get("wiki_picture", made.picture).status_code == 200

    made = it.add_map(it.port, secret=True)
    assert not fetches()
    Seated(gm).post("fact_reveal", made.uid)
    wiki.edit(gm, it.port.uid, Content("Port", "Rewritten.", "place"))
    assert fetches()
    replaced = Seated(gm).post("place_map_picture", made.uid, picture=a_picture_file())
    assert not fetches()
    undo(gm, replaced)
    assert fetches()
    Seated(gm).post("fact_remove", made.uid)
    assert not fetches()


def test_a_removed_map_keeps_its_picture_and_pins_for_thirty_days(it, gm):
    it.pin(made := it.add_map(it.port), it.dock)
    Seated(gm).post("fact_remove", made.uid)
    purge()
    assert (known(gm), Fact.objects.count(), Picture.objects.unused().count()) == ([], 2, 0)
    Fact.objects.update(changed_at=timezone.now() - timedelta(days=31))
    purge()
    assert (Fact.objects.count(), Picture.objects.unused().count()) == (0, 1)


def test_a_pin_moves_within_its_map_and_back(it, player):
    pin = it.pin(it.add_map(it.port), it.dock)
    for x in ("100.5", "-1", "nan", ""):
        assert Seated(player).post("pin_move", pin.uid, x=x, y=5).status_code == 422
    moved = Seated(player).post("pin_move", pin.uid, x=12.3456, y=100)
    assert (fresh(pin).x, fresh(pin).y) == (12.35, 100)
    undo(player, moved)
    assert (fresh(pin).x, fresh(pin).y) == (40, 60)


def test_a_player_who_removes_a_map_does_not_take_its_secret_pins(it, gm, player):
    made = it.add_map(it.port)
    for page, secret in ((it.dock, False), (it.lair, False), (it.vex, True)):
        it.pin(made, page, secret=secret)
    removed = Seated(player).post("fact_remove", made.uid)
    assert known(player) == []
    assert known(gm) == ["Port has a map (secret)", "Port has a pin for Lair", "Port has a pin for Vex (secret)"]
    assert Seated(player).get("wiki_picture", made.picture).status_code == 404
    undo(player, removed)
    assert known(player) == ["Port has a map", "Port has a pin for Dock"]


def test_a_scene_made_from_a_map_has_markers_as_secret_as_its_pins(it, gm):
    made = it.add_map(it.port)
    for page, secret in ((it.dock, False), (it.lair, False), (it.vex, True)):
        it.pin(made, page, (50, 25), secret=secret)
    Seated(gm).post("scene_from_map", made.uid)
    scene = gm.campaign.scene_set.get()
    markers = [(each.label, each.secret) for each in scene.layout.markers]
    assert markers == [("[[Dock]]", False), ("[[Lair]]", True), ("[[Vex]]", True)]
    assert tuple(scene.layout.markers[0].at) == (scene.width / 2, scene.height / 4)
