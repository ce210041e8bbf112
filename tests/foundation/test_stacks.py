import sys

import pytest

from foundation.stacks import roomy

resource = pytest.importorskip("resource")
CALLS = 200


def call_at_every_depth(depth):
    for _ in range(CALLS):
        call_nothing(depth)
    return depth and call_at_every_depth(depth - 1)


def call_nothing(a, b=0, c=0, d=0, e=0, f=0, g=0, h=0, i=0, j=0, k=0, m=0):
    """Its frame is the larger, so it is the first not to fit in a chunk."""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux counts one thread's faults")
def test_no_call_takes_new_memory_from_the_system_however_deep_it_is():
    before = resource.getrusage(resource.RUSAGE_THREAD).ru_minflt
    assert roomy(call_at_every_depth)(depth=500) == 0
    assert resource.getrusage(resource.RUSAGE_THREAD).ru_minflt - before < CALLS
