"""A page's revisions. To a player, those that changed only secrets were never made."""

import json
from hashlib import sha256
from itertools import groupby

from django.http import Http404

from campaigns.members.models import Member
from campaigns.wiki.models import Page, PageRevision, Readership

RECORDED = ("title", "kind", "done", "text", "tags", "aliases")


def digests(page: Page) -> tuple[str, str]:
    """Of what players can read, and of everything."""
    shown = [getattr(page, field) for field in RECORDED]
    return _digest(shown), _digest([shown, page.passages])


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
        **{field: getattr(page, field) for field in (*RECORDED, "passages", "audience")},
    )


def withdraw_words(page: Page, earlier_text: str) -> None:
    """When open words are made secret, the revisions that show them close to players too."""
    for secret in {each.strip() for each in page.parted.secrets}:
        if earlier_text.count(secret) > page.text.count(secret) and secret:
            exposing = page.revisions.filter(text__contains=secret).exclude(audience=Readership.PRIVATE)
            exposing.update(audience=Readership.GM, readers=[])


def revisions_for(member: Member, page: Page) -> list[PageRevision]:
    """The latest first."""
    made = page.revisions.defer("text", "passages").select_related("author").order_by("created_at", "pk")
    seen = (each for each in made if each.was_open_to(member))
    alike = groupby(seen, key=lambda each: each.gm_digest if member.is_gm else each.digest)
    return [next(same) for _, same in alike][::-1]


def revision_and_previous(member: Member, page: Page, uid: str) -> tuple[PageRevision, PageRevision | None]:
    revisions = revisions_for(member, page)
    for revision, previous in zip(revisions, [*revisions[1:], None], strict=False):
        if revision.uid == uid:
            return revision, previous
    raise Http404
