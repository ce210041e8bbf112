from django import template

from foundation.uploads import images

register = template.Library()


@register.simple_tag
def picture_types() -> str:
    """For `accept`. Phones go by the media types, and Windows knows no type for some of the endings."""
    return ",".join((*images.MEDIA_TYPES, *images.ENDINGS))


@register.simple_tag
def picture_formats() -> str:
    return images.FORMAT_NAMES
