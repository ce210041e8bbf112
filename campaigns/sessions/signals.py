from django.dispatch import Signal

# Sent by GameSession with `journal` and `session`, when one is started but not when it is resumed.
session_started = Signal()
