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
    """A function from an array of n states to n numbers, and what it promises.

    A row of the array is a board's tiles, a stack's pancakes, or the x and y of a cell on a map.
    A graph's nodes come as an array of their names. If the function has a parameter called `goal`
    with no default but `None`, that is given the state to aim at; a board as `(rows, columns)`.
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
        return self._ask(boards, _widen(goal).reshape(rows, -1), "boards")

    def estimate_text(self, domain: str, states: list[str], goal: str) -> bytes:
        if domain == "graph":
            return self._ask(np.array(states), goal, "states")
        numbers = np.array([re.split("[ ,]", state) for state in [goal, *states]], np.int64)
        return self._ask(numbers[1:], numbers[0], "states")

    def _ask(self, states: NDArray[Any], goal: object, noun: str) -> bytes:
        aim = {"goal": goal} if self.takes_goal else {}
        count = len(states)
        try:
            # The function may change its array, and a fault has to name a state.
            given = self.function(states.copy(), **aim)
        except Exception as error:
            raise self._fault(f"raised {type(error).__name__}: {error}") from error
        try:
            values = np.asarray(given).astype(np.float64, casting="same_kind", copy=False)
        except Exception as error:
            raise self._fault(
                f"gave a {type(given).__name__} that is not numbers: {error}"
            ) from error
        # `squeeze` leaves no axis for a single state.
        if values.shape not in ((count,), (count, 1)) and (values.shape, count) != ((), 1):
            raise self._fault(
                f"gave shape {values.shape} for {count} {noun}; it should be ({count},)"
            )
        if not values.min() >= 0:
            at = int(np.argmin(values >= 0))
            state = " ".join(map(str, np.ravel(states[at])))
            raise self._fault(f"gave {values.flat[at]} for {state}; an estimate is 0 or more")
        return values.tobytes()

    def _fault(self, what: str) -> HeuristicError:
        return HeuristicError(f"the heuristic {self.name} {what}")


def _widen(tiles: bytes) -> NDArray[np.int64]:
    return np.frombuffer(tiles, np.uint8).astype(np.int64)
