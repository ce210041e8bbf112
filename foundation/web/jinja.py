"""Log entries are written in Jinja. Each is new, so no cache can help, and Django's engine takes far longer."""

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
