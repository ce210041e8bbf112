"""A zip that came as the whole body of a request, which the server puts on disk. It may be far larger than a form."""

from pathlib import Path
from typing import Any

from django.core.files import File
from django.http import HttpRequest

from foundation.web.keys import key_of

LARGEST_UPLOAD = 3 * 2**30
RECEIVED = "tablekeep.zip"  # in the request's scope: where its body was put


class Received(File):  # type: ignore[type-arg]
    """Has `temporary_file_path`, like Django's large uploads, so that it can be moved instead of copied."""

    def __init__(self, path: Path, name: str) -> None:
        super().__init__(None, name)
        self.path = path

    def temporary_file_path(self) -> str:
        return str(self.path)


def zip_in(request: HttpRequest, field: str) -> "File[Any] | None":
    """The uploaded zip. Without JavaScript it arrives as an ordinary form file, under the usual size limit."""
    if path := request.META.get("asgi.scope", {}).get(RECEIVED):
        return Received(path, request.GET.get("name", "").replace("\0", "") or f"{field}.zip")
    return request.FILES.get(field)


def key_with_zip(request: HttpRequest) -> str:
    return key_of(request) or request.GET.get("key", "")
