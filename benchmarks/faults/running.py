"""Runs drills one after another on the same site, and says what each found."""

import time
from http import HTTPStatus
from statistics import median

from benchmarks.faults.drills import NO_ANSWER, Drill
from benchmarks.faults.site import Site

EXPECTED = {NO_ANSWER, HTTPStatus.NO_CONTENT, HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.INSUFFICIENT_STORAGE}


def run(drill: Drill, site: Site) -> str:
    crowd = site.crowd
    crowd.answers.clear()
    crowd.longest_wait, before, began = 0, len(crowd.acknowledged), time.monotonic()
    crowd.playing = True
    crowd.wait_for(HTTPStatus.NO_CONTENT, site.size.rate // 4)
    remark = drill(site)
    mended = time.monotonic()
    crowd.settle()
    assert crowd.answers.keys() <= EXPECTED, f"Writes were answered with {dict(crowd.answers)}"
    failed = crowd.answers.total() - crowd.answers[HTTPStatus.NO_CONTENT]
    delays = crowd.delays(began) or [0]
    return (
        f"{len(crowd.acknowledged) - before:,} writes, {failed:,} retries, none lost or doubled. "
        f"Slowest answer {crowd.longest_wait:.2f} s. A line reached a browser in {median(delays):.2f} s (median). "
        f"All caught up {time.monotonic() - mended:.1f} s after the end. Memory {site.megabytes():.0f} MB. {remark}"
    )
