"""A campaign with a row of every kind, and ways to move, edit and compare campaigns."""

import json
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.houserules.actions import restoring
from campaigns.houserules.actions import saving as house_rules
from campaigns.lifecycle.actions import covers
from campaigns.log.journal import writing
from campaigns.models import Campaign, Member, User
from campaigns.pictures import files
from campaigns.schedule.actions import polling
from characters.core.models import Status
from characters.portraits.actions import set_portrait
from characters.roster.actions import deleting
from characters.roster.actions.joining import set_status
from characters.wizard import actions as wizard
from lore.clues import actions as clues
from lore.objectives import actions as objectives
from lore.people.actions import editing as facts
from lore.people.actions import joining
from lore.places import actions as places
from lore.progress_clocks import actions as progress_clocks
from lore.recaps import actions as recaps
from lore.relations.actions import editing as relations
from lore.relations.models import FactKind
from lore.wiki.actions import editing as wiki
from lore.wiki.actions import handouts, pictures, revealing
from lore.wiki.content import Content
from play.bestiary.actions import deploying
from play.bestiary.actions import entries as bestiary
from play.chat.actions import Manner, save_roll, say
from play.chat.commands import ChatLine
from play.encounters import actions as encounters
from play.fights.actions.joining import Entrance, from_bestiary
from play.loot.actions import trading as loot
from play.loot.models import STASH
from play.moves.actions import ask_for_check
from play.moves.setups import Intent
from play.people.models import PageOrigin
from play.scenes.actions import building, fogging, marking
from play.scenes.actions import staging as scenes
from play.stage.actions import upload_backdrop
from play.state.scene_layouts import DoorState, ShapeKind
from play.tokens import actions as tokens
from rules.creatures import Revealed
from rules.game import Created
from rules.geometry import Point
from rules.grids.versions import succeeding
from tablekeep.archive.exporting import export
from tablekeep.archive.importing import import_campaign
from tablekeep.archive.reading import opened
from tablekeep.archive.tables import LEFT_OUT
from tablekeep.demo.accounts import fresh_accounts
from tablekeep.demo.scripts import scripts
from tablekeep.demo.staging import stage
from tests.campaigns.schedule.planning import proposing
from tests.rules.games.bughunters.squad import trooper
from tests.rules.maps.exported import exported, light, painted
from tests.support.cast import make_character
from tests.support.table import Seated

SECRET = "The foreman sold them out"


def picture(colour="teal"):
    file = BytesIO()
    Image.new("RGB", (24, 16), colour).save(file, "PNG")
    return SimpleUploadedFile("picture.png", file.getvalue())


def demo(slug):
    """Its GM."""
    return stage(slug, scripts()[slug], [account.user for account in fresh_accounts()]).member_set.first()


def furnished():
    """The GM of the demo's fight in progress, with all that the demo lacks but props, which its game has none of."""
    gm = demo("demo-hive-run")
    ada = gm.campaign.member_set.get(name="Ada")
    hero = ada.characters.get()
    for colour in ("red", "blue"):
        set_portrait(ada, hero.uid, picture(colour), "")
    deleting.delete(gm, make_character(ada, "山田").uid)
    wizard.start(ada)
    save_roll(ada, "Luck", "2d6+1")
    recaps.jot(ada, "Zoë owes O'Brien-Smith a drink")
    loot.award(gm, STASH, loot.Award(money=500))
    plan = pictures.upload(gm, picture())
    wiki.create(gm, Content("The truth", f"{SECRET}. ![Plan](picture:{plan.uid}) [[Zoë]]"))
    zoe = Content("Zoë", "For Ada. %%And a secret.%% %%See [[The truth|more]].%%")
    page = wiki.create(gm, zoe, wiki.Sharing("chosen", [ada.uid]))
    revealing.reveal(gm, page.uid, page.parted.addresses[1], [ada.uid])
    handouts.show_picture(gm, plan.uid, "The plan")
    _plot(gm, ada)
    set_status(gm, make_character(ada, "Lind").uid, Status.DEAD)
    upload_backdrop(gm, picture())
    covers.set_cover(gm, picture())
    say(gm, ChatLine("/w Ada The lift is trapped"), Manner())
    reaper = bestiary.make_own(gm, "reaper")
    set_portrait(gm, reaper.uid, picture("green"), "")
    bestiary.reveal(gm, reaper.uid, Revealed.LOOKS)
    reapers = joining.make_page(gm, reaper.uid)
    facts.change(gm, reapers.uid, {"status": "alive", "secret_status": "missing"}, picture("grey"), secret=True)
    PageOrigin.objects.create(campaign=gm.campaign, page=page, character=hero, acquaintance="zoe")
    relations.relate(gm, reapers.uid, FactKind.NAMED, page.uid, "nests in", secret=True)
    places.add_pin(gm, places.add_map(gm, page.uid, picture("blue"), "Deck 2").uid, reapers.uid, (12.5, 40))
    ambush = deploying.prepare_against(gm, from_bestiary(gm.campaign, "reaper"), Entrance())
    encounters.write(gm, ambush.uid, "treasure", "2d6 BUCs")
    _change_a_table(gm)
    polling.vote(gm, polling.propose(gm, proposing(40, 41)).proposals.first().uid, "yes")
    crypt(gm)
    check = gm.campaign.game.move("check").subjects(gm.campaign.rulebook)[0]
    ask_for_check(gm, [hero.uid], Intent(move="check", subject=check.subject))
    return Member.objects.get(pk=gm.pk)


def _plot(gm, ada):
    told, _ = clues.prepare(gm, ["[[Zoë]] has the key", "The lift is slow"])
    clues.reveal(gm, told.uid, [ada.uid])
    clues.pass_on(ada, told.uid)
    quest = wiki.create(gm, Content("Get out", kind="quest"))
    objectives.settle(gm, objectives.add(gm, quest.uid, objectives.NewObjective("Find the lift")).uid, "done")
    clock = progress_clocks.create(gm, progress_clocks.Design("Flood", shown=True, every=2), quest.uid)
    progress_clocks.move(gm, clock.uid, 4)


def crypt(gm):
    """Two dark rooms with a door between them, on their second picture. A crate is west, and a foe east."""
    file = exported(ambient="ff101010", lights=[light((2.5, 2.5), 1.5), light((7, 3))])
    uid = scenes.create(gm, "Crypt", SimpleUploadedFile("crypt.dd2vtt", file)).uid
    scenes.replace_picture(gm, uid, SimpleUploadedFile("crypt.png", painted((750, 450))))
    building.add_door(gm, uid, ((50, 150), (50, 200)), DoorState.SECRET)
    fogging.cover(gm, uid, Point(60, 230), Point(90, 240), covered=True, radius=10)
    marking.add_shape(gm, uid, ShapeKind.CIRCLE, [Point(125, 125), Point(150, 125)])
    crate = tokens.add_thing(gm, uid, Point(175, 125), {"name": "Crate", "light": 1}, picture("brown"))
    tokens.change(gm, uid, [crate], {}, picture("olive"))
    tokens.add_opponents(gm, uid, Created("Ghoul", trooper()), 1, Point(375, 125), {})
    return uid


def _change_a_table(gm):
    book = gm.campaign.rulebook
    file = next(file for file in book.game.tables if file.slug == "weapons")
    first, *others = book[file].rows
    table = succeeding(book, file, [first.model_copy(update={"label": "Boomstick"}), *others], book[file].dice)
    with writing(gm) as journal:
        house_rules.store_version(journal, gm, file, table, "one row changed")
        house_rules.renew_tables_stamp(journal)
        restoring.save_rulebook(journal, gm, "a change of heart")


def imported(path, username="newgm"):
    """The new campaign's GM."""
    user = User.objects.named(username).first() or User.objects.create_user(username, name="Morgan")
    with opened(path) as archive:
        return import_campaign(archive, user).member_set.get(user=user)


def moved(gm, folder):
    export(gm, folder / "campaign.zip")
    return imported(folder / "campaign.zip")


def unpacked(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(contents, path):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return path


def rows_in(contents, table):
    return [json.loads(line) for line in contents[f"rows/{table}.jsonl"].splitlines()]


def with_rows(contents, table, rows):
    manifest = json.loads(contents["campaign.json"])
    manifest["rows"][table] = len(rows)
    return contents | {"campaign.json": json.dumps(manifest), f"rows/{table}.jsonl": "\n".join(map(json.dumps, rows))}


def our_models():
    return [
        model
        for model in apps.get_models()
        if model.__module__.split(".")[0] in ("foundation", "campaigns", "characters", "lore", "play", "tablekeep")
    ]


# What belongs to one site or one person. Everything else must survive a move, whether it is carried or worked out.
LOCAL = {"id", "campaign", "slug", "tables_stamp", "stamps", "head", "sequence", "step", "user", "preferences"}
LOCAL_TO = {"member": {"visited_at", "news_since"}, "event": {"key"}, "randomtable": {"revision"}}
LOCAL_TO["exploration"] = {"stored_area"}  # The same ground, with its corners in another order.


def stored(gm):
    """Read from the database and the disk, by no code that an export uses."""
    campaign = Campaign.objects.get(pk=gm.campaign_id)
    found = {"campaign": _facts(campaign)}
    for model in our_models():
        if model is not Campaign and model._meta.label_lower not in LEFT_OUT:
            related = [field.name for field in model._meta.fields if field.is_relation]
            rows = model._base_manager.filter(campaign=campaign).select_related(*related).order_by("pk")
            found[model._meta.model_name] = [_facts(row) for row in rows]
    events = campaign.event_set.order_by("sequence")
    openers = dict(events.values_list("sequence", "uid"))
    found["steps"] = {event.uid: openers[event.step] for event in events if event.audience != "private"}
    found["event"] = [event for event in found["event"] if _is_for(gm, event)]
    found["attendees"] = {each.uid: {*each.attendees.values_list("uid")} for each in campaign.gamesession_set.all()}
    folder = files.default_storage.path(campaign.slug)
    names = files.default_storage.listdir(folder)[1] if files.default_storage.exists(folder) else []
    return found | {"uploads": {name: _content(campaign, name) for name in names}}


def _content(campaign, name):
    with files.opened(campaign, name) as file:
        return file.read()


def _is_for(gm, event):
    return event["audience"] != "private" or gm.uid in (event["author"], event["recipient"])


def _facts(row):
    local = LOCAL | LOCAL_TO.get(row._meta.model_name, set())
    values = {field.name: getattr(row, field.name) for field in row._meta.fields if field.name not in local}
    return {name: getattr(value, "uid", value) for name, value in values.items()}


def addresses(gm):
    """A page for each kind of row."""
    campaign, seated = gm.campaign, Seated(gm)
    lists = ("campaign", "table", "characters", "party_overview", "fights", "scenes", "loot", "random_tables", "wiki")
    found = [seated.address(name) for name in (*lists, "sessions", "members", "campaign_rules", "campaign_settings")]
    kinds = ("character", "draft", "encounter", "scene", "randomtable", "page", "handout", "gamesession", "prop")
    rows = [getattr(campaign, f"{kind}_set").order_by("pk").first() for kind in kinds]
    found += [row.get_absolute_url() for row in rows if row]
    return [*found, seated.address("character_history", rows[0].uid)]


VERSION_1 = Path(__file__).with_name("version-1.zip")
