from collections.abc import Collection, Iterable, Sequence

from django.db.models import F
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.access.guards import require_player
from campaigns.clock.hooks import Rewind
from campaigns.core.members import Member
from campaigns.log.journal import Journal, writing, writing_as_gm
from campaigns.log.models import Audience, Event
from campaigns.log.topics import Topic
from lore.clues.events import ClueRevealed
from lore.clues.lines import TypedLine
from lore.clues.models import LONGEST_CLUE, Clue, ClueLink, Discovery
from lore.clues.queries import find, players_of
from lore.search.sources import SOURCES
from lore.wiki.linkables import split_prefix
from lore.wiki.passages import EVERYONE
from lore.wiki.plain_links import links_of, pieces_of, words_of
from lore.wiki.references import Reference
from rules.refusal import Refusal
from rules.text.words import quoted

MOST_LEFT_OVER = 500


def prepare(gm: Member, lines: Sequence[TypedLine | str], key: str = "") -> list[Clue]:
    with writing_as_gm(gm, key) as journal:
        if not lines:
            raise Refusal("Write a clue on each line.", field="text")
        if len(lines) > MOST_LEFT_OVER:
            raise Refusal(f"Add at most {MOST_LEFT_OVER} clues at once.", field="text")
        return add_clues(journal, lines)


def add_clues(journal: Journal, lines: Sequence[TypedLine | str]) -> list[Clue]:
    """Secret clues, within an action that is under way."""
    typed = [TypedLine(line) if isinstance(line, str) else line for line in lines]
    waiting, more = Clue.objects.filter(campaign=journal.campaign).left_over(), sum(not it.ticked for it in typed)
    if more and waiting.count() + more > MOST_LEFT_OVER:
        raise Refusal(f"{MOST_LEFT_OVER} clues can wait at once. Tick some off, or add fewer.", field="text")
    for line in typed:
        _require_sound(line.text)
    clues = Clue.objects.bulk_create(
        Clue(campaign=journal.campaign, text=line.text, ticked_at=timezone.now() if line.ticked else None)
        for line in typed
    )
    _index_links(clues)
    SOURCES["clue"].note_all(clues)
    _announce(journal)
    return clues


def reword(gm: Member, uid: str, text: str, key: str = "") -> None:
    """Those who know it get the new words, in the log too."""
    with writing_as_gm(gm, key) as journal:
        _require_sound(text)
        if (clue := find(gm, uid)).text == text:
            return
        clue.text = text
        clue.save()
        clue.links.all().delete()
        _index_links([clue])
        discoveries = _discoveries_of(clue)
        _retell(journal, discoveries, text)
        _announce(journal, discoveries)


def tick(gm: Member, uid: str, *, ticked: bool, key: str = "") -> None:
    """Takes it off the list, or puts it back. The players learn nothing either way."""
    with writing_as_gm(gm, key) as journal:
        _tick(journal, find(gm, uid), ticked=ticked)
        _announce(journal)


def reveal(gm: Member, uid: str, readers: Collection[str], key: str = "") -> None:
    """`readers` are members' uids, or hold `EVERYONE`. Whoever knew it already still does."""
    with writing_as_gm(gm, key) as journal:
        clue = find(gm, uid)
        seats = [None] if EVERYONE in readers else [each for each in players_of(gm) if each.uid in readers]
        if not seats:
            raise Refusal("Tick who is to learn it.", field="readers")
        knowing = set(clue.discoveries.values_list("member", flat=True))
        learning = [] if None in knowing else [seat for seat in seats if (seat and seat.pk) not in knowing]
        _tick(journal, clue, ticked=True)
        _announce(journal, [_tell(journal, clue, seat) for seat in learning])


def pass_on(member: Member, uid: str, key: str = "") -> None:
    """A player tells everyone what they were told."""
    require_player(member)
    with writing(member, key) as journal:
        clue = find(member, uid)
        if not clue.discoveries.filter(member=None).exists():
            _tick(journal, clue, ticked=True)
            _announce(journal, [_tell(journal, clue, None, passed_on_by=member)])


def take_back(gm: Member, uid: str, entry: str, key: str = "") -> None:
    """Undoes the one reveal that this log entry told of. A clue that nobody knows any more is left over again."""
    with writing_as_gm(gm, key) as journal:
        clue = find(gm, uid)
        discovery = get_object_or_404(clue.discoveries, entry=entry)
        _retell(journal, [discovery], "")
        discovery.delete()
        if not clue.discoveries.exists():
            _tick(journal, clue, ticked=False)
        _announce(journal, [discovery])


def delete(gm: Member, uid: str, key: str = "") -> None:
    with writing_as_gm(gm, key) as journal:
        discoveries = _discoveries_of(clue := find(gm, uid))
        _retell(journal, discoveries, "")
        clue.delete()
        _announce(journal, discoveries)


def redate_discoveries(journal: Journal, back: Rewind) -> None:
    later = Discovery.objects.filter(campaign=journal.campaign, created_at__gt=back.since)
    later.update(game_time=F("game_time") - back.story_time)
    journal.refresh(Topic.CLUES)  # Even if there are none, or the news would tell of a clue that was told in private.


def _require_sound(text: str) -> None:
    if len(text) > LONGEST_CLUE:
        raise Refusal(f"A clue has at most {LONGEST_CLUE:,} characters, and {quoted(text)} has more.", field="text")
    if not words_of(text).strip():
        raise Refusal("A clue needs some words.", field="text")


def _index_links(clues: Iterable[Clue]) -> None:
    ClueLink.objects.bulk_create(
        ClueLink(campaign_id=clue.campaign_id, clue=clue, key=key) for clue in clues for key in _pages_named(clue.text)
    )


def _pages_named(text: str) -> list[str]:
    named = (split_prefix(Reference.read(link.written)) for link in links_of(text))
    return sorted({reference.key for linkable, reference in named if reference.key and not linkable})


def _tick(journal: Journal, clue: Clue, *, ticked: bool) -> None:
    if ticked != bool(clue.ticked_at):
        clue.ticked_at, clue.session_id = (timezone.now(), journal.campaign.live_session_id) if ticked else (None, None)
        clue.save()


def _discoveries_of(clue: Clue) -> list[Discovery]:
    return list(clue.discoveries.select_related("member"))


def _tell(journal: Journal, clue: Clue, seat: Member | None, passed_on_by: Member | None = None) -> Discovery:
    body = ClueRevealed(
        clue=clue.uid,
        pieces=tuple(pieces_of(clue.text)),
        whispered_to=seat.name if seat else "",
        player=passed_on_by.name if passed_on_by else "",
    )
    event = journal.record(body, Audience.GM if seat else Audience.TABLE, seat)
    if seat:
        event.author = None  # Or a GM who steps down would go on reading it, as it is reworded.
    return Discovery.objects.create(
        campaign=journal.campaign,
        clue=clue,
        member=seat,
        passed_on_by=passed_on_by,
        session_id=journal.campaign.live_session_id,
        game_time=journal.campaign.story_time,
        entry=event.uid,
    )


def _retell(journal: Journal, discoveries: Iterable[Discovery], text: str) -> None:
    """Rewrites their log entries. It is not a recorded change, which would keep the old words."""
    entries = [each.entry for each in discoveries]
    for event in Event.objects.filter(campaign=journal.campaign, uid__in=entries, kind=ClueRevealed.kind):
        event.adopt(event.body.model_copy(update={"pieces": tuple(pieces_of(text))}))
        event.store()
        journal.mark(event, undone=not text)


def _announce(journal: Journal, discoveries: Collection[Discovery] = ()) -> None:
    """Refreshes the GMs' pages, and those of whoever made these discoveries."""
    public = any(each.member is None for each in discoveries)
    journal.refresh(Topic.CLUES, public=public)
    for each in () if public else discoveries:
        assert each.member
        journal.refresh_for(each.member, Topic.CLUES)
