"""Django's `url` tag, which remembers its answers."""

from functools import lru_cache

from django import template
from django.template import defaulttags
from django.template.base import Parser, Token
from django.urls import NoReverseMatch
from django.utils.html import escape

from foundation.web.addresses import address_of

register = template.Library()


_escaped = lru_cache(3_000)(escape)


class RememberingURLNode(defaulttags.URLNode):
    def render(self, context: template.Context) -> str:
        try:
            address = address_of(self.view_name.resolve(context), *[each.resolve(context) for each in self.args])
        except NoReverseMatch:
            return super().render(context)
        if self.asvar:
            context[self.asvar] = address
            return ""
        return _escaped(address) if context.autoescape else address


@register.tag
def url(parser: Parser, token: Token) -> template.Node:
    node = defaulttags.url(parser, token)
    return node if node.kwargs else RememberingURLNode(node.view_name, node.args, node.kwargs, node.asvar)
