"""The requests that a picture worker accepts, and the messages that it shares with the web process."""

from dataclasses import dataclass

from rules.refusal import Refusal

FORMAT_NAMES = "JPEG, PNG, WebP, GIF, AVIF or HEIC"
NOT_A_PICTURE = f"That file is not a picture, or is damaged. Choose a {FORMAT_NAMES}."
MODEST_SIDE = 4096  # to which a map is scaled if there is no room for more


class BadPicture(Refusal):
    """The file is at fault, so an import may skip it. Any other refusal is the server's fault."""


class TooHungry(BadPicture):
    """Reading it takes too much memory."""


@dataclass(frozen=True)
class Redraw:
    longest_side: int
    megapixels: int


@dataclass(frozen=True)
class Verify:
    """Decodes the picture to check it, and returns its size, as in b"640x480"."""

    megapixels: int
    longest_side: int = 1  # to which that size is scaled. Some decoders are quicker for a small one.


@dataclass(frozen=True)
class Vet:
    """Redraws the picture unless it is already in the stored format."""

    redraw: Redraw


@dataclass(frozen=True)
class Cut:
    """Redraws the picture as a set of tiles."""

    redraw: Redraw
    size: tuple[int, int] | None = None  # to stretch it to


@dataclass(frozen=True)
class VetTiles:
    """Checks that a set of tiles is whole, vets each, and packs them again."""


Order = Redraw | Verify | Vet | Cut | VetTiles
