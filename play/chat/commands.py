"""The chat commands that are not about dice."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from campaigns.core.members import Member
from campaigns.core.users import fold
from rules.dice.chat import RollCommand, read_line
from rules.refusal import Refusal

GMS = "gm"
COMMAND = re.compile(r"\s*/([^\W\d_]+)\s*")


@dataclass(frozen=True)
class ChatLine:
    text: str
    start: int = 0  # where the words begin, after any command
    in_character: bool = True
    acts: bool = False
    to: str = ""  # a member's uid, GMS, or nobody in particular

    @property
    def words(self) -> str:
        return self.text[self.start :]


def needs_names(line: ChatLine) -> bool:
    return _command(line) in ("w", "whisper")


def obey(line: ChatLine, members: Sequence[Member]) -> ChatLine:
    if not (found := COMMAND.match(line.text)) or isinstance(read_line(line.text), RollCommand):
        return line
    rest = replace(line, start=found.end())
    match _command(line):
        case "ooc":
            return replace(rest, in_character=False)
        case "me" | "em":
            return replace(rest, acts=True)
        case "w" | "whisper":
            return _addressed(rest, members)
    # Refused, since posting a mistyped whisper as chat would reveal it.
    raise Refusal(f"There is no command /{found[1]}. Try /r, /gr, /br, /sr, /w, /me or /ooc.", field="text")


def _command(line: ChatLine) -> str:
    return found[1].lower() if (found := COMMAND.match(line.text)) else ""


def _addressed(line: ChatLine, members: Sequence[Member]) -> ChatLine:
    """Names may hold spaces, so the longest run of words that names someone wins."""
    word_ends = [word.end() for word in re.finditer(r"\S+", line.words)][:6]
    for end in reversed(word_ends):
        if named := _named(fold(line.words[:end]).strip('"“”@:,'), members):
            if len(named) > 1:
                raise Refusal("More than one person has that name. Choose them from the list instead.", field="text")
            return replace(line, start=line.start + end, to=named[0])
    names = ", ".join(member.name for member in members)
    raise Refusal(f"Say whom to whisper to: GM, {names}.", field="text")


def _named(name: str, members: Sequence[Member]) -> list[str]:
    if name == GMS:
        return [GMS]
    whole = [member.uid for member in members if fold(member.name) == name]
    return whole or [member.uid for member in members if fold(member.name).split()[:1] == [name]]
