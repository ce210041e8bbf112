"""The wiki and the recaps as a zip of Markdown that Obsidian opens, with no more than one member may read."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.http import Http404

from campaigns.jobs import MemberJob
from campaigns.pictures import files
from foundation.db.snapshots import snapshot
from foundation.uploads.names import file_name
from lore.recaps.models import Recap
from lore.vaults.extras import EXTRAS, ExtraNote
from lore.vaults.incoming import STATED_OPEN
from lore.vaults.mentions import Mention, as_label, rewritten
from lore.vaults.notes import write_note
from lore.vaults.outgoing import Export
from lore.vaults.properties import Properties
from lore.wiki import passages
from lore.wiki.content import Content
from lore.wiki.linkables import split_prefix
from lore.wiki.markdown import PICTURE, escape_inert_html, is_roll
from lore.wiki.models import Page, PageKind
from lore.wiki.reading import text_for
from lore.wiki.references import UID, Reference, key_for


class ExportNotes(MemberJob):
    name = "export-notes"
    title = "Exporting the wiki and recaps"
    done_template = "vaults/exported.html"
    back_route = "wiki"

    def run(self) -> None:
        member = self.member
        with ZipFile(self.result(f"{file_name(member.campaign.name)} notes.zip"), "w", ZIP_DEFLATED) as zipped:
            with snapshot():
                writer = _Writer(export := Export(member), zipped)
                for done, page in enumerate(Page.objects.visible_to(member).order_by("pk").iterator(200)):
                    self.progress(done, 2 * len(export.stems), "Writing the pages")
                    writer.add_page(page)
                recaps = Recap.objects.visible_to(member).select_related("session").order_by("session__started_at")
                for recap in recaps:
                    writer.add_recap(recap)
                for note in (note for extra in EXTRAS.values() for note in extra.notes(export)):
                    writer.add_note(note)
            for done, uid in enumerate(sorted(export.shown)):
                self.progress(len(export.shown) + done, 2 * len(export.shown), "Adding the pictures")
                writer.add_picture(uid)
        self.note(pages=len(export.stems), recaps=len(recaps), pictures=len(export.shown))


class _Writer:
    def __init__(self, export: Export, zipped: ZipFile) -> None:
        self.export, self.member, self.zipped = export, export.member, zipped
        self.extras = [extra.properties(export) for extra in EXTRAS.values()]

    def add_page(self, page: Page) -> None:
        path = f"{PageKind(page.kind).plural}/{self.export.stems[page.pk]}.md"
        content = Content.of(page, self.member, self.export.targets)
        if page.reveals:
            content = replace(content, text=text_for(self.member, page.parted, page, self.export.targets))
        self._add(path, content, page, _joined(each.get(page.pk, {}) for each in self.extras))

    def add_recap(self, recap: Recap) -> None:
        session, text = recap.session, text_for(self.member, recap.parted, targets=self.export.targets)
        properties = {"date": session.started_at.date(), "draft": not recap.published_at}
        self.add_note(ExtraNote(session.heading, text, "Recaps", properties))

    def add_note(self, note: ExtraNote) -> None:
        path = PurePosixPath(note.folder, f"{self.export.free.take(note.title)}.md")
        self._add(str(path), Content(note.title, note.text, PageKind.JOURNAL), None, note.properties)

    def add_picture(self, uid: str) -> None:
        with suppress(Http404), files.opened(self.member.campaign, self.export.pictures[uid]) as picture:
            self.zipped.writestr(f"Pictures/{uid}.webp", picture.read(), ZIP_STORED)

    def _add(self, path: str, content: Content, source: Page | None, more: Properties) -> None:
        rewrite = partial(self._rewrite, source, "../" * path.count("/"))
        text = escape_inert_html(rewritten(passages.closed(content.text), rewrite))
        self.zipped.writestr(path, write_note(replace(content, text=text), more))

    def _rewrite(self, source: Page | None, top: str, mention: Mention) -> str | None:
        if mention.bracketed:
            link = self._link(source, mention)
            if mention.embedded and mention.after_word:
                return "\\!" + (link or mention.as_link(mention.target, mention.heading, mention.label))
            return f"!{link}" if link and mention.embedded else link
        uid = mention.target.removeprefix(PICTURE)
        if not (mention.embedded and mention.target.startswith(PICTURE) and self.export.picture(uid)):
            return None
        return f"![{mention.label}]({top}Pictures/{uid}.webp)"

    def _link(self, source: Page | None, mention: Mention) -> str | None:
        reference = Reference.read(mention.target)
        if is_roll(mention.target):
            return None
        if split_prefix(reference)[0]:  # The uid would mean nothing in another campaign.
            return mention.as_link(UID.sub("", mention.target).strip(), mention.heading, mention.label)
        page, shown = self.export.targets.page(reference, source)
        if not page or reference.key in _secret_names(page):  # Rewriting it to the title would reveal the secret.
            return None
        stem = self.export.stems[page.pk]
        label = mention.label or ("" if shown == stem or mention.heading else as_label(shown))
        return mention.as_link(stem, mention.heading, label)


def _joined(extras: Iterable[Properties]) -> Properties:
    """Any extra may name properties as open, and those lists become one."""
    joined, stated_open = Properties(), list[str]()
    for properties in extras:
        joined |= properties
        stated_open += joined.pop(STATED_OPEN, ())
    return joined | {STATED_OPEN: stated_open}


def _secret_names(page: Page) -> set[str]:
    return set(map(key_for, page.secret_aliases)).difference(map(key_for, [page.title, *page.aliases]))
