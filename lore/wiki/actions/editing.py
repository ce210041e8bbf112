from collections.abc import Callable, Collection
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.access.guards import require_player
from campaigns.clock.due import reset_alarm
from campaigns.core.cache import restamp
from campaigns.core.members import Member
from campaigns.log.journal import Journal, writing, writing_as_gm
from campaigns.log.models import Audience
from campaigns.log.topics import RowTopic, Topic
from foundation.db.lookups import row_from, run
from foundation.ids import searchable
from foundation.registry import Hook, Registry, dotted_name
from lore.wiki import editor_input, history, indexing
from lore.wiki.content import Content, join
from lore.wiki.disclosure import opened, require_consent, restored_words
from lore.wiki.events import QuestDone
from lore.wiki.hiding_versions import PageWords
from lore.wiki.history import Digests
from lore.wiki.merging import require_settled
from lore.wiki.models import Page, PageKind, PageReader, Readership
from lore.wiki.naming import give_names
from lore.wiki.passages import EVERYONE, Parted, part
from lore.wiki.references import key_for
from lore.wiki.retelling import reworded, with_reveals_of
from lore.wiki.wording import worded_once
from rules.refusal import Clash, Refusal

RETITLED: Hook[[Journal, Page, str]] = Hook()  # with the title that it had
# With the players who have gained or lost the page, or None for all of them.
READERS_CHANGED: Hook[[Journal, Page, Collection[Member] | None]] = Hook()

# Each says whether secrets of its own would be lost with a page.
SECRET_HOLDERS: Registry[Callable[[Page], bool]] = Registry("holder of secrets", dotted_name)


@dataclass(frozen=True)
class Sharing:
    audience: str = Readership.GM
    readers: Collection[str] = ()  # the uids of the chosen players
    locked: bool = True


_visible_to = worded_once(Page.objects.visible_to)


def find(member: Member, uid: str) -> Page:
    sql, values = _visible_to(member)
    if not (found := run(f"SELECT * FROM ({sql}) AS visible WHERE uid = %s", [*values, searchable(uid)])):
        raise Http404
    page = row_from(Page, found[0])
    page.campaign = member.campaign
    return page


def find_editable(member: Member, uid: str) -> Page:
    if not (page := find(member, uid)).is_editable_by(member):
        raise PermissionDenied("Only its author or a GM can edit this page.")
    return page


def find_kept(member: Member, uid: str) -> Page:
    if not (page := find(member, uid)).is_kept_by(member):
        raise PermissionDenied("Only its author or a GM can do that.")
    return page


def find_shareable(member: Member, uid: str) -> Page:
    """A shared page may hold a GM's secrets or others' work, so its author can no longer hide it."""
    if (page := find(member, uid)).audience != Readership.PRIVATE and not member.is_gm:
        raise PermissionDenied("Once a page is shared, a GM decides who reads it.")
    return page


def create(member: Member, content: Content, sharing: Sharing | None = None, key: str = "") -> Page:
    editor_input.draw_ahead(member, content.text)
    with writing(member, key) as journal:
        require_settled(content.text)
        return add(journal, member, content, sharing)


def add(journal: Journal, member: Member, content: Content, sharing: Sharing | None = None) -> Page:
    """Within an action."""
    require_player(member)
    editor_input.require_sound(member, content.text)
    page = Page(campaign=journal.campaign, author=member)
    _begin(page, member, content, editor_input.take(page, member, content.text), sharing or Sharing())
    announce(journal, page)
    return page


def stage(journal: Journal, member: Member, content: Content, *, uid: str, by: str) -> None:
    """A GM-only page that nobody sees until the import named in `by` clears its `staged_by`."""
    page = Page(campaign=journal.campaign, author=member, uid=uid, staged_by=by)
    _begin(page, member, content, part(content.text), Sharing())


def _begin(page: Page, member: Member, content: Content, parted: Parted, sharing: Sharing) -> None:
    _fill(page, member, content, parted)
    _seat_readers(page, member, sharing)
    indexing.index(page, member)
    history.record(page, member)


def edit(member: Member, uid: str, content: Content, base: str = "", key: str = "", consent: str = "") -> Page:
    """`base` is the revision that the editor began from. Changes made since are kept, or a `Clash` is raised.

    Secret words are disclosed only with the `consent` that `WouldDisclose` gave for them.
    """
    editor_input.draw_ahead(member, content.text)
    with writing(member, key) as journal:
        page = find_editable(member, uid)
        require_settled(content.text)
        editor_input.require_sound(member, content.text, Content.of(page, member).text)
        before, digests, opening = PageWords.of(page), history.digests(page), list[str]()
        if base:
            begun_from = page.revisions.filter(uid=base).first()
            if member.is_gm and begun_from and begun_from.gm_digest != digests[1]:
                opening = _opened(PageWords.of(begun_from), PageWords(part(content.text), content.names))
            try:
                content = join(member, begun_from, history.revisions_for(member, page)[0], content)
            except Clash:  # Ask now: after the clash is resolved, what this edit disclosed is lost.
                require_consent(opening, consent)
                raise
        _fill(page, member, content, editor_input.take(page, member, content.text))
        if member.is_gm:
            opening = list(dict.fromkeys([*opening, *_opened(before, PageWords.of(page))]))
            require_consent(opening, consent, reworded(before.parted, page.parted))
        _save(journal, page, member, before, digests)
        return page


def _opened(before: PageWords, after: PageWords) -> list[str]:
    return opened(before.parted, after.parted, before.names, after.names)


def restore(member: Member, uid: str, revision_uid: str, key: str = "", consent: str = "") -> Page:
    """A GM gets the secrets back as they were then. A player leaves them as they are now."""
    with writing(member, key) as journal:
        page = find_editable(member, uid)
        revision, _ = history.revision_and_previous(member, page, revision_uid)
        before, digests, then = PageWords.of(page), history.digests(page), PageWords.of(revision)
        if member.is_gm and (page.audience in history.SHARED or history.had_secrets_since(revision)):
            opening = restored_words(before.parted, then.parted, before.names, then.names)
            require_consent(opening, consent, reworded(before.parted, with_reveals_of(before.parted, then.parted)))
        parted = then.parted if member.is_gm else page.parted.rewritten(revision.text)
        _fill(page, member, Content.of(revision, member), parted)
        _save(journal, page, member, before, digests, restoring=True)
        return page


def delete_version(gm: Member, uid: str, revision_uid: str, key: str = "") -> Page:
    with writing_as_gm(gm, key):
        history.erase(gm, page := find(gm, uid), revision_uid)
        return page


def settle_quest(member: Member, uid: str, *, done: bool, key: str = "") -> None:
    with writing(member, key) as journal:
        page = find_editable(member, uid)
        digests, was_done, page.done = history.digests(page), page.done, done and page.kind == PageKind.QUEST
        if page.done != was_done and page.audience == Readership.EVERYONE:
            _tell_of_quest(journal, page)
        _save(journal, page, member, PageWords.of(page), digests)


def _tell_of_quest(journal: Journal, page: Page) -> None:
    """Reopening it in the same session takes the entry back."""
    if page.done:
        journal.record(QuestDone(page=page.uid, title=page.title))
    else:
        told = journal.campaign.event_set.filter(session=journal.campaign.live_session_id, kind=QuestDone.kind)
        journal.mark(*told.filter(payload__page=page.uid, undone=False), undone=True)


def retitle(journal: Journal, page: Page, member: Member, title: str) -> None:
    """Within an action."""
    before, digests = PageWords.of(page), history.digests(page)
    page.title, page.sort_key = title, key_for(title)
    _save(journal, page, member, before, digests)


def share(member: Member, uid: str, sharing: Sharing, key: str = "") -> None:
    with writing(member, key) as journal:
        reshare(journal, find_shareable(member, uid), member, sharing)


def reshare(journal: Journal, page: Page, member: Member, sharing: Sharing) -> None:
    if sharing.audience == Readership.PRIVATE != page.audience:
        raise Refusal("A page that has been shared cannot become private.", field="audience")
    audience, readers = page.audience, _readers(page)
    if sharing.audience != audience:
        page.changed_at = page.gm_changed_at = timezone.now()
    _seat_readers(page, member, sharing)
    history.record(page, member)
    announce(journal, page, formerly=readers if audience != Readership.EVERYONE else None)
    if Readership.EVERYONE not in (audience, page.audience):
        READERS_CHANGED.run(journal, page, readers ^ _readers(page))
    elif audience != page.audience:
        READERS_CHANGED.run(journal, page, None)


def delete(member: Member, uid: str, key: str = "") -> Page:
    with writing(member, key) as journal:
        page = find_kept(member, uid)
        page.deleted_at, page.spared = timezone.now(), not member.is_gm and _bears_secrets(page)
        page.save()
        announce(journal, page)
        READERS_CHANGED.run(journal, page, audience_of(page))
        return page


def _bears_secrets(page: Page) -> bool:
    own = page.has_secrets or page.secret_picture or page.secret_status
    return bool(own) or any(holds_one(page) for holds_one in SECRET_HOLDERS.values())


def bring_back(member: Member, uid: str, key: str = "") -> Page:
    require_player(member)
    with writing(member, key) as journal:
        page = get_object_or_404(Page.objects.restorable_by(member), uid=uid)
        page.deleted_at, page.spared = None, False
        page.save()
        reset_alarm(journal)  # Its events come back with it.
        announce(journal, page)
        READERS_CHANGED.run(journal, page, audience_of(page))
        return page


def announce(journal: Journal, page: Page, *, openly: bool = True, formerly: Collection[Member] | None = ()) -> None:
    """Refreshes the pages of those who can see the change, or could see the page until now (`None` for everyone)."""
    outdate_drawings(journal)
    if page.audience == Readership.PRIVATE:
        assert page.author
        journal.refresh_for(page.author, Topic.WIKI, audience=Audience.PRIVATE)
    elif openly and (page.audience == Readership.EVERYONE or formerly is None):
        journal.refresh(Topic.WIKI)
    else:
        journal.refresh(Topic.WIKI, public=False)
        now, before = _readers(page) if openly else set(), set(formerly or ())
        for reader in now ^ before:
            journal.refresh_for(reader, Topic.WIKI)


def audience_of(page: Page) -> set[Member] | None:
    """The players with whom it is shared, or None for all of them."""
    return None if page.audience == Readership.EVERYONE else _readers(page)


def refresh_among(journal: Journal, players: Collection[Member] | None, topic: RowTopic) -> None:
    """For the GMs and those players, or with None for everyone."""
    journal.refresh(topic, public=players is None)
    for player in players or ():
        journal.refresh_for(player, topic)


def outdate_drawings(journal: Journal) -> None:
    """Pages are not cached rows, but what is drawn from them is kept under their stamp."""
    restamp(journal.campaign, Page._meta.db_table)


def changes_for(reader: str, before: Parted, after: Parted) -> bool:
    """Whether one who reads the page finds other revealed words in it, or finds them elsewhere."""
    return bool(before.reveals or after.reveals) and before.read_by(reader) != after.read_by(reader)


def announce_to_those_told(journal: Journal, page: Page, before: Parted) -> None:
    after = page.parted
    told = {each.reader for parted in (before, after) for each in parted.reveals or ()} - {EVERYONE}
    for seat in journal.campaign.member_set.current().filter(uid__in=told) if told else ():
        if changes_for(seat.uid, before, after) and Page.objects.visible_to(seat).filter(pk=page.pk).exists():
            journal.refresh_for(seat, Topic.WIKI)


def _readers(page: Page) -> set[Member]:
    return {reader.member for reader in page.readers.select_related("member")}


def _save(
    journal: Journal, page: Page, member: Member, before: PageWords, digests: Digests, *, restoring: bool = False
) -> None:
    shown, everything = history.digests(page)
    if everything == digests[1]:
        return
    openly = shown != digests[0] or changes_for(EVERYONE, before.parted, page.parted)
    page.gm_changed_at = timezone.now()
    if openly:
        page.changed_at = page.gm_changed_at
    page.save()
    indexing.index(page, member, restoring=restoring)
    if member.is_gm:
        history.withdraw_words(page, before)
    history.record(page, member)
    announce(journal, page, openly=openly)
    if not openly:
        announce_to_those_told(journal, page, before.parted)
    if page.title != before.title:
        RETITLED.run(journal, page, before.title)


def _fill(page: Page, member: Member, content: Content, parted: Parted) -> None:
    page.reveals = list(with_reveals_of(page.parted, parted).reveals or ())
    page.text, page.passages = parted.text, parted.stored_passages
    page.title, page.sort_key = content.title, key_for(content.title)
    page.kind, page.done = content.kind, content.done and content.kind == PageKind.QUEST
    give_names(page, member, content)


def _seat_readers(page: Page, member: Member, sharing: Sharing) -> None:
    chosen = set(sharing.readers) if sharing.audience == Readership.CHOSEN else set()
    page.audience, page.locked = sharing.audience, sharing.locked
    if not member.is_gm and sharing.audience in (Readership.GM, Readership.CHOSEN):
        page.audience, chosen = Readership.CHOSEN, chosen | {member.uid}
    page.save()
    page.readers.exclude(member__uid__in=chosen).delete()
    newcomers = Member.objects.filter(campaign=page.campaign, uid__in=chosen).exclude(
        pk__in=page.readers.values("member")
    )
    PageReader.objects.bulk_create(PageReader(campaign=page.campaign, page=page, member=each) for each in newcomers)
