from collections.abc import Callable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from benchmarks.readers.reader import Reader
from lore.vaults.planning import Planner
from lore.vaults.vault import opened

SCENE = """## Room {n}

The door sticks, and [[Note {n}|the keeper]] has the only key. Inside are 2d6 rats, a cold hearth and a ledger that
somebody has tried to burn. <!-- The ledger is forged. --> A draught comes from behind the **north** wall.

> [!secret] Behind the wall
> A stair leads down to [[Note 1#Room 1]].

| d4 | Finds |
|---|---|
| 1-4 | `dice: 1d6` coins |

"""
FRONT_MATTER = "---\naliases: [Name {n}]\ntags: [place]\nlevel: 3\n---\n"
TANGLE = "[[a <b x=' `c` [d](<!--e-->\n\n> [!gm]\n\n"


def scenes(characters: int) -> str:
    return "".join(SCENE.format(n=n % 300) for n in range(characters // len(SCENE)))


def zipping(notes: Callable[[int], list[str]]) -> Callable[[int, Path], Path]:
    def make(times: int, folder: Path) -> Path:
        with ZipFile(folder / "notes.zip", "w", ZIP_DEFLATED) as vault:
            for n, text in enumerate(notes(times)):
                vault.writestr(f"Places/Note {n}.md", FRONT_MATTER.format(n=n) + text)
        return folder / "notes.zip"

    return make


def read(path: Path) -> object:
    with opened(path) as vault:
        plan = Planner(vault, {}).plan()
    assert not plan.left_out
    return plan


READERS = [
    Reader("Vault", "300 notes of 3,000 characters", zipping(lambda times: [scenes(3_000)] * 300 * times), read),
    Reader("Long note", "90,000 characters", zipping(lambda times: [scenes(90_000 * times)]), read),
    Reader(
        "Hostile note",
        "80,000 characters of brackets, tags and secrets",
        zipping(lambda times: [TANGLE * (80_000 * times // len(TANGLE))]),
        read,
    ),
]
