"""The requests that a picture worker accepts, and the messages that it shares with the web process."""

from dataclasses import dataclass

from rules.refusal import Refusal

FORMAT_NAMES = "JPEG, PNG, WebP, GIF, AVIF or HEIC"
NOT_A_PICTURE = f"That file is not a picture, or is damaged. Choose a {FORMAT_NAMES}."


class BadPicture(Refusal):
    """The file is at fault, so an import may skip it. Any other refusal is the server's fault."""


@dataclass(frozen=True)
class Redraw:
    longest_side: int
    megapixels: int


@dataclass(frozen=True)
class Verify:
    """Decodes the picture to check it, and returns nothing."""

    megapixels: int


@dataclass(frozen=True)
class Vet:
    """Redraws the picture unless it is already in the stored format."""

    redraw: Redraw


@dataclass(frozen=True)
class Cover:
    colour: tuple[int, int, int]
    size: tuple[int, int]  # of the board that the rectangles are on, over which the picture is stretched
    rectangles: list[tuple[int, int, int, int, bool]]  # left, top, right, bottom, and whether it covers or uncovers


Order = Redraw | Verify | Vet | Cover
