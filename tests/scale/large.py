"""What the benchmarks of the programs share."""

import os
import subprocess
from pathlib import Path


def write_script(folder, n_modules):
    script = Path(folder, "large.fbs")
    with script.open("w") as file:
        subprocess.run([os.environ["PRINT_LARGE"], str(n_modules)], stdout=file, check=True)
    return script


def convert(script):
    project = script.with_suffix(".flyball")
    subprocess.run([os.environ["FLYBALL_CLI"], "convert", script, project], check=True)
    return project


def read_thread_clocks_s(process):
    """The processor time of each thread that it has now, by ID. The main thread's is the process's."""
    clocks = {}
    for thread in Path(f"/proc/{process.pid}/task").iterdir():
        try:
            clocks[int(thread.name)] = int((thread / "schedstat").read_text().split()[0]) / 1e9
        except OSError:  # it has just ended
            pass
    return clocks


def read_clock_s(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
