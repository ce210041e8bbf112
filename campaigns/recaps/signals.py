from django.dispatch import Signal

# Sent by `Recap` with `journal` and `recap`, inside the transaction, when a draft is published, and not on later edits.
recap_published = Signal()
