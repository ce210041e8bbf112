from typing import Any

from whitenoise.storage import CompressedManifestStaticFilesStorage


class HashedStaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Rewrites the imports between modules too, so that every file can be cached for good."""

    support_js_module_import_aggregation = True
    max_post_process_passes = 20  # one for each link in the longest chain of imports

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._addresses: dict[str, str] = {}

    def url(self, name: str, force: bool = False) -> str:
        """Remembered, since a page asks for dozens."""
        if name not in self._addresses:
            self._addresses[name] = super().url(name, force)
        return self._addresses[name]

    def url_converter(self, name: str, *args: Any) -> Any:
        if name.startswith("django_htmx"):  # Its scripts have imports in their comments, of files that do not exist.
            return lambda match: match["matched"]
        return super().url_converter(name, *args)
