from django.dispatch import Signal

# Sent with `journal` just before any of a campaign's tables change, while its rulebook is still the old one.
tables_changing = Signal()
