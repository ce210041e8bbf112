from collections.abc import Mapping, Sequence

from django.utils.text import slugify

from campaigns.clock.opening import opening_clock
from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member, Role
from campaigns.core.users import User
from campaigns.log.journal import writing
from campaigns.sessions import actions as sessions
from characters.core.models import Character, CharacterKind
from characters.roster.actions.joining import add_character
from play.chat.actions import Manner, say
from play.chat.commands import ChatLine
from play.fights.actions import joining, rulings
from play.fights.actions import staging as fights
from play.fights.actions.joining import Entrance
from play.moves import running
from play.moves.actions import make_move
from play.moves.progress import replayed
from play.moves.prompts import setup_of
from play.moves.setups import Intent
from play.props import actions as props
from play.random_tables.actions import editing as random_tables
from play.state.table import table_in
from rules.clock import Moment
from rules.dice import SeededDice, SystemDice
from rules.games import game_named
from rules.inputs import Values
from rules.moves import Use
from rules.procedures import Record, autopilot
from rules.random_tables.drafts import settle
from rules.random_tables.reading import read_text
from rules.sheets import Item, free_id
from rules.simulation.generation import generate
from tablekeep.demo.chronicle import write_up
from tablekeep.demo.maps import lay_out
from tablekeep.demo.planning import plan_ahead, prepare_sessions
from tablekeep.demo.plots import lay_plots
from tablekeep.demo.scripts import Battle, Beat, Exhibit, Hero, Pasted, Script


def stage(slug: str, script: Script, users: Sequence[User]) -> Campaign:
    """The first user is the GM."""
    campaign = Campaign.objects.create(
        slug=slug,
        name=script.name,
        blurb=script.blurb,
        game_slug=script.game,
        setting=script.setting,
        **opening_clock(game_named(script.game), Moment(script.day, script.hour).seconds),
    )
    gm, *players = [
        Member.objects.create(campaign=campaign, user=user, name=user.name, role=Role.PLAYER if place else Role.GM)
        for place, user in enumerate(users)
    ]
    play_out(script, gm, players)
    return campaign


def play_out(script: Script, gm: Member, players: Sequence[Member]) -> None:
    party = {
        hero.name: _bring_in(hero, owner, CharacterKind.PLAYER)
        for hero, owner in zip(script.party, players, strict=True)
    }
    for hero in script.ready_made:
        _bring_in(hero, gm, CharacterKind.READY_MADE)
    for pasted in script.random_tables:
        _shelve(pasted, gm)
    plan_ahead(script.coming, [gm, *players])
    for evening in script.evenings:
        if gm.campaign.live_session_id:
            sessions.end(gm)
        if evening is script.evenings[-1]:
            write_up(gm)
        sessions.start(gm, title=evening.title).attendees.add(*players)
        if evening is script.evenings[-1]:
            lay_plots(gm, script.plots)
        for exhibit in script.props if evening is script.evenings[-1] else ():
            _set_out(exhibit, gm)
        for beat in evening.beats:
            _play(beat, gm, party)
    if script.fight:
        _join_battle(script.fight, gm, party)
    prepare_sessions(script.coming, gm)


def _bring_in(hero: Hero, member: Member, kind: CharacterKind) -> Character:
    with writing(member) as journal:
        sheet = generate(journal.campaign.rulebook, SeededDice(hero.seed)).sheet
        for name in hero.gear:
            sheet.gear.append(Item(id=free_id(sheet.gear, slugify(name)), name=name))
        character = add_character(journal, hero.name, sheet, owner=member, kind=kind)
        character.notes, character.gm_notes = hero.notes, hero.gm_notes
        character.save()
        return character


def _shelve(pasted: Pasted, gm: Member) -> None:
    stored = random_tables.create(gm, settle(read_text(pasted.text)).table)
    random_tables.share(gm, stored.uid, shared=pasted.shared)


def _set_out(exhibit: Exhibit, gm: Member) -> None:
    kind = gm.campaign.game.prop_kind(exhibit.kind)
    values = Values.of(kind.generation_inputs(gm.campaign.rulebook), exhibit.values)
    prop = props.generate(gm, kind, exhibit.name, values, dice=SeededDice(exhibit.seed))
    with writing(gm):
        prop.notes, prop.gm_notes = exhibit.notes, exhibit.gm_notes
        prop.save()
    props.show(gm, prop.uid, exhibit.shown)


def _play(beat: Beat, gm: Member, party: Mapping[str, Character]) -> None:
    hero = party[beat.by] if beat.by else None
    member = hero.owner if hero and hero.owner else gm
    if beat.say:
        voice = hero.uid if hero and not beat.out_of_character else ""
        say(member, ChatLine(beat.say), Manner(beat.audience, voice))
    if beat.check and hero:
        move = gm.campaign.game.moves_in_use(gm.campaign.rulebook, Use.CHECK)[0]
        _make(member, hero, Intent(move=move.slug, subject=beat.check, values=beat.values, audience=beat.audience))


def _make(member: Member, hero: Character, intent: Intent) -> None:
    """Makes the move, and answers any prompts that it raises automatically."""
    make_move(member, hero.uid, intent)
    with writing(member) as journal:
        for run in list(table_in(journal).runs):
            setup, record = setup_of(run), Record.model_validate(run.record)
            replayed(journal.campaign.rulebook, setup, record, autopilot(SystemDice()))
            running.advance(journal, run.actor, setup, record, run)


def _join_battle(battle: Battle, gm: Member, party: Mapping[str, Character]) -> None:
    fight, foes = fights.prepare(gm, battle.name, players_roll=False).uid, []
    for each in battle.foes:
        model = joining.from_bestiary(gm.campaign, each.opponent)
        foes += joining.add_extras(gm, fight, model, Entrance(count=each.count, hidden=each.hidden))
    if battle.scene:
        lay_out(gm, battle.name, battle.scene, fight, [*party.values(), *foes], battle.beyond)
    fights.start(gm, fight)
    blow, striker = battle.opening, party[battle.opening.by]
    rulings.give_turn(gm, fight, striker.uid)
    intent = Intent(move=blow.move, subject=blow.subject, targets=((foes[0].uid, blow.distance),))
    _make(striker.owner or gm, striker, intent)
    rulings.give_turn(gm, fight, next(iter(party.values())).uid)
