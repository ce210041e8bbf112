"""Whether a wizard step late in an Underworld career costs more than an early one. See docs/performance.md.

A step is whole requests, in this process: the answer's POST and the GET of the next screen that it redirects to.
"""

import argparse
import os
import time
from statistics import median

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.db import connection  # noqa: E402
from django.test.utils import override_settings, setup_databases, teardown_databases  # noqa: E402
from django.urls import reverse  # noqa: E402

from characters.wizard.models import Draft  # noqa: E402
from rules.dice import SeededDice  # noqa: E402
from rules.procedures import Choose, Prompt, Record, Roll, Step, autopilot, replay  # noqa: E402
from rules.rulebook import Rulebook  # noqa: E402
from tests.support.cast import client_of, make_campaign, make_member  # noqa: E402

FIRST, LAST = 1, 10
MOST_RATIO = 2
MOST_SEEDS = 5000


def long_career(book: Rulebook, seed: int) -> list[Step]:
    """The steps of a character who always stays in, and so may reach the last term."""
    decide = autopilot(SeededDice(seed))

    def fill(prompt: Prompt[object], record: Record) -> None:
        if isinstance(prompt, Choose) and prompt.key.endswith(".reenlist"):
            record.answer(prompt, "muster-out" if prompt.key.startswith(f"term.{LAST}.") else "reenlist")
        else:
            decide(prompt, record)

    return [step for step in replay(book.game.create(book), Record(), fill).trail if isinstance(step, Step)]


def record_of(steps: list[Step]) -> Record:
    answers = {step.prompt.key: step.answer for step in steps if step.throw is None}
    stored = {key: list(answer) if isinstance(answer, tuple) else answer for key, answer in answers.items()}
    return Record(answers=stored, throws=[step.throw for step in steps if step.throw])


def rolls_in(steps: list[Step], term: int) -> list[int]:
    return [
        place
        for place, step in enumerate(steps)
        if isinstance(step.prompt, Roll) and step.prompt.key.startswith(f"term.{term}.year.")
    ]


class Player:
    def __init__(self) -> None:
        self.member = make_member(make_campaign("underworld"), "Pavel")
        self.client = client_of(self.member, htmx=True)

    def time_step(self, steps: list[Step], place: int) -> tuple[float, float]:
        """Seconds on the clock and on the processor."""
        campaign, stored = self.member.campaign, record_of(steps[:place]).model_dump(mode="json")
        draft = Draft.objects.create(campaign=campaign, owner=self.member, stored_record=stored)
        address = reverse("wizard_answer", args=[campaign.slug, draft.uid])
        began = time.perf_counter(), time.process_time()
        response = self.client.post(address, {"at": steps[place].prompt.key, "revision": 0}, follow=True)
        taken = time.perf_counter() - began[0], time.process_time() - began[1]
        draft.refresh_from_db()
        assert (response.status_code, draft.revision) == (200, 1), f"The step was not taken: {response}"
        draft.delete()
        return taken


def measure(careers: int, rounds: int) -> bool:
    player = Player()
    lived = (long_career(player.member.campaign.rulebook, seed) for seed in range(MOST_SEEDS))
    long_enough = (steps for steps in lived if rolls_in(steps, LAST))
    times: dict[int, list[tuple[float, float]]] = {FIRST: [], LAST: []}
    for steps in [next(long_enough) for _ in range(careers)] * rounds:
        # Early and late steps take turns, so that a busy machine slows both alike.
        for early, late in zip(rolls_in(steps, FIRST), reversed(rolls_in(steps, LAST)), strict=False):
            times[FIRST].append(player.time_step(steps, early))
            times[LAST].append(player.time_step(steps, late))
    print(f"{connection.display_name}: medians of {len(times[FIRST])} steps in each term, from {careers} careers")
    ratios = []
    for place, kind in enumerate(("Clock", "Processor")):
        first, last = (median(each[place] for each in times[term]) * 1000 for term in (FIRST, LAST))
        ratios.append(last / first)
        print(f"{kind}: term {FIRST} {first:.1f} ms, term {LAST} {last:.1f} ms, ratio {last / first:.2f}")
    return ratios[1] <= MOST_RATIO  # The clock also counts whatever else the machine is doing.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--careers", type=int, default=5)
    parser.add_argument("--rounds", type=int, default=3)
    asked = parser.parse_args()
    databases = setup_databases(verbosity=0, interactive=False)
    try:
        with override_settings(ALLOWED_HOSTS=["testserver"]):
            within_target = measure(asked.careers, asked.rounds)
    finally:
        teardown_databases(databases, verbosity=0)
    raise SystemExit(0 if within_target else f"The ratio is over {MOST_RATIO}.")


if __name__ == "__main__":
    main()
