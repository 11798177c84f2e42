"""A sheet of a workbook, of which only the rows with something in them are kept."""

from bisect import bisect_right
from dataclasses import dataclass, field

# A longer cell is a text, which would be counted again in every row that it was copied to.
_MOST_WORDS_OF_A_LABEL = 5


@dataclass
class Sheet:
    title: str
    # For each merged cell, its first column and its first and last row, all counted from 0.
    merged: list[tuple[int, int, int]] = field(default_factory=list)
    _filled: dict[int, list[str]] = field(default_factory=dict)

    def add(self, number: int, cells: list[str]) -> None:
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            self._filled[number] = cells

    def rows(self) -> list[list[str]]:
        """List its rows, with a merged cell's value in every row that it covers."""
        numbers = list(self._filled)
        for column, first, last in self.merged:
            value = "".join(self._filled.get(first, [])[column : column + 1])
            if len(value.split()) <= _MOST_WORDS_OF_A_LABEL or value[-1] not in ".?!":
                for number in numbers[bisect_right(numbers, first) : bisect_right(numbers, last)]:
                    row = self._filled[number]
                    row += [""] * (column + 1 - len(row))
                    row[column] = value
        # A stray cell far to the right must not widen every row.
        widths = sorted(map(len, self._filled.values())) or [0]
        width, empty = widths[len(widths) * 9 // 10 - (len(widths) > 1)], list[str]()
        for row in self._filled.values():
            row += [""] * (width - len(row))
        return [self._filled.get(number, empty) for number in range(max(numbers, default=-1) + 1)]
