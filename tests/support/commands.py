"""What the site's commands print."""

from io import StringIO

from django.core.management import call_command


def generate(*arguments):
    call_command("generate", *arguments, stdout=(printed := StringIO()))
    return printed.getvalue()
