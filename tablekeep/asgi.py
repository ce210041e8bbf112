"""Pages are ordinary synchronous Django on a fixed pool of threads. Streams stay on the event loop."""

import os
import re
from typing import cast

from asgiref.typing import ASGI3Application, ASGIReceiveCallable, ASGISendCallable, HTTPScope
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from tablekeep.serving.buffering import Buffered
from tablekeep.serving.downloads import handing_over_files
from tablekeep.serving.sharing import FairShares
from tablekeep.serving.threads import OnThreads

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tablekeep.settings")

threads = OnThreads(handing_over_files(get_wsgi_application()), settings.PAGE_THREADS)
at_once = settings.QUICK_PAGES_AT_ONCE
shared = FairShares(cast(ASGI3Application, threads), at_once, spare=settings.PAGE_THREADS - at_once)
pages = Buffered(shared, max_body_bytes=settings.MAX_REQUEST_BYTES)

from campaigns.stream import endpoint  # noqa: E402  These need the models, which the lines above have loaded.
from foundation.uploads.received import LARGEST_UPLOAD  # noqa: E402
from play.display import admission as displays  # noqa: E402
from rules.maps.universal_vtt import MOST_MEGABYTES as MOST_MAP_MEGABYTES  # noqa: E402
from tablekeep.hosting import proxies  # noqa: E402
from tablekeep.serving import receiving  # noqa: E402

archives = receiving.Receiving(cast(ASGI3Application, pages), max_body_bytes=LARGEST_UPLOAD)
maps = Buffered(shared, max_body_bytes=(MOST_MAP_MEGABYTES + 1) << 20)  # The view words the file's own limit.
MAP_UPLOADS = re.compile(r"/c/[\w-]+/scenes/(new|preview|\w+/picture)/")


async def application(scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    if scope["path"] == proxies.PROBE_PATH:
        await proxies.probe(send)
    elif endpoint.PATH.fullmatch(scope["path"]):
        await endpoint.stream(scope, receive, send)
    elif scope["path"] == displays.STREAM_PATH:
        await endpoint.stream(scope, receive, send, displays.admit)
    elif receiving.brings_zip(scope):
        await archives(scope, receive, send)
    elif MAP_UPLOADS.fullmatch(scope["path"]):
        await maps(scope, receive, send)
    else:
        await pages(scope, receive, send)
