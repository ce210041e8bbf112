import gzip
from io import BytesIO

from django.http import FileResponse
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
