from random import Random

import pytest

from lore.wiki.differences import comparison
from lore.wiki.disclosure import opened
from lore.wiki.merging import END, THEIRS, YOURS, merge
from lore.wiki.passages import part
from rules.secrets.marks import scan


@pytest.mark.parametrize(
    ("whole", "shown"),
    [
        ("He is kind %%a liar%% and old.", "He is kind and old."),
        ("He is kind %%a liar%%.", "He is kind."),
        ("One.\n\n%%\nA liar.\n\nA thief.\n%%\n\nTwo.", "One.\n\nTwo."),
        ("%%A liar.%%\n\nOne.\n\n%%A thief.%%", "One."),
        ("One.\n\n%%a%%\n%%b%%\nTwo.", "One.\n\nTwo."),
        ("- rope\n- %%poison%%\n- %%a knife%%\n- lamp", "- rope\n- lamp"),
        ("One.\n\n## %%His plan%%\n\nTwo.", "One.\n\nTwo."),
        ("One. %%never closed\n\nTwo.", "One."),
        ("```\ncode %%a liar%%\n```", "```\ncode\n```"),
        ("Roll d% for 50%.", "Roll d% for 50%."),
    ],
)
def test_a_secret_leaves_no_gap(whole, shown):
    assert part(whole).text == shown
    assert part(whole).whole == whole


@pytest.mark.parametrize(
    ("edited", "whole"),
    [
        ("New.\n\nHe is kind and old.\n\nTwo.", "New.\n\nHe is kind %%a liar%% and old.\n\n%%Plan.%%\n\nTwo."),
        ("She is kind and young. Very.\n\nTwo.", "She is kind %%a liar%% and young. Very.\n\n%%Plan.%%\n\nTwo."),
        ("", " %%a liar%%\n\n%%Plan.%%"),
    ],
)
def test_secrets_stay_by_their_words_through_a_players_edit(edited, whole):
    assert part("He is kind %%a liar%% and old.\n\n%%Plan.%%\n\nTwo.").rewritten(edited).whole == whole


def test_no_edit_by_a_player_and_no_save_by_a_gm_after_it_loses_or_opens_a_secret():
    random = Random(1)
    pieces = ["a", "b.", " ", "\n", "\n\n", "%", "- ", "`", "\\", "%%X%%", "%%%Y%%", "%%\nZ\n%%"]

    def text_of(choices):
        return "".join(random.choices(choices, k=random.randrange(10)))

    for _ in range(2000):
        parted, edited = part(text_of(pieces)), text_of(pieces[:9])
        rewritten = parted.rewritten(edited)
        assert rewritten.secrets == parted.secrets
        saved_again = part(rewritten.whole)
        if set("XYZ") & set(saved_again.text) - set(parted.text):
            assert scan(rewritten.whole).fault or opened(rewritten, saved_again)


def test_edits_to_different_lines_merge():
    merged = merge("One\nTwo\nThree", "One!\nTwo\nThree", "One\nTwo?\nThree\nFour")
    assert (merged.text, merged.clashes) == ("One!\nTwo?\nThree\nFour", 0)


@pytest.mark.parametrize(("base", "theirs", "yours"), [("A\nB", "A\nC", "A\nD"), ("A", "A\nC", "A\nD")])
def test_edits_to_one_line_are_both_kept(base, theirs, yours):
    assert merge(base, theirs, yours).text == f"A\n{THEIRS}\nC\n{YOURS}\nD\n{END}"


def test_a_line_added_to_a_secret_stays_secret_when_another_gm_opens_the_passage():
    merged = merge("%%\nOne\nTwo\n%%", "One\nTwo", "%%\nOne\nThe butler did it\nTwo\n%%")
    assert merged.clashes == 1
    assert "butler" in merged.text
    assert "butler" not in part(merged.text).text


def test_a_comparison_goes_word_by_word_and_skips_what_is_far_from_a_change():
    filler = "".join(f"Line {number}\n" for number in range(20))
    stretches = comparison(f"{filler}The old gate", f"{filler}The new gate")
    assert [(each.change, each.text) for each in stretches if each.change] == [
        ("skipped", "…"),
        ("removed", "old"),
        ("added", "new"),
    ]
