from django import template

from foundation.web.forms import complaints

register = template.Library()
register.filter(complaints)
