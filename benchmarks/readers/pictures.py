"""Each format in its hungriest shape, at a tenfold size that is near its limit. Every reading starts its worker."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from zipfile import ZipFile

import pillow_heif
import pyvips
from django.core.files.uploadedfile import UploadedFile
from PIL import Image

from benchmarks.readers.reader import Reader
from characters.portraits import actions as portraits
from foundation.uploads import images
from lore.vaults.vault import opened
from lore.wiki.actions import pictures as wiki
from play.scenes import uploads

Save = Callable[[pyvips.Image, Path], object]
TILE = 1024


def clouds(side: int, bands: int, seed: int = 0) -> pyvips.Image:
    """Smooth, with a little grain, so that it packs much as a painting does."""
    across = min(side, TILE) // 32 + 1
    first, *others = (pyvips.Image.gaussnoise(across, across, sigma=50, seed=seed + band) for band in range(bands))
    tile = first.bandjoin(others).resize(32)
    tile = (tile + pyvips.Image.gaussnoise(tile.width, tile.height, mean=0, sigma=2, seed=seed)).cast("uchar")
    repeated = tile.copy_memory().replicate(side // TILE + 1, side // TILE + 1)
    return repeated.crop(0, 0, side, side).copy(interpretation="srgb")


def flat(picture: pyvips.Image) -> pyvips.Image:
    """For the formats in which clouds would pass the limit on a file's size."""
    return picture.new_from_image([200, 30, 60, 128][: picture.bands])


def for_pillow(picture: pyvips.Image) -> Image.Image:
    return Image.frombytes("RGB", (picture.width, picture.height), bytes(picture.write_to_memory()))


def deep_png(picture: pyvips.Image, path: Path) -> None:
    (flat(picture) * 257).cast("ushort").copy(interpretation="rgb16").pngsave(path, bitdepth=16, compression=3)


def animated(kind: str, picture: pyvips.Image, path: Path) -> None:
    first, second = (Image.new("P", (picture.width, picture.height), colour) for colour in ((255, 0, 0), (0, 0, 255)))
    first.save(path, kind, save_all=True, append_images=[second], method=0)


def tiled_heic(picture: pyvips.Image, path: Path) -> None:
    pillow_heif.options.GRID_TILE_SIZE = 512
    pillow_heif.from_pillow(for_pillow(picture)).save(path, quality=40, enc_params={"preset": "ultrafast"})


def a_picture(megapixels: float, bands: int, save: Save, times: int, folder: Path) -> Path:
    save(clouds(int((times * megapixels * 10**6) ** 0.5), bands), path := folder / "picture")
    return path


def redraw(longest_side: int, limits: images.Limits, path: Path) -> bytes:
    with path.open("rb") as file:
        upload = UploadedFile(file, size=path.stat().st_size)
        return images.redraw(upload, longest_side=longest_side, field="", limits=limits)


as_portrait = partial(redraw, portraits.LONGEST_SIDE, images.USUAL_LIMITS)


def as_map(path: Path) -> bytes:
    with path.open("rb") as file:
        return uploads.cut(UploadedFile(file, size=path.stat().st_size))[1]


def a_strip(times: int, folder: Path) -> Path:
    Image.new("1", (1, times * 5_000_000)).save(path := folder / "strip.png")
    return path


def refuse(path: Path) -> None:
    with suppress(images.BadPicture):
        as_portrait(path)
        raise AssertionError("It was accepted.")


def small_pictures(times: int, folder: Path) -> Path:
    with ZipFile(path := folder / "notes.zip", "w") as archive:
        archive.writestr("Note.md", "")
        for number in range(times * 50):
            archive.writestr(f"{number}.png", clouds(200, 3, seed=number).pngsave_buffer())
    return path


def bring_in(path: Path) -> None:
    """A picture is checked for the preview and again for the import, and then redrawn."""
    with opened(path) as vault:
        for name in set(vault.paths) - set(vault.note_paths):
            vault.check_picture(name)
            vault.check_picture(name)
            vault.picture(name, wiki.LONGEST_SIDE)


def shape(name: str, megapixels: float, save: Save, bands: int = 3, read: Callable[[Path], object] = as_map) -> Reader:
    return Reader(f"Picture: {name}", f"{megapixels} megapixels", partial(a_picture, megapixels, bands, save), read)


READERS = [
    shape("JPEG as a portrait", 5, lambda picture, path: picture.jpegsave(path, profile="p3"), read=as_portrait),
    shape("HEIC as a portrait", 4.8, tiled_heic, read=as_portrait),
    Reader("Picture: 1 pixel wide, refused", "5,000,000 pixels", a_strip, refuse),
    Reader("Pictures in a zip of notes", "50 of 200 pixels square", small_pictures, bring_in),
    shape("JPEG map", 11.9, pyvips.Image.jpegsave),
    shape("progressive JPEG map", 6.7, partial(pyvips.Image.jpegsave, interlace=True)),
    shape("PNG map", 11.9, lambda picture, path: flat(picture).pngsave(path)),
    shape("16-bit PNG map with alpha", 11.9, deep_png, bands=4),
    shape("interlaced PNG map", 7, lambda picture, path: flat(picture).pngsave(path, interlace=True)),
    shape("animated GIF map", 4.7, partial(animated, "GIF")),
    shape("animated WebP map", 11.9, partial(animated, "WEBP")),
    shape("AVIF map", 2.4, lambda picture, path: for_pillow(picture).save(path, "AVIF", speed=10)),
    shape("HEIC map", 6.4, tiled_heic),
]
