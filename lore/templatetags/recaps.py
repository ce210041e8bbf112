from django import template

from lore.recaps import queries

register = template.Library()
register.simple_tag(queries.recap_of)
register.simple_tag(queries.notes_on)
