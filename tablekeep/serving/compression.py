from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

# The endings of the types that are text without saying so, such as `application/json` and `image/svg+xml`.
WRITTEN = ("json", "xml", "javascript")


class CompressPages(GZipMiddleware):
    """Only text: pictures and archives are compressed already, and a large file must stay off the page threads."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        media_type = response.get("Content-Type", "").partition(";")[0]
        if response.streaming or not (media_type.startswith("text/") or media_type.endswith(WRITTEN)):
            return response
        return super().process_response(request, response)
