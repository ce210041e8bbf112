"""Jinja is for markup that no cache can hold, such as a new log entry or a long list. It is several times quicker."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from django.conf import settings
from django.template import defaultfilters
from django.utils.safestring import SafeString
from django.utils.timezone import localtime
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from foundation.web.addresses import address_of
from rules.templatetags.interface import icon


def _each_remembered(items: Iterable[object], macro: Callable[[object], str]) -> SafeString:
    """For items with few kinds among them, such as a thousand dice. The macro may read only their fields."""
    return SafeString("".join([_remembered(macro, *vars(item).items()) for item in items]))


@lru_cache(2_000)
def _remembered(macro: Callable[[object], str], *fields: tuple[str, object]) -> str:
    return macro(dict(fields))


_environment = Environment(
    loader=FileSystemLoader(settings.ASSET_DIR / "templates"), autoescape=True, undefined=StrictUndefined
)
_environment.auto_reload = settings.DEBUG
_environment.globals |= {"icon": icon, "url": address_of}
_environment.filters |= {name: getattr(defaultfilters, name) for name in ("capfirst", "pluralize")}
_environment.filters["date"] = lambda moment, form: defaultfilters.date(localtime(moment), form)
_environment.filters["each_remembered"] = _each_remembered


def render_jinja(file: str, **values: object) -> SafeString:
    return SafeString(_environment.get_template(file).render(values))


def call_macro(file: str, name: str, *arguments: object) -> SafeString:
    return SafeString(getattr(_environment.get_template(file).module, name)(*arguments))
