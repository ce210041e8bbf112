"""Settings as an administrator gives them. A mistake stops the start with one line, which quotes no password."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import environ


class Environment(environ.FileAwareEnv):  # type: ignore[misc]
    """NAME_FILE may name a file that holds the value of NAME."""

    def get_value(self, var: str, *args: Any, **kwargs: Any) -> Any:
        try:
            value = super().get_value(var, *args, **kwargs)
        except OSError as error:
            raise SystemExit(f"{var}_FILE names {error.filename}, which cannot be read: {error.strerror}.") from None
        except ValueError:
            raise SystemExit(f"{var} has a value that cannot be read. See Settings in docs/site/hosting.md.") from None
        return value.strip() if isinstance(value, str) else value

    def service(self, name: str, *schemes: str) -> str:
        """The URL of a server, or nothing. Its scheme starts with one of these."""
        url: str = self.str(name, "")
        with suppress(ValueError):
            parts = urlsplit(url)
            if not url or (parts.scheme.startswith(schemes) and parts.port != 0):
                return url
        raise SystemExit(
            f"{name} must look like {schemes[0]}://user:password@host:port. "
            "Percent-encode any punctuation in the password, such as %2F for /."
        )
