"""A large picture as small WebPs in a zip: at its own size (level 0), at half that, and so on until one holds it."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import product
from math import ceil
from typing import IO, NamedTuple
from zipfile import ZipFile, ZipInfo

SIDE = 256
THUMBNAIL, THUMBNAIL_SIDE = "thumbnail.webp", 640
LONGEST_SIDE = 8192
HEADER_BYTES = 30  # before each name in a zip

Size = tuple[int, int]


class Tile(NamedTuple):
    level: int
    column: int
    row: int

    @property
    def name(self) -> str:
        return f"{self.level}/{self.column}-{self.row}.webp"


def level_sizes(size: Size) -> Iterator[Size]:
    """In pixels."""
    yield size
    while max(size) > SIDE:
        size = ceil(size[0] / 2), ceil(size[1] / 2)
        yield size


def levels(size: Size) -> Iterator[Size]:
    """How many tiles each has across and down."""
    return ((ceil(width / SIDE), ceil(height / SIDE)) for width, height in level_sizes(size))


def tile_sizes(size: Size) -> Iterator[tuple[Tile, Size]]:
    for level, (width, height) in enumerate(level_sizes(size)):
        for top, left in product(range(0, height, SIDE), range(0, width, SIDE)):
            yield Tile(level, left // SIDE, top // SIDE), (min(SIDE, width - left), min(SIDE, height - top))


def packed(size: Size, pictures: Iterable[tuple[str, bytes]]) -> bytes:
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.comment = b"%dx%d" % size
        for name, picture in pictures:
            archive.writestr(ZipInfo(name), picture)
    return file.getvalue()


def size_of(content: bytes) -> Size:
    with ZipFile(BytesIO(content)) as archive:
        width, height = map(int, archive.comment.split(b"x"))
    return width, height


def index_of(file: IO[bytes]) -> dict[str, tuple[int, int]]:
    """Where each picture starts in what `packed` made, and its length. Reading the zip's own list takes longer."""
    with ZipFile(file) as archive:
        entries = archive.infolist()
    return {each.filename: (each.header_offset + HEADER_BYTES + len(each.filename), each.file_size) for each in entries}
