"""Having the model read many words' uses, and handing each word on once it is ready."""

from collections.abc import Iterator

from sc_core.corpus.sampling import PANEL_WORDS
from sc_core.corpus.uses import Uses
from sc_core.methods.contrast import Contrast
from sc_core.runtime.progress import Progress

# A long list gets a first look at every word on a few uses, which the full samples then reuse.
FIRST_LOOK_USES = 10
_WORDS_AT_ONCE = 50


def as_ready(
    contrast: Contrast, looks: list[str], words: list[str], sets_aside: bool, progress: Progress
) -> Iterator[tuple[list[str], bool]]:
    """Yield small groups of words as their vectors come in, and whether their samples are full."""
    sampler = contrast.sampler
    first = [uses for word in looks for uses in sampler.to_read(word, FIRST_LOOK_USES)]
    if looks:
        # No score comes before the panel is read, so its words are the first rows.
        contrast.space.source.prepare([*first[: 2 * PANEL_WORDS], *sampler.background()], progress)
    if contrast.tagger.is_free:
        full = [uses for word in words for uses in sampler.to_read(word)]
        yield from _as_read(contrast, looks, words, first + full, progress)
        return
    # Another model tags, and goes first, so that the study's own reads only what is a use.
    _tag(contrast, looks, FIRST_LOOK_USES, sets_aside, progress)
    yield from _as_read(contrast, looks, [], first, progress)
    _tag(contrast, words, sampler.max_uses, sets_aside, progress)
    samples = (sampler.sample(word, progress) for word in words)
    full = [uses[:0] if sample.problem else uses for sample in samples for uses in sample.uses]
    yield from _as_read(contrast, [], words, full, progress)


def _tag(
    contrast: Contrast, words: list[str], size: int, sets_aside: bool, progress: Progress
) -> None:
    sampler = contrast.sampler
    needed = sampler.to_read if sets_aside else sampler.doubts
    tagged = (word for word in words if not sampler.is_given(word))
    contrast.tagger.prepare([uses for word in tagged for uses in needed(word, size)], progress)


def _as_read(
    contrast: Contrast, looks: list[str], words: list[str], uses: list[Uses], progress: Progress
) -> Iterator[tuple[list[str], bool]]:
    """Read `uses`, which has two periods' for each first look and then for each word."""
    steps, done = looks + words, 0
    for periods_ready in contrast.space.source.stream(uses, progress):
        ready = periods_ready // 2
        if ready == len(steps):
            done = max(done, len(looks))
        while done < ready:
            if ready == len(steps):
                progress("Scoring words", done - len(looks), len(words))
            end = min(done + _WORDS_AT_ONCE, ready, len(looks) if done < len(looks) else ready)
            yield steps[done:end], done >= len(looks)
            done = end
