"""Clues, objectives and progress clocks, out and in again."""

import pytest

from campaigns.core.members import Role
from lore.clues import actions as clues
from lore.objectives import actions as objectives
from lore.objectives.actions import NewObjective
from lore.progress_clocks import actions as progress_clocks
from lore.progress_clocks.actions import Design
from tests.lore.vaults.zipping import bring_in, preview, take_out, warnings_of
from tests.lore.wiki.pages import make_page
from tests.support.cast import fresh, make_campaign, make_member

OBJECTIVES = [("Find [[Lair SECRET|the cave]]", False, "done"), ("SECRET door", True, "open"), ("Run", False, "failed")]


@pytest.fixture
def plotted(gm, player, other_player):
    quest, lair = make_page(gm, "Get out", kind="quest"), make_page(gm, "Lair SECRET", audience="gm")
    for each in OBJECTIVES:
        objectives.add(gm, quest.uid, NewObjective(*each))
    progress_clocks.create(gm, Design("SECRET: 1/2 way", 6, 2, every=1500, unit="minute"), quest.uid)
    progress_clocks.create(gm, Design("Flood", shown=True, every=1), lair.uid)
    progress_clocks.create(gm, Design("SECRET war", 8))
    for_all, for_pavel, for_odile, _ = clues.prepare(gm, ["[[Lair SECRET|It]] is wet", "Mine", "SECRET 1", "SECRET 2"])
    for clue, reader in ((for_all, "*"), (for_pavel, player.uid), (for_odile, other_player.uid)):
        clues.reveal(gm, clue.uid, [reader])


def objectives_of(page):
    return list(page.objectives.order_by("position").values_list("text", "secret", "outcome"))


def test_a_player_takes_out_only_what_they_know(player, plotted):
    files = {name: content.decode() for name, content in take_out(player).items()}
    assert not any(each in "".join(files.values()) for each in ("SECRET", "%%", "every", "Odile"))
    assert "- '[x] Find the cave'\n- '[-] Run'\n" in files["Quests/Get out.md"]
    assert "Flood: 0/4" in files["Progress clocks.md"]
    assert [line for line in files["Clues.md"].splitlines() if line[:2] == "- "] == ["- [x] It is wet", "- [x] Mine"]


def test_a_gms_export_comes_back_with_its_secrets_still_secret(gm, plotted):
    files, elsewhere = take_out(gm), make_member(make_campaign(), "Greta", Role.GM)
    pages, campaign = bring_in(elsewhere, files), elsewhere.campaign
    assert objectives_of(pages["Get out"]) == OBJECTIVES
    assert "SECRET 1" not in pages["Clues"].text
    assert set(campaign.progressclock_set.values_list("name", "filled", "segments", "interval", "page__title")) == {
        ("SECRET: 1/2 way", 2, 6, 90_000, "Get out"),
        ("Flood", 0, 4, 86_400, "Lair SECRET"),
        ("SECRET war", 0, 8, 0, None),
    }
    assert not any(dial[-1] for dial in fresh(campaign).dials)
    assert not campaign.discovery_set.exists()
    bring_in(elsewhere, files)
    assert campaign.progressclock_set.filter(page=None).count() == 1
    assert [(each.text, bool(each.ticked_at)) for each in campaign.clue_set.order_by("pk")] == [
        (each.text, bool(each.ticked_at)) for each in gm.campaign.clue_set.order_by("pk")
    ]


def test_properties_written_by_hand_are_secret_and_lose_nothing(gm):
    note = "---\nkind: quest\nobjectives:\n- Find it\n- '[X] Go'\nprogress_clocks:\n- Fire 1 of 4\n- Soon\n---\nText"
    assert "progress clock is written as" in warnings_of(preview(gm, {"Job.md": note}))["Job.md"][0]
    page = bring_in(gm, {"Job.md": note})["Job"]
    assert objectives_of(page) == [("Find it", True, "open"), ("Go", True, "done")]
    assert (page.progress_clocks.get().name, page.text, "Soon" in page.parted.whole) == ("Fire", "Text", True)


def test_a_list_of_clues_is_read_whatever_its_bullets(gm):
    bring_in(gm, {"Leads.md": "---\nlist_of_clues: yes\n---\nTonight:\n-\u00a0One\n  - aside\n2. Two\n*\tThree"})
    assert list(gm.campaign.clue_set.order_by("pk").values_list("text", flat=True)) == ["One", "Two", "Three"]
