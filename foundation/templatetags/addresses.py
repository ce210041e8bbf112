"""Django's `url` tag, which remembers its answers. A page asks for hundreds, and nearly all are asked for again."""

from functools import lru_cache

from django import template
from django.template import defaulttags
from django.template.base import Parser, Token
from django.urls import NoReverseMatch, get_script_prefix, reverse
from django.utils.html import escape
from django.utils.safestring import SafeString

register = template.Library()


@lru_cache(3_000)
def _address(prefix: str, name: str, *arguments: str) -> tuple[str, SafeString]:
    return (address := reverse(name, args=arguments)), escape(address)


class RememberingURLNode(defaulttags.URLNode):
    def render(self, context: template.Context) -> str:
        arguments = [str(argument.resolve(context)) for argument in self.args]
        try:
            address, escaped = _address(get_script_prefix(), self.view_name.resolve(context), *arguments)
        except NoReverseMatch:
            return super().render(context)
        if self.asvar:
            context[self.asvar] = address
            return ""
        return escaped if context.autoescape else address


@register.tag
def url(parser: Parser, token: Token) -> template.Node:
    node = defaulttags.url(parser, token)
    return node if node.kwargs else RememberingURLNode(node.view_name, node.args, node.kwargs, node.asvar)
