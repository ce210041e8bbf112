"""Two GMs and a player edit, merge, restore and import at random. Every word is unique, so each can be traced."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from lore.search.finding import search
from lore.search.sources import Group
from lore.wiki import history
from lore.wiki.actions import editing
from lore.wiki.content import Content
from lore.wiki.disclosure import WouldDisclose
from lore.wiki.rendering import render
from rules.refusal import Clash, Refusal
from tests.lore.vaults.zipping import bring_in, take_out
from tests.lore.wiki.pages import everything_read, make_page
from tests.support.cast import fresh, make_member

TRACED = re.compile(r"zq\d+qz")
SLIPS = ["%%", "%", "10%%", "`", "``", "\n```\n", "\n~~~\n", "\n\n    ", "\n- ", "\n> ", "[[", "]]", "\\", "\n\n"]
DIAGRAM = "\n```mermaid\n%% a comment\n```\n"
STEPS = 60


def traced(text):
    return set(TRACED.findall(text))


class Editors:
    def __init__(self, seed, gm, player):
        self.random, self.numbers, self.player = Random(seed), count(), player
        self.gms = [gm, make_member(gm.campaign, "Hal", "gm")]
        self.forbidden, self.editors, self.saves = set(), {}, 0
        self.pages = [make_page(gm, text=self.prose())]

    def word(self):
        return f"zq{next(self.numbers)}qz"

    def secret_word(self):
        self.forbidden.add(word := self.word())
        return word

    def passage(self):
        form = self.random.choice(["%%{} {}%%", "%% {} {} %%", "\n%%\n{}\n\n{}\n%%\n", "%%{} `{}`%%"])
        return form.format(self.secret_word(), self.secret_word())

    def prose(self):
        return "\n\n".join(f"{self.word()} {self.passage()} {self.word()}." for _ in range(3)).strip()

    def edited(self, member, text):
        gaps = [0, *(found.start() for found in re.finditer(r"\s|(?<!%)%%", text)), len(text)]
        start, end, elsewhere = *sorted(self.random.choices(gaps, k=2)), self.random.choice(gaps)
        cut, before, after = text[start:end], text[:start], text[end:]
        edits = [
            lambda: f"{before} {self.word()} {text[start:]}",
            lambda: f"{before}{self.random.choice([*SLIPS, DIAGRAM])}{text[start:]}",
            lambda: before + after,
            lambda: f"{before}{(slip := self.random.choice(SLIPS))}{cut}{slip}{after}",
            lambda: f"{after} {cut} {before}",
            lambda: f"{text[:elsewhere]} {cut} {text[elsewhere:]}" if member is self.player else text,
        ]
        if member.is_gm:
            edits += [
                lambda: f"{text}\n\n{self.passage()}" if "```" not in text and "~~~" not in text else text,
                lambda: f"{before} %%{self.secret_word()}%% {text[start:]}" if "`" not in text else text,
                lambda: f"{before} %%{cut.strip()}%% {after}",
                lambda: before + text[start:].replace("%%", "", self.random.choice([1, 2])),
            ]
        return self.random.choice(edits)().strip()

    def attempt(self, member, page, save):
        """A GM agrees to half of what they are asked. What they take out of sight may never be seen again."""
        shown = traced(fresh(page).text)
        with suppress(Refusal):
            try:
                save(consent="")
            except WouldDisclose as asking:
                if self.random.random() < 0.5:
                    return
                self.forbidden -= traced(" ".join(asking.stretches))
                save(consent=asking.consent)
            self.saves += 1
            self.taken(member, shown - traced(fresh(page).text))

    def taken(self, member, words):
        if member.is_gm:
            # An editor that was open already has them, and its owner may put them back.
            held = set().union(*(traced(content.text) for content, _ in self.editors.values()))
            self.forbidden |= words - held

    def open_editor(self, member, page):
        latest = history.revisions_for(member, fresh(page))[0]
        return self.editors.setdefault((member, page), (Content.of(latest, member), latest.uid))

    def edit(self, member, page):
        self.open_editor(member, page)
        content, base = self.editors.pop((member, page))
        content = replace(content, text=self.edited(member, content.text))
        try:
            self.attempt(member, page, lambda consent: editing.edit(member, page.uid, content, base, consent=consent))
        except Clash as clash:
            settled = replace(clash.current.joined, text=re.sub("⟪.*?⟫", "", clash.current.joined.text).strip())
            base = clash.current.revision.uid
            self.attempt(member, page, lambda consent: editing.edit(member, page.uid, settled, base, consent=consent))

    def restore(self, member, page):
        uid = self.random.choice(history.revisions_for(member, page)).uid
        self.attempt(member, page, lambda consent: editing.restore(member, page.uid, uid, consent=consent))

    def bring_in(self):
        title, slip = self.word(), self.random.choice([DIAGRAM, "10%% ", "`%%` ", "<!-- {} -->\n\n", "%%{}% "])
        note = f"---\nrole: {self.secret_word()}\n---\n{slip.format(self.secret_word())}{self.prose()}"
        self.pages.append(bring_in(self.gms[0], {f"{title}.md": note})[title])
        editing.share(self.gms[0], self.pages[-1].uid, editing.Sharing("everyone", locked=False))

    def step(self):
        member, page = self.random.choice([*self.gms, self.player]), self.random.choice(self.pages)
        self.random.choice([self.edit] * 4 + [self.open_editor, self.restore])(member, page)
        page = fresh(page)
        versions = [Content.of(each, self.player).text for each in history.revisions_for(self.player, page)]
        return " ".join([render(self.player, page.parted, page=page), *versions])

    def by_every_route(self):
        found = search(self.player, "zq", list(Group), count=100)
        pages = [everything_read(self.player, page) for page in self.pages]
        return " ".join([str(found), b"".join(take_out(self.player).values()).decode(), *pages])


@pytest.mark.parametrize("seed", range(6))
def test_no_word_reaches_a_player_that_a_gm_has_not_knowingly_opened(gm, player, seed):
    editors = Editors(seed, gm, player)
    for step in range(STEPS):
        if step == STEPS // 2:
            editors.bring_in()
        assert not traced(editors.step()) & editors.forbidden, step
    seen = traced(editors.by_every_route())
    assert not seen & editors.forbidden
    assert all([seen, editors.forbidden, editors.saves > STEPS // 4])
