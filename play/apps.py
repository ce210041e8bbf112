from datetime import timedelta

from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "play"

    def ready(self) -> None:
        from campaigns.clock.models import Clock
        from campaigns.core.cache import CACHED
        from campaigns.houserules.hooks import TABLES_CHANGING
        from campaigns.log.events import EVENT_BODIES
        from campaigns.log.journal import RETRACED
        from campaigns.log.journaled import JOURNALED
        from campaigns.members.hooks import SEAT_LOST, SHUT_OUT
        from campaigns.sessions.hooks import PREVIOUSLY_ASKED, SESSION_LIVE, SESSION_STARTED
        from campaigns.stream.regions import REGIONS
        from characters.core.models import Character
        from characters.core.status import STATUS_CHANGED
        from characters.roster.actions.deleting import CHARACTER_DELETED
        from foundation.background.tasks import TASKS, Task
        from foundation.jobs.types import JOB_TYPES
        from lore.people.queries import SHOWN_IN_PLAY
        from lore.search.shortcuts import SHORTCUTS
        from lore.search.sources import SOURCES
        from lore.wiki.actions.editing import READERS_CHANGED
        from lore.wiki.actions.handouts import HANDED_OUT
        from lore.wiki.attachments import ATTACHMENTS
        from lore.wiki.link_holders import LINK_HOLDERS
        from lore.wiki.linkables import LINKABLES
        from play.bestiary.announcing import refresh_entry
        from play.bestiary.events import Imported
        from play.bestiary.links import CREATURE_LINKS
        from play.bestiary.searching import STOCK_AND_ADDING, OwnEntries
        from play.chat.events import Rolled, Said
        from play.clock.events import RulesActed, TimePassed
        from play.clock.passing import refresh_time_left
        from play.display.actions import end_those_paired_by
        from play.display.codes import purge_codes
        from play.display.events import DisplayEnded
        from play.display.models import Display
        from play.display.regions import SCREEN
        from play.display.shortcuts import BLANKING
        from play.fights import announcing, outcomes
        from play.fights.actions.sighting import reveal_the_sighted
        from play.fights.actions.steps import follow_status
        from play.fights.events import Called, Ended, Ordered
        from play.loot.actions.revaluing import revalue_purses
        from play.loot.events import Traded, TradeUndone
        from play.meetings import actions as meetings
        from play.meetings.events import Met
        from play.models import Encounter, Exploration, PageOrigin, Prop, RandomTable, Run, Scene, Stash, Token
        from play.moves.actions import cancel_moves_of
        from play.people.actions.following import follow_art, follow_death, has_been_on_show
        from play.people.actions.origins import refresh_origin
        from play.preparation.actions import hand_to_session
        from play.preparation.searching import Preparations
        from play.props.actions import refuse_hidden_targets
        from play.props.events import PropEdited, PropRevealed
        from play.random_tables.events import Drawn
        from play.random_tables.links import TABLE_LINKS
        from play.random_tables.searching import RandomTables
        from play.rehearsal.jobs import Rehearse
        from play.rehearsal.shortcuts import REHEARSALS
        from play.results.events import Applied, Played, Prompted, RolledBlind
        from play.scenes.actions import fogging, looking, placing
        from play.scenes.actions.staging import SCENE_SHOWN
        from play.scenes.events import AlsoCaught, Moved, Pinged, Redrawn
        from play.scenes.markers import MARKERS
        from play.shortcuts import places, rolls, staging, tools
        from play.stage import actions as stage
        from play.stage.regions import STAGE
        from play.table import regions
        from play.undo.events import Retraced, Stepped

        ATTACHMENTS.add(PageOrigin)
        CACHED.add(Display, Encounter, Exploration, Prop, RandomTable, Run, Scene, Token)
        EVENT_BODIES.add(DisplayEnded, Imported, Met)
        EVENT_BODIES.add(Said, Rolled, Drawn, Played, RolledBlind, Applied, Prompted, Stepped, Retraced)
        EVENT_BODIES.add(Called, Ordered, Ended, Moved, Redrawn, Pinged, AlsoCaught)
        EVENT_BODIES.add(RulesActed, TimePassed, Traded, TradeUndone, PropRevealed, PropEdited)
        JOB_TYPES.add(Rehearse)
        JOURNALED.add(Encounter, Exploration, Prop, Scene, Stash, Token)
        LINKABLES.add(CREATURE_LINKS, TABLE_LINKS)
        LINK_HOLDERS.add(MARKERS)
        REGIONS.add(*regions.AT_THE_TABLE, STAGE, SCREEN)
        SHORTCUTS.add(BLANKING, REHEARSALS, STOCK_AND_ADDING)
        SHORTCUTS.add(places.PLACES, rolls.ROLLS, staging.SCENES_AND_FIGHTS, staging.EXTRAS, staging.PROPS)
        SHORTCUTS.add(staging.ON_THE_MAPS, staging.PREVIOUSLY)
        SHORTCUTS.add(tools.GM_TOOLS, tools.TOOLS)
        SOURCES.add(OwnEntries(), Preparations(), RandomTables())
        TASKS.add(Task(purge_codes, every=timedelta(hours=1)))
        Character.changed.add(announcing.refresh_combatant, outcomes.restate, refresh_entry)
        Character.changed.add(follow_death, follow_art)
        Clock.changed.add(refresh_time_left)
        Encounter.changed.add(announcing.call_those_due, meetings.meet_in_the_fight)
        Exploration.changed.add(fogging.follow_exploration)
        Prop.changed.add(refuse_hidden_targets, stage.follow_prop)
        Scene.changed.add(looking.follow_scene)
        Token.changed.add(placing.announce_token)
        STATUS_CHANGED.add(follow_status, looking.follow_status)
        CHARACTER_DELETED.add(cancel_moves_of, placing.remove_tokens_of)
        HANDED_OUT.add(stage.hold_up)
        READERS_CHANGED.add(refresh_origin)
        SHOWN_IN_PLAY.add(has_been_on_show)
        looking.LOOKED.add(reveal_the_sighted, meetings.meet_on_the_map)
        PREVIOUSLY_ASKED.add(stage.hold_up_recap)
        RETRACED.add(stage.follow_undo)
        SCENE_SHOWN.add(stage.follow_scene, meetings.open_scene)
        SEAT_LOST.add(end_those_paired_by)
        SESSION_LIVE.add(meetings.look_around)
        SESSION_STARTED.add(hand_to_session)
        SHUT_OUT.add(end_those_paired_by)
        TABLES_CHANGING.add(revalue_purses)
