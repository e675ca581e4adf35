#!/usr/bin/env python3
"""Takes a made-up class from Canvas's roster to its import file, and checks every mark.

Usage: scripts/check-class.py [STUDENTS] [py,c,java] [FOLDER]
The defaults are 200 students, all three languages and a temporary folder. $TILEBENCH is the program.
"""

import csv
import io
import os
import subprocess
import sys
import tempfile
import zipfile
from collections import Counter
from pathlib import Path

sys.dont_write_bytecode = True
from students import solver

SOURCES = {"py": "solver.py", "c": "solver.c", "java": "Solver.java"}
# Each habit's verdicts: on the six boards that can be solved, and on the two that cannot. That on
# a reversed path depends on the path.
HABITS = {
    "right": ("pass", "pass"),
    "zipped": ("pass", "pass"),
    "again-and-late": ("pass", "pass"),
    "exit-code": ("pass", "pass"),
    "reversed": ("fail", "pass"),
    "stops-short": ("stops-short", "pass"),
    "too-long": ("too-long", "pass"),
    "length-only": ("no-path", "pass"),
    "wrong-cost": ("needs-review", "pass"),
    "uniform-cost": ("needs-review", "pass"),
    "crashes": ("crashed", "crashed"),
    "crashes-if-unsolvable": ("pass", "crashed"),
    "hangs-if-unsolvable": ("pass", "timed-out"),
    "does-not-build": ("does-not-build", "does-not-build"),
    "missing": ("missing", "missing"),
}
SETTINGS = 'title = "Puzzle"\npoints = 10\nalgorithm = "astar:manhattan"\n[limits]\ntime = "3s"\n'
# Only Linux can confine a submission.
TRUST = "" if sys.platform == "linux" else "trusted = true\n"


def hand_in(downloads: zipfile.ZipFile, number: int, language: str, habit: str) -> None:
    name, late = SOURCES[language], ""
    source = (Path(__file__).parent / "students" / name).read_text()
    contents = source.replace('"right"', f'"{habit}"').encode()
    if habit == "missing":
        return
    if habit == "does-not-build":
        contents += b"}\n"
    elif habit == "again-and-late":
        name, late = name.replace(".", "-2."), "LATE_"
    elif habit == "zipped":
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as inner:
            inner.writestr(f"my work/{name}", contents)
            inner.writestr(f"__MACOSX/my work/._{name}", b"\0")
        name, contents = "my work.zip", packed.getvalue()
    downloads.writestr(f"n{number}zoë_{late}{number}_{number + 70000}_{name}", contents)


def solves_backwards(start: str) -> bool:
    solution = solver.solve(start)
    board: str | None = start
    for move in reversed(solution[0] if solution else ""):
        board = board and solver.moved(board, move)
    return board == solver.GOAL


def rows(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines(keepends=True)))


def check(folder: Path, students: int, languages: list[str]) -> None:
    habits = {str(1000 + at): list(HABITS)[at % len(HABITS)] for at in range(students)}
    roster = ["Student,ID,SIS User ID,SIS Login ID,Section,Quiz (17)", ",,,,,Manual Posting"]
    roster += ["    Points Possible,,,,,5.00"]
    roster += [f'"N{number}, Zoë",{number},00{number},u{number},AI,4.00' for number in habits]
    roster += ['"Student, Test",9999,,5f3a,AI,']
    (folder / "roster.csv").write_text("\n".join(roster), encoding="utf-8-sig")
    with zipfile.ZipFile(folder / "submissions.zip", "w", zipfile.ZIP_DEFLATED) as downloads:
        downloads.writestr("dropped_4_5_solver.py", "")
        for at, (number, habit) in enumerate(habits.items()):
            hand_in(downloads, int(number), languages[at // len(HABITS) % len(languages)], habit)
    (folder / "week3").mkdir()
    (folder / "week3/assignment.toml").write_text(TRUST + SETTINGS)

    program = os.environ.get("TILEBENCH", "tilebench")
    # The students run under this very Python.
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command in (
        "assign roster.csv --length 10,12,14 --unsolvable 1 --seed 1 --solver astar -o week3",
        "grade-class week3 submissions.zip -o marks",
    ):
        subprocess.run([program, *command.split()], cwd=folder, check=True)

    key = rows(folder / "week3/key.csv")
    imported = {row["ID"]: row["Puzzle"] for row in rows(folder / "marks/canvas.csv")[1:]}
    book = {row["name"]: row for row in rows(folder / "marks/grades.csv")}
    assert list(imported) == list(book) == list(habits)
    for number, habit in habits.items():
        boards = [row["board"].replace(" ", "") for row in key if row["student"] == number]
        solvable, unsolvable = HABITS[habit]
        lucky = sum(map(solves_backwards, boards)) if habit == "reversed" else 0
        score = f"{1.25 * (6 * (solvable == 'pass') + 2 * (unsolvable == 'pass') + lucky):g}"
        status = solvable if solvable == "needs-review" else "graded"
        status = habit if habit in ("missing", "does-not-build") else status
        row = book[number]
        assert (row["score"], row["status"]) == (score, status), (habit, row)
        faults = Counter(verdict for verdict in [solvable] * 6 + [unsolvable] * 2 if verdict != "pass")
        expected = "; ".join(f"{count} {verdict}" for verdict, count in faults.items())
        assert habit == "reversed" or row["faults"] == expected, (habit, row)
        # The file that matches nobody may be a missing student's.
        assert imported[number] == ("" if status in ("needs-review", "missing") else score), (habit, row)
        assert (row["handed_in"] == "late") == (habit == "again-and-late"), (habit, row)
        feedback = (folder / f"marks/feedback/{number}.txt").read_text(encoding="utf-8")
        assert ("looks like uniform cost" in feedback) == (habit == "uniform-cost"), feedback
        assert habit != "crashes" or feedback.count("  it ") == 1, feedback
    assert "dropped_4_5_solver.py" in (folder / "marks/summary.html").read_text(encoding="utf-8")
    print(f"All {students} marks are right.")


def main(students: str = "200", languages: str = "py,c,java", folder: str = "") -> None:
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(folder or scratch), int(students), languages.split(","))


if __name__ == "__main__":
    main(*sys.argv[1:])
