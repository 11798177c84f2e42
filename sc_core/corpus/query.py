"""A word as the user asks for it."""

from sc_core.corpus.language import modernise


def tidy(text: str) -> str:
    """Give typed text single spaces and modern letters."""
    return modernise(" ".join(text.split()))
