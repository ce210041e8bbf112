import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from lore.wiki import embedding
from lore.wiki.models import Handout
from lore.wiki.rendering import render
from tests.lore.wiki.pages import Editing, everything_read, make_page, read
from tests.support.table import Seated, words

KEEP = """Grey walls.

## Cellar
Damp.[^1] %%A ghost.%%

### Well
- Deep
    - Cold ^cold

## Roof
Windy.

%%
## Crypt
Bones.
%%

[^1]: Very.
"""


def test_a_page_a_section_and_a_block_can_be_embedded(gm, player):
    make_page(gm, "Keep", KEEP)
    assert words(render(player, "![[Keep]]")).startswith("Keep Grey walls. Cellar")
    assert words(render(player, "![[Keep#Cellar]]")) == "Keep › Cellar Cellar Damp. [1] Well Deep Cold Very. ↩︎"
    assert words(render(player, "![[Keep#^cold|Below]]")) == "Below Cold"
    assert words(render(player, "Look out![[Keep]]")) == "Look out! Keep"


def test_an_embed_has_its_secrets_for_gms_alone(gm, player):
    make_page(gm, "Keep", KEEP)
    assert "A ghost." in words(render(gm, "![[Keep#Cellar]]"))
    assert "Bones" not in render(gm, "![[Keep#Cellar]] ![[Keep#Roof]]")
    assert re.search('class="passage".*Bones', render(gm, "![[Keep#Crypt]]"), re.DOTALL)
    assert not re.search("ghost|Bones", render(player, "![[Keep]] ![[Keep#Cellar]] ![[Keep#Crypt]]"))
    assert render(player, "![[Keep#Crypt]]") == render(player, "![[Keep#Croft]]").replace("roft", "rypt")


def test_a_hidden_page_embeds_as_one_that_was_never_written(gm, player):
    text = "![[Lair]] and ![[Lair|the den]] and ![[Keep]]"
    make_page(gm, "Keep", "See [[Lair|the den]].")
    before = render(player, text)
    make_page(gm, "Lair", "MARKER", audience="gm")
    page = make_page(gm, text=text)
    assert read(player, page) == before
    assert "GM only MARKER" in words(read(gm, page))
    assert "MARKER" not in everything_read(player, page)


def test_a_players_edit_keeps_an_embed_that_they_cannot_see(gm, player):
    make_page(gm, "Lair", audience="gm")
    editing = Editing(player, page := make_page(gm, text="Go to ![[Lair|the den]] now."))
    assert editing.fields["text"] == "Go to the den now."
    editing.replace("now", "soon")
    assert page.text == "Go to ![[Lair|the den]] soon."


def test_a_gm_cannot_embed_a_private_journal(gm, player):
    make_page(player, "Diary", "MARKER", audience="private")
    assert "MARKER" not in render(gm, "![[Diary]]")


def test_a_handout_on_the_gms_screen_embeds_only_what_all_may_read(gm):
    make_page(gm, "Lair", "MARKER", audience="gm")
    make_page(gm, "Keep", "Grey. %%MARKER%%")
    Seated(gm).post("handout_page", make_page(gm, text="![[Lair]] ![[Keep]]").uid)
    shown = Seated(gm).get("handout", Handout.objects.get().uid).text
    assert ("Grey." in shown, "MARKER" in shown) == (True, False)


def test_pages_that_embed_each_other_end_in_a_link(gm):
    make_page(gm, "Tick", "Tock follows. ![[Tock]]")
    page = make_page(gm, "Tock", "Tick follows. ![[Tick]]")
    assert words(read(gm, page)) == "Tick follows. Tick Tock follows. Tock"


def test_embeds_cannot_multiply_without_bound(gm):
    for depth in range(4):
        make_page(gm, f"Hall {depth}", f"![[Hall {depth + 1}]] " * 100)
    assert render(gm, "![[Hall 0]]").count('class="embed"') == embedding.MOST_EMBEDS


def test_more_embeds_take_no_more_queries(gm, player):
    def queries(count):
        with CaptureQueriesContext(connection) as made:
            assert render(player, " ".join(f"![[Room {each}]]" for each in range(count))).count("Dusty") == count
        return len(made)

    for number in range(12):
        make_page(gm, f"Room {number}", f"Dusty, by [[Room {number + 1}]].")
    assert queries(12) == queries(1)
