"""Each Parameter over time, as a small chart of its own. Seven lines on one chart could not be told apart."""

from dataclasses import dataclass

from rules.games.underground.props.locale.sheet import HIGHEST, LOWEST, Locale, Parameter

WIDTH, HEIGHT, LEFT, MARGIN = 200, 84, 22, 8


@dataclass(frozen=True)
class Trend:
    parameter: Parameter
    levels: tuple[int, ...]  # at the start, and after each change to the locale

    @property
    def change(self) -> str:
        difference = self.levels[-1] - self.levels[0]
        return f"{'up' if difference > 0 else 'down'} {abs(difference)}" if difference else ""

    @property
    def line(self) -> str:
        """In steps, since a level holds until the next change."""
        width = (WIDTH - LEFT - MARGIN) / len(self.levels)
        steps = (f"V{_y(level)}H{round(LEFT + width * place, 1)}" for place, level in enumerate(self.levels, 1))
        return f"M{LEFT} {_y(self.levels[0])}{''.join(steps)}"

    @property
    def area(self) -> str:
        return f"{self.line}V{_y(LOWEST)}H{LEFT}Z"

    @property
    def end(self) -> tuple[int, int]:
        return WIDTH - MARGIN, _y(self.levels[-1])

    @property
    def grid(self) -> list[tuple[int, int]]:
        return [(level, _y(level)) for level in (LOWEST, 10, HIGHEST)]


def _y(level: int) -> int:
    return round(HEIGHT - MARGIN - (HEIGHT - 2 * MARGIN) * (level - LOWEST) / (HIGHEST - LOWEST))


def readings(locale: Locale) -> list[list[int]]:
    """Levels that the GM has written in by hand show as a step of their own."""
    found: list[list[int]] = []
    for levels in (*(each for shift in locale.shifts for each in (shift.before, shift.after)), locale.levels):
        if levels not in found[-1:]:
            found.append(levels)
    return found


def trends(locale: Locale) -> tuple[Trend, ...]:
    series = zip(*readings(locale), strict=True)
    return tuple(Trend(parameter, levels) for parameter, levels in zip(locale.parameters, series, strict=True))
