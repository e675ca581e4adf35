import _thread
import functools
import signal
import threading
import time

import numpy as np
import pytest

import tilebench
from tilebench import Heuristic

BOARDS = [[4, 1, 3, 7, 2, 6, 0, 5, 8], [2, 3, 4, 1, 5, 0, 7, 6, 8]]
LENGTHS = [6, 19]
OPTIMAL = ["astar", "idastar", "rbfs", "mm", "nbs", "bae", "bts", "ara", "rectangle", "widening"]
OTHERS = ["greedy", "focal", "ees", "dps", "beam", "bead"]


def test_a_function_gives_the_counts_of_the_same_built_in_heuristic(manhattan):
    heuristics = {"mine": Heuristic(manhattan, consistent=True)}
    ours = tilebench.run(BOARDS, ["idastar:mine", "rbfs:mine"], heuristics=heuristics)
    theirs = tilebench.run(BOARDS, ["idastar", "rbfs"])
    columns = ["moves", "h0", "expanded", "generated", "lower_bound"]
    assert ours[columns].equals(theirs[columns])


@pytest.mark.parametrize("algorithm", OPTIMAL + OTHERS)
def test_every_algorithm_takes_fractions(manhattan, algorithm):
    heuristics = {"mine": Heuristic(lambda boards: 0.875 * manhattan(boards), consistent=True)}
    rows = tilebench.run(BOARDS, f"{algorithm}:mine", heuristics=heuristics)
    assert rows["status"].eq("solved").all()
    assert rows["h0"].tolist() == (0.875 * manhattan(np.array(BOARDS))).tolist()
    if algorithm in OPTIMAL:
        assert rows["length"].tolist() == LENGTHS


def test_a_function_that_asks_is_told_where_to_aim():
    goals = set()

    def misplaced(boards, goal):
        goals.add(tuple(goal.ravel()))
        return ((boards != goal.ravel()) & (boards > 0)).sum(axis=1)

    found = tilebench.solve(
        BOARDS[0], "mm:mine", heuristics={"mine": Heuristic(misplaced, consistent=True)}
    )
    assert found.length == 6
    assert goals == {(1, 2, 3, 4, 5, 6, 7, 8, 0), tuple(BOARDS[0])}


def test_nothing_is_proved_unless_declared(manhattan):
    heuristics = {"plain": manhattan, "sworn": Heuristic(manhattan, admissible=True)}
    rows = tilebench.run(BOARDS[1:], ["astar:plain", "astar:sworn"], heuristics=heuristics)
    assert rows["lower_bound"].isna().tolist() == [True, False]


@pytest.mark.parametrize(
    "solver", ["astar:mine:batch=100", "beam:mine:width=100", "bead:mine:width=100"]
)
def test_a_batch_is_one_call_and_its_time_is_in_the_row(manhattan, solver):
    sizes = []

    def slow(boards):
        sizes.append(len(boards))
        time.sleep(0.002)
        return manhattan(boards)[:, np.newaxis]

    found = tilebench.solve(BOARDS[1], solver, heuristics={"mine": slow})
    assert max(sizes) > 100 and len(sizes) < found.expanded / 20
    calls = len(sizes)
    assert (
        tilebench.run(BOARDS[1:], solver, heuristics={"mine": slow})["wall_seconds"][0]
        > calls * 0.002
    )


def test_one_number_serves_one_board_alone(manhattan):
    squeezed = {"mine": lambda boards: manhattan(boards)[:, np.newaxis].squeeze()}
    assert tilebench.solve(BOARDS[1], "astar:mine:batch=9", heuristics=squeezed).length == 19
    with pytest.raises(tilebench.HeuristicError, match=r"shape \(\) for 3 boards"):
        tilebench.solve(BOARDS[1], "astar:mine:batch=9", heuristics={"mine": lambda boards: 3})


def test_a_goal_that_is_bound_already_is_left_alone():
    def misplaced(boards, goal):
        return ((boards != goal) & (boards > 0)).sum(axis=1)

    heuristics = {"mine": functools.partial(misplaced, goal=[1, 2, 3, 4, 5, 6, 7, 8, 0])}
    assert tilebench.solve(BOARDS[0], "astar:mine", heuristics=heuristics).length == 6


def test_a_claim_that_the_path_disproves_is_an_error(manhattan):
    heuristics = {"mine": Heuristic(lambda boards: 3 * manhattan(boards), admissible=True)}
    with pytest.raises(tilebench.Error, match="though it proved that none costs under"):
        tilebench.solve(BOARDS[1], "astar:mine", heuristics=heuristics)


def test_heuristics_that_cannot_be_meant_are_not_passed_over(manhattan):
    for work in (tilebench.solve, tilebench.run):
        with pytest.warns(tilebench.TilebenchWarning, match="astar:mine"):
            work(BOARDS[0], "astar", heuristics={"mine": manhattan})
        with pytest.raises(tilebench.InputError, match="a dict"):
            work(BOARDS[0], "astar", heuristics=manhattan)


def test_a_thread_keeps_its_state_for_a_whole_search(manhattan):
    local, starts = threading.local(), []

    def remembering(boards):
        starts.append(not hasattr(local, "seen"))
        local.seen = True
        return manhattan(boards)

    tilebench.solve(BOARDS[1], "astar:mine", heuristics={"mine": remembering})
    assert len(starts) > 100 and sum(starts) == 1


@pytest.mark.parametrize("size", ["2x3", "3x3", "4x4", "5x5"])
def test_a_batch_holds_whole_boards(size):
    def blind(boards):
        assert (np.sort(boards) == np.arange(boards.shape[1])).all()
        return np.zeros(len(boards))

    boards = tilebench.generate(size=size, length=6, count=1)
    rows = tilebench.run(boards, "astar:blind:batch=10", heuristics={"blind": blind})
    assert rows["length"].tolist() == [6]


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda boards: 1 / 0, "raised ZeroDivisionError"),
        (lambda boards: boards, r"shape \(1, 9\)"),
        (lambda boards: None, "not numbers"),
        (lambda boards: ["3"] * len(boards), "not numbers"),
        (lambda boards: np.full(len(boards), np.nan), "nan for 4 1 3 7"),
        (lambda boards: np.full(len(boards), -0.5), "-0.5 for 4 1 3 7"),
    ],
)
@pytest.mark.parametrize("work", [tilebench.solve, tilebench.run, tilebench.trace])
def test_a_fault_is_an_exception(function, cause, work, capfd):
    with pytest.raises(tilebench.HeuristicError, match=f"heuristic bad .*{cause}"):
        work(BOARDS[0], "astar:bad", heuristics={"bad": function})
    assert capfd.readouterr().err == ""


def test_a_fault_leaves_no_false_row(manhattan):
    def brittle(boards):
        if (boards == BOARDS[1]).all(axis=1).any():
            raise KeyError("unseen")
        return manhattan(boards)

    # The warm-up searches the first, the middle and the last board.
    boards = [BOARDS[0], BOARDS[0], BOARDS[1], BOARDS[0]]
    with pytest.raises(tilebench.HeuristicError) as caught:
        tilebench.run(boards, "astar:net", heuristics={"net": brittle}, output="r.csv")
    assert isinstance(caught.value.__cause__, KeyError)
    assert caught.value.rows["length"].tolist() == [6, 6]
    rows = tilebench.run(
        boards, "astar:net", heuristics={"net": manhattan}, output="r.csv", resume=True
    )
    assert rows["length"].tolist() == [6, 6, 19, 6]


@pytest.mark.parametrize("solver", ["idastar:zero", "idastar:mine"])
def test_ctrl_c_stops_a_search_and_keeps_the_rows(solver):
    easy, hopeless = [*range(1, 15), 0, 15], [*range(15, 2, -1), 1, 2, 0]
    # A shell's background job inherits a SIGINT that is ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread can run only if the search has let go of the GIL.
    threading.Timer(2, _thread.interrupt_main).start()
    heuristics = {"mine": lambda boards: np.zeros(len(boards))}
    began = time.monotonic()
    with pytest.raises(tilebench.Interrupted) as caught:
        tilebench.run(
            [easy, hopeless], solver, heuristics=heuristics, time_limit="60s", output="r.csv"
        )
    assert time.monotonic() - began < 10
    assert caught.value.rows["moves"].tolist() == tilebench.read("r.csv")["moves"].tolist() == ["r"]


def test_a_check_sees_fractions():
    def misplaced(boards):
        return ((boards != [1, 2, 3, 4, 5, 0]) & (boards > 0)).sum(axis=1)

    check = tilebench.check_heuristic(misplaced, size="2x3")
    assert check.admissible and "equals the built-in `misplaced`" in str(check)
    check = tilebench.check_heuristic(lambda boards: misplaced(boards) * 1.25, size="2x3")
    assert not check and not check.admissible and "1.25 times misplaced" in str(check)
    assert tilebench.check_heuristic("manhattan", size="2x3").admissible
    with pytest.raises(tilebench.HeuristicError):
        tilebench.check_heuristic(lambda boards: 1 / 0, size="2x3")


def test_a_function_guides_pancakes_maps_and_graphs_as_the_built_in_ones_do():
    def gaps(stacks):
        plates = np.full((len(stacks), 1), stacks.shape[1] + 1)
        return (abs(np.diff(np.hstack([stacks, plates]))) > 1).sum(axis=1)

    def manhattan(cells, goal):
        return abs(cells - goal).sum(axis=1)

    def zero(nodes):
        assert nodes.dtype.kind == "U"
        return np.zeros(len(nodes))

    for source, options, function, twin in [
        ("pancake16", {}, gaps, "gap"),
        ("maze", {"connect": 4}, manhattan, "manhattan"),
        ("romania", {}, zero, "zero"),
    ]:
        heuristics = {"mine": Heuristic(function, consistent=True)}
        options["node_limit"] = 200
        ours = tilebench.run(source, "astar:mine", heuristics=heuristics, **options)
        theirs = tilebench.run(source, f"astar:{twin}", **options)
        columns = ["status", "h0", "expanded", "generated"]
        assert ours[columns].equals(theirs[columns])
    assert tilebench.check_heuristic(gaps, domain="pancake", size=6)
    assert not tilebench.check_heuristic(lambda stacks: 2 * gaps(stacks), domain="pancake", size=6)
