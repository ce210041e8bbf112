"""A page's revisions. Players do not see those that changed only secrets."""

import json
from hashlib import sha256
from itertools import groupby

from django.db.models import QuerySet
from django.http import Http404

from campaigns.core.members import Member
from lore.wiki.hiding_versions import PageWords, secret_names_of, withdrawn
from lore.wiki.models import Page, PageRevision, Readership, Writing
from rules.refusal import Refusal

RECORDED = ("title", "kind", "done", "text", "tags", "aliases")
SECRET = ("passages", "secret_tags", "secret_aliases")
SHARED = (Readership.EVERYONE, Readership.CHOSEN)
Digests = tuple[str, str]


def digests(page: Writing) -> Digests:
    """Two hashes: of what players can read, and of everything."""
    shown = [getattr(page, field) for field in RECORDED]
    names = secret_names_of(page)
    return _digest(shown), _digest([shown, page.passages, *(names if any(names) else ())])


def _digest(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()


def record(page: Page, author: Member) -> None:
    digest, gm_digest = digests(page)
    page.revisions.create(
        campaign=page.campaign,
        author=author,
        digest=digest,
        gm_digest=gm_digest,
        readers=list(page.readers.values_list("member__uid", flat=True)),
        **{field: getattr(page, field) for field in (*RECORDED, *SECRET, "audience")},
    )


def withdraw_words(page: Page, before: PageWords) -> None:
    """Hides from players the old revisions that show words which a GM has just hidden or removed."""
    shared = page.revisions.filter(audience__in=SHARED).exclude(digest=digests(page)[0])
    if shows_them := withdrawn(before, PageWords.of(page)):
        closing = [revision.pk for revision in shared.iterator(50) if shows_them(PageWords.of(revision))]
        close_to_players(page.revisions.filter(pk__in=closing))


def close_to_players(revisions: QuerySet[PageRevision]) -> None:
    revisions.update(audience=Readership.GM, readers=[])


def had_secrets_since(revision: PageRevision) -> bool:
    later = revision.page.revisions.filter(created_at__gte=revision.created_at)
    return any(map(any, later.values_list(*SECRET).iterator(50)))


def erase(gm: Member, page: Page, uid: str) -> None:
    """Deletes a version and its identical neighbours, and hides from players those with the same open text."""
    versions = _versions(gm, page)
    if not (alike := next((each for each in versions if each[0].uid == uid), None)):
        raise Http404
    if alike is versions[0]:
        raise Refusal("That is the page as it stands. Edit the page, and then delete this version.")
    page.revisions.filter(pk__in=[each.pk for each in alike]).delete()
    if alike[0].digest != versions[0][0].digest:
        close_to_players(page.revisions.filter(audience__in=SHARED, digest=alike[0].digest))


def revisions_for(member: Member, page: Page) -> list[PageRevision]:
    """The latest first."""
    return [alike[0] for alike in _versions(member, page)]


def _versions(member: Member, page: Page) -> list[list[PageRevision]]:
    made = page.revisions.defer("text", "passages").select_related("author").order_by("created_at", "pk")
    seen = (each for each in made if each.was_open_to(member))
    alike = groupby(seen, key=lambda each: each.gm_digest if member.is_gm else each.digest)
    return [list(same) for _, same in alike][::-1]


def revision_and_previous(member: Member, page: Page, uid: str) -> tuple[PageRevision, PageRevision | None]:
    revisions = revisions_for(member, page)
    for revision, previous in zip(revisions, [*revisions[1:], None], strict=False):
        if revision.uid == uid:
            return revision, previous
    raise Http404
