"""What a picture worker can be asked to do, and the limits and words that both sides know."""

from dataclasses import dataclass

from rules.refusal import Refusal

FORMAT_NAMES = "JPEG, PNG, WebP, GIF, AVIF or HEIC"
NOT_A_PICTURE = f"That file is not a picture, or is damaged. Choose a {FORMAT_NAMES}."


class BadPicture(Refusal):
    """The fault is the file's, so an import may go on without it. Any other refusal is the server's."""


@dataclass(frozen=True)
class Redraw:
    longest_side: int
    megapixels: int


@dataclass(frozen=True)
class Check:
    """Reads it through, and makes nothing."""

    megapixels: int


@dataclass(frozen=True)
class Vet:
    """Redraws it unless it is already such as a site stores."""

    redraw: Redraw


@dataclass(frozen=True)
class Cover:
    colour: tuple[int, int, int]
    size: tuple[int, int]  # of the board that the rectangles are on, over which the picture is stretched
    rectangles: list[tuple[int, int, int, int, bool]]  # left, top, right, bottom, and whether it covers or uncovers


Order = Redraw | Check | Vet | Cover
