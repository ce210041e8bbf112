"""What each link, embed and picture in a note becomes in the wiki."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

from foundation.uploads.images import BadPicture
from lore.vaults.kanka import NUMBERED_SLUG
from lore.vaults.mentions import Mention, as_label, rewritten
from lore.vaults.notes import VaultNote
from lore.vaults.plans import ImportPlan
from lore.vaults.vault import Vault, is_note, is_picture
from lore.wiki.linkables import split_prefix
from lore.wiki.markdown import PICTURE, is_roll
from lore.wiki.models import PageName
from lore.wiki.references import UNWRITABLE, Reference, key_for, written
from rules.text.words import quoted, tidy

ELSEWHERE = re.compile(r"[a-zA-Z][\w+.-]*:(?! )|//|www\.")
PICTURE_SIZE = re.compile(r"(?:^|\\?\|)\s*(\d{1,4})(?:x\d+)?$")
FILE_ENDING = re.compile(r"\.(?!\d+$)\w{1,10}")  # Neither “Dr. Who” nor “Session 1.5” has one.
COMMAND = re.compile(r"/[a-z]+ [^/]*$")  # one of Foundry's, such as [[/check dex]]


class NamedPage(NamedTuple):
    uid: str
    title: str
    kind: str
    is_new: bool


class Linker:
    def __init__(
        self,
        vault: Vault,
        notes: Mapping[str, VaultNote],
        existing: Mapping[str, PageName],
        plan: ImportPlan,
        uid_for: Callable[[str], str],
    ) -> None:
        self.vault, self.notes, self.existing, self.plan, self.uid_for = vault, notes, existing, plan, uid_for
        contents = [note.content for note in notes.values()]
        self.titles = Counter(key_for(content.title) for content in contents)
        self.by_name: dict[str, str] = {}  # the paths of notes. A title comes before another note's alias.
        for path, note in notes.items():
            self.by_name.setdefault(key_for(note.content.title), path)
        for path, note in notes.items():
            for alias in (*note.content.aliases, *note.content.secret_aliases):
                self.by_name.setdefault(key_for(alias), path)

    def linked(self, source: str, text: str) -> str:
        return rewritten(text, partial(self._rewrite, source))

    def page_named(self, target: str, source: str) -> NamedPage | None:
        key = key_for(PurePosixPath(target).stem if is_note(target) else target)
        if path := self._file(target, source, self.notes.__contains__) or self.by_name.get(key):
            content = self.notes[path].content
            return NamedPage(self.plan.uids[path], content.title, content.kind, path in self.plan.pages)
        name = self.existing.get(key)
        return NamedPage(name.page.uid, name.page.title, name.page.kind, is_new=False) if name else None

    def picture_named(self, target: str, source: str) -> str:
        path = self._file(target, source, is_picture)
        return self.plan.pictures[path] if path and self._takes_picture(path) else ""

    def _file(self, target: str, source: str, suits: Callable[[str], bool]) -> str:
        paths = list(filter(suits, self.vault.meant_by(target, source))) if target else []
        if len(paths) > 1:
            self._warn_of_doubt(source, target, paths)
        return paths[0] if paths else ""

    def _warn_of_doubt(self, source: str, target: str, paths: list[str]) -> None:
        self.plan.warn(source, f"{quoted(target)} fits {len(paths)} files. It is taken as {paths[0]}.")

    def _rewrite(self, source: str, mention: Mention) -> str | None:
        if not mention.target:
            return None if mention.bracketed or not mention.heading else _link(mention, "", as_label(mention.label))
        if not mention.bracketed and ELSEWHERE.match(mention.target):
            if mention.embedded and not mention.target.startswith(PICTURE):
                self.plan.warn(source, "A picture on another site is not fetched, and becomes a link.")
            return None
        if not (paths := self.vault.meant_by(mention.target, source)):
            return self._by_name(source, mention)
        if len(paths) > 1:
            self._warn_of_doubt(source, mention.target, paths)
        if paths[0] in self.notes:
            return self._to_note(mention, paths[0], as_label(mention.label))
        if is_note(paths[0]):
            return self._by_name(source, mention)
        if is_picture(paths[0]) and self._takes_picture(paths[0]):
            return _picture(mention, paths[0], self.plan.pictures[paths[0]])
        self.plan.warn(source, f"{quoted(mention.target)} cannot be imported, so only its name is kept.")
        return as_words(mention.label, mention.target)

    def _to_note(self, mention: Mention, path: str, label: str) -> str:
        title = self.notes[path].content.title
        shared = self.titles[key_for(title)] > 1 or key_for(title) in self.existing
        name = written(title, self.plan.uids[path], ambiguous=shared or is_roll(title))
        return _link(mention, name, "" if label == title and not mention.heading else label)

    def _by_name(self, source: str, mention: Mention) -> str | None:
        """For a link that matches no file. It may be dice, an alias, or something that the campaign already has."""
        reference = Reference.read(mention.target)
        if mention.bracketed and (
            is_roll(mention.target) or COMMAND.match(mention.target) or split_prefix(reference)[0]
        ):
            return None
        if mention.bracketed and self._is_known(reference.key):  # The title would reveal the alias.
            return None
        return self._dangling(source, mention)

    def _dangling(self, source: str, mention: Mention) -> str | None:
        file = PurePosixPath(mention.target)
        if not mention.bracketed and file.is_absolute() and not file.suffix:  # an address on this site
            return None
        names_a_file = FILE_ENDING.fullmatch(file.suffix) and not is_note(file.name)
        if is_picture(file.name) or (names_a_file and (mention.embedded or not mention.bracketed)):
            self.plan.warn(source, f"{quoted(mention.target)} is not in the zip, so only its name is kept.")
            return as_words(mention.label, mention.target)
        name, label = file.stem if is_note(file.name) else file.name, as_label(mention.label)
        name = tidy(UNWRITABLE.sub(" ", label if label and NUMBERED_SLUG.fullmatch(name) else name))
        if not self._is_known(key_for(name)):
            self.plan.warn(source, f"The link to {quoted(name or mention.target)} leads to nothing yet.")
        return _link(mention, name, "" if label == name else label) if name else None

    def _is_known(self, key: str) -> bool:
        return key in self.by_name or key in self.existing

    def _takes_picture(self, path: str) -> bool:
        if path not in self.plan.pictures and path not in self.plan.left_out:
            try:
                self.vault.check_picture(path)
                self.plan.pictures[path] = self.uid_for(path)
            except BadPicture as refusal:
                self.plan.leave_out(path, refusal.message)
        return path in self.plan.pictures


def _link(mention: Mention, name: str, label: str) -> str:
    embedding = (" !" if mention.after_word else "!") if mention.embedded else ""
    return embedding + mention.as_link(name, as_label(mention.heading), label)


def _picture(mention: Mention, path: str, uid: str) -> str:
    words = as_label(PICTURE_SIZE.sub("", mention.label)) or as_label(PurePosixPath(path).stem)
    size = PICTURE_SIZE.search(mention.label)
    if not size and words.isdigit():  # It would be read as a width.
        words = f"Picture {words}"
    return f"![{words}{mention.bar + size[1] if size else ''}]({PICTURE}{uid})"


def as_words(label: str, path: str) -> str:
    """What stands for a file that the wiki does not have."""
    label, name = as_label(PICTURE_SIZE.sub("", label)), as_label(path).replace("`", "'")
    return f"{label} (`{name}`)" if label else f"`{name}`"
