from datetime import datetime
from zoneinfo import ZoneInfo

from foundation.web.jinja import _environment


def drawn(source, **values):
    return _environment.from_string(source).render(values)


def test_text_stays_text_even_through_a_filter():
    assert drawn("{{ name }} {{ name|capfirst }}", name="a<b>") == "a&lt;b&gt; A&lt;b&gt;"


def test_a_time_is_shown_in_the_sites_zone():
    evening = datetime(2030, 7, 1, 19, tzinfo=ZoneInfo("Europe/Berlin"))
    assert drawn('{{ at|date("H:i e") }}', at=evening) == "17:00 UTC"
