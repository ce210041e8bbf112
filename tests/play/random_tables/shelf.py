import html
import re

from play.models import RandomTable
from play.random_tables.actions import editing
from rules.random_tables.table import RollableTable, Row


def make_table(gm, name, *texts, shared=False):
    rows = tuple(Row(at, at, text) for at, text in enumerate(texts, 1))
    stored = editing.create(gm, RollableTable(name, f"1d{len(rows)}", rows))
    if shared:
        editing.share(gm, stored.uid, shared=True)
    return RandomTable.objects.get(pk=stored.pk)


def form_of(page):
    """What the editor would send, untouched."""
    markup = re.sub(r"(?s)<template.*?</template>", "", page.content.decode().partition('id="random-editor"')[2])
    sent = {"label": [], "text": re.findall(r'(?s)name="text".*?>(.*?)</textarea>', markup)}
    for name, value in re.findall(r'<input[^>]* name="(\w+)" value="([^"]*)"', markup):
        sent[name] = [*sent["label"], value] if name == "label" else html.unescape(value)
    return sent


def digest_in(preview):
    return re.search(r'name="confirmed" value="(\w+)"', preview.content.decode())[1]


def chances_in(page):
    return re.findall(r"<span>([\d.]+%)</span>", page.content.decode())
