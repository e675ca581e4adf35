"""Boards in memory, as files and words that the commands take."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeGuard

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from . import _frames
from ._errors import InputError
from ._frames import StrPath

Board = StrPath | ArrayLike
Dataset = StrPath | ArrayLike | pd.DataFrame | Iterable[Any]
Datasets = Dataset | Mapping[str, Dataset]


def tiles(frame: pd.DataFrame) -> NDArray[np.int64]:
    """The `board` column of a frame, as the `(n, cells)` array that a heuristic is given."""
    return _numbers(board.split() for board in frame["board"].str.strip())


def word_for(board: Board, options: dict[str, object]) -> str:
    """One instance as a command's argument. A grid sets the size in `options`."""
    if isinstance(board, str | os.PathLike):
        return os.fspath(board)
    array = _numbers(board)
    if _is_grid(array):
        options.setdefault("size", array.shape)
    elif array.ndim != 1:
        raise InputError("a board is a list of tiles, or a grid of them in which none comes twice")
    return _line(array)


def files_for(datasets: Datasets, folder: Path, options: dict[str, object]) -> list[str]:
    """Names and paths as they are, and a file in `folder` for each set of boards in memory."""
    if isinstance(datasets, str | os.PathLike):
        datasets = [datasets]
    if isinstance(datasets, Mapping):
        return [_write(boards, name, folder, options) for name, boards in datasets.items()]
    if isinstance(datasets, Iterable) and not isinstance(datasets, pd.DataFrame | np.ndarray):
        datasets = list(datasets)
        names = [os.fspath(item) for item in datasets if _is_name(item)]
        if len(names) == len(datasets):
            return names
        if names:
            raise InputError(f"{names[0]!r} is not a board; a list holds boards or names, not both")
    return [_write(datasets, "boards", folder, options)]


def _is_name(item: object) -> TypeGuard[StrPath]:
    if not isinstance(item, str):
        return isinstance(item, os.PathLike)
    return not re.fullmatch(r"[\d\s,;/|\[\]()xX_.-]+", item) or os.path.exists(item)


def _write(boards: Any, name: str, folder: Path, options: dict[str, object]) -> str:
    if not isinstance(name, str) or not re.fullmatch(r"\w[\w .+-]*", name):
        raise InputError(
            f"a dataset's name is made of letters, digits, spaces and _.+-, not {name!r}"
        )
    if _is_name(boards):
        raise InputError(f"{name}: only boards in memory can be given a name")
    if isinstance(boards, pd.DataFrame):
        if "board" not in boards:
            raise InputError("a frame of boards has a column called board")
        if "solver" in boards:
            same = boards.columns.intersection(["dataset", "instance", "board", "goal"])
            boards = boards.drop_duplicates(list(same))
        if "domain" not in boards or boards["domain"].eq("tiles").all():
            # The length in a row of results is what a solver found, and may not be the least.
            stated = [] if "solver" in boards else ["length"]
            kept = boards.columns.intersection(["instance", "size", "board", "goal", *stated])
            return _frames.write(boards[kept], folder / f"{name}.csv")
        options.setdefault("domain", boards["domain"].iloc[0])
        boards = boards["board"]
    lines = [boards] if isinstance(boards, str) else list(boards)
    if not all(isinstance(line, str) for line in lines):
        array = _numbers(lines)
        if array.ndim == 1 or _is_grid(array):
            array = array[np.newaxis]
        lines = [_line(board) for board in array]
        if array.ndim == 3:
            sized = pd.DataFrame({"size": "{}x{}".format(*array.shape[1:]), "board": lines})
            return _frames.write(sized, folder / f"{name}.csv")
    path = folder / f"{name}.txt"
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return str(path)


def _numbers(boards: Any) -> NDArray[np.int64]:
    try:
        array = np.asarray(list(boards), dtype=np.float64)
    except (TypeError, ValueError):
        raise InputError(
            "boards in a list or an array are whole numbers, and of one size"
        ) from None
    if array.ndim > 3 or not (np.isfinite(array) & (array == array.round())).all():
        raise InputError("boards in an array are whole numbers, in at most three dimensions")
    return array.astype(np.int64)


def _is_grid(array: NDArray[np.int64]) -> bool:
    """Two boards in rows would share their tiles."""
    return array.ndim == 2 and len(array) > 1 and len(np.unique(array)) == array.size


def _line(board: NDArray[np.int64]) -> str:
    return " ".join(map(str, board.ravel().tolist()))
