"""Input for models like XL-LEXEME, which read the word between markers and pool the sentence."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sc_core.corpus.document import Passage
from sc_core.corpus.language import modernise
from sc_core.embed.windows import Window

if TYPE_CHECKING:
    from tokenizers import Tokenizer

MARKERS = ("<t>", "</t>")


def marked_windows(
    passages: Sequence[Passage], tokenizer: "Tokenizer", width: int, limit: int
) -> list[Window]:
    """Build a window for each use, as the `wordtransformer` package does, to be pooled whole."""
    marker_ids = [tokenizer.token_to_id(marker) for marker in MARKERS]

    def subwords(text: str) -> list[int]:
        # A <t> in a corpus must not pass for the marker.
        ids = tokenizer.encode(modernise(text), add_special_tokens=False).ids
        return [each for each in ids if each not in marker_ids]

    opening, closing = (
        subwords(marker) if marker_id is None else [marker_id]
        for marker, marker_id in zip(MARKERS, marker_ids, strict=True)
    )
    *first, last = tokenizer.encode("").ids
    room = min(width or limit, limit) - len(first) - 1
    windows = []
    for number, passage in enumerate(passages):
        left, word, right = map(subwords, passage.parts())
        middle = [*opening, *word[: limit // 2], *closing]
        if len(left) + len(middle) + len(right) > room:
            each_side = max(0, room - len(middle)) // 2
            left, right = left[max(0, len(left) - each_side) :], right[:each_side]
        ids = (*first, *left, *middle, *right, last)
        windows.append(Window(ids, [(number, 0, len(ids))]))
    return windows
