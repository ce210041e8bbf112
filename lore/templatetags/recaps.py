from django import template

from lore.recaps import visibility

register = template.Library()
register.simple_tag(visibility.recap_for)
register.simple_tag(visibility.notes_for)
