"""Training each period in a thread of its own: repeatable, with progress, and cancellable."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import takewhile

from sc_core.runtime.progress import Progress
from sc_core.static.text import Block, Text
from sc_core.static.word_vectors import WordVectors

EPOCHS = 5
WINDOW = 5

# Each call is one pass over the text.
Passes = Callable[[], Iterator[Block]]
Trainer = Callable[[Text, Passes], WordVectors]


def train_each(trainer: Trainer, texts: Sequence[Text], progress: Progress) -> list[WordVectors]:
    """Train word vectors on each period's text, all at once.

    The trainers release the interpreter's lock, so two periods use two cores.
    """
    stop, read = threading.Event(), [0] * len(texts)
    progress("Counting words", 0, 0)
    total = EPOCHS * sum(sum(text.counts.values()) for text in texts)

    def train(period_number: int) -> WordVectors:
        def one_pass() -> Iterator[Block]:
            for block in takewhile(lambda _: not stop.is_set(), texts[period_number].blocks()):
                read[period_number] += len(block.words)
                yield block

        return trainer(texts[period_number], one_pass)

    with ThreadPoolExecutor(len(texts)) as pool:
        running = [pool.submit(train, period_number) for period_number in range(len(texts))]
        try:
            while wait(running, 0.2).not_done:
                progress("Training word vectors", sum(read), total)
        finally:
            stop.set()
    return [future.result() for future in running]
