"""A page takes Django's `require_safe`, and an action `require_POST`. This is for a form sent to its own address."""

from django.views.decorators.http import require_http_methods

# Such a view asks only whether the method is POST, so that a HEAD is read like a GET.
require_safe_or_POST = require_http_methods(["GET", "HEAD", "POST"])  # noqa: N816
