import re

from django.http import HttpRequest


def key_of(request: HttpRequest) -> str:
    """The key that a form carries so that sending it twice acts once."""
    key = request.POST.get("key", "")
    return key if re.fullmatch(r"[\w-]{8,64}", key) else ""
