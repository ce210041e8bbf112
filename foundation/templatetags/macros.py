from django import template

from foundation.web.jinja import call_macro

register = template.Library()
register.simple_tag(call_macro, name="macro")
