import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from django.db import connection, transaction
from django.http import HttpResponse


@dataclass(frozen=True, order=True)
class Cost:
    milliseconds: float
    queries: int | None = None
    refused: bool = False
    address: str = ""


Costs = dict[str, Cost]  # by what was done, and by whom


def keep_worst(costs: Costs, name: str, cost: Cost) -> None:
    """The longest time and the most queries. A refusal is quick, so it stands only until the same thing succeeds."""
    tried = [cost, costs.get(name, cost)]
    counted = [each for each in tried if not each.refused] or tried
    costs[name] = replace(max(counted), queries=max(each.queries for each in counted))


def cost_of(address: str, send: Callable[[], HttpResponse], tries: int = 3) -> tuple[Cost, HttpResponse]:
    """The least processor time of a few tries. Each is rolled back, so neither a commit nor its wakeups are counted."""
    tried = [_once(address, send) for _ in range(tries)]
    cost, response = min(tried, key=lambda each: each[0])
    return replace(cost, queries=tried[-1][0].queries), response  # The first may have filled a cache.


def _once(address: str, send: Callable[[], HttpResponse]) -> tuple[Cost, HttpResponse]:
    waits: list[float] = []

    def note(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        began = time.perf_counter()
        try:
            return execute(sql, *rest)
        finally:
            if "SAVEPOINT" not in sql:
                waits.append(time.perf_counter() - began)

    with transaction.atomic():
        with connection.execute_wrapper(note):
            began = time.process_time()
            response = send()
            response.getvalue()
            spent = time.process_time() - began
        transaction.set_rollback(True)
    if connection.vendor == "postgresql":  # It works in another process, so its share is read from the clock.
        spent += sum(waits)
    return Cost(spent * 1000, len(waits), response.status_code >= 400, address), response
