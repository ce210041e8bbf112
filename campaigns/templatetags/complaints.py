from django import template

from campaigns.forms import complaints

register = template.Library()
register.filter(complaints)
