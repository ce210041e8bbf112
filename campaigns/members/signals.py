from django.dispatch import Signal

# Sent by Member with `journal` and `member`, once the member has left, been removed or become a spectator.
seat_lost = Signal()
