"""Foundry's links, such as @UUID[Item.3kT9…]{Rope}. One without a label has only an id, which says nothing."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.random_tables.reading.markup import call_to

LINK = re.compile(r"[@&](\w{1,30})\[((?>(?:[^\[\]]|\[[^\[\]]{0,60}+\]){0,300}))\](?:\{([^{}]{0,300}+)\})?")
# Foundry's own ids are sixteen letters and figures. Packs that other tools made have other jumbles of the two.
ID = re.compile(r"[A-Za-z0-9]{16}|(?=[^0-9]*[0-9])(?:[A-Za-z0-9_]{1,40}|[0-9a-f-]{36})")
DOCUMENTS = {
    "Actor": "creature",
    "Adventure": "adventure",
    "Cards": "deck",
    "Item": "item",
    "JournalEntry": "journal entry",
    "JournalEntryPage": "journal page",
    "Macro": "macro",
    "Playlist": "playlist",
    "PlaylistSound": "sound",
    "RollTable": "table",
    "Scene": "scene",
}
LINKING = {"UUID", "Compendium", "Embed", *DOCUMENTS}


@dataclass
class Links:
    names: dict[str, str] = field(default_factory=dict)  # by id, from anywhere in the file
    unnamed: list[str] = field(default_factory=list)  # what has stood in for a name, until it is reported

    def learn(self, texts: Iterable[str]) -> None:
        for link in (link for text in texts for link in LINK.finditer(text)):
            if link[3] and link[1] in LINKING:
                self.know(link[2], link[3])

    def know(self, address: str, name: str) -> None:
        if ID.fullmatch(last := _steps(address)[-1]) and name.strip() not in ("", last, address):
            self.names.setdefault(last, name)

    def as_words(self, text: str) -> str:
        return LINK.sub(lambda link: self.words_for(link[1], link[2], link[3] or ""), text)

    def words_for(self, kind: str, address: str, label: str = "") -> str:
        *path, last = steps = _steps(address)
        if kind not in LINKING and not (len(last) >= 16 and ID.fullmatch(last) and not last.isalpha()):
            return label or _rule(kind, address)
        label = "" if label.strip() in ("", last, address) and ID.fullmatch(last) else label
        document = next((DOCUMENTS[each] for each in reversed([kind, *path]) if each in DOCUMENTS), "entry")
        own = last if ID.fullmatch(last) else _name_in(kind, address, steps)
        if name := label or (self.names.get(own) or _heading_in(address) if ID.fullmatch(own) else own):
            return call_to(name) if document == "table" else name
        self.unnamed.append(stand_in := f"(unnamed {document})")
        return stand_in


def _steps(address: str) -> list[str]:
    """An embed's options follow its address."""
    target = re.sub(r"^uuid=", "", address.partition("#")[0].strip())
    first = target.partition(" ")[0].split(".")
    return first if ID.fullmatch(first[-1]) else target.split(".")


def _name_in(kind: str, address: str, steps: list[str]) -> str:
    """Packs may link by name, and a name may have a full stop in it."""
    if kind in DOCUMENTS:
        return address.partition("#")[0]
    typed = [at + 1 for at, step in enumerate(steps[:-1]) if step in DOCUMENTS]
    start = typed[-1] if typed else {"Compendium": 2}.get(kind, 3 if steps[0] == "Compendium" else -1)
    return re.sub(r" (?:inline|rollable|\w+=\S+)", "", ".".join(steps[start:]) or steps[-1])


def _heading_in(address: str) -> str:
    return address.partition("#")[2].replace("-", " ").capitalize()


def _rule(kind: str, written: str) -> str:
    """The words for a game system's own link: @Check[reflex|dc:20], @Damage[2d6[fire]], &Reference[prone]."""
    first, *options = written.split("|")
    given = dict(option.partition(":")[::2] for option in options)
    first = re.sub(r"^\w+[:=]| \w+=\S+", "", first)
    if kind == "Damage":
        return re.sub(r"\[([^\[\]]*)\]", lambda types: " " + types[1].replace(",", " "), first)
    if kind == "Check" and given.get("dc", "").isdecimal():
        return f"DC {given['dc']} {first.capitalize()}"
    return f"{given['distance']}-foot {first}" if kind == "Template" and "distance" in given else first
