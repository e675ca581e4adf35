"""The commands as functions."""

import os
import shutil
import tempfile
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from . import _frames
from ._boards import Board, Datasets, files_for, word_for
from ._call import call
from ._document import Document
from ._errors import Error, InputError, Interrupted, TilebenchWarning
from ._frames import StrPath, read
from ._heuristic import Function, Heuristic, Heuristics

Results = pd.DataFrame | StrPath


@dataclass(frozen=True)
class Solution:
    """What `solve` found. The fields are the columns of the same names in a results file."""

    status: str
    moves: str | None = None
    length: int | None = None
    cost: float | None = None
    cost_bound: float | None = None
    expanded: int | None = None
    generated: int | None = None
    wall_seconds: float | None = None
    solver: str | None = None


@dataclass(frozen=True, repr=False)
class Check:
    """What `check_heuristic` found. It prints as the command's report, and is true if admissible."""

    admissible: bool
    text: str

    def __repr__(self) -> str:
        return self.text.rstrip("\n")

    def __bool__(self) -> bool:
        return self.admissible


def solve(
    board: Board,
    solver: str | None = None,
    *,
    heuristics: Heuristics | None = None,
    **options: object,
) -> Solution:
    """Solves one board, or one instance of another domain."""
    words = [word_for(board, options)]
    found = Solution(**call("solve", words, _searching(solver, heuristics) | options, heuristics))
    if found.solver:
        _warn_of_unused(heuristics, [found.solver])
    return found


def run(
    datasets: Datasets = (),
    solver: str | Iterable[str] | None = None,
    *,
    heuristics: Heuristics | None = None,
    output: StrPath | None = None,
    **options: object,
) -> pd.DataFrame:
    """Runs solvers on datasets, or runs a suite, and returns a row for each search.

    With `output` the rows also reach that file as they finish, and `resume=True` goes on with it.
    """
    if options.get("dry_run") or options.get("tables_only") or output == "-":
        raise InputError("dry_run, tables_only and standard output are for the command line")
    folder = Path(tempfile.mkdtemp(prefix="tilebench-"))
    named = output or options.get("extend")
    results = Path(str(named)).expanduser() if named else folder / "results" / "results.csv"
    options = _searching(solver, heuristics) | options
    if output or not named:
        options["output"] = results
    is_kept = False
    try:
        call("run", files_for(datasets, folder, options), options, heuristics)
        made = _rows(results, heuristics)
        _warn_of_unused(heuristics, made["solver"].unique())
        return made
    except KeyboardInterrupt:
        rows = _rows_so_far(results, heuristics)
        is_kept = rows is not None and not named
        count = 0 if rows is None else len(rows)
        stop = Interrupted(
            f"{count} rows are in this exception's .rows, and in {results}" if count else ""
        )
        stop.rows = rows
        raise stop from None
    except Error as error:
        error.rows = None if isinstance(error, InputError) else _rows_so_far(results, heuristics)
        raise
    finally:
        if not is_kept:
            shutil.rmtree(folder, ignore_errors=True)


def generate(*, output: StrPath | None = None, **options: object) -> pd.DataFrame:
    """Makes seeded instances: a frame that `run` takes, and that `tiles` makes an array of."""
    if output is not None:
        call("generate", [], {"output": output, **options})
    domain = str(options.get("domain") or "tiles").lower()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "boards")
        form = "csv" if domain == "tiles" else None
        call("generate", [], options | {"output": path, "format": form})
        if domain == "tiles":
            return _frames.read_typed(path.read_bytes())
        lines = path.read_text(encoding="utf-8").splitlines()
    boards = [line for line in lines if not line.startswith("#")]
    return pd.DataFrame({"domain": domain, "board": boards}, dtype="string")


def report(
    results: Results | Sequence[Results] | Mapping[str, Results],
    *,
    output: StrPath | None = None,
    format: str | None = None,
    **options: object,
) -> Document:
    """Makes a table, a plot or a page from frames or results files. A dict gives frames names."""
    if isinstance(results, pd.DataFrame | str | os.PathLike):
        results = {"results": results}
    elif not isinstance(results, Mapping):
        results = {f"results-{at}": each for at, each in enumerate(results, 1)}
    if any(Path(name).name != name for name in results):
        raise InputError("the name of a frame of results cannot be a path")
    frames = {name: each.copy() for name, each in results.items() if isinstance(each, pd.DataFrame)}
    paths = {
        name: os.fspath(each)
        for name, each in results.items()
        if not isinstance(each, pd.DataFrame)
    }
    order = list(results)
    # The report calls none of them, but gives their solvers titles.
    known = {
        name: Heuristic(len)
        for frame in frames.values()
        for name in frame.attrs.get("heuristics", ())
    }

    def make(more: Mapping[str, object], notes: list[str]) -> None:
        with tempfile.TemporaryDirectory() as folder:
            files = paths | {
                name: _frames.write(each, Path(folder, f"{name}.csv"))
                for name, each in frames.items()
            }
            baseline = {
                "baseline": files.get(str(options.get("baseline")), options.get("baseline"))
            }
            call(
                "report",
                [files[name] for name in order],
                {**options, **baseline, **more},
                known,
                notes,
            )

    kind = (format or Path(output or "").suffix.lstrip(".")).lower()
    is_plot = bool(options.get("plot")) or kind in ("svg", "png", "pdf")
    return Document(
        make, "svg" if is_plot else "html" if kind == "html" else "markdown", output, format
    )


def check_heuristic(heuristic: str | Function | Heuristic, **options: object) -> Check:
    """Tests a function, or a built-in heuristic, against the true distances."""
    if isinstance(heuristic, str):
        return Check(**call("check-heuristic", [heuristic], options))
    return Check(**call("check-heuristic", ["yours"], options, {"yours": heuristic}))


def trace(
    board: Board,
    solver: str | None = None,
    *,
    heuristics: Heuristics | None = None,
    output: StrPath | None = None,
    format: str | None = None,
    **options: object,
) -> Document:
    """Shows a search step by step: as a page to play in a notebook, and as text elsewhere."""
    words = [word_for(board, options)]

    def make(more: Mapping[str, object], notes: list[str]) -> None:
        call("trace", words, {"solver": solver, **options, **more}, heuristics, notes)

    return Document(make, "html", output, format)


def _searching(solver: object, heuristics: Heuristics | None) -> dict[str, object]:
    # Threads that waited for each other's turn in Python would have that time in their rows.
    return {"solver": solver, "threads": 1 if heuristics else None}


def _warn_of_unused(heuristics: Heuristics | None, solvers: Iterable[str]) -> None:
    used = {part for solver in solvers for part in solver.split(":")[1:2]}
    if heuristics and used.isdisjoint(heuristics):
        name = next(iter(heuristics))
        message = f'no solver used the heuristics: name one, as in "astar:{name}"'
        warnings.warn(message, TilebenchWarning, stacklevel=3)


def _rows(results: Path, heuristics: Heuristics | None) -> pd.DataFrame:
    rows = read(results)
    rows.attrs["heuristics"] = list(heuristics or ())
    return rows


def _rows_so_far(results: Path, heuristics: Heuristics | None) -> pd.DataFrame | None:
    return _rows(results, heuristics) if results.is_file() and results.stat().st_size else None
