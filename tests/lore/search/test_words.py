import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lore.search.snippets import Matches
from lore.search.words import terms_of, wanted_in
from lore.wiki.searching import unmarked


def marked(snippet):
    return "".join(f"[{text}]" if matches else text for text, matches in snippet)


def is_indexed(query, text):
    prefixes = [prefix for word in wanted_in(query) for prefix in word.prefixes]
    return all(any(term.startswith(prefix) for term in terms_of(text)) for prefix in prefixes)


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("zoe", "[Zoë] Adler"),
        ("ZOË", "[Zoe]"),
        ("zoe\u0308", "[Zoë]’s"),
        ("adl zo", "[Zo]ë [Adl]er"),
        ("山田", "昨日[山田]さんに会った"),
        ("田", "昨日山[田]さんに会った"),
        ("山田さんに会", "昨日[山田さんに会]った"),
        ("okafor", "山田と[Okafor]が"),
        ("ガンダム", "[ｶﾞﾝﾀﾞﾑ]"),
        ("서울", "[서울]에서"),
        ("ดาบ", "เขาถือ[ดาบ]ยาว"),
        ("петр", "[ПЁТР] Ильич"),
        ("οδυσσευς", "[ΟΔΥΣΣΕΎΣ]"),
        ("محمد", "[مُحَمَّد]"),
        ("שלום", "[שָׁלוֹם]"),
        ("किता", "एक [किता]ब"),
        ("o'brien-smith", "[O’Brien]-[Smith]"),
        ("O’Brien", "[O'Brien]-Smith"),
        ("obrien", "[O'Brien]"),
        ("brien", "O'[Brien]"),
        ("strasse lodz soren", "[Straße], [Łódź], [Søren]"),
        ("stras", "[Straß]e"),
        ("🐉", "Here be [🐉]!"),
        ("a" * 40, f"[{'a' * 40}]"),
    ],
)
def test_a_word_is_found_however_it_is_typed(query, shown):
    text = shown.replace("[", "").replace("]", "")
    assert is_indexed(query, text)
    assert marked(Matches(text, wanted_in(query)).whole()) == shown


@pytest.mark.parametrize(("query", "text"), [("dler", "Adler"), ("山川", "山田と川"), ("कुता", "किताब")])
def test_other_words_are_not(query, text):
    assert not is_indexed(query, text)
    assert not Matches(text, wanted_in(query)).words


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text(max_size=30))
def test_any_text_finds_itself(text):
    words = wanted_in(text)
    assert is_indexed(text, text)
    assert Matches(text, words).words == set(words)


def test_an_excerpt_is_cut_between_words_around_the_rarest():
    excerpt = marked(Matches("the sand " * 50 + "the idol " + "of dust " * 50, wanted_in("the idol")).excerpt())
    assert excerpt.startswith(("…sand", "…[the]"))
    assert "[the] [idol] of dust" in excerpt
    assert excerpt.endswith(("of…", "dust…"))
    assert len(excerpt) < 200


def test_markdown_loses_its_marks():
    written = (
        "## Inn\n- **Run** by [[Zoë ~abcdefghijkl]] and [[Old Tom|_Tom_]]\n![Map](picture:abc) [site](https://x.test)"
    )
    assert unmarked(written).split() == ["Inn", "Run", "by", "Zoë", "and", "Tom", "Map", "site"]
    assert unmarked("[[table:Weather]] [[2d6|Climb]] [[#Cellar]]") == "Weather Climb Cellar"
