"""What Obsidian draws, a page draws too."""

import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from lore.wiki.markdown import draw, escape_inert_html, parse, words_of
from lore.wiki.rendering import render
from lore.wiki.searching import unmarked
from tests.lore.wiki.pages import make_page, read
from tests.support.table import Seated, last_entry, words


def drawn(text):
    return re.sub(r"\s*\n\s*", "", "¤".join(draw(text).markup))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a ==bright *red*== b == c === d", "<p>a <mark>bright <em>red</em></mark> b == c === d</p>"),
        ("[==a==](/b)", '<p><a href="/b"><mark>a</mark></a></p>'),
        ("See https://example.org/a_b.", '<p>See <a href="https://example.org/a_b">https://example.org/a_b</a>.</p>'),
        ("[a [b] `[` c](/d)", '<p><a href="/d">a [b] <code>[</code> c</a></p>'),
        ("[[[[[[ [a](/b)", '<p>[[[[[[ <a href="/b">a</a></p>'),
        ("Wet. ^dock-9", '<p id="b-dock-9">Wet.</p>'),
        ("2^3 and x ^ y", "<p>2^3 and x ^ y</p>"),
        ("- a ^one\n- b", '<ul><li id="b-one">a</li><li>b</li></ul>'),
        ("> a\n\n^said", '<blockquote id="b-said"><p>a</p></blockquote>'),
        ("# A\n# A", '<h2 id="h-a">A</h2><h2 id="h-a--2">A</h2>'),
        (
            "> [!Read-Aloud]\nCold.",
            '<div class="callout callout-read-aloud"><p class="callout-title">Read aloud</p><p>Cold.</p></div>',
        ),
        ("> [!infobox|right]\n> Tall", '<div class="callout callout-infobox beside-right"><p>Tall</p></div>'),
        (
            "> [!faq]- *Why*\n> > [!odd|no-t]\n> > So",
            '<details class="callout callout-warning"><summary class="callout-title"><em>Why</em></summary>'
            '<div class="callout"><p>So</p></div></details>',
        ),
        ("a<br/>b <U>c</u> H<sub>2</sub>O", "<p>a<br>b <u>c</u> H<sub>2</sub>O</p>"),
        ('<span style="color: red" class="passage" id="page">a</span>', "<p><span>a</span></p>"),
        ("<center>\n**A**\n</center>", '<div class="align-center"><strong>A</strong></div>'),
        ("<b>a\n\nb</b></div>", "<p><b>a</b></p><p>b</p>"),
        ("<ul><li>a<li>b</ul>", "<ul><li>a</li><li>b</li></ul>"),
        ('<a href="javascript:alert(1)">a</a>', "<p><a>a</a></p>"),
        ("<name> <!-- a --> <b onclick=x>", "<p>&lt;name&gt; &lt;!-- a --&gt; &lt;b onclick=x&gt;</p>"),
        ("if a <b and c> d", "<p>if a &lt;b and c&gt; d</p>"),
        ('<slot name="0"></slot>', '<p>&lt;slot name="0"&gt;&lt;/slot&gt;</p>'),
    ],
)
def test_a_text_is_drawn(text, expected):
    assert drawn(text) == expected


def test_a_name_under_a_table_is_no_row_of_it():
    markup = drawn("| a |\n|---|\n| b |\n^loot")
    assert 'id="b-loot"' in markup
    assert words(markup) == "a b"


def test_a_table_in_html_keeps_its_spans_and_no_line_breaks():
    markup = drawn('<table>\n  <tr>\n    <td colspan="2">a<td>b\n  </tr>\n</table>')
    assert '<table class="table"><tbody><tr><td colspan="2">a</td><td>b</td></tr></tbody></table>' in markup


def test_tasks_show_whether_they_are_done():
    boxes = re.findall("<input[^>]*>", drawn("- [ ] Pay\n- [x] Run"))
    assert ["checked" in box for box in boxes] == [False, True]
    assert [words_of(token).strip() for token in parse("- [x] Run") if token.type == "inline"] == ["Run"]


def test_no_footnote_vanishes():
    markup = drawn("Old[^a] and new^[Inline].\n\n[^a]: First\n[^a]: Again\n[^b]: Unused")
    assert words(markup).replace("↩︎", "").split() == "Old [1] and new [2] . a Again b Unused First Inline".split()  # noqa: SIM905
    assert set(re.findall('href="#(.*?)"', markup)) == set(re.findall('id="(.*?)"', markup))


def test_nothing_vanishes_from_a_deep_list():
    text = "".join(f"{'  ' * depth}- step{depth}\n" for depth in range(60))
    assert re.findall(r"step(\d+)", drawn(text)) == [str(depth) for depth in range(60)]


class Nesting(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.open, self.attributes = [], set()
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.attributes |= {name for name, _ in attributes}
        self.open += [] if tag in ("br", "hr", "wbr", "input") else [tag]

    def handle_endtag(self, tag):
        assert self.open.pop() == tag


BITS = (
    "<div> </div> <b> </b> <table> <td> </table> <li> <ul> <p> <script> <svg> <!-- --> <a\thref=/ > \" ' ` * == [ ] (/)"
)
BITS += " <i\tonclick=x> <i\ttitle=' \n \n\n >\t -\t [!a]- [^a] [^a]: ^a | [[a]] ![[a]] &lt; \\ word"


@seed(15)
@settings(max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(BITS.split(" ")), max_size=25).map("".join))
def test_any_text_stays_within_its_own_box_and_runs_nothing(text):
    markup = "".join(draw(text).markup)
    nesting = Nesting(markup)
    assert nesting.open == []
    assert "onclick" not in nesting.attributes
    assert not re.search("<(script|svg)", re.sub('"[^"]*"', "", markup))


@pytest.mark.parametrize(
    ("text", "exported"),
    [
        ("<b>a</b> <iframe src=x>", "<b>a</b> &lt;iframe src=x>"),
        ("<div><script>x</script><!-- y -->", "<div>&lt;script>x&lt;/script>&lt;!-- y -->"),
        ("<img src=x onerror=y> \\<b> <style", "&lt;img src=x onerror=y> &lt;b> &lt;style"),
        ("[a](<script>x</script>", "[a](&lt;script>x&lt;/script>"),
        ("`<script>` <https://a.b> [a](<b c>) 1 < 2\n\n```\n<x>\n```", None),
    ],
)
def test_what_shows_as_text_is_exported_as_text(text, exported):
    assert escape_inert_html(text) == (exported or text)
    assert words(drawn(escape_inert_html(text))) == words(drawn(text))


def test_a_path_chooses_among_headings_of_one_name(gm, player):
    make_page(gm, "Keep", "# East\n## Cellar\n# West\n### Cellar\nDamp. ^damp")
    markup = render(player, "[[Keep#West#Cellar]] [[Keep#Cellar]] [[Keep#^damp]]")
    assert re.findall('#(.*?)">(.*?)<', markup) == [
        ("h-cellar--2", "Keep › West › Cellar"),
        ("h-cellar", "Keep › Cellar"),
        ("b-damp", "Keep"),
    ]


def test_other_tools_dice_roll_and_a_secret_roll_stays_secret(gm, player):
    markup = render(gm, "[[/r 1d4+1]]{Dart} `dice: 2d6` 2d4+2HP [[/r 1d20+@a.b.c]]{Odd} [[/gmr 1d1+76]]{Trap}")
    assert re.findall(r"&quot;: &quot;(.*?)&quot;", markup)[:3] == ["1d4+1 # Dart", "2d6", "2d4+2"]
    assert words(markup) == "Dart 2d6 2d4+2 HP Odd Trap"
    address, line = re.findall(r'hx-post="([^"]*)" hx-vals="{&quot;text&quot;: &quot;(.*?)&quot;', markup)[0]
    Seated(gm).client.post(address, {"text": line})
    assert last_entry(gm.campaign).body.result.total == 77
    assert "Trap" not in Seated(player).log


def test_a_version_is_drawn_once_however_often_it_is_read(gm, player, monkeypatch):
    page = make_page(gm, text="Read *twice* by [[Okafor]]. %%Once.%%")
    first = [read(member, page) for member in (gm, player)]
    monkeypatch.setattr("lore.wiki.markdown.drawing.parser", None)
    assert [read(member, page) for member in (gm, player)] == first
    make_page(gm, "Okafor", "Read *twice* by [[Okafor]].")
    assert "unwritten" not in read(player, page)


def test_the_search_reads_the_words_and_not_the_marks():
    text = '> [!infobox|right] <span style="color: red">Keep</span>\n- [x] ==Old==[^a] [[/r 1d4]]{dart} ^id'
    assert unmarked(text).split() == ["Keep", "Old", "dart"]
