"""Python functions as heuristics."""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import HeuristicError, InputError

Function = Callable[..., Any]


@dataclass(frozen=True)
class Heuristic:
    """A function from an `(n, cells)` array of boards to n numbers, and what it promises.

    If the function has a parameter called `goal` with no default but `None`, that is given the
    board to aim at, as a `(rows, columns)` array.
    """

    function: Function
    _: KW_ONLY
    admissible: bool = False
    consistent: bool = False


Heuristics = Mapping[str, Function | Heuristic]


class Declared:
    """A heuristic as the searches call it: bytes in, checked doubles out."""

    def __init__(self, name: str, given: Function | Heuristic) -> None:
        heuristic = given if isinstance(given, Heuristic) else Heuristic(given)
        if not isinstance(name, str) or not re.fullmatch(r"[a-z][a-z0-9_-]*", name):
            raise InputError(f"a heuristic's name is one word in lower case, not {name!r}")
        if not callable(heuristic.function):
            raise InputError(f"the heuristic {name} is not callable")
        self.name = name
        self.function = heuristic.function
        self.admissible = bool(heuristic.admissible)
        self.consistent = bool(heuristic.consistent)
        try:
            goal = inspect.signature(self.function).parameters["goal"]
            self.takes_goal = goal.default is goal.empty or goal.default is None
        except (KeyError, TypeError, ValueError):
            self.takes_goal = False

    def estimate(self, tiles: bytes, goal: bytes, rows: int) -> bytes:
        # Wide and signed, so that a subtraction cannot wrap round.
        boards = _widen(tiles).reshape(-1, len(goal))
        aim = {"goal": _widen(goal).reshape(rows, -1)} if self.takes_goal else {}
        try:
            given = self.function(boards, **aim)
        except Exception as error:
            raise self._fault(f"raised {type(error).__name__}: {error}") from error
        try:
            values = np.asarray(given).astype(np.float64, casting="same_kind", copy=False)
        except Exception as error:
            raise self._fault(
                f"gave a {type(given).__name__} that is not numbers: {error}"
            ) from error
        count = len(tiles) // len(goal)
        # `squeeze` leaves no axis for a single board.
        if values.shape not in ((count,), (count, 1)) and (values.shape, count) != ((), 1):
            raise self._fault(
                f"gave shape {values.shape} for {count} boards; it should be ({count},)"
            )
        if not values.min() >= 0:
            at = int(np.argmin(values >= 0))
            board = " ".join(map(str, tiles[at * len(goal) : (at + 1) * len(goal)]))
            raise self._fault(f"gave {values.flat[at]} for {board}; an estimate is 0 or more")
        return values.tobytes()

    def _fault(self, what: str) -> HeuristicError:
        return HeuristicError(f"the heuristic {self.name} {what}")


def _widen(tiles: bytes) -> NDArray[np.int64]:
    return np.frombuffer(tiles, np.uint8).astype(np.int64)
