import random
from itertools import combinations

import pytest

from lore.relations import webs
from lore.relations.drawing import NARROW, WIDE, geometry_of
from lore.relations.models import Fact
from lore.wiki.models import Page
from tests.lore.relations.harbour import Harbour, relate
from tests.support.cast import fresh

TITLES = ("Vex", "Mara Voss", "Father Okonkwo-Smythe the Younger", "W" * 120, "山田" * 20)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("comb", "widest"), [(NARROW, 440), (WIDE, 1000)])
def test_names_never_overlap_and_every_line_is_labelled_within_the_frame(comb, widest, seed):
    chance = random.Random(seed)
    count = chance.randint(2, webs.MOST_PAGES)
    pairs = [(page, chance.randrange(page)) for page in range(1, count)]
    links = tuple((*pair, chance.choice(("owes", "used to sail with", "x" * 60))) for pair in [*pairs, *pairs[:1] * 2])
    drawn = geometry_of(comb, tuple(chance.choices(TITLES, k=count)), links)
    assert not any(one.name.box.overlap(other.name.box) for one, other in combinations(drawn.nodes, 2))
    assert len({arrow.path for arrow in drawn.arrows}) == len(links)
    for box in [*(each.label.box for each in drawn.arrows), *(each.name.box for each in drawn.nodes)]:
        assert drawn.frame.overlap(box) == pytest.approx(box.width * box.height)
    assert drawn.frame.width <= widest


def test_a_large_campaigns_drawings_keep_to_the_best_connected_and_say_so(gm):
    hub, *others = Page.objects.bulk_create(Page(campaign=gm.campaign, title=f"P{n}", sort_key=n) for n in range(40))
    pairs = [*zip(others[:10:2], others[1:10:2], strict=True), *((each, hub) for each in others[10:])]
    Fact.objects.bulk_create(
        Fact(campaign=gm.campaign, kind="named", words="owes", source=a, target=b) for a, b in pairs
    )
    whole, around = webs.of_the_campaign(fresh(gm)), webs.around(gm, hub)
    assert (whole.pages[0].uid, len(whole.pages), whole.is_whole) == (hub.uid, webs.MOST_PAGES, False)
    assert (around.pages[0].uid, len(around.facts), around.is_whole) == (hub.uid, webs.MOST_NEIGHBOURS, False)


def test_the_campaigns_drawing_weighs_only_the_latest_relations_that_its_reader_sees(gm, player, monkeypatch):
    monkeypatch.setattr(webs, "LATEST_WEIGHED", 2)
    it = Harbour(gm)
    for words in ("owes", "hunts", "loves"):
        relate(gm, it.mara, words, it.vex)
    for words in ("robbed", "betrayed"):
        relate(gm, it.mara, words, it.guild, secret="on")
    web = webs.of_the_campaign(fresh(player))
    assert ([each.words for each in web.facts], web.is_whole) == (["hunts", "loves"], False)
