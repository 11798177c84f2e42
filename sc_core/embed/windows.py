"""The subwords that the model reads for each use, and which of them are the word.

A window depends only on the use's own context, its place there and the width. Windows start
on a fixed grid, so neighbouring words fall in the same one and share a pass.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sc_core.corpus.document import Passage
from sc_core.corpus.language import modernise

if TYPE_CHECKING:
    from tokenizers import Tokenizer

_CONTEXTS_AT_ONCE = 1000


@dataclass(frozen=True, slots=True)
class Window:
    """Token ids, special ones included, and (passage number, first token, end) for its targets."""

    ids: tuple[int, ...]
    targets: list[tuple[int, int, int]]


def window_bounds(length: int, first: int, end: int, width: int, room: int) -> tuple[int, int]:
    """Find the window of a `length`-subword context that best centres the target `first:end`."""
    width = min(width or room, room)
    # A context not much longer than a window is cheaper whole than as two windows.
    if length <= min(1.5 * width, room):
        return 0, length
    stride = max(1, width // 2)
    steps = round((first + end - width) / 2 / stride)
    start = min(max(steps * stride, 0), length - width)
    return min(start, first), max(start + width, end)


def make_windows(
    passages: Sequence[Passage],
    tokenizer: "Tokenizer",
    width: int,
    limit: int,
    mask: int | None = None,
) -> list[Window]:
    """List the distinct windows, in the order of the first passage that needs each.

    With a `mask`, that token stands in each word's place.
    """
    by_context: dict[str, list[int]] = {}
    for number, passage in enumerate(passages):
        by_context.setdefault(passage.text, []).append(number)
    contexts = list(by_context)
    room = limit - tokenizer.num_special_tokens_to_add(False)
    targets: dict[tuple[int, ...], list[tuple[int, int, int]]] = {}
    for at in range(0, len(contexts), _CONTEXTS_AT_ONCE):
        chunk = contexts[at : at + _CONTEXTS_AT_ONCE]
        encodings = tokenizer.encode_batch([modernise(context) for context in chunk])
        for context, encoding in zip(chunk, encodings, strict=True):
            ids, sequences = encoding.ids, encoding.sequence_ids
            lead, length = sequences.index(0), sequences.count(0)
            opening, body, closing = ids[:lead], ids[lead : lead + length], ids[lead + length :]
            starts, ends = zip(*encoding.offsets[lead : lead + length], strict=True)
            for number in by_context[context]:
                first, end = _subwords(passages[number], starts, ends)
                start, stop = window_bounds(length, first, end, width, room)
                if stop - start > room:
                    # Only a word of hundreds of subwords comes here; it goes first.
                    start, stop, end = first, first + room, min(end, first + room)
                word = body[first:end] if mask is None else [mask]
                window = (*opening, *body[start:first], *word, *body[end:stop], *closing)
                end = first + len(word)
                target = (number, first - start + lead, end - start + lead)
                targets.setdefault(window, []).append(target)
    windows = [Window(ids, in_window) for ids, in_window in targets.items()]
    return sorted(windows, key=lambda window: min(window.targets))


def _subwords(passage: Passage, starts: Sequence[int], ends: Sequence[int]) -> tuple[int, int]:
    """Find the subwords that overlap the word, or the next one if the tokenizer dropped it."""
    text, start, end = passage
    if not text.isascii():
        start, end = len(modernise(text[:start])), len(modernise(text[:end]))
    first = min(bisect_right(ends, start), len(ends) - 1)
    return first, max(bisect_left(starts, end), first + 1)
