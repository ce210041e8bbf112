"""A campaign with a marker in every kind of secret. Pavel may read none of them."""

from dataclasses import replace
from datetime import timedelta

from campaigns.core.members import Role
from campaigns.houserules.actions import saving as house_rules
from campaigns.lifecycle.actions import covers
from campaigns.log.journal import writing
from campaigns.log.models import Audience
from campaigns.members.actions import inviting
from campaigns.pictures import files
from campaigns.schedule.actions import personal, polling, repeating
from campaigns.schedule.actions import planning as evenings
from campaigns.sessions import actions as sessions
from characters.roster.actions import deleting, ownership
from characters.wizard.models import Draft
from foundation.uploads import images, tiles
from lore.clues import actions as clues
from lore.objectives import actions as objectives
from lore.objectives.actions import NewObjective
from lore.occasions import actions as occasions
from lore.people.actions import joining as people
from lore.people.actions import looks
from lore.places import actions as places
from lore.progress_clocks import actions as progress_clocks
from lore.progress_clocks.actions import Design
from lore.recaps import actions as recaps
from lore.relations.actions import editing as relations
from lore.relations.models import Fact, FactKind
from lore.timeline.models import Death
from lore.wiki.actions import editing as wiki
from lore.wiki.actions import handouts, pictures, revealing
from lore.wiki.content import Content
from lore.wiki.models import Picture
from play.bestiary.actions import entries as bestiary
from play.bestiary.actions import importing
from play.chat import actions as talk
from play.chat.actions import Manner
from play.chat.commands import ChatLine
from play.encounters import actions as encounters
from play.fights.actions import joining
from play.fights.actions import staging as fights
from play.fights.actions.joining import Entrance
from play.loot.actions import trading as loot
from play.moves import actions as moves
from play.moves.setups import Intent
from play.preparation import actions as preparation
from play.random_tables.actions import rolling
from play.scenes.actions import building, marking, moving
from play.scenes.actions import staging as scenes
from play.stage import actions as stage
from play.state.scene_layouts import DoorState, ShapeKind
from play.tokens import actions as tokens
from rules.creatures import Creature, Profile, Revealed
from rules.creatures.found import Found
from rules.game import Created
from rules.games.twurps.data import OPPONENTS
from rules.geometry import Point
from rules.grids.versions import succeeding
from rules.sheets import Item
from tablekeep.webhooks.models import Webhook
from tests.campaigns.schedule.planning import in_days, proposing
from tests.lore.wiki.pages import a_picture_file, make_page
from tests.play.fights.fighting import Staged
from tests.play.random_tables.shelf import make_table
from tests.play.scenes.mapping import Mapped, picture
from tests.support.cast import fresh, make_character
from tests.support.systems import bank, hacker, make_prop, switch_game

PREFIX = "zq"  # No word starts so, and one search for it would find every marker.


class Planted:
    """`for_gms` and `for_odile` give what each marker stands for. Those in `for_odile` are kept from GMs too."""

    webhook = f"{PREFIX}hook"  # Once it is saved, even a GM is shown only its host.

    def __init__(self, gm, pavel, odile):
        self.gm, self.pavel, self.odile = gm, pavel, odile
        self.campaign = switch_game(gm.campaign, "twurps", "cyberpunk")
        self.for_gms, self.for_odile, self.ids = {}, {}, {}
        self.okafor = make_character(pavel, sheet=hacker(), gm_notes=self.secret("earlier notes on a character"))
        self.lind = make_character(odile, "Lind", sheet=hacker(50, self.secret("gear of another player")))
        for plant in (self._sessions, self._wiki, self._characters, self._tables, self._props, self._fight, self._talk):
            plant()
        self._calendar()
        self._bestiary()
        self._people()
        self._plots()
        self._relations()
        self._stage()
        self._house_rules()
        self._links()

    def secret(self, kind, *, private=False):
        """One word, which is part of no other marker."""
        marker = f"{PREFIX}{kind.replace(' ', '')}{PREFIX}"
        (self.for_odile if private else self.for_gms)[marker] = kind
        return marker

    def unread(self, kind):
        """The target of a link in plain text, of which even a GM is shown only the label."""
        marker = f"{PREFIX}{kind.replace(' ', '')}{PREFIX}"
        self.ids[marker] = kind
        return marker

    def hidden(self, row, kind):
        """Even its id would tell that it is there."""
        self.ids[row.uid] = f"the id of {kind}"
        return row

    def _file(self, kind, **whose):
        return files.store(self.campaign, self.secret(kind, **whose).encode())

    def _picture(self, uploader, kind, **whose):
        stored = Picture.objects.create(campaign=self.campaign, uploader=uploader, file=self._file(kind, **whose))
        return f"![](picture:{self.hidden(stored, kind).uid})"

    def _change(self, character, **fields):
        with writing(self.gm) as journal, journal.editing(fresh(character)) as document:
            for name, value in fields.items():
                setattr(document, name, value)

    def _sessions(self):
        gm, secret = self.gm, self.secret
        evenings.schedule(gm, in_days(1, title="The heist", place="At Greta’s"))
        repeating.begin(gm, in_days(3, repeat="monthly", until=in_days(4).day, place="The club"))
        poll = polling.propose(gm, proposing(5, 6, title="The getaway", place="Online"))
        polling.vote(self.pavel, poll.proposals.first().uid, "maybe")
        preparation.write_notes(gm, "next", secret("past preparation"))
        first = sessions.start(gm, title="Arrival")
        sessions.end(gm)
        recaps.save(gm, first.uid, f"We won. %%{secret('passage in a recap')}%%", publish=True)
        second = sessions.start(gm, title="The vault")
        recaps.save(gm, second.uid, secret("draft recap"))
        recaps.jot(self.pavel, "The key is brass.")
        recaps.jot(gm, f"Met the mayor %%{secret('passage in a note')}%%")
        recaps.jot(gm, f"Met [[{self.unread('target in a note')}|the baron]]")
        self.hidden(recaps.jot(gm, f"%%{secret('secret note')}%%"), "a note that is all secret")
        self.hidden(recaps.jot(self.odile, secret("private note", private=True), private=True), "a private note")
        preparation.write_notes(gm, "next", secret("preparation"))

    def _wiki(self):
        gm, secret = self.gm, self.secret
        passage = f"{secret('passage')} {self._picture(gm, 'picture in a passage')}"
        dock = make_page(self.pavel, "Dock Nine", "Wet.", kind="quest", tags=("Harbour",), aliases=("The dock",))
        link = f"[[{secret('target of a link')}|the baron]]"
        kept = {"secret_tags": (secret("secret tag"),), "secret_aliases": (secret("secret alias"),)}
        wiki.edit(gm, dock.uid, replace(Content.of(dock, gm), text=f"Wet. %%{passage}%% {link}\n\n# Crane", **kept))
        handouts.show_picture(gm, pictures.upload(gm, a_picture_file()).uid, "A letter")
        self.dock = dock

        text = f"# {secret('heading')}\n{secret('page')} [[Dock Nine]] {self._picture(gm, 'picture on a page')}"
        names = {"tags": (secret("tag"),), "aliases": (secret("alias"),)}
        self.hidden(make_page(gm, secret("title"), text, "gm", kind="quest", **names), "a GM's page")
        self.hidden(make_page(gm, secret("page for another"), "[[Dock Nine]]", "chosen", [self.odile]), "Odile's page")
        entry = f"{secret('journal', private=True)} {self._picture(self.odile, 'picture in a journal', private=True)}"
        self.hidden(make_page(self.odile, secret("journal title", private=True), entry, "private"), "a journal")
        wiki.delete(gm, self.hidden(make_page(gm, secret("deleted page"), "", "gm"), "a deleted page").uid)

        told = f"{secret('passage for another')} {self._picture(gm, 'picture for another')}"
        crypt = make_page(gm, "The crypt", f"Cold. %%{told}%% %%{secret('passage taken back')}%% %%Deep. {link}%%")
        for_odile, taken_back, for_all = crypt.parted.addresses
        for passage, readers in ((for_odile, [self.odile.uid]), (taken_back, "*"), (taken_back, []), (for_all, "*")):
            revealing.reveal(gm, crypt.uid, passage, readers)

        shared_later = make_page(gm, secret("former title"), secret("old revision"), "gm")
        late = secret("words made secret")
        wiki.edit(gm, shared_later.uid, Content("The mayor", f"Honest. {late}"))
        wiki.share(gm, shared_later.uid, wiki.Sharing("everyone"))
        wiki.edit(gm, shared_later.uid, Content("The mayor", f"Honest. %%{late}%%"))

    def _characters(self):
        secret = self.secret
        self._change(self.okafor, gm_notes=secret("notes on a character"), notes="Owes Lind a drink")
        self._change(self.lind, notes=secret("notes of another player"))
        loot.award(self.gm, "stash", loot.Award(item=Item(id="idol", name="Jade idol", note="Warm"), reason="Found"))

        npc = self._npc(secret("npc"), hacker(40, secret("npc gear")))
        self._change(npc, notes=secret("npc notes"), portrait=self._file("npc portrait"))
        loot.award(self.gm, npc.uid, loot.Award(money=500, reason=secret("npc ledger")))
        deleting.delete(self.gm, self._npc(secret("deleted npc"), hacker()).uid)

        unveiled = make_character(None, secret("former name"), sheet=hacker(), campaign=self.campaign, kind="npc")
        self._change(unveiled, name="Mole")
        ownership.give(self.gm, unveiled.uid, self.pavel.uid)
        self.hidden(Draft.objects.create(campaign=self.campaign, owner=self.odile), "another player's draft")

    def _people(self):
        gm, secret = self.gm, self.secret
        harbourmaster = make_page(gm, "The harbourmaster", kind="person")
        people.join(gm, harbourmaster.uid, self._npc(secret("disguise"), hacker()).uid)
        dossier = self.hidden(
            make_page(gm, secret("dossier"), "", "gm", kind="person", aliases=("Okafor",)), "a dossier"
        )
        people.join(gm, dossier.uid, self.okafor.uid)
        face = Picture.objects.create(campaign=self.campaign, file=self._file("secret face"))
        with writing(gm) as journal:
            looks.put_picture(journal, harbourmaster, self.hidden(face, "a secret face"), secret=True)

    def _npc(self, name, sheet):
        return self.hidden(make_character(None, name, sheet=sheet, campaign=self.campaign, kind="npc"), "an NPC")

    def _calendar(self):
        gm, secret = self.gm, self.secret
        occasions.add(gm, {"title": "Market", "date": "2", "repeat": "week", "page": "Dock Nine", "note": "Fish"})
        plot = {"title": secret("event"), "note": secret("note on an event"), "date": "3", "page": "Dock Nine"}
        self.hidden(occasions.add(gm, plot | {"audience": "secret", "repeat": "day"}), "a secret event")
        lair = self.hidden(make_page(gm, secret("page with an event"), "", "gm"), "a page with an event")
        feast = {"title": secret("event on a hidden page"), "date": "1", "page": lair.title}
        self.hidden(occasions.add(gm, feast), "an event on a hidden page")
        victim = self._npc(secret("dead npc"), hacker())
        self._change(victim, status="dead")
        self.hidden(Death.objects.get(character=victim), "an NPC's death")

    def _tables(self):
        name = self.secret("table")
        self.sky = make_table(self.gm, "Sky", f"Ashfall [[table:{name}]]", shared=True)
        self.hidden(make_table(self.gm, name, self.secret("table row")), "a secret table")
        rolling.roll(self.pavel, self.sky.uid, Manner())

    def _props(self):
        secret = self.secret
        system = bank(qkiosk={"secret": secret("secret of a prop")}, qslush={"contents": secret("unexplored part")})
        make_prop(self.campaign, system, notes="A bank", gm_notes=secret("notes on a prop"))
        self.hidden(make_prop(self.campaign, bank(), name=secret("prop"), shown="hidden"), "a hidden prop")

    def _fight(self):
        gm, secret = self.gm, self.secret
        staged = Staged(gm)
        fights.configure(gm, staged.uid, secret("fight name"), players_roll=False)
        raider = Created("Raider", hacker(30, secret("gear of a foe")))
        joining.add_extras(gm, staged.uid, raider, Entrance())
        sniper, ambush = Created(secret("hidden foe"), hacker()), Entrance(secret("hidden side"), hidden=True)
        [self.sniper] = joining.add_extras(gm, staged.uid, sniper, ambush)
        self._change(self.hidden(self.sniper, "a hidden foe"), portrait=self._file("portrait of a hidden foe"))
        staged.start()
        prepared = self.hidden(fights.prepare(gm, secret("prepared fight")), "a prepared fight")
        for part in ("notes", "treasure"):
            encounters.write(gm, prepared.uid, part, secret(f"fight {part}"))
        self._scenes()
        encounters.choose_map(gm, prepared.uid, self.campaign.scene_set.get(showing=True).uid)
        [waiting] = joining.add_extras(gm, prepared.uid, Created(secret("waiting foe"), hacker()), Entrance())
        moving.move(gm, self.campaign.scene_set.get(showing=True).uid, waiting.uid, Point(75, 25))
        self.hidden(waiting, "a foe of a prepared fight")

    def _scenes(self):
        gm, secret = self.gm, self.secret
        hall = Mapped(gm, picture((300, 200))).put(self.okafor, 0, 0).put(self.sniper, 1, 1)
        scenes.configure(gm, hall.uid, secret("scene name"), hall.layout.grid)
        scene = self.campaign.scene_set.get()
        self._mark_tiles(scene, "map under the cover")
        hall.cover(4, 0, 6, 4)
        building.add_walls(gm, hall.uid, [(150, 0), (150, 200)])
        building.add_door(gm, hall.uid, ((150, 50), (150, 100)), DoorState.SECRET)
        self.for_gms[hall.layout.doors[0].id] = "a secret door"
        building.add_light(gm, hall.uid, Point(175, 25), 2)
        tokens.add_thing(gm, hall.uid, Point(175, 75), {"name": secret("thing behind a wall")})
        tokens.add_thing(gm, hall.uid, Point(125, 75), {"name": secret("hidden thing"), "hidden": True})
        tokens.add_thing(gm, hall.uid, Point(125, 25), {"name": "Crate"})
        for at, kind, hidden in ((Point(175, 150), "text behind a wall", False), (Point(20, 150), "text", True)):
            marking.add_shape(gm, hall.uid, ShapeKind.TEXT, [at], text=secret(kind), secret=hidden)
        marking.add_shape(self.pavel, hall.uid, ShapeKind.TEXT, [Point(60, 170)], text="Wet floor")
        marking.add_marker(self.pavel, hall.uid, "Hatch", Point(20, 120))
        marking.add_marker(gm, hall.uid, f"[[{self.unread('target in a marker')}|Door]]", Point(40, 120))
        marking.add_marker(gm, hall.uid, secret("marker"), Point(90, 20), secret=True)
        marking.add_marker(gm, hall.uid, secret("covered marker"), Point(250, 20))

        unshown = self.hidden(scenes.create(gm, secret("scene"), None), "an unshown scene")
        self._mark_tiles(unshown, "unshown map")

    def _mark_tiles(self, scene, kind):
        """The marker trails each picture's own bytes, so it is gone from any copy with the fog painted on."""
        size, marker = (scene.width, scene.height), self.secret(kind).encode()
        drawn = images.redraw(picture((256, 200)), longest_side=256, field="") + marker
        packed = tiles.packed(size, [(name, drawn) for name in (tiles.THUMBNAIL, "0/0-0.webp", "1/0-0.webp")])
        scene.picture = files.store(self.campaign, packed, files.new_name(files.TILES))
        scene.save()

    def _bestiary(self):
        gm, secret = self.gm, self.secret
        unknown = Creature(secret("creature"), hacker(), notes=secret("description"), portrait=self._file("art"))
        self.hidden(bestiary.add(gm, unknown), "an unrevealed creature")
        importing.bring(gm, [Found(Creature(secret("imported creature"), hacker()))], secret("imported file"))
        profile = Profile(tags=secret("creature tag"), loot=secret("creature loot"))
        notes = f"Grey. %%{secret('passage on a creature')}%% [[{secret('target on a creature')}|Its master]]"
        sheet = hacker(30, secret("gear of a creature"))
        met = bestiary.add(gm, Creature(secret("former creature"), sheet, profile, notes, secret("creature notes")))
        self._change(met, name="Ghoul")
        bestiary.reveal(gm, met.uid, Revealed.LOOKS)

    def _plots(self):
        gm, secret = self.gm, self.secret
        kinds = ("clue", "clue for another", "clue taken back")
        left, for_odile, taken_back = clues.prepare(gm, [f"{secret(kind)} [[Dock Nine]]" for kind in kinds])
        [known] = clues.prepare(gm, [f"Ask [[{self.unread('target in a clue')}|the baron]] at [[Dock Nine]]"])
        self.hidden(left, "a clue")
        for clue, reader in ((for_odile, self.odile.uid), (taken_back, "*"), (known, self.pavel.uid)):
            clues.reveal(gm, clue.uid, [reader])
        clues.take_back(gm, taken_back.uid, taken_back.discoveries.get().entry)

        objectives.add(gm, self.dock.uid, NewObjective(f"Meet [[{self.unread('target in an objective')}|him]]"))
        closed = make_page(gm, secret("quest"), "", "gm", kind="quest")
        for page, kind, hidden in ((self.dock, "objective", True), (closed, "objective of a hidden quest", False)):
            objective = self.hidden(objectives.add(gm, page.uid, NewObjective(secret(kind), hidden)), f"an {kind}")
            objectives.settle(gm, objective.uid, "done")

        shown = progress_clocks.create(gm, Design("The tide", shown=True), self.hidden(closed, "a hidden quest").uid)
        unseen = progress_clocks.create(gm, Design(secret("progress clock"), every=1), self.dock.uid)
        for clock in (shown, self.hidden(unseen, "a secret progress clock")):
            progress_clocks.move(gm, clock.uid, 4)

    def _relations(self):
        gm, secret = self.gm, self.secret
        quay, lair = (
            make_page(gm, "Quay", kind="place"),
            self.hidden(make_page(gm, "Lair", "", "gm", kind="place"), "a lair"),
        )
        diary = make_page(self.odile, "Diary", "", "private")
        relations.relate(gm, self.dock.uid, FactKind.NAMED, quay.uid, "leads to")
        relations.relate(gm, self.dock.uid, FactKind.NAMED, quay.uid, secret("relation"), secret=True)
        relations.relate(gm, self.dock.uid, FactKind.NAMED, lair.uid, secret("relation to a hidden page"))
        relations.relate(self.odile, self.dock.uid, FactKind.NAMED, diary.uid, secret("private relation", private=True))
        relations.relate(gm, quay.uid, FactKind.IN, lair.uid)
        streets = places.add_map(gm, quay.uid, a_picture_file())
        sewers = places.add_map(gm, quay.uid, a_picture_file(), secret("name of a map"), secret=True)
        self.ids[sewers.picture] = "the picture of a secret map"
        for on_map, page, hidden in ((streets, self.dock, True), (streets, lair, False), (sewers, self.dock, False)):
            places.add_pin(gm, on_map.uid, page.uid, (30, 30), secret=hidden)
        for fact in Fact.objects.filter(campaign=self.campaign).exclude(words="leads to").exclude(pk=streets.pk):
            self.hidden(fact, "a secret fact")

    def _stage(self):
        kept = Picture.objects.create(campaign=self.campaign, backdrop=True, file=self._file("backdrop not in use"))
        self.hidden(kept, "a backdrop not in use")
        stage.upload_backdrop(self.gm, a_picture_file())
        covers.set_cover(self.gm, a_picture_file())
        handouts.show_page(self.gm, self.dock.uid)

    def _talk(self):
        gm, odile, secret = self.gm, self.odile, self.secret
        talk.say(self.pavel, ChatLine("Anyone there? [[d6]]"), Manner(voice=self.okafor.uid))
        talk.say(gm, ChatLine(f"Ask [[{self.unread('target in chat')}|the baron]]"), Manner())
        talk.roll(self.pavel, "d6 # Listening", Manner())
        talk.roll(gm, f"d6 # {secret('gm roll')}", Manner(Audience.GM))
        talk.roll(self.pavel, f"d6 # {secret('blind roll')}", Manner(Audience.BLIND))
        talk.roll(odile, f"d6 # {secret('private roll', private=True)}", Manner(Audience.PRIVATE))
        talk.say(odile, ChatLine(f"/w gm {secret('whisper to the gm')}"), Manner())
        talk.say(gm, ChatLine(f"/w Odile {secret('whisper from the gm')}"), Manner())
        talk.say(gm, ChatLine(secret("words of a hidden foe")), Manner(voice=self.sniper.uid))
        moves.make_move(self.pavel, self.okafor.uid, Intent(move="check", subject="computing"))
        moves.ask_for_check(gm, [self.okafor.uid], Intent(move="check", subject="computing"))
        talk.save_roll(self.pavel, "Hit", "d6")
        talk.save_roll(gm, secret("saved roll"), "d6")
        for event in self.campaign.event_set.filter(listed=True).exclude(audience__in=["public", "blind"]):
            if self.pavel.pk not in (event.author_id, event.recipient_id):
                self.hidden(event, "a secret entry")
                recaps.star(event.author, event.uid, starred=True)

    def _house_rules(self):
        with writing(self.gm) as journal:
            book = journal.campaign.rulebook
            boss = book[OPPONENTS].rows[0].model_copy(update={"id": "boss", "name": self.secret("opponent")})
            table = succeeding(book, OPPONENTS, [*book[OPPONENTS], boss], "")
            house_rules.adopt(journal, self.gm, book.with_table(table), "1 row added")

    def _links(self):
        self.for_gms[inviting.invite(self.gm, Role.GM, timedelta(days=1)).token] = "invitation"
        for member in (self.pavel, self.odile):
            personal.set_feed(member.user, on=True)
        self.for_odile[self.odile.user.calendar_token] = "calendar feed"
        address = f"https://chat.example.org/{self.webhook}"
        Webhook.objects.create(
            campaign=self.campaign, url=address, read_to=0, rolls=False, recaps=False, reminders=False
        )
