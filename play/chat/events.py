from collections.abc import Sequence
from typing import Self

from campaigns.log.events import ONLOOKER, Appearance, EventBody, Reader, Way
from lore.wiki.plain_links import Link
from rules.dice import Result

UNSEEN = "Someone unseen"


class Said(EventBody, frozen=True):
    kind = "said"
    template = "play/log/said.jinja"
    has_appearances = True

    speaker: str
    player: str = ""  # who speaks for a character
    voice: tuple[str, ...] = ()  # that character's `lineage`
    pieces: tuple[str | Result | Link, ...]
    acts: bool = False  # /me
    typed: bool = False  # its rolls were read off real dice
    whispered_to: str = ""
    nameless: bool = False  # from someone who is hidden

    @property
    def revealable(self) -> bool:
        return not self.whispered_to

    def looks_as_to(self, reader: Reader) -> Reader:
        return reader if self.nameless else ONLOOKER

    def view_for(self, reader: Reader) -> Self:
        return self.model_copy(update={"speaker": UNSEEN}) if self.nameless and not reader.is_gm else self

    def words(self) -> str:
        speech = "".join(map(_words_of, self.pieces))
        whisper = f" (to {self.whispered_to})" if self.whispered_to else ""
        return f"{self.speaker}{whisper}{'' if self.acts else ':'} {speech}{' (real dice)' if self.typed else ''}"

    def results(self) -> Sequence[Result]:
        return [piece for piece in self.pieces if isinstance(piece, Result)]

    def links(self) -> Sequence[str]:
        return [piece.written for piece in self.pieces if isinstance(piece, Link)]

    def appearances(self) -> Sequence[Appearance]:
        talk = Appearance(Way.MENTIONED, "".join(map(_words_of, self.pieces)))
        in_character = self.player and self.speaker != UNSEEN
        return [Appearance(Way.SPOKEN_AS, self.speaker, character=self.voice), talk] if in_character else [talk]

    def unseen(self) -> str:
        return f"{self.speaker} sent the GM a blind roll."

    def alert(self, reader: Reader) -> str:
        return f"{self.speaker} whispers to you" if self.whispered_to and not reader.is_author else ""


def _words_of(piece: str | Result | Link) -> str:
    if isinstance(piece, str):
        return piece
    return piece.words if isinstance(piece, Link) else f"{piece.total} ({piece.notation})"


class Rolled(EventBody, frozen=True):
    kind = "rolled"
    template = "play/log/rolled.jinja"

    roller: str
    player: str = ""
    result: Result
    typed: bool = False
    whispered_to: str = ""
    nameless: bool = False  # from someone who is hidden

    @property
    def revealable(self) -> bool:
        return True

    def looks_as_to(self, reader: Reader) -> Reader:
        return reader if self.nameless else ONLOOKER

    def view_for(self, reader: Reader) -> Self:
        return self.model_copy(update={"roller": UNSEEN}) if self.nameless and not reader.is_gm else self

    def words(self) -> str:
        return f"{self.roller} rolls {self.result}{' (real dice)' if self.typed else ''}"

    def gist(self) -> str:
        thrown = f"{self.roller} rolls {self.result.total} on {self.result.notation}"
        return f"{thrown}: {self.result.comment}" if self.result.comment else f"{thrown}."

    def results(self) -> Sequence[Result]:
        return [self.result]

    def unseen(self) -> str:
        return f"{self.roller} rolled {self.result.notation} blind."
