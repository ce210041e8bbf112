"""In these texts, HUSH must end up secret and SEEN must stay open."""

import random
import re

import pytest

from lore.wiki.passages import part
from rules.secrets.hidden import Taken, seal_hidden
from rules.secrets.marks import scan

CALLOUTS = [
    "> [!secret] HUSH\n> HUSH",
    ">[!GM]-\n>HUSH\n>\n> HUSH",
    "> [!Dm-Note|right wide]+ HUSH\nlazily HUSH",
    "> [!info|gm-only]\n> HUSH",
    "> [!warning] 🔒 GM only!\n> HUSH",
    "> [!spoiler]\n> ```\n> HUSH\n> ```",
    "> [!private]\n> ```\n> HUSH",
    "> [!note] SEEN\n> SEEN\n> > [!hidden] HUSH\n> > HUSH\n> HUSH\n>\n> SEEN",
    "> [!secret]\n> > [!note] HUSH\n> > HUSH\n>\n> HUSH\n- SEEN",
    "- SEEN\n\t- SEEN\n\n\t\t> [!gm]\n\t\t> HUSH\n- SEEN",
    "1. > [!secret] HUSH\n   > HUSH\n2. SEEN",
    "> [!secret] HUSH %%HUSH%% HUSH\n> `50%%` HUSH",
    "```ad-secret\nHUSH\n```",
    "````ad-note\ntitle: DM Notes\nHUSH\n```js\nHUSH\n```\nHUSH\n````",
    "````ad-note\nSEEN\n```ad-gm\nHUSH\n```\n````",
    "::: secret\nHUSH\n:::",
    '!!! note "GM only"\n    HUSH\n\n    HUSH',
    "> **DM note:** HUSH\n>\n> HUSH",
    ">! HUSH",
]
HTML = [
    '<section class="secret" id="secret-x1"><p>HUSH</p></section>',
    "<SECTION\n  CLASS='big Secret'>\n\nHUSH\n\n<section>HUSH</section>\n\n    HUSH\n\n</SECTION >",
    "SEEN <span hidden>HUSH</span>, SEEN<b hidden=''>HUSH</b>SEEN<i hidden>HUSH</i>",
    '<div title="a > b" style="color:red; DISPLAY : none !important">HUSH <div>HUSH</div> HUSH</div> SEEN',
    "<span style=visibility:hidden>HUSH</span> <span style=display: none>HUSH</span>",
    '<p style="opacity:0.0">HUSH</p><p style="font-size: 0px">HUSH</p><p style="opacity:0.5;font-size:0.8em">SEEN</p>',
    '<p style="displ\\61y:/**/&#110;one">HUSH</p> <u style="color:#000;background:#000">HUSH</u>',
    "<template>HUSH</template><script>'<b>HUSH'</script><noscript>HUSH</noscript>",
    '<style>p.aside, #x { display: none }</style>\n<p class="aside">HUSH</p><p>SEEN</p><b id=x>HUSH</b>',
    "<details><summary>HUSH</summary>\n\nHUSH\n</details>\n<details open><summary>SEEN</summary>SEEN</details>",
    '<img hidden alt="HUSH"> SEEN <span class=gmOnly>HUSH</span>',
    "<div hidden>HUSH `</div>` HUSH <!-- </div> --> HUSH</div>",
    "<span hidden>50%% HUSH</span> SEEN",
    "| a | b |\n|---|---|\n| SEEN <span hidden>HUSH</span> | SEEN |",
]
COMMENTS = [
    "SEEN <!-- 50%% sure: HUSH --> SEEN",
    "<!-- HUSH %% HUSH --> SEEN %%HUSH%% SEEN",
    "<!-- HUSH %%HUSH%% HUSH --> SEEN",
    "%% HUSH <!-- HUSH %% HUSH --> SEEN",
    "<!--\nHUSH\n\n## HUSH\n```\nHUSH\n```\n-->",
    "SEEN 5<!--HUSH-->SEEN<!--HUSH-->% SEEN",
    "[//]: # (HUSH)\n[comment]: <> (HUSH\nHUSH)\nSEEN",
    "SEEN[^a] %%HUSH[^b] [HUSH][c]%%\n\n[^a]: SEEN[^d]\n[^b]: HUSH\n\n    HUSH[^e]\n[^d]: SEEN\n[^e]: HUSH\n[c]: HUSH",
]
SECTIONS = [
    "## GM Notes\nHUSH\n### HUSH\nHUSH\n```\n# HUSH\n```\n> ## HUSH\n\nHUSH\n## SEEN",
    "### 🔒 **DM’s eyes only!** ###\nHUSH\n\nHUSH\n---\nHUSH\n# SEEN",
    "Secrets\n-------\nHUSH\n\nSEEN\n-------",
    "<h2>Notes for the Game Master</h2>\n<p>HUSH</p>\n<h2>SEEN</h2>",
    "**GM only:**\nHUSH\n\n**HUSH is loud.**\n\n**SEEN**",
    "## HUSH (spoilers)\n<!--\n## HUSH\n-->\nHUSH %%\n## HUSH\n%% HUSH\n## SEEN",
    "## GM <!-- HUSH -->notes\nHUSH\n## SEEN",
    "> SEEN\n> ## Keeper's notes\n> HUSH",
    "- **Looks:** SEEN\n- **Secret:** HUSH\n  - HUSH\n- SEEN",
    "GM note: HUSH\nHUSH",
]
PHRASES = [
    "<!-- secret:begin -->\nHUSH\n\nHUSH\n<!-- secret:end -->",
    "<!-- GM only -->HUSH<!-- /GM only --> SEEN [spoiler]HUSH[/spoiler] SEEN ||HUSH|| SEEN",
    "SEEN (DM note: HUSH (HUSH) HUSH) SEEN [secret:: HUSH] SEEN. **GM only:** HUSH. HUSH\nSEEN",
    "| SEEN | Secret | SEEN |\n|---|---|---|\n| [[SEEN|SEEN]] | HUSH | SEEN |\n|| HUSH ||",
    "> SEEN | SEEN\n> ---|---\n> **Secret** | HUSH\n> SEEN | SEEN",
    "- HUSH #gm-only\n- SEEN",
    "```spoiler\nHUSH\n```",
]
HIDING = [*CALLOUTS, *HTML, *COMMENTS, *SECTIONS, *PHRASES]
NEVER_CLOSED = ["<!-- HUSH\n\nHUSH", "<div hidden/>HUSH\n\nHUSH", "## DM only\n```\nHUSH", "```ad-gm\nHUSH"]
ORDINARY = [
    "## The Secret Door\nIt sticks.\n## Hidden Valley\n## Private Jenkins\n## Chamber of Secrets\n## The Warden",
    "> [!note] The secret door\n> It sticks.\n\n> [!secretary] Ms Abara",
    "`<!-- a -->` and `<p hidden>`\n\n```md\n> [!secret]\n## GM notes\n<!-- b -->\n```\n\nor\n\n    <p hidden>",
    '<div class="overflow-hidden" style="border-width:0">a < b</div> \\<!-- d --> the <object> is cursed',
    "%%\n## GM notes\n<!-- unclosed\n%%\nOpen[^1] [a].\n\n[^1]: Yes.\n\n[a]: /b\n\n[Bob]: well met",
    "- a\n<!-- -->\n- b, 100%",
]


def words_in(text):
    return re.findall(r"\w+", text)


def check(text):
    sealed = seal_hidden(text).text
    assert "HUSH" not in part(sealed).text
    assert seal_hidden(sealed) == (sealed, [])
    assert "".join(words_in(sealed)) == "".join(words_in(text))
    assert scan(text).fault or not scan(sealed).fault
    return sealed


@pytest.mark.parametrize("hiding", HIDING)
def test_what_an_author_hid_is_sealed_and_nothing_else(hiding):
    for text in (hiding, f"SEEN\n\n{hiding}\n\nSEEN\n"):
        sealed = check(text)
        assert not scan(sealed).fault
        assert part(sealed).text.count("SEEN") == text.count("SEEN")


@pytest.mark.parametrize("hiding", NEVER_CLOSED)
def test_what_is_never_closed_hides_the_rest(hiding):
    assert part(check(f"SEEN\n\n{hiding}")).text == "SEEN"


@pytest.mark.parametrize("text", ORDINARY)
def test_a_text_with_nothing_hidden_is_left_as_it_was(text):
    assert seal_hidden(text) == (text, [])


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("- a\n- <!-- b -->\n- > [!gm] c\n  > d\n- e", "- a\n- e"),
        ("> a\n> > [!gm] b\n> > c\n>\n> d", "> a\n>\n> d"),
        ("| a | <i hidden>b</i> c |", "| a | c |"),
        ("a\n\n## Secrets\nb\n\n## C\nd", "a\n\n## C\nd"),
    ],
)
def test_the_open_text_keeps_its_shape(text, left):
    assert part(seal_hidden(text).text).text == left


def test_it_says_what_it_took():
    assert seal_hidden("Hi <!-- a spy -->\n\n## GM notes\nTakes <!-- big --> bribes.").taken == [
        Taken("a comment", 1, "a spy"),
        Taken("a section for the GM", 3, "GM notes Takes big bribes."),
    ]


def test_a_mark_with_no_partner_is_left_for_its_author_to_mend():
    sealed = check("<!-- HUSH -->\n\n%%HUSH <!-- HUSH -->")
    assert scan(sealed).fault


def test_a_planted_word_never_reaches_the_open_text():
    chance = random.Random(15)
    noise = ["a", "%%b%%", "%% c %%", "5%", "`d`", "- e", "> f", "# g", "<b>", "</div>", "    h", "~~~\ni\n~~~", "%j k"]
    for _ in range(300):
        blocks = [*chance.choices(HIDING, k=3), *chance.choices(noise, k=4)]
        chance.shuffle(blocks)
        check("\n\nthen\n\n".join([*blocks, chance.choice([*NEVER_CLOSED, "%%HUSH", ""])]))


@pytest.mark.parametrize("hiding", HIDING)
def test_no_break_spaces_open_nothing(hiding):
    assert "HUSH" not in part(seal_hidden(hiding.replace(" ", "\N{NO-BREAK SPACE}")).text).text
