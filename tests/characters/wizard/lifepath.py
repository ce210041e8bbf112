"""A small game with every kind of prompt, branches and deaths, and a visitor who walks through its wizard."""

import re
from fractions import Fraction
from html import unescape

from django.urls import reverse

from characters.wizard.models import Draft
from rules.game import Created, Lost
from rules.games.bughunters.game import Bughunters
from rules.games.bughunters.sheet import Trooper
from rules.procedures import Allocate, Choose, ChooseSeveral, Option, Review, Roll, Slot, Stage, Tell, Tone, Write
from tests.support.cast import client_of


class Lifepath(Bughunters):
    sections = ("Youth", "Career", "Leaving")
    careers = ("pilot", "miner")
    terms = 2
    death = "Killed at work"

    def create(self, book):
        sheet = Trooper()
        yield Stage("Youth", sheet)
        slots = [Slot("wits", "Wits", 0, 6, start=3), Slot("key", "Grit", 0, 6, start=3)]
        shares = yield from Allocate(
            "points", "Share your points", slots, points=6, advice=lambda _: {"wits": 6, "key": 0}
        )
        options = [Option(each, each.title()) for each in self.careers]
        options.append(Option("noble", "Noble", barred="You were not born to it."))
        sheet.vocation = yield from Choose("career", "Choose a career", options)
        for term in range(1, self.terms + 1):
            yield Stage("Career", sheet, f"Term {term}")
            if not (yield from self.survive(term, sheet.vocation, shares["key"])):
                return Lost(self.death, "The company sends flowers.")
            sheet.money += (yield from Roll(f"{sheet.vocation}.{term}.pay", f"Pay for term {term}", "1d6")).total
        yield from Review("pause", "Your career is over")
        yield Stage("Leaving", sheet)
        gifts = [Option("watch", "Watch", cost=2), Option("ship", "Ship", cost=9), Option("hat", "Hat", cost=1)]
        yield from ChooseSeveral("gifts", "Choose gifts", gifts, least=1, most=2, budget=5)
        return Created((yield from Write("name", "Your name", suggestions=["Ada"])), sheet)

    def survive(self, term, career, grit):
        roll = Roll(f"{career}.{term}.survival", "Survival", f"2d6+{grit}", target="6+", chance=Fraction(35, 36))
        lives = (yield from roll).total >= 6
        yield Tell(f"You survive term {term}.", Tone.GOOD) if lives else Tell("The roof falls in.", Tone.DISASTER)
        return lives


class Visitor:
    """Sends each screen's form as a browser would, and keeps the page that comes back."""

    def __init__(self, member):
        self.client, self.slug = client_of(member, htmx=True), member.campaign.slug
        self.address = self.client.post(reverse("wizard_start", args=[self.slug]))["HX-Redirect"]
        self.uid = self.address.split("/")[-2]
        self.open()

    @property
    def draft(self):
        return Draft.objects.get(uid=self.uid)

    @property
    def hidden(self):
        return dict(re.findall(r'<input type="hidden" name="(at|revision)" value="([^"]*)"', self.page))

    @property
    def at(self):
        return self.hidden.get("at")

    def open(self, **query):
        self.page = unescape(self.client.get(self.address, query).text)

    def post(self, route, fields=None):
        return self.client.post(reverse(route, args=[self.slug, self.uid]), fields or {}, follow=True)

    def send(self, form=None, **fields):
        response = self.post("wizard_answer", (form or self.hidden) | fields)
        if response.status_code == 200 and "HX-Redirect" not in response:
            self.page = unescape(response.text)
        return response

    def share(self, wits=3, grit=3, **fields):
        return self.send(**{"share-wits": wits, "share-key": grit}, **fields)

    def join(self, career="pilot"):
        self.share()
        self.send(answer=career)

    def finish(self, **fields):
        return self.post("wizard_finish", self.hidden | fields)
