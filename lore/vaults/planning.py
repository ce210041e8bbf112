"""What a vault would become in one campaign's wiki, and what its GM should know first. Nothing here writes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from foundation.ids import random_id
from foundation.jobs.types import Progress
from foundation.uploads.images import FORMAT_NAMES
from lore.vaults import kanka, plugins
from lore.vaults.extras import EXTRAS
from lore.vaults.incoming import IncomingNote
from lore.vaults.linking import Linker
from lore.vaults.notes import TOO_LONG, VaultNote
from lore.vaults.plans import ImportPlan
from lore.vaults.vault import Vault, is_picture
from lore.wiki.disclosure import opened
from lore.wiki.models import LONGEST_TEXT, PageName
from lore.wiki.passages import part
from lore.wiki.references import key_for
from rules.refusal import Refusal
from rules.secrets.hidden import seal_hidden
from rules.secrets.hidden.spans import Hidden
from rules.text.words import quoted

NOT_RUN = {".canvas": "The wiki cannot draw an Obsidian canvas.", ".base": "The wiki cannot run Obsidian’s Bases."}


class Planner:
    def __init__(
        self,
        vault: Vault,
        existing: Mapping[str, PageName],
        progress: Progress = lambda done, total, step: None,
        *,
        skip_clashes: bool = False,
        open_unstated: bool = False,
        uid_for: Callable[[str], str] = lambda path: random_id(),
    ) -> None:
        """`existing` has the names that the wiki knows already, by their keys.

        With `open_unstated`, a fact is open unless its note marks it as secret.
        """
        self.open_unstated, self.shared = open_unstated, dict[str, Any]()
        self.vault, self.existing, self.progress = vault, existing, progress
        self.skip_clashes, self.uid_for, self.made = skip_clashes, uid_for, ImportPlan()
        self.notes = dict(self._read_notes())
        self.linker = Linker(vault, self.notes, existing, self.made, uid_for)
        self.private = {path for path, note in self.notes.items() if note.is_private_in_kanka}

    def plan(self) -> ImportPlan:
        for path, note in self.notes.items():
            self._place(path, note)
        for done, path in enumerate(list(self.made.pages)):
            self.progress(len(self.notes) + done, 2 * len(self.notes), "Following the links")
            self._link(path)
        for path in self.vault.paths:
            if path not in self.notes and path not in self.made.pictures and path not in self.made.left_out:
                self._pass_over(path)
        return self.made

    def _read_notes(self) -> Iterator[tuple[str, VaultNote]]:
        for done, path in enumerate(self.vault.note_paths):
            self.progress(done, 2 * len(self.vault.note_paths), "Reading the notes")
            try:
                yield path, self.vault.note(path)
            except Refusal as refusal:
                self.made.leave_out(path, refusal.message)

    def _place(self, path: str, note: VaultNote) -> None:
        title, known = note.content.title, self.existing.get(key_for(note.content.title))
        if known and known.standing == PageName.Standing.TITLE:
            self.made.clashes.append(path)
            if self.skip_clashes:
                self.made.uids[path] = known.page.uid
                return
            self.made.warn(path, f"The wiki already has a page called {quoted(known.page.title)}.")
            if words := opened(known.page.parted, part(note.content.text)):
                self.made.warn(path, f"It has in the open what that page keeps secret: {quoted(' … '.join(words))}.")
        elif known and known.standing in PageName.CURRENT:
            self.made.warn(path, f"It takes over links to {quoted(title)}, now a name of {quoted(known.page.title)}.")
        if self.linker.titles[key_for(title)] > 1:
            self.made.warn(path, f"Another note is also called {quoted(title)}. Each keeps its own links.")
        for warning in note.warnings:
            self.made.warn(path, warning)
        self.made.pages[path], self.made.uids[path] = note.content, self.uid_for(path)

    def _link(self, path: str) -> None:
        note = self._after_extras(self.notes[path])
        content, taken = note.content, list(note.taken)
        text = content.text
        if self.private:
            text, mentions = seal_hidden(text, [partial(self._private_mentions, path)])
            taken += (replace(each, line=0) for each in mentions)
        text = self.linker.linked(path, text)
        if len(text) > LONGEST_TEXT:
            del self.made.pages[path]
            self.made.leave_out(path, TOO_LONG)
            return
        for warning in plugins.warnings_about(text):
            self.made.warn(path, warning)
        self.made.pages[path], self.made.taken[path] = replace(content, text=text), taken

    def _after_extras(self, note: VaultNote) -> VaultNote:
        incoming = IncomingNote(note, self.linker, self.shared, open_unstated=self.open_unstated)
        taken = {name: extra.take(incoming) for name, extra in EXTRAS.items()}
        self.made.extras[note.path] = {name: each for name, each in taken.items() if each}
        self.made.readings[note.path] = incoming.readings
        return note.keeping(incoming.properties)

    def _private_mentions(self, source: str, text: str) -> Iterator[Hidden]:
        """Kanka shows players no name for an entry that they cannot see, but its export spells each out."""
        for link in kanka.LINK.finditer(text):
            if self.private.intersection(self.vault.meant_by(link[1], source)[:1]):
                yield Hidden(*link.span(), "the name of a private entry")

    def _pass_over(self, path: str) -> None:
        if why := NOT_RUN.get(PurePosixPath(path).suffix.lower()):
            self.made.leave_out(path, why)
        else:
            self.made.left_out[path] = (
                "No note shows it." if is_picture(path) else f"It is not a note, or a {FORMAT_NAMES}."
            )
