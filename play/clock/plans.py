"""A stretch of time, worked out in full before the GM lets it pass."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256

from django.utils.crypto import salted_hmac
from django.utils.functional import cached_property

from campaigns.clock.due import Due, due_between
from campaigns.core.members import Member
from characters.core.models import Character
from play.clock.automatic import AutomaticChange
from play.clock.events import Report, TimePassed
from play.clock.passing import spend
from play.state.table import TableState
from rules.clock import DAY, HOUR, MINUTE, Moment, span_in_words
from rules.dice import SeededDice
from rules.inputs import Value
from rules.sheets import Summary, Track

MOST_STOPS = 30


@dataclass(frozen=True)
class Interval:
    """Time as the GM asks for it, with the game's own inputs for how it is spent."""

    seconds: int
    values: Mapping[str, Value] = field(default_factory=dict)
    exceptions: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)  # by the character's uid

    def values_for(self, character: Character) -> dict[str, Value]:
        return {**self.values, **self.exceptions.get(character.uid, {})}


@dataclass(frozen=True)
class CharacterPreview:
    """One character, before and after."""

    report: Report
    before: Summary
    after: Summary

    @property
    def tracks(self) -> list[tuple[Track, Track]]:
        was = {track.label: track for track in self.before.tracks}
        return [(was[track.label], track) for track in self.after.tracks if was.get(track.label, track) != track]

    @property
    def dies(self) -> bool:
        return self.after.slain and not self.before.slain


@dataclass(frozen=True)
class Stop:
    """Something that falls due on the way."""

    due: Due
    moment: Moment
    wait: int  # in seconds, rounded up to a minute, since spans are typed in those

    @property
    def span(self) -> dict[str, int]:
        return {"days": self.wait // DAY, "hours": self.wait % DAY // HOUR, "minutes": self.wait % HOUR // MINUTE}


@dataclass(frozen=True)
class TimePlan:
    seconds: int
    now: int
    until: Moment
    per_character: list[AutomaticChange[None]]
    stops: list[Stop]

    @cached_property
    def body(self) -> TimePassed:
        reports = tuple(each.report for each in self.per_character if each.report)
        return TimePassed(span=span_in_words(self.seconds), until=str(self.until), reports=reports)

    @property
    def fingerprint(self) -> str:
        """A hash of everything that the plan would do, which unrelated edits leave the same."""
        changes = [(each.character.uid, each.edits) for each in self.per_character if each.edits]
        due = [each.due for each in self.stops]
        return sha256(repr((self.now, self.body.model_dump_json(), changes, due)).encode()).hexdigest()

    @property
    def listed_stops(self) -> list[Stop]:
        return self.stops[:MOST_STOPS]

    @property
    def unlisted_stops(self) -> int:
        return len(self.stops[MOST_STOPS:])

    @property
    def prospects(self) -> list[CharacterPreview]:
        return [_preview(each) for each in self.per_character if each.report]

    @property
    def untouched(self) -> list[str]:
        return [each.report.name for each in self.per_character if not each.report]


def plan_for(table: TableState, member: Member, interval: Interval) -> TimePlan:
    campaign, seconds = member.campaign, interval.seconds
    per_character = [spend(each, seconds, interval.values_for(each), _dice_for(each)) for each in table.in_play(member)]
    until = campaign.moment_at(campaign.clock + seconds)
    stops = [
        Stop(each, campaign.moment_at(each.at), -((campaign.clock - each.at) // MINUTE) * MINUTE)
        for each in due_between(campaign, campaign.clock, campaign.clock + seconds)
    ]
    return TimePlan(seconds, campaign.clock, until, per_character, stops)


def _dice_for(character: Character) -> SeededDice:
    """Seeded by the clock, so that the preview's dice are the real ones and previewing again is no reroll."""
    moment = f"{character.campaign_id} {character.uid} {character.campaign.clock}"
    return SeededDice(salted_hmac("passing time", moment, algorithm="sha256").hexdigest())


def _preview(change: AutomaticChange[None]) -> CharacterPreview:
    book = change.character.campaign.rulebook
    return CharacterPreview(change.report, change.character.summary, book.game.summary(book, change.sheet))
