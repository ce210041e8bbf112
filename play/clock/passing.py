"""Time passing: the clock moves, each game's own rules run, and conditions run out."""

from collections.abc import Iterable, Mapping
from functools import partial

from campaigns.clock import due
from campaigns.clock.models import Clock, ClockReading
from campaigns.log.journal import Journal
from campaigns.log.topics import Topic
from characters.core.models import BESTIARY, Character, CharacterKind, Status
from play.clock import automatic
from play.clock.automatic import AutomaticChange
from play.state.table import table_in
from rules.dice import Dice, SystemDice
from rules.inputs import Value, Values
from rules.moves import conditions
from rules.moves.passing import live_through


def tick(journal: Journal, seconds: int, characters: Iterable[Character] = ()) -> None:
    """Passes time in a fight, for these characters and the party. Players can notice it, so never call it in secret."""
    for character in dict.fromkeys([*characters, *table_in(journal).party]):
        if character.status == Status.ACTIVE:
            passed = spend(character, seconds, {}, SystemDice())
            automatic.log(journal, passed.report)
            automatic.apply(journal, passed)
    move_clock(journal, seconds)
    due.reach_if_alarmed(journal, journal.campaign.clock - seconds)


def spend(character: Character, seconds: int, entered: Mapping[str, Value], dice: Dice) -> AutomaticChange[None]:
    """What the coming seconds would do to a character."""
    book = character.campaign.rulebook
    values = Values.of(book.game.time_inputs(book), entered)
    return automatic.work_out(character, partial(live_through, seconds=seconds), dice, values=values)


def move_clock(journal: Journal, seconds: int) -> None:
    with journal.editing(Clock.of(journal)) as reading:
        reading.elapsed += seconds


def refresh_time_left(journal: Journal, clock: Clock, before: ClockReading, after: ClockReading) -> None:
    """Refreshes each character that has a condition whose remaining time now reads differently."""
    book, living = journal.campaign.rulebook, journal.campaign.character_set.filter(status=Status.ACTIVE)
    living = living.exclude(extra_in=BESTIARY)
    for uid, kind, stored in living.values_list("uid", "kind", "stored_sheet__conditions"):
        then, now = (
            [conditions.left_in_words(book, each["until"], reading.elapsed) for each in stored]
            for reading in (before, after)
        )
        if then != now:
            journal.refresh(Topic.CHARACTERS, Topic.CHARACTER.of(uid), public=kind != CharacterKind.NPC)
