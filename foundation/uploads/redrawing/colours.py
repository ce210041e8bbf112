"""Converts a picture to sRGB, which is what browsers take a picture without a profile to be."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import pyvips

MOST_PROFILE_BYTES = 8 << 20  # A printer's profile, the largest kind, has up to 4 MB.
WHITE_NITS = 203  # the brightness of white paper in an HDR picture, by ITU-R BT.2408
KNEE = 0.75  # Light above this share of white is squeezed, to leave room for an HDR picture's highlights.

D65 = (0.3127, 0.3290)
BRADFORD = [[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]]

Curve = Callable[[pyvips.Image], pyvips.Image]  # from a signal of 0 to 1, to light in which white is 1
Matrix = list[list[float]]


@dataclass(frozen=True)
class Space:
    primaries: tuple[float, ...]  # x and y of red, green, blue and white
    curve: Curve


Colours = Space | bytes | None  # The bytes are an ICC profile.


def power(gamma: float) -> Curve:
    return lambda signal: signal**gamma


def _srgb(signal: pyvips.Image) -> pyvips.Image:
    return (signal <= 0.04045).ifthenelse(signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)


def _perceptual_quantiser(signal: pyvips.Image) -> pyvips.Image:
    root = signal ** (1 / 78.84375)
    share = (root > 0.8359375).ifthenelse((root - 0.8359375) / (18.8515625 - 18.6875 * root), 0)
    return _squeezed(share ** (1 / 0.1593017578125) * 10_000 / WHITE_NITS)


def _hybrid_log_gamma(signal: pyvips.Image) -> pyvips.Image:
    bright = (((signal - 0.55991073) / 0.17883277).exp() + 0.28466892) / 12
    return _squeezed((signal <= 0.5).ifthenelse(signal * signal / 3, bright) ** 1.2 * 1000 / WHITE_NITS)


def _squeezed(light: pyvips.Image) -> pyvips.Image:
    excess = light - KNEE
    return (excess > 0).ifthenelse(KNEE + (1 - KNEE) * excess / (excess + 1 - KNEE), light)


# By their numbers in ITU-T H.273, which PNG's cICP and the nclx of AVIF and HEIC both use. 2 is "unspecified".
PRIMARIES = {
    **dict.fromkeys((1, 2), (0.64, 0.33, 0.30, 0.60, 0.15, 0.06, *D65)),
    5: (0.64, 0.33, 0.29, 0.60, 0.15, 0.06, *D65),
    **dict.fromkeys((6, 7), (0.63, 0.34, 0.31, 0.595, 0.155, 0.07, *D65)),
    9: (0.708, 0.292, 0.170, 0.797, 0.131, 0.046, *D65),
    11: (0.68, 0.32, 0.265, 0.69, 0.15, 0.06, 0.314, 0.351),
    12: (0.68, 0.32, 0.265, 0.69, 0.15, 0.06, *D65),  # Display P3
}
CURVES: dict[int, Curve] = {
    **dict.fromkeys((1, 2, 6, 13, 14, 15), _srgb),  # Television's curves are shown as sRGB's.
    4: power(2.2),
    5: power(2.8),
    8: power(1),
    16: _perceptual_quantiser,
    18: _hybrid_log_gamma,
}
SRGB = Space(PRIMARIES[1], _srgb)
ADOBE_RGB = Space((0.64, 0.33, 0.21, 0.71, 0.15, 0.06, *D65), power(563 / 256))


def coded_space(primaries: int, curve: int) -> Space | None:
    return Space(PRIMARIES[primaries], CURVES[curve]) if primaries in PRIMARIES and curve in CURVES else None


def in_srgb(image: pyvips.Image, colours: Colours) -> pyvips.Image:
    """Three bands of eight bits, and a fourth if it has alpha."""
    if not image.hasalpha():
        return _converted(image, colours)
    return _converted(image[:-1], colours).bandjoin(_in_eight_bits(image[-1]))


def _converted(image: pyvips.Image, colours: Colours) -> pyvips.Image:
    # Like browsers, it shows a picture whose profile is broken as if it had none.
    with suppress(pyvips.Error, ZeroDivisionError):
        if isinstance(colours, bytes):
            return _by_profile(image, colours)
        if colours and colours != SRGB:
            return _by_space(_three_bands(image), colours)
    return _three_bands(_in_eight_bits(image)).copy(interpretation="srgb")


def _by_profile(image: pyvips.Image, profile: bytes) -> pyvips.Image:
    kind = profile[16:20]
    if kind == b"RGB " and image.bands == 1:
        image = _three_bands(image).copy(interpretation="rgb16" if image.format == "ushort" else "srgb")
    if {b"GRAY": 1, b"RGB ": 3, b"CMYK": 4}.get(kind) != image.bands or len(profile) > MOST_PROFILE_BYTES:
        raise pyvips.Error("The profile is for another kind of picture.")
    image = image.copy()
    image.set_type(pyvips.GValue.blob_type, "icc-profile-data", profile)
    return image.icc_transform("srgb", embedded=True, intent="relative", black_point_compensation=True, depth=8)


def _by_space(image: pyvips.Image, space: Space) -> pyvips.Image:
    deep = image.format == "ushort"
    light = image.maplut(space.curve(pyvips.Image.identity(ushort=deep) / (65535 if deep else 255)))
    mixing = _product(_inverse(_to_cones(SRGB.primaries)), _to_cones(space.primaries))
    return _in_eight_bits(light.recomb(mixing).copy(interpretation="scrgb").scRGB2sRGB(depth=16)).copy(
        interpretation="srgb"
    )


def _to_cones(primaries: tuple[float, ...]) -> Matrix:
    """From red, green and blue to the eye's three responses, scaled so that any white gives 1, 1, 1."""
    xs, ys = primaries[0::2], primaries[1::2]
    cones = _product(BRADFORD, [list(xs), list(ys), [1 - x - y for x, y in zip(xs, ys, strict=True)]])
    colours = [[each / row[3] for each in row[:3]] for row in cones]
    strengths = [sum(row) for row in _inverse(colours)]
    return [[each * strength for each, strength in zip(row, strengths, strict=True)] for row in colours]


def _product(left: Matrix, right: Matrix) -> Matrix:
    product: Matrix = pyvips.Image.new_from_list(left).matrixmultiply(pyvips.Image.new_from_list(right)).tolist()
    return product


def _inverse(matrix: Matrix) -> Matrix:
    inverse: Matrix = pyvips.Image.new_from_list(matrix).matrixinvert().tolist()
    return inverse


def _three_bands(image: pyvips.Image) -> pyvips.Image:
    if image.bands == 4:  # Inks without a profile are mixed as browsers mix them.
        return ((255 - image[:3]) * (255 - image[3]) / 255 + 0.5).cast("uchar")
    return image.bandjoin([image, image]) if image.bands == 1 else image


def _in_eight_bits(image: pyvips.Image) -> pyvips.Image:
    return image.linear(1 / 257, 0.5, uchar=True) if image.format == "ushort" else image
