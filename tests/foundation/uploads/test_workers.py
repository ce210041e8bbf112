import random
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
import pyvips
from PIL import Image

from foundation.uploads import images, workers
from foundation.uploads.orders import Redraw
from foundation.uploads.redrawing import encoding
from rules.refusal import Refusal
from tests.foundation.uploads.making import flat, png, redrawn, saved, stored

SMALL = saved(flat("red"), "PNG")
MAP = images.Limits(megabytes=25, megapixels=120)


@pytest.fixture
def started(monkeypatch):
    started = []

    class Noted(workers.Worker):
        def __init__(self):
            super().__init__()
            started.append(self)

    monkeypatch.setattr(workers, "Worker", Noted)
    monkeypatch.setattr(images, "_for_uploads", pool := workers.Workers(2))
    yield started
    pool.stop()


def claiming(jpeg, side):
    size = jpeg.index(b"\xff\xc2") + 5
    return jpeg[:size] + side.to_bytes(2) * 2 + jpeg[size + 4 :]


PROGRESSIVE = saved(flat("red"), "JPEG", progressive=True, subsampling=0)


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (png((1, 50_000_000)), "32,000 pixels a side"),
        (png((50_000_000, 1)), "32,000 pixels a side"),
        (png((11_000, 11_000)), "120 megapixels"),
        (png((10_900, 10_900), interlaced=True), r"interlaced PNG .* 8\d megapixels"),
        (claiming(PROGRESSIVE, 9000), r"progressive JPEG .* 4\d megapixels"),
        (PROGRESSIVE[:-2] + PROGRESSIVE[PROGRESSIVE.rindex(b"\xff\xda") : -2] * 1000, "1,000 scans"),
        (b"<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>", "not a picture"),
        (b"", "not a picture"),
        *((saved(flat("red"), kind)[:-20], "damaged") for kind in ("WEBP", "AVIF", "HEIC")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_within_the_limits_is_refused(file, message):
    with pytest.raises(Refusal, match=message) as refused:
        stored(file, limits=MAP)
    assert refused.value.field == "picture"


def test_a_huge_square_is_scaled_as_it_is_read(monkeypatch):
    monkeypatch.setattr(workers, "MOST_MEMORY", 120 * 10**6)
    file = png((10_900, 10_900), bytes(1364 * 10_900), depth=1, kind=0)
    assert Image.open(BytesIO(stored(file, limits=MAP))).size == (100, 100)


def test_a_thin_strip_keeps_a_pixel_of_width():
    assert redrawn(saved(flat("red", size=(1, 32_000)), "PNG")).size == (1, 100)


def test_many_pictures_at_once_share_two_workers(started):
    with ThreadPoolExecutor(6) as threads:
        assert len(set(threads.map(stored, [SMALL] * 30))) == 1
    assert 1 <= len(started) <= 2


@pytest.mark.parametrize(("limit", "message"), [("MOST_MEMORY", "300 MB"), ("TIME_LIMIT_SECONDS", "too long")])
def test_a_worker_past_its_limit_is_stopped_and_replaced(started, monkeypatch, limit, message):
    with monkeypatch.context() as patch:
        patch.setattr(workers, limit, 0)
        with pytest.raises(Refusal, match=message):
            stored(png((7000, 7000), bytes(876 * 7000), depth=1, kind=0), longest_side=2400)
    assert redrawn(SMALL).size == (32, 32)
    assert [worker.is_fit for worker in started] == [False, True]


def test_when_no_worker_comes_free_the_sender_is_told(monkeypatch):
    monkeypatch.setattr(workers, "LONGEST_WAIT_SECONDS", 0)
    with pytest.raises(Refusal, match="busy"):
        workers.Workers(0).ask(Redraw(100, 1), [SMALL])


def test_a_stored_picture_is_kept_as_it_is_unless_it_carries_more_than_pixels():
    plain, signed = stored(SMALL), saved(flat("red"), "WEBP", xmp=b"<x>Pavel</x>")
    assert images.vetted(plain, longest_side=100) == plain
    assert b"Pavel" not in images.vetted(signed, longest_side=100)


@pytest.mark.parametrize("size", [(1, 5), (4096, 8), (333, 41)])
def test_a_large_pictures_transparency_is_packed_without_loss(monkeypatch, size):
    monkeypatch.setattr(encoding, "LARGE_PIXELS", 0)
    chance = random.Random(1)
    runs = (chance.randbytes(1) * chance.choice([1, 2, 3, 4, 5, 9, chance.randrange(900)]) for _ in range(900))
    alpha = (bytes(size[0]) + b"".join(runs))[: size[0] * size[1]]
    plane = pyvips.Image.new_from_memory(alpha, *size, 1, "uchar")
    packed = encoding.encode(plane.new_from_image([200, 0, 0]).bandjoin(plane).copy(interpretation="srgb"))
    assert Image.open(BytesIO(packed)).getchannel("A").tobytes() == alpha
