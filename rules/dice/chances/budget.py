"""A limit on work. Each step is charged before it runs, so a calculation stops before one that is too large."""

# A step is about one multiplication and addition of small numbers.
QUICK_STEPS = 250_000
MOST_STEPS = 20_000_000
MOST_TOTALS = 20_000


class OverBudget(Exception):
    def __init__(self, *, hopeless: bool) -> None:
        super().__init__()
        self.hopeless = hopeless


class Budget:
    def __init__(self, steps: int) -> None:
        self.steps = steps
        self.spent = 0

    def foresee(self, steps: int) -> None:
        if self.spent + steps > self.steps:
            raise OverBudget(hopeless=self.spent + steps > MOST_STEPS)

    def spend(self, steps: int) -> None:
        self.foresee(steps)
        self.spent += steps
