"""Two jobs: one reads a zip of notes and changes nothing, and the other, once that is confirmed, makes the pages."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from django.core.files import File
from django.db import transaction

from campaigns.access.guards import require_gm
from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member
from campaigns.jobs import MemberJob, start_for
from campaigns.log.events import Notice
from campaigns.log.journal import Journal, writing_as_gm
from campaigns.log.models import Audience
from campaigns.log.topics import Topic
from campaigns.pictures import files
from foundation.db import bulk
from foundation.jobs.models import Job, State
from foundation.uploads.images import BadPicture
from lore.vaults.extras import EXTRAS
from lore.vaults.linking import as_words
from lore.vaults.mentions import Mention, rewritten
from lore.vaults.planning import Planner
from lore.vaults.plans import ImportPlan
from lore.vaults.vault import Vault, opened
from lore.wiki import links
from lore.wiki.actions import editing, pictures
from lore.wiki.markdown import PICTURE
from lore.wiki.models import Page, PageName, PageQuerySet, Picture
from rules.clock import counted
from rules.refusal import Refusal

SECONDS_A_BATCH = 0.04
PAGES_A_DELETION = 10
MOST_LISTED = 1_000  # files, in each list of a preview
MOST_REMARKS = 20  # on one file, in each list


def preview(gm: Member, upload: "File[bytes] | None", key: str = "") -> Job:
    require_gm(gm)
    if upload is None:
        raise Refusal("Choose a zip first.", field="upload")
    return start_for(PreviewNotes, gm, key=key, upload=upload)


def confirm(gm: Member, previewed: Job, *, skip_clashes: bool, open_unstated: bool = False) -> Job:
    """Each preview is imported at most once, unless that import failed."""
    require_gm(gm)
    failures = Job.objects.filter(kind=ImportNotes.name, state=State.FAILED, key__startswith=previewed.uid).count()
    key = f"{previewed.uid}-{failures}"
    choices = {"skip_clashes": skip_clashes, "open_unstated": open_unstated}
    return start_for(ImportNotes, gm, key=key, upload=None, preview=previewed.uid, **choices)


class PreviewNotes(MemberJob):
    name = "preview-notes"
    title = "A preview of your notes"
    done_template = "vaults/preview.html"
    back_route = "notes_import"

    def run(self) -> None:
        with opened(self.job.input_path) as vault:
            plan = Planner(vault, _existing(self.member), self.progress).plan()
        warned = [(path, list(warnings)) for path, warnings in sorted(plan.warnings.items())]
        self.note(
            pages=_listing([(path, page.title, page.kind, "%%" in page.text) for path, page in plan.pages.items()]),
            warned=_by_file(warned),
            secret=_by_file([(path, list(plan.secrets_of(path))) for path in plan.pages]),
            left_out=_listing(sorted(plan.left_out.items())),
            pictures=len(plan.pictures),
            clashes=len(plan.clashes),
            has_secret_facts=any(each.secret for readings in plan.readings.values() for each in readings),
        )


def _existing(gm: Member) -> dict[str, PageName]:
    return links.meanings(gm, links.names_for(gm).values_list("key", flat=True))


def _by_file(remarks: list[tuple[str, list[Any]]]) -> dict[str, Any]:
    return _listing([(path, each[:MOST_REMARKS], len(each[MOST_REMARKS:])) for path, each in remarks if each])


def _listing(rows: list[Any]) -> dict[str, Any]:
    return {"count": len(rows), "rows": rows[:MOST_LISTED], "more": len(rows[MOST_LISTED:])}


class ImportNotes(MemberJob):
    """Pages are saved hidden, in short transactions, and a final transaction shows them all."""

    name = "import-notes"
    title = "Importing your notes"
    done_template = "vaults/imported.html"
    back_route = "wiki"

    def run(self) -> None:
        skip_clashes = self.job.arguments["skip_clashes"]
        if not (previewed := Job.objects.filter(uid=self.job.arguments["preview"]).first()):
            raise Refusal("The preview has expired. Choose the zip again.")
        with opened(previewed.input_path) as vault:
            choices = {"skip_clashes": skip_clashes, "open_unstated": self.job.arguments.get("open_unstated", False)}
            plan = Planner(vault, _existing(self.member), self._planning, **choices).plan()
            self._store_pictures(vault, plan)
        self._stage_pages(plan)
        self._store_extras(plan)
        with self._batch() as journal:
            for path in plan.pages:
                self._store_from_note(plan, journal, path, last=True)
            if made := self._staged().update(staged_by=""):
                news = f"{self.member.name} imports {counted(made, 'page')} into the wiki."
                journal.record(Notice(text=news, icon="book"), Audience.SECRET)
                journal.refresh(Topic.WIKI, public=False)
                editing.outdate_drawings(journal)
            self.note(pages=made, skipped=len(plan.clashes) if skip_clashes else 0)
            self.finish()

    def clean_up(self) -> None:
        while batch := list(self._staged().values_list("pk", flat=True)[:PAGES_A_DELETION]):
            with bulk.giving_way():
                Page.objects.filter(pk__in=batch).delete()
        if stored := self.job.notes.get("files"):
            campaign = Campaign.with_deleted.get(pk=self.job.notes["campaign"])
            for name in stored:
                with transaction.atomic():
                    Picture.objects.filter(campaign=campaign, file=name).delete()
                    files.discard(campaign, [name])

    def _staged(self) -> PageQuerySet:
        return Page.objects.filter(campaign=self.job.notes.get("campaign", 0), staged_by=self.job.uid)

    def _planning(self, done: float, total: float, step: str) -> None:
        self.progress(done, 10 * total, step)

    def _store_pictures(self, vault: Vault, plan: ImportPlan) -> None:
        names = {path: files.new_name() for path in plan.pictures}
        self.note(campaign=self.member.campaign_id, files=list(names.values()))  # first, for `clean_up`
        unread = {}
        for done, (path, name) in enumerate(names.items()):
            self.progress(10 + 30 * done / len(names), 100, "Redrawing the pictures")
            try:
                redrawn = vault.picture(path, pictures.LONGEST_SIDE)
            except BadPicture as refusal:  # A picture can fail at full size, though it was read for the preview.
                unread[path] = refusal.message
            else:
                self._store_picture(redrawn, name, plan.pictures[path])
        _forget_pictures(plan, list(unread))
        self.note(pictures=len(names) - len(unread), unread=list(unread.items())[:MOST_LISTED])

    def _store_picture(self, redrawn: bytes, name: str, uid: str) -> None:
        with self._batch() as journal:
            files.store(journal.campaign, redrawn, name)
            Picture.objects.create(campaign=journal.campaign, uid=uid, uploader=self.member, file=name)

    def _stage_pages(self, plan: ImportPlan) -> None:
        def stage(journal: Journal, path: str) -> None:
            editing.stage(journal, self.member, plan.pages[path], uid=plan.uids[path], by=self.job.uid)

        self._in_batches(stage, list(plan.pages), range(40, 90), "Writing the pages")

    def _store_extras(self, plan: ImportPlan) -> None:
        store = partial(self._store_from_note, plan, last=False)
        self._in_batches(store, [path for path in plan.pages if plan.extras[path]], range(90, 100), "Adding the facts")

    def _store_from_note(self, plan: ImportPlan, journal: Journal, path: str, *, last: bool) -> None:
        if names := [name for name in plan.extras[path] if EXTRAS[name].outlives_its_page == last]:
            page = self._staged().get(uid=plan.uids[path])
            for name in names:
                EXTRAS[name].store(journal, page, plan.extras[path][name])

    def _in_batches(self, write: Callable[[Journal, str], None], paths: list[str], percents: range, step: str) -> None:
        waiting = deque(paths)
        while waiting:
            self.progress(percents.stop - len(percents) * len(waiting) / len(paths), 100, step)
            with self._batch() as journal:
                deadline = time.monotonic() + SECONDS_A_BATCH
                while waiting:
                    write(journal, waiting.popleft())
                    if time.monotonic() >= deadline:
                        break

    @contextmanager
    def _batch(self) -> Iterator[Journal]:
        with bulk.giving_way(locks_a_campaign=True), writing_as_gm(self.member) as journal:
            self.confirm_claim()
            yield journal


def _forget_pictures(plan: ImportPlan, paths: list[str]) -> None:
    lost = {PICTURE + plan.pictures[path]: path for path in paths}

    def by_name(mention: Mention) -> str | None:
        return as_words(mention.label, lost[mention.target]) if mention.target in lost else None

    for path, content in plan.pages.items() if lost else ():
        plan.pages[path] = replace(content, text=rewritten(content.text, by_name))
