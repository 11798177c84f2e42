"""The one error that users are meant to read."""


class UserError(Exception):
    """Something the user can put right, said in one sentence."""
