"""A large picture as small WebPs in a zip: at its own size (level 0), at half that, and so on until one holds it."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from math import ceil
from typing import IO, NamedTuple
from zipfile import ZipFile, ZipInfo

SIDE = 256
THUMBNAIL, THUMBNAIL_SIDE = "thumbnail.webp", 640
NAME = r"thumbnail\.webp|\d/\d{1,2}-\d{1,2}\.webp"
MOST_TILES = 1_400  # 8,192 pixels each way make 1,365.
HEADER_BYTES = 30  # before each name in a zip

Size = tuple[int, int]


class Tile(NamedTuple):
    level: int
    column: int
    row: int

    @property
    def name(self) -> str:
        return f"{self.level}/{self.column}-{self.row}.webp"


def levels(size: Size) -> Iterator[Size]:
    """How many tiles each has across and down."""
    across, down = ceil(size[0] / SIDE), ceil(size[1] / SIDE)
    yield across, down
    while across * down > 1:
        across, down = ceil(across / 2), ceil(down / 2)
        yield across, down


def packed(size: Size, pictures: Iterable[tuple[str, bytes]]) -> bytes:
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.comment = b"%dx%d" % size
        for name, picture in pictures:
            archive.writestr(ZipInfo(name), picture)
    return file.getvalue()


def size_of(archive: ZipFile) -> Size:
    width, height = map(int, archive.comment.split(b"x"))
    return width, height


def index_of(file: IO[bytes]) -> dict[str, tuple[int, int]]:
    """Where each picture starts in what `packed` made, and its length. Reading the zip's own list takes longer."""
    with ZipFile(file) as archive:
        entries = archive.infolist()
    return {each.filename: (each.header_offset + HEADER_BYTES + len(each.filename), each.file_size) for each in entries}
