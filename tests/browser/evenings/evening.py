"""A group with its pages open, and the checks that follow each thing that it does."""

import time
from itertools import islice
from random import Random

from campaigns.core.members import Role
from tests.browser.evenings.outlines import differences
from tests.browser.evenings.people import NotNow, Person
from tests.browser.evenings.tabs import Tab
from tests.play.random_tables.shelf import make_table
from tests.support.cast import make_campaign, make_character, make_member

ROLES = {"Greta": Role.GM, "Pavel": Role.PLAYER, "Odile": Role.PLAYER, "Sunil": Role.SPECTATOR}
FLUSH = "Flush"
PRESENCE_SECONDS = 2  # Everyone is told who has come or gone within about half of this.


class Evening:
    def __init__(self, game, setting, seed, servers, parser):
        self.title, self.random = f"{game}, seed {seed}", Random(seed)
        self.servers, self._parser = servers, parser
        campaign = make_campaign(game, setting=setting)
        members = [make_member(campaign, name, role) for name, role in ROLES.items()]
        self.people = [Person(member, servers, parser, self.random) for member in members]
        self.gm, self.pavel, self.odile, self.sunil = self.people
        self.party = [
            make_character(each, f"{each.name}’s own", seed=seed + len(each.name) * place).uid
            for place, each in enumerate(members[1:3])
        ]
        self.random_table = make_table(members[0], "Noises", "A drip", "A scream").uid
        self.prop_kinds = [kind.slug for kind in campaign.game.props if kind.in_use(campaign.rulebook)]
        self.props, self.tabs, self.story, self.faults, self._words = [], [], [], [], 0

    def open_tabs(self, visit):
        table, sheet = f"{self.gm.home}table/", f"{self.gm.home}characters/{self.party[0]}/"
        wanted = [(f"{each.name}’s table", each, each, table) for each in self.people] + [
            ("Greta’s table as Pavel", self.gm, self.pavel, f"/as/{self.pavel.uid}{table}"),
            ("Pavel’s sheet", self.pavel, self.pavel, sheet),
        ]
        for place, (name, person, reader, path) in enumerate(wanted):
            # A fresh page comes from the other process, which cannot share a stale cache with this one.
            url, other = self.servers[place % len(self.servers)].url, person.clients[(place + 1) % len(self.servers)]
            self.tabs.append(Tab(name, visit(person.user), url + path, person, reader, other))

    def close(self):
        for person in self.people:
            person.close()

    def word(self):
        """A new one each time, so that every edit is a change."""
        self._words += 1
        return f"Word{self._words}x"

    def anyone(self):
        return self.gm.one_of(each for each in self.people if each.role != Role.SPECTATOR)

    def anyone_with(self, selector):
        """Whose table has such a thing."""
        shuffled = self.random.sample(self.people, len(self.people))
        return self.gm.one_of(islice((each for each in shuffled if each.controls(selector)), 1))

    def table_of(self, person):
        if (tab := self.tabs[self.people.index(person)]).offline:
            raise NotNow
        return tab

    def play(self, action, *, secret=False):
        """Returns whether it could be done."""
        unwitting = [tab for tab in self.tabs if secret and tab.reader.role != Role.GM and not tab.offline]
        if unwitting:
            self._wait_for_silence(unwitting)
        done = self.do(action)
        stale = self._compare()
        if unwitting:
            self._require_silence([tab for tab in unwitting if tab not in stale])
        return done

    def do(self, action):
        refusal = None
        try:
            action(self)
        except NotNow as reason:
            refusal = f" (not now: {str(reason) or 'nothing to choose'})"
        self.story.append(f"{len(self.story) + 1}. {action.__name__}{refusal or ''}")
        for person in self.people:
            self.story[-1] += "".join(f"\n      {line}" for line in person.sent)
            person.sent.clear()
        return refusal is None

    def compare_with_a_new_process(self):
        """One that has kept nothing, since a page and a fresh load could both come from one stale cache."""
        shown = [(tab, tab.path, tab.outline()) for tab in self.tabs if not tab.offline]
        for tab in self.tabs:
            tab.page.goto("about:blank")
        self.servers[-1].restart()
        self.story.append(f"{len(self.story) + 1}. a restart")
        for tab, path, before in shown:
            found = differences(before, tab.load_afresh(self.servers[-1].url + path))
            found.pop("here", None)  # They have all left.
            self._note_staleness(tab, found)

    @property
    def report(self):
        return "\n".join([f"In {self.title} (- is what is shown, + a fresh load):", *self.faults, "", *self.story])

    def _compare(self):
        """A stale page is loaded again, so that one fault does not hide the next."""
        stale = []
        for tab in self.tabs:
            if not tab.offline and (found := tab.staleness(self._parser)):
                self._note_staleness(tab, found)
                stale.append(tab)
                tab.reload()
        return stale

    def _note_staleness(self, tab, found):
        for region, lines in found.items():
            self._note(f"#{region} is stale on {tab.name}:\n{lines}")

    def _note(self, fault):
        self.faults.append(f"After {self.story[-1].splitlines()[0]}, {fault}")

    def _wait_for_silence(self, tabs):
        tabs[0].wait_until(lambda: time.monotonic() > max(tab.stirred_at for tab in self.tabs) + PRESENCE_SECONDS)
        self._flush(tabs)
        for tab in tabs:
            tab.forget()

    def _require_silence(self, tabs):
        self._flush(tabs)
        for tab in tabs:
            if sent := [message for message in tab.heard if FLUSH not in message]:
                self._note(f"which is secret, {tab.name} was sent {sent[0][:300]!r}")
            elif tab.asked:
                self._note(f"which is secret, {tab.name} asked for {tab.asked}")

    def _flush(self, tabs):
        """A stream keeps its order, so once a page has heard the GM speak, nothing earlier is on its way."""
        self.gm.post("say/", text=(word := FLUSH + self.word()))
        self.gm.sent.clear()
        for tab in tabs:
            if tab.path.endswith("/table/"):
                tab.wait_until(lambda tab=tab: any(word in message for message in tab.heard))
            tab.wait_for_answers()
