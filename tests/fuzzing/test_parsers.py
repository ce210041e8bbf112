"""A short, seeded form of the fuzzing, and the cases that it has found. Work is counted here, never timed."""

import random
import unicodedata

import pytest

from lore.search.words import FOLDING, terms_of
from lore.wiki import markdown
from lore.wiki.markdown.limits import MOST_GROWTH
from rules.random_tables.results import without_calls
from rules.text.words import normalized, plain, plain_figures, unaccented
from tests.fuzzing.targets import TARGETS


def mutated(target, chance):
    text = chance.choice(target.samples)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(text) + 1)
        text = (
            text[:at] + chance.choice(target.scraps) * chance.choice([0, 1, 1, 25]) + text[at + chance.randrange(3) :]
        )
    return text


@pytest.mark.parametrize("name", TARGETS)
def test_any_input_gives_a_result_or_a_refusal(name):
    target, chance = TARGETS[name], random.Random(1)
    assert target.accepts(target.samples[0])
    assert sum(target.accepts(mutated(target, chance)) for _ in range(150)) >= 5


@pytest.mark.parametrize("read", [plain, plain_figures, unaccented, terms_of])
@pytest.mark.parametrize("marks", ["\u0301\u0316", "\u0301\uff9e", "\u0f73"])
def test_a_pile_of_marks_is_sorted_in_short_pieces(read, marks, monkeypatch):
    sorted_at_once, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: sorted_at_once.append(text) or normalize(form, text)
    )
    read("a" + marks * 2000)
    assert max(map(len, sorted_at_once)) <= 101


@pytest.mark.parametrize("form", ["NFC", "NFKC", "NFKD"])
def test_real_writing_is_normalized_as_unicode_says(form):
    text = "Zoe\u0308 Vie\u0302\u0323t ｶﾞ 한국 हिन्दी " * 50 + "─" * 300 + "🎲" * 300
    assert normalized(form, text) == unicodedata.normalize(form, text)


def test_search_remembers_no_unassigned_character():
    assert terms_of("inn\U000f0000keeper\U00050000") == {"inn", "keeper"}
    assert not {0xF0000, 0x50000} & FOLDING.keys()


def test_a_hidden_call_takes_the_space_before_it_and_no_other():
    gap = " " * 5000
    assert without_calls(f"Gold{gap}and \t[[table:Traps]] [[table:Gems]].", lambda key: True) == f"Gold{gap}and."


def cells_in(text):
    return sum(token.type == "td_open" for token in markdown.parse(text))


def test_padding_makes_no_more_cells_than_the_text_has_characters():
    text = ("|a" * 250 + "\n" + "|-" * 250 + "\n" + "x\n" * 250 + "\n") * 2
    assert 0 < cells_in(text) <= len(text)


def test_a_long_table_with_empty_and_short_rows_is_whole():
    assert cells_in("|a|b|c|d|\n|-|-|-|-|\n" + "|||||\n|Rat|\n" * 200) == 1600


def addresses_in(text):
    return [it.attrs["href"] for block in markdown.parse(text) for it in block.children or () if it.type == "link_open"]


def test_an_address_used_again_and_again_cannot_swell_a_page():
    text = f"[a]: /{'x' * 2000}\n\n" + "[a] " * 500
    assert 0 < len("".join(addresses_in(text))) <= MOST_GROWTH * len(text)
    assert all(addresses_in(f"[map]: https://example.org/{'x' * 100}\n\n" + "See the [map]. " * 200))
