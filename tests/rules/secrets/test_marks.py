from random import Random

import pytest

from rules.refusal import Refusal
from rules.secrets.marks import EMPTY, NESTED, NO_PARTNER, PERCENT, pieces_by_secrecy, require_paired, scan, sealed

MERMAID = "```mermaid\ngraph TD\n%% a comment\n```\n"


def shown(text):
    return "".join(words for words, secret in pieces_by_secrecy(text) if not secret)


@pytest.mark.parametrize(
    ("text", "reason", "safe"),
    [
        ("%%A monk. %%He is the spy.%% He keeps bees.%%", NESTED, ""),
        ("A monk. %%%%He is the spy.%%%%", EMPTY, "A monk. "),
        ("He takes 10%% of it. %%He is the spy.%%", NO_PARTNER, "He takes 10"),
        ("He takes 10%% of it. %%He is the spy.%% She takes 5%% too.", PERCENT, "He takes 10"),
        ("One. %%A liar.% Two. %%He is the spy.%% Three.", NO_PARTNER, "One. "),
        ("One. %%A liar.% Two. %%He is the spy.%% Three. %%A thief.%", NESTED, "One. "),
        ("One. %%A liar.%% Two. %%He is the spy.", NO_PARTNER, "One.  Two. "),
        ("One. %%A liar.% Two. %%He is the spy.% Three.", NO_PARTNER, "One. "),
        ("One. %%A liar.\n\nTwo. %%He is the spy.\n\nThree.", NO_PARTNER, "One. "),
        ("One. %He is the spy.%% Two.", NO_PARTNER, "One. "),
        ("One. %A liar.%% Two. %He is the spy.%% Three.", NO_PARTNER, "One. "),
        ("`%%` He is not. %%He is the spy.", NO_PARTNER, "`%%` He is not. "),
    ],
)
def test_marks_that_do_not_pair_hide_all_that_is_in_doubt(text, reason, safe):
    assert (scan(text).fault.reason, shown(text)) == (reason, safe)


@pytest.mark.parametrize(
    "text",
    ["Kind. %%A spy. %%Old.", "Kind.%% A spy.%% Old.", "Kind. %%Takes 10% of it. %%Old.", "Kind. %%A\nspy.%%Old."],
)
def test_a_passage_may_take_in_the_space_beside_it(text):
    assert (scan(text).fault, shown(text)) == (None, "Kind. Old.")


def test_a_refusal_names_the_place():
    with pytest.raises(Refusal, match=r"The %% on line 3, in “He takes 10%% of it\. %%He is the sp”, has no partner"):
        require_paired("One.\n\nHe takes 10%% of it. %%He is the spy.%%")


@pytest.mark.parametrize(
    "code", [MERMAID, "~~~\n%% a comment\n~~~\n", "> ```\n> %% a comment\n> ```\n", "    %% a comment\n\n", "`%%` "]
)
def test_a_mark_alone_in_code_is_text_and_pairs_with_none_outside(code):
    text = f"{code}Kind. %%He is the spy.%% Old."
    assert (scan(text).fault, shown(text)) == (None, f"{code}Kind.  Old.")


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("`a %%spy%% b`", "`a  b`"),
        ("```\n%%\nspy\n%%\n```", "```\n\n```"),
        (f"One.\n%%\nspy\n{MERMAID}spy\n%%\nTwo.", "One.\n\nTwo."),
    ],
)
def test_a_passage_may_stand_in_code_or_around_it(text, safe):
    assert (scan(text).fault, shown(text)) == (None, safe)


def test_nothing_that_is_sealed_can_break_out():
    random = Random(3)
    for _ in range(2000):
        words = "".join(random.choices(["a", " ", "\n", "%", "%%", "`", "```", "~~~", "    ", "> ", "7"], k=8)) + "x"
        text = f"One. {sealed(words, random.choice(['', ' ', chr(10)]))} Two."
        assert (scan(text).fault, shown(text)) == (None, "One.  Two."), words
