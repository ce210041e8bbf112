"""Brings what was written under the first rules for marks and history into line, in a database or an archive.

Those rules paired marks blindly, inside code too. Whatever either they or today's would hide stays hidden.
They also left open what a GM had hidden in another tool's way, such as in a `[!secret]` callout.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from django.apps.registry import Apps

from foundation.db.moving import model_named
from lore.wiki import markdown
from lore.wiki.disclosure import WORD
from lore.wiki.hiding_versions import PageWords, withdrawn
from lore.wiki.history import SHARED, close_to_players, digests
from lore.wiki.masking import links_in
from lore.wiki.passages import Parted, part
from lore.wiki.pasted_secrets import hidden_parts
from rules.secrets.code import Span, code_in
from rules.secrets.hidden import seal_typed
from rules.secrets.marks import MARK, scan, sealed

BLIND_PAIR = re.compile(r"%%.*?(?:%%|\Z)", re.DOTALL)
ESCAPED_MARK = "%\\%"  # as a draft quoted the marks in a note
# From a line's first mark to its last. One that opens a word and is never closed runs to the end of the line.
QUOTED_SECRET = re.compile(r"%(?>(?:\\%)+)(?:(.*[^%\\\n])%(?:\\%)+|(\w.*))")
STOP = f"{MARK}{MARK}\n"  # An empty passage is a fault, and all that follows a fault is secret.


def upgrade(apps: Apps, **only: int) -> None:
    """Takes the models from `apps`, so that a migration can pass those of its day."""

    def rows(model: str) -> Any:
        return model_named(apps, model)._base_manager.filter(**only)

    def reindex(source: str, campaign: int, row: int) -> None:
        rows("SearchBacklog").create(campaign_id=campaign, source=source, row=row)

    gms = set(rows("Member").filter(role="gm").values_list("pk", flat=True))
    for page in rows("Page").iterator(50):
        sealing = _gm_hid_something(page, gms)
        if _repart(page, sealing):
            _hide_what_it_names(page)
            page.save(update_fields=["text", "passages"])
            reindex("page", page.campaign_id, page.pk)
        _upgrade_history(page, gms, sealing)
    for recap in rows("Recap").iterator(50):
        if (text := seal_typed(_hiding_notes(_hiding_as_much(recap.text))).text) != recap.text:
            recap.text = text
            recap.save(update_fields=["text"])
            reindex("session", recap.campaign_id, recap.session_id)
    for note in rows("Note").filter(text__contains=MARK, author__role="gm"):
        parted = part(note.text)
        note.text, note.passages = parted.text, parted.stored_passages
        note.save(update_fields=["text", "passages"])
        reindex("note", note.campaign_id, note.pk)


def _gm_hid_something(page: Any, gms: set[int]) -> bool:
    """Whether a GM used another tool's secret markup. A player's use of it stays open."""
    earlier: set[tuple[str, str]] = set()
    for text, author in page.revisions.order_by("created_at", "pk").values_list("text", "author"):
        present = hidden_parts(seal_typed(text).taken)
        if author in gms and present - earlier:
            return True
        earlier |= present
    return False


def _upgrade_history(page: Any, gms: set[int], sealing: bool) -> None:
    revisions = list(page.revisions.select_related("author").order_by("created_at", "pk"))
    for revision in (each for each in revisions if _repart(each, sealing)):
        revision.digest, revision.gm_digest = digests(revision)
        revision.save(update_fields=["text", "passages", "digest", "gm_digest"])
    close_to_players(page.revisions.filter(pk__in=_withdrawn(revisions, gms)))
    if typed := _typed_links(page, revisions, gms):
        page.typed_links = typed
        page.save(update_fields=["typed_links"])


def _repart(writing: Any, sealing: bool) -> bool:
    """Returns whether more of it is secret now."""
    parted = stored = Parted.stored(writing.text, writing.passages)
    whole = stored.whole
    if stored.passages and _outside(scan(whole).secret, _paired_blindly(whole), whole):
        parted = _parted_both_ways(whole)
    if sealing and (sealed_whole := seal_typed(whole).text) != whole:
        safer = (each for each in (part(sealed_whole), _parted_both_ways(sealed_whole)) if not _opens(parted, each))
        parted = next(safer, parted)
    writing.text, writing.passages = parted.text, parted.stored_passages
    return parted is not stored


def _parted_both_ways(whole: str) -> Parted:
    return part(whole, _joined([*_paired_blindly(whole), *scan(whole).secret]))


def _opens(before: Parted, after: Parted) -> bool:
    return bool(Counter(WORD.findall(after.text)) - Counter(WORD.findall(before.text)))


def _paired_blindly(text: str) -> list[Span]:
    return [found.span() for found in BLIND_PAIR.finditer(text)]


def _hide_what_it_names(page: Any) -> None:
    shown = markdown.draw(page.text)
    page.links.exclude(key__in={each.key for each in shown.references.values()}).update(secret=True)
    page.pictures.filter(place="open").exclude(picture__uid__in=shown.pictures).update(place="secret")


def _withdrawn(revisions: Sequence[Any], gms: set[int]) -> list[int]:
    shared, closed = dict[int, PageWords](), list[int]()
    for before, after in pairwise(revisions):
        if before.audience in SHARED:
            shared[before.pk] = PageWords.of(before)
        if shared and after.author_id in gms and (shows_them := withdrawn(PageWords.of(before), PageWords.of(after))):
            closed += [pk for pk, wording in shared.items() if shows_them(wording)]
            shared = {pk: wording for pk, wording in shared.items() if pk not in closed}
    return closed


def _typed_links(page: Any, revisions: Sequence[Any], gms: set[int]) -> list[list[str]]:
    typists: dict[str, Any] = {}
    for revision in revisions:
        for found in links_in(revision.text):
            typists.setdefault(found[1], revision.author)
    present = {found[1] for found in links_in(page.text)}
    return [[link, who.uid] for link, who in typists.items() if link in present and who and who.pk not in gms]


def _hiding_as_much(text: str) -> str:
    """Inserts `STOP` where today's rules would show what the old ones hid, since a recap stores only its text."""
    hidden = _paired_blindly(text)
    if not (opened := _outside(hidden, scan(text).secret, text)):
        return text
    code = [start for start, end in code_in(text) if start <= opened[0] < end]
    for place in (*(text.rfind("\n", 0, start) + 1 for start in (*code, opened[0])), 0):
        stopped = text[:place] + STOP + text[place:]
        moved = [(start + len(STOP) * (start >= place), end + len(STOP) * (end > place)) for start, end in hidden]
        if not _outside(moved, scan(stopped).secret, stopped):
            break
    return stopped


def _hiding_notes(text: str) -> str:
    """Old drafts quoted a note's secret words in the open. This makes each a secret passage, if it is not in one."""
    hidden = scan(text).secret
    for found in reversed(list(QUOTED_SECRET.finditer(text))):
        words = (found[1] or found[2]).replace(ESCAPED_MARK, "").strip()
        changed = text[: found.start()] + sealed(words, padding="") + text[found.end() :]
        if _outside([found.span()], hidden, text) and not _opens(part(text), part(changed)):
            text = changed
    return text


def _outside(spans: Sequence[Span], cover: Sequence[Span], text: str) -> list[int]:
    """The positions of the text in `spans` that `cover` does not include."""
    bare = list(text)
    for start, end in cover:
        bare[start:end] = " " * (end - start)
    return [at for start, end in spans for at in range(start, end) if bare[at] != "%" and not bare[at].isspace()]


def _joined(spans: list[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start < joined[-1][1]:
            start, end = joined[-1][0], max(end, joined.pop()[1])
        joined.append((start, end))
    return joined
