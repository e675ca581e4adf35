"""Between pandas frames and the CSV files that the commands read and write."""

import io
import json
import os
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from . import _native

StrPath = str | os.PathLike[str]

TEXTS = ("dataset", "instance", "size", "board", "goal", "solver", "status", "moves")
TEXTS_OF_SOME = ("domain", "cost_model", "history")
FRACTIONS = ("h0", "wall_seconds", "cpu_seconds", "cost", "cost_bound")


def read(path: StrPath) -> pd.DataFrame:
    """The rows of a results file, with its metadata in `attrs`."""
    path = Path(path).expanduser()
    rows = read_typed(path.read_bytes())
    metadata = _native.metadata_of(path)
    if metadata.is_file():
        rows.attrs["metadata"] = metadata.read_text(encoding="utf-8")
    return rows


def read_typed(text: bytes) -> pd.DataFrame:
    """A file of results or of boards. A column of whole numbers is a count."""
    kinds = dict.fromkeys(TEXTS + TEXTS_OF_SOME, "string") | dict.fromkeys(FRACTIONS, "float64")
    rows = pd.read_csv(
        io.BytesIO(text),
        dtype=kinds,
        dtype_backend="numpy_nullable",
        keep_default_na=False,
        na_values=[""],
    )
    empty = [name for name in rows if name not in kinds and rows[name].isna().all()]
    rows = rows.astype(dict.fromkeys(empty, "Int64"))
    if "moves" in rows and "length" in rows:
        rows.loc[rows["length"].eq(0).fillna(False), "moves"] = ""
    return _change_texts(rows, _native.unescape)


def write(frame: pd.DataFrame, path: Path) -> str:
    """The inverse of `read`."""
    _change_texts(frame, _native.escape).to_csv(path, index=False, lineterminator="\n")
    if "metadata" in frame.attrs:
        _native.metadata_of(path).write_text(_narrowed(frame), encoding="utf-8")
    return str(path)


def _narrowed(frame: pd.DataFrame) -> str:
    """The metadata, less the solvers and datasets that were taken out of a whole run's frame."""
    metadata = json.loads(frame.attrs["metadata"])
    if metadata["complete"] and not metadata["shard"] and {"solver", "dataset"} <= set(frame):
        solvers, datasets = set(frame["solver"]), set(frame["dataset"])
        metadata["solvers"] = [name for name in metadata["solvers"] if name in solvers]
        metadata["datasets"] = [each for each in metadata["datasets"] if each["name"] in datasets]
    return json.dumps(metadata)


def _change_texts(frame: pd.DataFrame, change: Callable[[str], str]) -> pd.DataFrame:
    frame = frame.copy()
    for name in frame.columns.intersection([*TEXTS, *TEXTS_OF_SOME]):
        frame[name] = frame[name].astype("string").map(change, na_action="ignore").astype("string")
    return frame
