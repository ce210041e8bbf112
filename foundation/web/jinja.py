"""Jinja is for markup that no cache can hold, such as a new log entry or a long list. It is several times quicker."""

from functools import cache

from django.conf import settings
from django.template import defaultfilters
from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from foundation.web.addresses import address_of
from rules.templatetags.interface import icon

_environment = Environment(
    loader=FileSystemLoader(settings.ASSET_DIR / "templates"), autoescape=True, undefined=StrictUndefined
)
_environment.auto_reload = settings.DEBUG
_environment.globals |= {"icon": icon, "url": address_of}
_environment.filters |= {name: getattr(defaultfilters, name) for name in ("capfirst", "date", "pluralize")}


@cache
def jinja_template(name: str) -> Template:
    return _environment.get_template(name)
