import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import tilebench

BOARD = [2, 3, 4, 1, 5, 0, 7, 6, 8]
OTHER = [4, 1, 3, 7, 2, 6, 0, 5, 8]
COUNTS = ["solver", "status", "length", "expanded", "generated", "moves"]
SCRIPT = Path(sysconfig.get_path("scripts"), "tilebench")


def command(*words, check=True):
    return subprocess.run([SCRIPT, *words], capture_output=True, encoding="utf-8", check=check)


@pytest.mark.parametrize(
    "board", [BOARD, "2 3 4 1 5 x 7 6 8", np.reshape(BOARD, (3, 3)), np.array(BOARD, float)]
)
def test_solve_takes_a_board_in_any_form(board):
    found = tilebench.solve(board, "astar")
    assert (found.status, found.length) == ("solved", 19)
    assert found.moves == command("solve", "234150768", "--solver", "astar").stdout.strip()


@pytest.mark.filterwarnings("ignore:the board cannot")
def test_solve_tells_other_endings_and_domains():
    assert tilebench.solve([2, 1, 3, 4, 5, 6, 7, 8, 0]).status == "unsolvable"
    stopped = tilebench.solve(BOARD, "bfs", node_limit=10)
    assert (stopped.status, stopped.moves) == ("node-limit", None)
    assert tilebench.solve([[1, 2], [3, 4], [0, 5]]).moves == "r"
    assert tilebench.solve("romania", start="Arad").cost == 418
    assert tilebench.solve([2, 1, 3], domain="pancake").length == 1


@pytest.mark.parametrize(
    "boards",
    [
        [BOARD, OTHER],
        np.array([BOARD, OTHER]),
        np.reshape([BOARD, OTHER], (2, 3, 3)),
        ["234150768", "413726058"],
    ],
)
def test_run_takes_boards_in_any_form(boards):
    assert tilebench.run(boards, "astar")["length"].tolist() == [19, 6]


def test_a_frame_is_the_commands_file_with_sound_types():
    Path("boards.csv").write_text("id,board\n007,234150768\nNA,123456780\n=1+1,213456780\n")
    rows = tilebench.run(Path("boards.csv"), ["astar", "idastar"], output="ours.csv")
    command("run", "boards.csv", "--solver", "astar,idastar", "-o", "theirs.csv")
    assert list(rows) == Path("theirs.csv").read_text().splitlines()[0].split(",")
    pd.testing.assert_frame_equal(rows[COUNTS], tilebench.read("theirs.csv")[COUNTS])
    astar = rows[rows["solver"] == "astar:manhattan"]
    assert astar["instance"].tolist() == ["007", "NA", "=1+1"]
    assert astar["length"].tolist() == [19, 0, pd.NA]
    assert astar["moves"].tolist()[1:] == ["", pd.NA]
    assert (rows["expanded"].dtype, rows["wall_seconds"].dtype) == ("Int64", "float64")
    assert tilebench.report(rows).render("latex") == tilebench.report("ours.csv").render("latex")
    builds = [
        json.loads(Path(f"{name}.meta.json").read_text())["runs"][0]["build"]
        for name in ("ours", "theirs")
    ]
    assert builds[0] == builds[1] != ""


def test_a_file_is_resumed_or_extended_but_never_replaced_unasked():
    first = tilebench.run([BOARD], "astar", output="r.csv")
    with pytest.raises(tilebench.InputError, match="resume"):
        tilebench.run([BOARD], "astar", output="r.csv")
    both = tilebench.run([BOARD], ["astar", "idastar"], output="r.csv", resume=True)
    assert both["wall_seconds"].tolist()[:-1] == first["wall_seconds"].tolist()
    assert tilebench.run(solver="rbfs", extend="r.csv")["length"].tolist() == [19] * 3


def test_generated_instances_can_be_run():
    boards = tilebench.generate(
        size=(2, 3), length=range(4, 7), count=2, goal="first", output="b.txt"
    )
    assert tilebench.tiles(boards).shape == (6, 6)
    for dataset in (boards, "b.txt"):
        assert tilebench.run(dataset, "bfs")["length"].tolist() == [4, 4, 5, 5, 6, 6]
    stacks = tilebench.run(
        {"stacks": tilebench.generate(domain="pancake", size=9, count=3)}, "astar"
    )
    assert (
        stacks[["dataset", "domain", "status"]].to_numpy().tolist()
        == [["stacks", "pancake", "solved"]] * 3
    )


@pytest.mark.filterwarnings("ignore:.*missing 2 of the 4 rows")
def test_a_report_shows_and_saves():
    rows = tilebench.run([BOARD, OTHER], ["astar", "idastar"])
    table = tilebench.report(rows)
    assert "IDA*" in str(table)
    assert "|" in table._repr_mimebundle_()["text/markdown"]
    assert len(table.to_frame()) == 2
    plot = tilebench.report(rows, plot="scatter", output="plot.png")
    assert "<svg" in plot._repr_mimebundle_()["image/svg+xml"]
    plot.save("plot.pdf")
    assert Path("plot.pdf").read_bytes().startswith(b"%PDF")
    assert Path("plot.png").read_bytes().startswith(b"\x89PNG")
    assert "IDA*" not in str(tilebench.report(rows[rows["solver"] == "astar:manhattan"]))
    assert "before" in str(tilebench.report({"before": rows, "after": rows}, baseline="before"))


def test_a_trace_is_the_commands():
    trace = tilebench.trace(OTHER, "astar")
    assert str(trace) == command("trace", "413726058").stdout.rstrip("\n")
    assert trace._repr_mimebundle_()["text/html"].startswith("<iframe")
    assert len(trace.to_frame()) > 6


@pytest.mark.parametrize(
    ("work", "cause"),
    [
        (lambda: tilebench.run("korf10"), "korf100"),
        (lambda: tilebench.run([BOARD], "astra"), "astar"),
        (lambda: tilebench.run([BOARD], time_limt="1s"), "time-limit"),
        (lambda: tilebench.run([BOARD, [1, 2, 0]]), "one size"),
        (lambda: tilebench.run([[1.5, 2, 3, 0]]), "whole numbers"),
        (lambda: tilebench.run([BOARD, "korf100"]), "not both"),
        (lambda: tilebench.run({"../up": [BOARD]}), "name"),
        (lambda: tilebench.solve([1, 1, 2, 3, 4, 5, 6, 7, 0]), "twice"),
        (lambda: tilebench.solve("korf100"), "100 instances"),
        (lambda: tilebench.solve(BOARD, heuristics={"manhattan": len}), "already"),
    ],
)
def test_bad_input_names_its_cause(work, cause):
    with pytest.raises(tilebench.InputError, match=cause):
        work()


def test_warnings_are_pythons():
    with pytest.warns(tilebench.TilebenchWarning, match="more threads") as caught:
        tilebench.run([OTHER], "greedy", threads=os.cpu_count() + 1, repeat=os.cpu_count() + 1)
    assert {warning.filename for warning in caught} == {__file__}


def test_the_command_has_its_exit_codes():
    assert command("solve", "1", "1", check=False).returncode == 2
    module = subprocess.run(
        [sys.executable, "-m", "tilebench", "--version"], capture_output=True, check=True
    )
    assert module.stdout.split() == [b"tilebench", tilebench.__version__.encode()]


@pytest.mark.skipif(os.name == "nt", reason="Slurm takes no Windows paths")
def test_the_command_names_itself_in_scripts():
    Path("suite.toml").write_text('datasets = ["eight-by-depth"]\nsolvers = ["astar"]\n')
    command("slurm", "suite.toml", "--shards", "2", "-o", "r.csv")
    scripts = "".join(path.read_text() for path in Path().glob("*/*") if path.is_file())
    assert str(SCRIPT) in scripts


def test_a_frame_without_some_solvers_is_whole_and_one_without_some_boards_is_not():
    rows = tilebench.run([BOARD, OTHER], ["astar", "idastar", "bfs"], node_limit=10**6)
    table = str(tilebench.report(rows[rows["solver"] != "bfs"]))
    assert "incomplete" not in table and "1,000,000" in table
    with pytest.warns(tilebench.TilebenchWarning, match="missing 3 of the 6 rows"):
        tilebench.report(rows[rows["length"] == 19])


def test_a_frame_of_results_gives_each_board_once():
    rows = tilebench.run([BOARD, OTHER], ["astar", "idastar"])
    assert tilebench.run(rows, "bfs")["instance"].tolist() == ["1", "2"]


def test_a_file_is_read_under_any_name_and_with_added_columns(monkeypatch):
    monkeypatch.setenv("USERPROFILE" if os.name == "nt" else "HOME", str(Path("home").resolve()))
    rows = tilebench.run([BOARD], "astar", output="~/UP.CSV")
    assert "metadata" in rows.attrs and "metadata" in tilebench.read("home/UP.CSV").attrs
    assert "~/UP.CSV" in str(tilebench.report(rows, title="~/UP.CSV"))
    rows.assign(remark="fine", share=0.5).to_csv("added.csv", index=False)
    added = tilebench.read("added.csv")
    assert (added["remark"][0], added["share"][0]) == ("fine", 0.5)
    assert added.dtypes[:-2].equals(rows.dtypes) and added["iterations"].dtype == "Int64"
