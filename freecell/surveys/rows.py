"""A survey's results as a table, read from its file a chunk at a time."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from itertools import compress, product
from typing import Any

import numpy as np

from freecell.batch.inputs import Inputs
from freecell.frames import Tabular
from freecell.frames.columns import CHUNK_ROWS, Chunk, Coded, statuses
from freecell.grading.results import levels_of
from freecell.surveys.blocks import Indexes, as_array
from freecell.surveys.file import SurveyFile, where
from freecell.surveys.layers import GRADES, LENGTHS, Layer, Records
from freecell.surveys.marks import FINAL, Mark, Marks, is_decided, is_final
from freecell.surveys.measures import is_proved
from freecell.surveys.population import inputs_in_list, inputs_in_range
from freecell.surveys.scope import LAYOUT


class Selected(Tabular):
    """Some rows and columns of a survey, from `Survey.select`. Each use reads the file anew."""

    def __init__(
        self,
        opened: Callable[[], AbstractContextManager[SurveyFile]],
        mark: Mark | None,
        moves: bool,
    ) -> None:
        self._opened, self._mark, self._moves = opened, mark, moves

    def _chunks(self) -> Iterator[Chunk]:
        with self._opened() as file:
            for indexes, marks in with_verdict(file, self._mark):
                yield self._chunk(file, indexes, marks)

    def _chunk(self, file: SurveyFile, indexes: Indexes, marks: Marks) -> Chunk:
        which = inputs_at(file, indexes).columns()
        schemes = file.scope.scheme.split(",")
        columns = {"deal": which["deal"], "cells": which["cells"], "status": statuses(marks)}
        columns |= {"rules": which["rules"], "scheme": which["scheme"]}
        if "pysol" in schemes:
            # The first chunk's schemes decide the type of `deal`, whichever deals come later.
            codes, labels = which["scheme"]
            columns["scheme"] = Coded(codes, [*labels, "pysol"])
        if LAYOUT in schemes:
            columns["layout"] = which["layout"]
        if not file.measures:
            return columns
        unfinished = np.zeros(len(indexes), np.int64)  # a bit for each measure
        for measure in file.measures:
            records = file.tables[measure.layer].read(indexes)
            columns |= self._values(measure.layer, records)
            unfinished = 2 * unfinished + ~is_decided(records["mark"])
        names = [each.name for each in file.measures]
        sets = (",".join(compress(names, bits)) for bits in product((0, 1), repeat=len(names)))
        return columns | {"unfinished": Coded(unfinished, [each or None for each in sets])}

    def _values(self, layer: Layer, records: Records) -> dict[str, Any]:
        if layer == GRADES:
            score, rate = (np.where(records[n] < 0, np.nan, records[n]) for n, _ in layer.numbers)
            return {"score": score, "level": levels_of(score), "win_rate": rate}
        values: dict[str, Any] = {name: records[name] for name, _ in layer.numbers}
        won = records[layer.numbers[0][0]] >= 0
        if layer == LENGTHS:
            values["optimal"] = np.where(won, is_proved(records), -1)
        if layer.text and self._moves:
            texts = np.where(won, np.arange(len(records)), -1)
            values[layer.text] = Coded(texts, records[layer.text].tolist())
        return values


def with_verdict(file: SurveyFile, mark: Mark | None) -> Iterator[tuple[Indexes, Marks]]:
    """The deals with this verdict or with any, and their marks: at least one chunk, maybe empty."""
    table, rows, any_yet = file.verdicts, 0, False
    parts: list[tuple[Indexes, Marks]] = []
    for indexes in map(table.indexes, table.holding(*FINAL if mark is None else [mark])):
        marks = table.marks(indexes)
        wanted = is_final(marks) if mark is None else marks == mark.value
        parts.append((where(wanted, indexes), marks[wanted]))
        rows += len(parts[-1][1])
        if 2 * rows >= CHUNK_ROWS:
            yield _joined(parts)
            parts, rows, any_yet = [], 0, True
    if rows or not any_yet:
        yield _joined(parts or [(range(0), np.zeros(0, np.uint8))])


def inputs_at(file: SurveyFile, indexes: Indexes) -> Inputs:
    """Some of a survey's deals."""
    if file.scope.digest is None:
        return inputs_in_range(file.scope, indexes)
    return inputs_in_list(file.scope, file.tables[file.scope.list_layer].read(indexes))


def _joined(parts: list[tuple[Indexes, Marks]]) -> tuple[Indexes, Marks]:
    if len(parts) == 1:
        return parts[0]
    indexes, marks = zip(*parts, strict=True)
    return np.concatenate(list(map(as_array, indexes))), np.concatenate(marks)
