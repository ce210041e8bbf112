import gzip
from io import BytesIO

import pytest
from django.http import FileResponse, HttpResponse
from django.urls import reverse

from tablekeep.serving.compression import CompressPages
from tests.support.cast import client_of

ACCEPTING = {"Accept-Encoding": "gzip"}


def test_a_page_is_compressed_for_a_browser_that_accepts_it(player, campaign):
    response = client_of(player).get(reverse("table", args=[campaign.slug]), headers=ACCEPTING)
    assert response["Content-Encoding"] == "gzip"
    assert b"The table is set" in gzip.decompress(response.content)


def test_a_file_is_sent_as_it_is(rf):
    response = CompressPages(lambda request: FileResponse(BytesIO(b"map" * 1000)))(rf.get("/", headers=ACCEPTING))
    assert b"".join(response) == b"map" * 1000


def encoding_of(media_type, rf):
    compressing = CompressPages(lambda request: HttpResponse(b"map" * 1000, content_type=media_type))
    return compressing(rf.get("/", headers=ACCEPTING)).get("Content-Encoding")


@pytest.mark.parametrize("media_type", ["image/webp", "image/png", "application/zip", "font/woff2"])
def test_what_is_compressed_already_is_sent_as_it_is(media_type, rf):
    assert encoding_of(media_type, rf) is None


@pytest.mark.parametrize("media_type", ["text/csv; charset=utf-8", "application/json; charset=utf-8", "image/svg+xml"])
def test_any_text_is_compressed(media_type, rf):
    assert encoding_of(media_type, rf) == "gzip"
