"""Every box for long text keeps a draft."""

import re

from tests.access.planting import Planted
from tests.access.walking import Walker, first

DRAFTING = re.compile(r"<form\b[^>]*\sdata-draft[\s=>].*?</form>", re.DOTALL)
SAVING_ITSELF = re.compile(r'<div [^>]*class="autosave[^>]*data-path=.*?</div>', re.DOTALL)
BOX = re.compile(r"<textarea(?![^>]*readonly)")


def test_no_page_has_a_box_for_long_text_that_keeps_no_draft(gm, player, other_player):
    Planted(gm, player, other_player)
    with_boxes = [page for page in Walker(gm).walk(pick=first) if BOX.search(page.text)]
    assert len(with_boxes) >= 8
    assert [page.route for page in with_boxes if BOX.search(SAVING_ITSELF.sub("", DRAFTING.sub("", page.text)))] == []
