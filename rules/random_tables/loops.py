from collections import deque
from collections.abc import Collection, Mapping


def loop_through(start: str, calls: Mapping[str, Collection[str]]) -> list[str]:
    """The shortest chain of calls that leads from a table back to it, with the table at both ends, if there is one."""
    chains, seen = deque([[start]]), set()
    while chains:
        chain = chains.popleft()
        for called in sorted(calls.get(chain[-1], ())):
            if called == start:
                return [*chain, start]
            if called not in seen:
                seen.add(called)
                chains.append([*chain, called])
    return []
