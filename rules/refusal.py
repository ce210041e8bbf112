class Refusal(Exception):
    """Something was asked that cannot be done. The message is for the person who asked."""

    def __init__(self, message: str, *, field: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.field = field
