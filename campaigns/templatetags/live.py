from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.core.members import Member
from campaigns.log.entries import cursor_for

register = template.Library()


@register.simple_tag
def stream_attributes(member: Member) -> SafeString:
    front_page = member.campaign.get_absolute_url()
    return format_html('data-stream="{}stream" data-cursor="{}"', front_page, cursor_for(member))
