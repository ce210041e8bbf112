from collections.abc import Collection
from dataclasses import dataclass, replace

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.log.journal import Journal, writing
from campaigns.log.models import Audience
from campaigns.members.access import require_player
from campaigns.members.models import Member
from campaigns.wiki import history, indexing, passages
from campaigns.wiki.content import Content, join
from campaigns.wiki.models import LONGEST_TEXT, Kind, Page, PageReader, Readership
from campaigns.wiki.references import key_for
from rules.refusal import Refusal


@dataclass(frozen=True)
class Sharing:
    audience: str = Readership.GM
    readers: Collection[str] = ()  # the uids of the chosen players
    locked: bool = False


def find(member: Member, uid: str) -> Page:
    page = get_object_or_404(Page.objects.visible_to(member), uid=uid)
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
    with writing(member, key) as journal:
        return add(journal, member, content, sharing or Sharing())


def add(journal: Journal, member: Member, content: Content, sharing: Sharing) -> Page:
    """For those who make many pages in one transaction."""
    require_player(member)
    page = Page(campaign=journal.campaign, author=member)
    _begin(page, member, content, sharing)
    announce(journal, page)
    return page


def stage(journal: Journal, member: Member, content: Content, *, uid: str, by: str) -> None:
    """A GM-only page that nobody sees until the import named in `by` clears its `staged_by`."""
    _begin(Page(campaign=journal.campaign, author=member, uid=uid, staged_by=by), member, content, Sharing())


def _begin(page: Page, member: Member, content: Content, sharing: Sharing) -> None:
    _fill(page, member, content)
    _seat_readers(page, member, sharing)
    indexing.index(page, member)
    history.record(page, member)


def edit(member: Member, uid: str, content: Content, base: str = "", key: str = "") -> Page:
    """`base` is the revision that the editor began from. Changes made since are kept, or a `Clash` is raised."""
    with writing(member, key) as journal:
        page = find_editable(member, uid)
        _require_no_secrets(member, content)
        if base:
            begun_from = get_object_or_404(page.revisions, uid=base)
            content = join(member, begun_from, history.revisions_for(member, page)[0], content)
        _rewrite(journal, page, member, content)
        return page


def restore(member: Member, uid: str, revision_uid: str, key: str = "") -> Page:
    """A GM gets the secrets back as they were then. A player leaves them as they are now."""
    with writing(member, key) as journal:
        page = find_editable(member, uid)
        revision, _ = history.revision_and_previous(member, page, revision_uid)
        _rewrite(journal, page, member, Content.of(revision, member), restoring=True)
        return page


def settle_quest(member: Member, uid: str, *, done: bool, key: str = "") -> None:
    with writing(member, key) as journal:
        page = find_editable(member, uid)
        _rewrite(journal, page, member, replace(Content.of(page, member), done=done))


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


def delete(member: Member, uid: str, key: str = "") -> Page:
    with writing(member, key) as journal:
        page = find_kept(member, uid)
        page.deleted_at, page.spared = timezone.now(), bool(page.passages) and not member.is_gm
        page.save()
        announce(journal, page)
        return page


def bring_back(member: Member, uid: str, key: str = "") -> Page:
    require_player(member)
    with writing(member, key) as journal:
        page = get_object_or_404(Page.objects.restorable_by(member), uid=uid)
        page.deleted_at, page.spared = None, False
        page.save()
        announce(journal, page)
        return page


def announce(journal: Journal, page: Page, *, openly: bool = True, formerly: Collection[Member] | None = ()) -> None:
    """Refreshes the pages of those who can see the change, or could see the page until now (`None` for everyone)."""
    if page.audience == Readership.PRIVATE:
        assert page.author
        journal.refresh_for(page.author, "wiki", audience=Audience.PRIVATE)
    elif openly and (page.audience == Readership.EVERYONE or formerly is None):
        journal.refresh("wiki")
    else:
        journal.refresh("wiki", public=False)
        now, before = _readers(page) if openly else set(), set(formerly or ())
        for reader in now ^ before:
            journal.refresh_for(reader, "wiki")


def _readers(page: Page) -> set[Member]:
    return {reader.member for reader in page.readers.select_related("member")}


def _rewrite(journal: Journal, page: Page, member: Member, content: Content, *, restoring: bool = False) -> None:
    earlier_text, (shown, everything) = page.text, history.digests(page)
    _fill(page, member, content)
    if history.digests(page)[1] == everything:
        return
    openly = history.digests(page)[0] != shown
    page.gm_changed_at = timezone.now()
    if openly:
        page.changed_at = page.gm_changed_at
    page.save()
    indexing.index(page, member, restoring=restoring)
    if member.is_gm:
        history.withdraw_words(page, earlier_text)
    history.record(page, member)
    announce(journal, page, openly=openly)


def _fill(page: Page, member: Member, content: Content) -> None:
    _require_no_secrets(member, content)
    if len(content.text) > LONGEST_TEXT:
        raise Refusal(f"A page holds {LONGEST_TEXT:,} characters. Move a part to a page of its own.", field="text")
    if content.text != page.text_for(member):
        parted = passages.part(content.text) if member.is_gm else page.parted.rewritten(content.text)
        page.text, page.passages = parted.text, [list(passage) for passage in parted.passages]
    page.title, page.sort_key = content.title, key_for(content.title)
    page.kind, page.done = content.kind, content.done and content.kind == Kind.QUEST
    page.tags, page.aliases = _distinct(content.tags), _distinct(content.aliases)


def _distinct(names: tuple[str, ...]) -> list[str]:
    firsts: dict[str, str] = {}
    for name in names:
        firsts.setdefault(key_for(name), name)
    return [name for key, name in firsts.items() if key]


def _require_no_secrets(member: Member, content: Content) -> None:
    if passages.MARK in content.text and not member.is_gm:
        raise Refusal("Two percent signs mark a secret passage, which only a GM can write. Remove one.", field="text")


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
