from campaigns.core.users import User


class RevokeTokens:
    """Whoever knew the old password could have made a token, so a new password ends them all.

    It is listed among the password validators, since Django tells those of every change, however it is made.
    """

    def validate(self, password: str, user: User | None = None) -> None:
        """Any password will do."""

    def get_help_text(self) -> str:
        return ""

    def password_changed(self, password: str, user: User) -> None:
        user.api_tokens.all().delete()
