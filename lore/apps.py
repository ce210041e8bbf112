from datetime import timedelta

from django.apps import AppConfig


class LoreConfig(AppConfig):
    name = "lore"

    def ready(self) -> None:
        from campaigns.clock.due import DUE_SOURCES
        from campaigns.clock.hooks import CALENDAR_CHANGED, REWOUND
        from campaigns.clock.models import Clock
        from campaigns.lifecycle.actions.deleting import EVENTS_PURGING
        from campaigns.log.events import EVENT_BODIES
        from campaigns.log.journal import RETRACED
        from campaigns.log.journaled import JOURNALED
        from campaigns.sessions.hooks import SESSION_STARTED
        from campaigns.stream.regions import REGIONS
        from characters.core.models import Character
        from characters.core.status import CHARACTER_APPEARED
        from characters.portraits.actions import PORTRAIT_SHARERS
        from foundation.background.tasks import TASKS, Task
        from foundation.jobs.types import JOB_TYPES
        from lore.appearances.indexing import follow_undo, index_mentions
        from lore.clues.actions import redate_discoveries
        from lore.clues.events import ClueRevealed
        from lore.clues.queries import CLUE_LINKS
        from lore.clues.searching import REVEALING, Clues
        from lore.models import ClueLink, Fact, Join, Objective, Occasion, ProgressClock
        from lore.objectives.events import ObjectiveSettled
        from lore.objectives.queries import OBJECTIVE_LINKS, has_secret_objectives
        from lore.objectives.searching import Objectives
        from lore.occasions.actions import follow_calendar
        from lore.occasions.events import OccasionEdited, OccasionReached
        from lore.occasions.falling_due import OCCASIONS
        from lore.occasions.queries import has_occasions
        from lore.occasions.searching import CALENDAR_PAGES, Occasions
        from lore.people.actions.announcing import follow_readers
        from lore.people.actions.following import follow_appearance, follow_sheet, follow_title
        from lore.people.actions.looks import STATUS_SET
        from lore.people.events import LooksChanged
        from lore.places import actions as places
        from lore.progress_clocks.actions import follow_game_time, start_earlier
        from lore.progress_clocks.events import ProgressClockFilled
        from lore.progress_clocks.queries import FILLING
        from lore.progress_clocks.regions import PROGRESS_CLOCKS
        from lore.progress_clocks.searching import ADVANCING, ProgressClocks
        from lore.recaps.actions import file_early_notes
        from lore.recaps.events import SceneOpened
        from lore.recaps.searching import Notes, Sessions
        from lore.relations.actions import announcing
        from lore.relations.events import FactChanged
        from lore.relations.queries import has_secret_facts
        from lore.relations.searching import Facts
        from lore.search import tasks
        from lore.search.characters import Characters
        from lore.search.indexing import BATCH_INDEXED
        from lore.search.log import Log, drop_terms
        from lore.search.rulebook import RULES
        from lore.search.shortcuts import SHORTCUTS
        from lore.search.sources import SOURCES
        from lore.timeline.actions import note_death, note_status, redate_deaths
        from lore.vaults.actions import ImportNotes, PreviewNotes
        from lore.vaults.exporting import ExportNotes
        from lore.vaults.extras import EXTRAS
        from lore.vaults.extras.appearances import InPlay
        from lore.vaults.extras.clues import ClueList
        from lore.vaults.extras.looks import Looks
        from lore.vaults.extras.maps import Maps
        from lore.vaults.extras.objectives import QuestObjectives
        from lore.vaults.extras.occasions import CalendarEvents
        from lore.vaults.extras.progress_clocks import PageClocks
        from lore.vaults.extras.relations import Relations
        from lore.vaults.extras.timeline import TimelineNotes
        from lore.wiki.actions.editing import READERS_CHANGED, RETITLED, SECRET_HOLDERS
        from lore.wiki.actions.handouts import HandedOut
        from lore.wiki.actions.pictures import files_kept
        from lore.wiki.actions.purging import purge
        from lore.wiki.attachments import ATTACHMENTS
        from lore.wiki.character_links import CHARACTER_LINKS
        from lore.wiki.events import PassageRevealed, QuestDone
        from lore.wiki.link_holders import ENTRIES, LINK_HOLDERS
        from lore.wiki.linkables import LINKABLES
        from lore.wiki.searching import Pages
        from lore.wiki.sheet_links import refuse_hidden_targets
        from lore.wiki.shortcuts import PAGES

        ATTACHMENTS.add(ClueLink, Fact, Join, Objective, Occasion, ProgressClock)
        DUE_SOURCES.add(FILLING, OCCASIONS)
        EVENT_BODIES.add(ClueRevealed, ObjectiveSettled, ProgressClockFilled, LooksChanged, QuestDone)
        EVENT_BODIES.add(PassageRevealed, HandedOut, OccasionEdited, OccasionReached, SceneOpened, FactChanged)
        EXTRAS.add(Looks(), Maps(), Relations(), InPlay(), ClueList(), PageClocks(), QuestObjectives())
        EXTRAS.add(TimelineNotes(), CalendarEvents())
        JOB_TYPES.add(ExportNotes, ImportNotes, PreviewNotes)
        JOURNALED.add(Occasion, Fact)
        LINKABLES.add(CHARACTER_LINKS)
        LINK_HOLDERS.add(CLUE_LINKS, OBJECTIVE_LINKS, ENTRIES)
        PORTRAIT_SHARERS.add(files_kept)
        REGIONS.add(PROGRESS_CLOCKS)
        SECRET_HOLDERS.add(has_occasions, has_secret_objectives, has_secret_facts)
        SHORTCUTS.add(ADVANCING, CALENDAR_PAGES, REVEALING, PAGES, RULES)
        SOURCES.add(Pages(), Characters(), Sessions(), Notes(), Log())
        SOURCES.add(Clues(), Objectives(), Occasions(), ProgressClocks(), Facts())
        Character.changed.add(refuse_hidden_targets, follow_sheet, note_death)
        Clock.changed.add(follow_game_time)
        Fact.changed.add(announcing.announce, places.follow_map)
        BATCH_INDEXED.add(index_mentions)
        CALENDAR_CHANGED.add(follow_calendar)
        CHARACTER_APPEARED.add(follow_appearance)
        EVENTS_PURGING.add(drop_terms)
        READERS_CHANGED.add(follow_readers)
        RETITLED.add(follow_title)
        RETRACED.add(follow_undo)
        REWOUND.add(redate_deaths, redate_discoveries, start_earlier)
        SESSION_STARTED.add(file_early_notes)
        STATUS_SET.add(note_status)
        TASKS.add(
            Task(tasks.index),
            Task(tasks.index_what_is_new, every=timedelta(minutes=1)),
            Task(places.purge, every=timedelta(hours=6)),
            Task(purge, every=timedelta(hours=6)),
        )
