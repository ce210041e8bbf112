from typing import Any


class Refusal(Exception):
    """Something was asked that cannot be done. The message is for the person who asked."""

    def __init__(self, message: str, *, field: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.field = field


class Clash(Refusal):
    """Someone has changed it since the asker last saw it. `current` is what they must be shown now."""

    def __init__(self, message: str, current: Any = None, *, field: str = "") -> None:
        super().__init__(message, field=field)
        self.current = current
