from django.contrib.auth import get_user_model


def lock_account(pk: int) -> None:
    """Until the transaction ends. Outside a campaign, this makes the second half of a double click wait."""
    get_user_model().objects.select_for_update(no_key=True).get(pk=pk)
