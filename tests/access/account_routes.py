from campaigns.accounts.actions import issue_setup_token, set_open_to_all
from tests.access.routes import ANYONE, NOBODY, SIGNED_IN, SIGNED_OUT, Route


def open_site(cast):
    set_open_to_all(True)
    return {}


def someone(cast):
    return {"user_id": cast.owner.user_id}


ROUTES = [
    Route("healthz", ANYONE),
    Route("account", SIGNED_IN),
    Route("account_login", ANYONE),
    Route("account_logout", ANYONE, "POST"),
    # Those who are signed in are sent home; a stranger needs an invitation, or an open site.
    Route("account_signup", ANYONE - {SIGNED_OUT}),
    Route("account_signup", ANYONE, parameters=open_site),
    Route("account_setup", ANYONE, parameters=lambda cast: {"token": issue_setup_token()}),
    Route("account_change_password", SIGNED_IN),
    Route("account_reset_password", ANYONE),
    Route("account_reset_password_done", ANYONE),
    Route("account_reset_password_from_key", ANYONE, parameters=lambda cast: {"uidb36": "1", "key": "spent"}),
    Route("stream_report", SIGNED_IN, "POST"),
    Route("site", NOBODY),
    Route("site_signup", NOBODY, "POST"),
    Route("site_storage", NOBODY, "POST"),
    Route("site_reset_link", NOBODY, "POST", someone),
    Route("site_set_active", NOBODY, "POST", someone),
]
