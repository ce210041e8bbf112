"""What a vault would become in one campaign's wiki, and what its GM should know first. Nothing here writes."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import PurePosixPath

from campaigns.ids import random_id
from campaigns.jobs.kinds import Progress
from campaigns.members.models import Member
from campaigns.vaults.mentions import Mention, as_label, rewritten
from campaigns.vaults.notes import NUMBERED_SLUG, Note
from campaigns.vaults.vault import TOO_LONG, Vault, is_note, is_picture
from campaigns.wiki import links
from campaigns.wiki.content import Content
from campaigns.wiki.linkables import sort_out
from campaigns.wiki.markdown import PICTURE, is_roll
from campaigns.wiki.models import LONGEST_TEXT, PageName
from campaigns.wiki.opening import opened
from campaigns.wiki.passages import part
from campaigns.wiki.references import UNWRITABLE, Reference, key_for, written
from rules.refusal import Refusal
from rules.words import quoted, tidy

ELSEWHERE = re.compile(r"[a-zA-Z][\w+.-]*:(?! )|//|www\.")
PICTURE_SIZE = re.compile(r"(?:^|\\?\|)\s*\d+(?:x\d+)?$")
HTML = re.compile(r"<(?:div|span|img|br|table|iframe|font|details|center|p|a|u)\b[^<>]{0,400}>", re.IGNORECASE)


@dataclass
class Plan:
    pages: dict[str, Content] = field(default_factory=dict)  # all by their paths in the zip
    uids: dict[str, str] = field(default_factory=dict)
    pictures: dict[str, str] = field(default_factory=dict)  # their uids
    clashes: list[str] = field(default_factory=list)  # notes with the title of a page that is already there
    left_out: dict[str, str] = field(default_factory=dict)  # and why
    warnings: dict[str, dict[str, None]] = field(default_factory=lambda: defaultdict(dict))

    def warn(self, path: str, warning: str) -> None:
        self.warnings[path][warning] = None


class Planner:
    def __init__(self, vault: Vault, member: Member, progress: Progress, *, skip_clashes: bool = False) -> None:
        self.vault, self.progress, self.skip_clashes = vault, progress, skip_clashes
        self.existing = links.meanings(member, links.names_for(member).values_list("key", flat=True))
        self.notes: dict[str, Note] = {}
        self.titles: Counter[str] = Counter()
        self.names: set[str] = set()
        self.made = Plan()

    def plan(self) -> Plan:
        self._read_notes()
        for path, note in self.notes.items():
            self._place(path, note)
        for done, (path, content) in enumerate(list(self.made.pages.items())):
            self.progress(len(self.notes) + done, 2 * len(self.notes), "Following the links")
            self._link(path, content)
        for path in self.vault.paths:
            if path not in self.notes and path not in self.made.pictures:
                why = "No note shows it." if is_picture(path) else "It is not a note, or a JPEG, PNG, WebP or GIF."
                self.made.left_out.setdefault(path, why)
        return self.made

    def _read_notes(self) -> None:
        for done, path in enumerate(self.vault.note_paths):
            self.progress(done, 2 * len(self.vault.note_paths), "Reading the notes")
            try:
                self.notes[path] = self.vault.note(path)
            except Refusal as refusal:
                self._leave_out(path, refusal.message)
        contents = [note.content for note in self.notes.values()]
        self.titles.update(key_for(content.title) for content in contents)
        self.names = {*self.titles, *(key_for(alias) for content in contents for alias in content.aliases)}

    def _leave_out(self, path: str, why: str) -> None:
        self.made.left_out[path] = why
        self.made.warn(path, f"Left out. {why}")

    def _place(self, path: str, note: Note) -> None:
        title, known = note.content.title, self.existing.get(key_for(note.content.title))
        if known and known.standing == PageName.Standing.TITLE:
            self.made.clashes.append(path)
            if self.skip_clashes:
                self.made.uids[path] = known.page.uid
                return
            self.made.warn(path, f"The wiki already has a page called {quoted(known.page.title)}.")
            if words := opened(known.page.parted, part(note.content.text)):
                self.made.warn(path, f"It has in the open what that page keeps secret: {quoted(' … '.join(words))}.")
        elif known and known.standing == PageName.Standing.ALIAS:
            self.made.warn(path, f"It takes over links to {quoted(title)}, now a name of {quoted(known.page.title)}.")
        if self.titles[key_for(title)] > 1:
            self.made.warn(path, f"Another note is also called {quoted(title)}. Each keeps its own links.")
        for warning in note.warnings:
            self.made.warn(path, warning)
        self.made.pages[path], self.made.uids[path] = note.content, random_id()

    def _link(self, path: str, content: Content) -> None:
        text = rewritten(content.text, partial(self._rewrite, path), hide_comments=True)
        if HTML.search(text):
            self.made.warn(path, "Its HTML will show as text.")
        if len(text) > LONGEST_TEXT:
            del self.made.pages[path]
            self._leave_out(path, TOO_LONG)
        else:
            self.made.pages[path] = replace(content, text=text)

    def _rewrite(self, source: str, mention: Mention) -> str | None:
        if not mention.target:
            return None if mention.bracketed else mention.as_link("", _heading(mention), as_label(mention.label))
        if not mention.bracketed and ELSEWHERE.match(mention.target):
            if mention.embedded and not mention.target.startswith(PICTURE):
                self.made.warn(source, "A picture on another site is not fetched, and becomes a link.")
            return None
        if not (paths := self.vault.meant_by(mention.target, source)):
            return self._dangling(source, mention)
        if len(paths) > 1:
            self.made.warn(source, f"{quoted(mention.target)} fits {len(paths)} files. It is taken as {paths[0]}.")
        if is_note(paths[0]):
            return self._to_note(source, mention, paths[0])
        if is_picture(paths[0]) and self._takes_picture(paths[0]):
            words = as_label(PICTURE_SIZE.sub("", mention.label)) or as_label(PurePosixPath(paths[0]).stem)
            return f"![{words}]({PICTURE}{self.made.pictures[paths[0]]})"
        self.made.warn(source, f"{quoted(mention.target)} cannot be imported, so only its name is kept.")
        return _as_words(mention)

    def _to_note(self, source: str, mention: Mention, path: str) -> str | None:
        if path not in self.notes:
            return self._dangling(source, mention)
        if mention.embedded:
            self.made.warn(source, f"The embedded note {quoted(mention.target)} becomes a link.")
        title = self.notes[path].content.title
        shared = self.titles[key_for(title)] > 1 or key_for(title) in self.existing
        name = written(title, self.made.uids[path], ambiguous=shared or is_roll(title))
        label, heading = as_label(mention.label), _heading(mention)
        return mention.as_link(name, heading, "" if label == title and not heading else label)

    def _dangling(self, source: str, mention: Mention) -> str | None:
        """It may mean an alias, dice, or something that the campaign already has. If not, it offers to write a page."""
        reference = Reference.read(mention.target)
        if mention.bracketed and (is_roll(mention.target) or sort_out(reference)[0]):
            return None
        file = PurePosixPath(mention.target)
        if not mention.bracketed and file.is_absolute() and not file.suffix:  # an address on this site
            return None
        names_a_file = file.suffix and not is_note(file.name) and (mention.embedded or not mention.bracketed)
        if names_a_file or is_picture(file.name):
            self.made.warn(source, f"{quoted(mention.target)} is not in the zip, so only its name is kept.")
            return _as_words(mention)
        if mention.bracketed and not mention.embedded and self._is_known(reference.key):
            return None
        name, label = file.stem if is_note(file.name) else file.name, as_label(mention.label)
        name = tidy(UNWRITABLE.sub(" ", label if label and NUMBERED_SLUG.fullmatch(name) else name))
        if not self._is_known(key_for(name)):
            self.made.warn(source, f"The link to {quoted(name or mention.target)} leads to nothing yet.")
        return mention.as_link(name, _heading(mention), "" if label == name else label) if name else None

    def _is_known(self, key: str) -> bool:
        return key in self.names or key in self.existing

    def _takes_picture(self, path: str) -> bool:
        if path not in self.made.pictures and path not in self.made.left_out:
            try:
                self.vault.picture(path, longest_side=16)  # Only to learn whether it can be read.
                self.made.pictures[path] = random_id()
            except Refusal as refusal:
                self._leave_out(path, refusal.message)
        return path in self.made.pictures


def _heading(mention: Mention) -> str:
    """The last of `#Part#Chapter`. A block, `#^id`, has no address in a page."""
    heading = mention.heading.rpartition("#")[2]
    return "" if heading.startswith("^") and mention.target else as_label(heading)


def _as_words(mention: Mention) -> str:
    label, name = as_label(PICTURE_SIZE.sub("", mention.label)), as_label(mention.target).replace("`", "'")
    return f"{label} (`{name}`)" if label else f"`{name}`"
