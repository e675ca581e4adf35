#!/usr/bin/env python3
"""Saves the pictures in docs/images: each guide's, by following it in an empty folder, and the lab's."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from browser import PROGRAM, chromium, live_page, offline_page, scratch, tilebench
from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parents[1]
IMAGES = ROOT / "docs" / "images"


def follow(guide: str, folder: Path) -> None:
    """Runs the guide's commands, up to its picture."""
    shutil.copytree(ROOT / "examples", folder / "examples")
    text = (ROOT / "docs" / "guides" / guide).read_text(encoding="utf-8").split("![")[0]
    environment = {**os.environ, "PATH": f"{PROGRAM.parent}{os.pathsep}{os.environ['PATH']}"}
    for command in re.findall(r"^\$ (.*)", text, re.MULTILINE):
        subprocess.run(["bash", "-c", command], cwd=folder, env=environment, check=True)


def main() -> None:
    with scratch() as folder:
        follow("compare.md", folder)
        tilebench("report", folder / "results.csv", "--plot", "nodes", "-o", IMAGES / "compare.svg")
    with scratch() as folder, chromium() as browser:
        follow("assignment.md", folder)
        with offline_page(browser, folder / "marks" / "summary.html", 900) as page:
            page.locator("details.student summary").nth(1).click()
            page.locator("div.card:has(details)").screenshot(path=IMAGES / "marks.png")
    with scratch() as folder, chromium() as browser:
        follow("check.md", folder)
        with offline_page(browser, folder / "trace.html") as page:
            for _ in range(14):
                page.keyboard.press("ArrowRight")
            # The tree glides into place.
            page.wait_for_timeout(2000)
            page.screenshot(path=IMAGES / "trace.png")
    with chromium() as browser, live_page(browser) as page:
        page.evaluate("location.hash = 'domain=grid&solvers=astar,bae&step=end'")
        expect(page.get_by_text("Solved in 22 moves", exact=False).last).to_be_visible()
        page.screenshot(path=IMAGES / "lab.png", animations="disabled")


if __name__ == "__main__":
    main()
