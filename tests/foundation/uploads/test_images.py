from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from foundation.uploads.images import MOST_MEGABYTES, redraw
from rules.refusal import Refusal
from tests.characters.editing import picture


def redrawn(upload):
    return Image.open(BytesIO(redraw(upload, longest_side=100, field="picture")))


def test_a_photograph_is_turned_upright_shrunk_and_stripped_of_its_metadata():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Pavel at home"
    result = redrawn(picture((400, 200), "JPEG", exif=exif))
    assert (result.format, result.size, dict(result.getexif())) == ("WEBP", (50, 100), {})


@pytest.mark.parametrize(
    ("kind", "mode", "kept"),
    [("PNG", "RGBA", "RGBA"), ("PNG", "I;16", "RGB"), ("GIF", "P", "RGB"), ("JPEG", "CMYK", "RGB")],
)
def test_any_mode_is_accepted_and_transparency_is_kept(kind, mode, kept):
    assert redrawn(picture(kind=kind, mode=mode)).mode == kept


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: None, "Choose a picture"),
        (lambda: picture(kind="TIFF"), "not a picture"),
        (lambda: SimpleUploadedFile("cut.png", picture((900, 900)).read()[:200]), "damaged"),
        (lambda: SimpleUploadedFile("big.png", bytes((MOST_MEGABYTES << 20) + 1)), "the limit is 25 MB"),
        (lambda: picture((8000, 7000), mode="1"), "the limit is 52 megapixels"),
    ],
)
def test_anything_else_is_refused_with_the_reason(make, message):
    with pytest.raises(Refusal, match=message):
        redrawn(make())
