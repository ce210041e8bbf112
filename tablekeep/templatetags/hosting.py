from django import template
from django.urls import reverse
from django.utils.html import format_html

from tablekeep.hosting import proxies

register = template.Library()


@register.simple_tag
def stream_check_attributes() -> str:
    return format_html('data-probe="{}" data-report="{}"', proxies.PROBE_PATH, reverse("stream_report"))


@register.inclusion_tag("hosting/stream_warning.html")
def stream_warning() -> dict[str, object]:
    return {"report": proxies.standing_report()}
