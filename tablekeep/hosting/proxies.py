"""Finds out whether a proxy holds streams back. Only a browser can tell, so browsers time a short one and report."""

import asyncio
import logging
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_POST

from campaigns.access.accounts import user_of
from campaigns.stream.endpoint import HEADERS, Send
from campaigns.stream.messages import message

logger = logging.getLogger(__name__)

PROBE_PATH = "/c/-/stream"  # Shaped like a campaign's stream, so that a proxy treats both alike.
PAUSE_SECONDS = 2
REPORT = "stream-held-back"
REPORT_LASTS_SECONDS = 7 * 24 * 60 * 60


async def probe(send: Send) -> None:
    """Two messages with a pause between them. Through a proxy that buffers, they arrive together."""
    await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
    await send({"type": "http.response.body", "body": message("first", PAUSE_SECONDS), "more_body": True})
    await asyncio.sleep(PAUSE_SECONDS)
    await send({"type": "http.response.body", "body": message("last", PAUSE_SECONDS)})


def standing_report() -> Any:
    return cache.get(REPORT)


@login_required
@require_POST
def report(request: HttpRequest) -> HttpResponse:
    user, held_back = user_of(request), request.POST.get("held_back") == "true"
    origin = request.headers.get("Origin", "")  # The CSRF check has found it to be one of ours.
    standing = standing_report()
    if held_back:
        if not standing:
            logger.warning("A proxy is buffering the live stream at %s. Turn its buffering off.", origin or "this site")
        cache.set(REPORT, {"origin": origin, "by": user.username, "at": timezone.now()}, REPORT_LASTS_SECONDS)
    elif standing and user.is_superuser and standing["origin"] == origin:  # Another address may avoid the proxy.
        cache.delete(REPORT)
    if not user.is_superuser:
        return HttpResponse(status=204)
    return render(request, "hosting/stream_warning.html#warning", {"report": standing_report()})
