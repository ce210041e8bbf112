"""Packs a large picture's transparency as WebP's ALPH chunk (RFC 9649), as runs of equal pixels.

libwebp packs it tighter, but takes 350 MB for a map of 4,096 pixels square. This holds one row at a time.
Bits are kept as text, in the order in which they are read.
"""

import re
from functools import cache

import pyvips

LOSSLESS = b"\x01"
RUN = re.compile(rb"\0{2,4096}")


def _number(value: int, width: int) -> str:
    return f"{value:0{width}b}"[::-1] if width else ""


def _only(symbol: int) -> str:
    """A prefix code of one symbol, 0 or 1, which then takes no bits."""
    return f"100{symbol}"


# One fixed prefix code: 9 bits for each of the 256 opacities, and 5 or 6 for the 24 classes of a run's length.
RUN_CODES = [f"{code:05b}" for code in range(8)] + [f"{code:06b}" for code in range(16, 32)]
OPACITY_CODES = [f"{code:09b}" for code in range(256, 512)]
# Its widths are sent in a code of their own, in which 9 is "0", 5 is "10" and 6 is "11".
WIDTH_ORDER = (17, 18, 0, 1, 2, 3, 4, 5, 16, 6, 7, 8, 9)
PREAMBLE = (
    "000"  # no transform, no colour cache, and one group of codes
    + "0"  # The first code, for green, is spelt out. Green carries the opacity.
    + _number(len(WIDTH_ORDER) - 4, 4)
    + "".join(_number({9: 1, 5: 2, 6: 2}.get(width, 0), 3) for width in WIDTH_ORDER)
    + "0"  # Every symbol has a width.
    + ("0" * 256 + "10" * 8 + "11" * 16)
    + _only(0) * 3  # red, blue and alpha, which are unused
    + _only(1)  # The one distance is to the pixel on the left.
)


def alpha_chunk(alpha: pyvips.Image) -> bytes:
    packed, bits, plane = bytearray(LOSSLESS), PREAMBLE, alpha.write_to_memory()
    for start in range(0, len(plane), alpha.width):
        bits += _row(bytes(plane[start : start + alpha.width]))
        whole = len(bits) // 8
        packed += _bytes(bits[: whole * 8])
        bits = bits[whole * 8 :]
    return bytes(packed + _bytes(bits.ljust(8, "0")))


def _row(row: bytes) -> str:
    # Zero wherever the next pixel is the same as this one.
    changes = (int.from_bytes(row[:-1]) ^ int.from_bytes(row[1:])).to_bytes(len(row) - 1)
    codes, done = list[str](), 0
    for run in RUN.finditer(changes):
        codes += map(OPACITY_CODES.__getitem__, row[done : run.start() + 1])
        codes.append(_repeat(len(run[0])))
        done = run.end() + 1
    codes += map(OPACITY_CODES.__getitem__, row[done:])
    return "".join(codes)


@cache
def _repeat(times: int) -> str:
    """The class gives the two highest bits of one less than the length, and the other bits follow."""
    rest = max(0, (times - 1).bit_length() - 2)
    return RUN_CODES[2 * rest + ((times - 1) >> rest)] + _number((times - 1) % (1 << rest), rest)


def _bytes(bits: str) -> bytes:
    return int(bits[::-1] or "0", 2).to_bytes(len(bits) // 8, "little")
