#!/usr/bin/env python3
"""The peak of resident memory with a million modules: run from a script, and served from a project until its
journal is full. Usage: bench_memory.py [MODULES]."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import large

TARGET_MB = 1000
SERVED_S = 7  # of processor time, which is enough to fill the journal


def finish(process):
    """Returns its peak in MB, and its processor time."""
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"flyball-cli ended with status {status}"
    return usage.ru_maxrss * 1024 / 1e6, usage.ru_utime + usage.ru_stime


def run(script):
    second = script.with_name("second.fbs")
    second.write_text("advance 1s\n")
    peak_mb, used_s = finish(subprocess.Popen([os.environ["FLYBALL_CLI"], "run", script, second]))
    print(f"run:    {peak_mb:.0f} MB; loaded and advanced 1 s in {used_s:.1f} s")
    return peak_mb


def serve(project):
    server = subprocess.Popen([os.environ["FLYBALL_CLI"], "serve", "--run", "--listen", "127.0.0.1:0", project],
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    try:
        assert server.stdout.readline(), "the server did not start"
        opened_s = large.read_clock_s(server)
        while large.read_clock_s(server) < opened_s + SERVED_S and Path(f"/proc/{server.pid}/cwd").exists():
            time.sleep(0.2)
    finally:
        os.kill(server.pid, signal.SIGTERM)
    peak_mb, _ = finish(server)
    print(f"served: {peak_mb:.0f} MB; opened in {opened_s:.1f} s")
    return peak_mb


def main():
    n_modules = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000
    print(f"{n_modules} modules; times are processor time")
    with tempfile.TemporaryDirectory(prefix="flyball-scale-") as folder:
        script = large.write_script(folder, n_modules)
        return max(run(script), serve(large.convert(script))) >= TARGET_MB


sys.exit(main())
