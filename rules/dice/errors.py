from rules.refusal import Refusal


class DiceError(Refusal):
    """A roll that cannot be made.

    `position` is an index in the text as typed. `offers` are whole corrected rolls, one for each possible meaning.
    """

    def __init__(self, message: str, position: int | None = None, offers: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.position = position
        self.offers = offers
