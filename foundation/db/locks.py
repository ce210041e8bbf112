from django.contrib.auth import get_user_model


def lock_account(pk: int) -> None:
    """Locks a user's row until the transaction ends, so that a double click outside a campaign runs in turn."""
    get_user_model().objects.select_for_update(no_key=True).get(pk=pk)
