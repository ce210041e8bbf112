"""Two jobs: one reads a zip of notes and changes nothing, and the other, once that is confirmed, makes the pages."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.files import File
from django.db import transaction
from django.urls import reverse

from campaigns import bulk
from campaigns.groups.models import Campaign
from campaigns.jobs.actions import start
from campaigns.jobs.kinds import Kind
from campaigns.jobs.models import Job, State
from campaigns.log.happenings import Notice
from campaigns.log.journal import Journal
from campaigns.log.models import Audience
from campaigns.members.access import require_gm
from campaigns.members.authority import writing_as_gm
from campaigns.members.models import Member
from campaigns.uploads import files
from campaigns.uploads.zips import SafeZip
from campaigns.vaults.planning import Plan, Planner
from campaigns.vaults.vault import MOST_BYTES, MOST_FILES, Vault
from campaigns.wiki import actions, pictures
from campaigns.wiki.models import Page, PageQuerySet, Picture
from rules.clock import counted
from rules.refusal import Refusal

SECONDS_A_BATCH = 0.04
PAGES_A_DELETION = 10
MOST_LISTED = 1_000  # files, in each list of a preview
MOST_WARNINGS = 20  # for one file


@contextmanager
def opened(source: Path) -> Iterator[Vault]:
    with SafeZip(source, most_bytes=MOST_BYTES, most_files=MOST_FILES) as archive:
        yield Vault(archive)


def preview(gm: Member, upload: "File[bytes] | None", key: str = "") -> Job:
    require_gm(gm)
    if upload is None:
        raise Refusal("Choose a zip first.", field="upload")
    return start(PreviewNotes, gm, key=key, upload=upload)


def confirm(gm: Member, previewed: Job, *, skip_clashes: bool) -> Job:
    """A preview is imported once, though again if that failed."""
    require_gm(gm)
    failures = Job.objects.filter(kind=ImportNotes.name, state=State.FAILED, key__startswith=previewed.uid).count()
    key = f"{previewed.uid}-{failures}"
    return start(ImportNotes, gm, key=key, preview=previewed.uid, skip_clashes=skip_clashes)


class PreviewNotes(Kind):
    name = "preview-notes"
    title = "A preview of your notes"
    done_template = "vaults/preview.html"

    def back_url(self) -> str:
        return reverse("notes_import", args=[self.member.campaign.slug])

    def run(self) -> None:
        with opened(self.job.input_path) as vault:
            plan = Planner(vault, self.member, self.progress).plan()
        warned = [(path, list(warnings)) for path, warnings in sorted(plan.warnings.items())]
        self.note(
            pages=_listing([(path, page.title, page.kind, "%%" in page.text) for path, page in plan.pages.items()]),
            warned=_listing([(path, each[:MOST_WARNINGS], len(each[MOST_WARNINGS:])) for path, each in warned]),
            left_out=_listing(sorted(plan.left_out.items())),
            pictures=len(plan.pictures),
            clashes=len(plan.clashes),
        )


def _listing(rows: list[Any]) -> dict[str, Any]:
    return {"count": len(rows), "rows": rows[:MOST_LISTED], "more": len(rows[MOST_LISTED:])}


class ImportNotes(Kind):
    """Pages are staged out of sight in short transactions, and one last one shows them all."""

    name = "import-notes"
    title = "Importing your notes"
    done_template = "vaults/imported.html"

    def back_url(self) -> str:
        return reverse("wiki", args=[self.member.campaign.slug])

    def run(self) -> None:
        skip_clashes = self.job.arguments["skip_clashes"]
        if not (previewed := Job.objects.filter(uid=self.job.arguments["preview"]).first()):
            raise Refusal("The preview has expired. Choose the zip again.")
        with opened(previewed.input_path) as vault:
            plan = Planner(vault, self.member, self._planning, skip_clashes=skip_clashes).plan()
            self._store_pictures(vault, plan)
        self._stage_pages(plan)
        with self._batch() as journal:
            if made := self._staged().update(staged_by=""):
                news = f"{self.member.name} imports {counted(made, 'page')} into the wiki."
                journal.record(Notice(text=news, icon="book"), Audience.SECRET)
                journal.refresh("wiki", public=False)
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

    def _store_pictures(self, vault: Vault, plan: Plan) -> None:
        names = {path: files.new_name() for path in plan.pictures}
        self.note(campaign=self.member.campaign_id, files=list(names.values()))  # first, for `clean_up`
        for done, (path, name) in enumerate(names.items()):
            self.progress(10 + 30 * done / len(names), 100, "Redrawing the pictures")
            redrawn = vault.picture(path, pictures.LONGEST_SIDE)
            with self._batch() as journal:
                files.store(journal.campaign, redrawn, name)
                Picture.objects.create(
                    campaign=journal.campaign, uid=plan.pictures[path], uploader=self.member, file=name
                )

    def _stage_pages(self, plan: Plan) -> None:
        waiting = deque(plan.pages.items())
        while waiting:
            self.progress(100 - 60 * len(waiting) / len(plan.pages), 100, "Writing the pages")
            with self._batch() as journal:
                deadline = time.monotonic() + SECONDS_A_BATCH
                while waiting:
                    path, content = waiting.popleft()
                    actions.stage(journal, self.member, content, uid=plan.uids[path], by=self.job.uid)
                    if time.monotonic() >= deadline:
                        break

    @contextmanager
    def _batch(self) -> Iterator[Journal]:
        with bulk.giving_way(locks_a_campaign=True), writing_as_gm(self.member) as journal:
            self.confirm_claim()
            yield journal
