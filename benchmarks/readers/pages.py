import random
from pathlib import Path

from benchmarks.readers.reader import Reader
from lore.wiki.markdown import draw
from lore.wiki.passages import part
from rules.secrets.hidden import seal_typed

USUAL = 100_000  # characters


def a_dungeon(times: int, folder: Path) -> Path:
    chance = random.Random(times)
    words = ["".join(chance.choices("abcefghiklmnoprstu", k=chance.randint(2, 9))) for _ in range(8_000)]

    def some(count: int) -> str:
        return " ".join(chance.choices(words, k=count))

    rooms = (
        f"## Room {number}\n\n{some(50)} [[Place {number % 300}]] *{some(1)}* 2d6+1.\n\n- [ ] {some(8)}\n\n"
        f"> [!{'read-aloud' if number % 5 else 'secret'}]\n> {some(12)}\n\n"
        for number in range(times * USUAL // 400)
    )
    (path := folder / "page.md").write_text("".join(rooms)[: times * USUAL], encoding="utf-8")
    return path


def brackets(times: int, folder: Path) -> Path:
    (path := folder / "page.md").write_text("[" * times * USUAL, encoding="utf-8")
    return path


def read(path: Path) -> object:
    return draw(part(seal_typed(path.read_text(encoding="utf-8")).text).text)


READERS = [
    Reader("Wiki page, sealed and drawn", "100,000 characters", a_dungeon, read),
    Reader("Wiki page of `[` alone", "100,000 characters", brackets, read),
]
