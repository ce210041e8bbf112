from django.dispatch import Signal

# Sent just before a campaign's tables change, while its rulebook is still the old one. It carries `journal`, the new
# rulebook as `after`, and the `titles` of the changed tables that players can tell.
tables_changing = Signal()
