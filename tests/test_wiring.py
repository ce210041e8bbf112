"""What is defined is plugged in, and what a page follows is something that an action can name."""

import re
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import pytest

from campaigns.log.events import EVENT_BODIES, EventBody
from campaigns.log.journaled import JOURNALED, Journaled
from campaigns.log.topics import Topic
from foundation.jobs.types import JOB_TYPES, JobType
from lore.search.sources import SOURCES, SearchSource

ROOT = Path(__file__).resolve().parents[1]
APPS = ("foundation", "campaigns", "characters", "lore", "play", "tablekeep")
OPENS_A_JOURNAL = re.compile(r"\bwith [^\n]*\bwriting(_as_gm)?\(")


def descendants(base):
    for each in base.__subclasses__():
        yield each
        yield from descendants(each)


@pytest.mark.parametrize(
    ("base", "mark", "registry"),
    [
        (EventBody, "kind", EVENT_BODIES),
        (Journaled, "document", JOURNALED),
        (JobType, "name", JOB_TYPES),
        (SearchSource, "name", SOURCES),
    ],
    ids=["events", "journaled", "jobs", "search"],
)
def test_every_class_that_needs_registering_is_in_its_apps_ready(base, mark, registry):
    for app in APPS:
        for module in walk_packages([str(ROOT / app)], f"{app}."):
            if not re.search(r"__main__|asgi|redrawing", module.name):  # These start something when imported.
                import_module(module.name)
    defined = {each for each in descendants(base) if mark in vars(each) and each.__module__.split(".")[0] in APPS}
    registered = {each if isinstance(each, type) else type(each) for each in registry.values()}
    assert defined
    assert defined - registered == set()


def test_live_regions_follow_only_topics_that_exist():
    markup = (
        re.sub(r"\{%.*?%\}|\{\{.*?\}\}", " ", file.read_text("utf-8")) for file in ROOT.glob("templates/**/*.html")
    )
    followed = {
        name for text in markup for names in re.findall(r'data-topics="([^"]*)"', text) for name in names.split()
    }
    assert {name.removesuffix(":") for name in followed} - set(Topic) == set()


def test_only_actions_open_a_journal():
    files = (file.relative_to(ROOT) for app in APPS for file in (ROOT / app).rglob("*.py"))
    writers = {file for file in files if OPENS_A_JOURNAL.search((ROOT / file).read_text("utf-8"))}
    assert writers
    assert [str(file) for file in writers if not {"actions", "demo"} & {*file.parent.parts, file.stem}] == []
