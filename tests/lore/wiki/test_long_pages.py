from urllib.parse import urlencode

from django.urls import reverse
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from lore.wiki import differences
from lore.wiki.differences import by_word, spliced
from lore.wiki.merging import merge
from lore.wiki.models import LONGEST_TEXT, Page
from lore.wiki.passages import part
from tests.support.table import Seated

LONG = "".join(f"Room {number} is bare. %%Trap {number}.%%\n\n" for number in range(1_500)).strip()


def test_edits_at_both_ends_leave_every_passage_in_its_place():
    stored = part(LONG)
    edited = stored.rewritten(stored.text.replace("Room 1 ", "Hall 1 ").replace("Room 1498 ", "Hall 1498 "))
    assert edited.whole == LONG.replace("Room 1 ", "Hall 1 ").replace("Room 1498 ", "Hall 1498 ")


def test_an_edit_of_both_ends_merges_with_one_of_the_middle():
    ends = LONG.replace("Room 1 ", "Hall 1 ").replace("Room 1498 ", "Hall 1498 ")
    merged = merge(LONG, ends, LONG.replace("Room 700 ", "Hall 700 "))
    assert (merged.clashes, merged.text) == (0, ends.replace("Room 700 ", "Hall 700 "))


LINES = st.lists(st.sampled_from("abcdefghij"), max_size=20).map("\n".join)


@seed(15)
@settings(max_examples=200, deadline=None, database=None)
@given(LINES, LINES)
def test_a_divided_comparison_still_leads_from_one_text_to_the_other(old, new):
    most, differences.MOST_COMPARISONS = differences.MOST_COMPARISONS, 4
    try:
        assert spliced(old, list(by_word(old, new))) == new
    finally:
        differences.MOST_COMPARISONS = most


def test_the_longest_page_can_be_sent_in_any_script(gm):
    sent = urlencode({"title": "Saga", "kind": "other", "audience": "gm", "text": "龍" * LONGEST_TEXT})
    Seated(gm).client.post(
        reverse("wiki_new", args=[gm.campaign.slug]), sent, content_type="application/x-www-form-urlencoded"
    )
    assert len(Page.objects.get().text) == LONGEST_TEXT
