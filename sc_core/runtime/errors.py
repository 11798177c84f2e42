"""The one error that users are meant to read."""

from collections.abc import Sequence

_NAMES_LISTED = 12


class UserError(Exception):
    """Something the user can put right, said in one sentence."""


def listing(names: Sequence[str]) -> str:
    """Join names for a message, and count the rest if there are many."""
    more = f" and {len(names) - _NAMES_LISTED:,} more" * (len(names) > _NAMES_LISTED)
    return ", ".join(names[:_NAMES_LISTED]) + more
