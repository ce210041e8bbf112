from tests.access.routes import NOBODY, SIGNED_IN, Route

ROUTES = [
    Route("account_data", SIGNED_IN, "POST"),
    Route("account_delete", SIGNED_IN),
    Route("site_appoint", NOBODY, "POST", lambda cast: {"user_id": cast.owner.user_id}),
    Route("backups", NOBODY),
    Route("backup_new", NOBODY, "POST"),
    Route("backup_download", NOBODY, parameters=lambda cast: {"name": "tablekeep-2026-01-01-040000-nightly.zip"}),
]
