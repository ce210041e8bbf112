from django import template

from foundation.web.jinja import jinja_template

register = template.Library()


@register.simple_tag
def macro(file: str, name: str, *arguments: object) -> str:
    """Calls a Jinja macro from a page."""
    markup: str = getattr(jinja_template(file).module, name)(*arguments)
    return markup
