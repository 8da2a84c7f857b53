#!/usr/bin/env python3
"""Opens a project of 100,000 modules on one sheet in the window, edits it at the console, and opens it again.
Usage: bench_opening.py [MODULES]."""

import statistics
import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "gui"))

import large  # noqa: E402
from desktop import Desktop  # noqa: E402
from workstation import Workstation  # noqa: E402

TARGET_S = 3
TARGET_EDIT_MS = 100
N_ROUNDS = 3


def open_project(desktop, project, what):
    """Until the diagram has been drawn, and the window answers. Returns the window, and whether it was in time."""
    began = time.monotonic()
    window = Workstation(desktop, desktop.make_home(), project)
    window.page()
    window.ask("frame")
    taken_s = time.monotonic() - began
    print(f"{what}: {taken_s:.2f} s; {large.read_clock_s(window.process):.2f} s of processor time")
    window.settle()
    return window, taken_s < TARGET_S


def time_key(window, key):
    """In ms, until the window shows the answer: by the clock, and the interface thread's time."""
    pid = window.process.pid
    began, used_s = time.monotonic(), large.read_thread_clocks_s(window.process)[pid]
    window.press(key)
    return 1e3 * (time.monotonic() - began), 1e3 * (large.read_thread_clocks_s(window.process)[pid] - used_s)


def time_edits(window):
    commands = {"add": "module EXTRA Gain in=G0.out", "rewire": "connect G7.out EXTRA.in",
                "replace": "replace EXTRA Lag", "undo": "undo", "delete": "delete EXTRA"}
    rounds = {name: [] for name in commands}
    for _ in range(N_ROUNDS):
        for name, command in commands.items():
            window.type(command)
            rounds[name].append(time_key(window, "Return"))
            assert bool(window.ask("tag EXTRA.out")) == (name != "delete"), f"“{command}” did nothing"

    print(f"Medians of {N_ROUNDS}, in ms: by the clock, with the sending of the key; the interface thread's time")
    medians = {name: [statistics.median(column) for column in zip(*figures)] for name, figures in rounds.items()}
    for name, (wall_ms, own_ms) in medians.items():
        print(f"{name:8} {wall_ms:6.0f} {own_ms:6.0f}")
    return all(own_ms < TARGET_EDIT_MS for _, own_ms in medians.values())


def main():
    n_modules = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
    desktop, window = Desktop(), None
    try:
        project = large.convert(large.write_script(desktop.make_home(), n_modules))
        window, first_in_time = open_project(desktop, project, f"{n_modules} modules, to be laid out")
        window.command("advance 100ms")
        edits_in_time = time_edits(window)
        window.press("ctrl+q")
        window.wait_for_exit()
        window, second_in_time = open_project(desktop, project, "Again, with their places and a saved run")
        return not (first_in_time and edits_in_time and second_in_time)
    finally:
        if window:
            window.kill()
        desktop.close()


sys.exit(main())
