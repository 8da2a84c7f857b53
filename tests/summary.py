#!/usr/bin/env python3
"""Usage: summary.py TESTLOG.json [STATUS]

Prints a line for each failure in Meson's log, and then the totals. STATUS is that of the build and the run.
Fails unless some test passed and none failed."""

import json
import re
import sys
from pathlib import Path
from typing import Any

Program = dict[str, Any]

WIDTH = 400
CASE = re.compile(r"^(not ok|ok)\b *\d* *(.*)((?:\n#.*)*)", re.M)
COMPLAINT = re.compile(r"Bail out!|ERROR|CRITICAL|WARNING|runtime error:|^\w*Error\b")


def find_complaint(program: Program) -> str:
    """The first line in which GLib, a sanitizer or Python says what went wrong."""
    lines = f"{program.get('stdout') or ''}\n{program.get('stderr') or ''}".splitlines()
    return next((line.removeprefix("Bail out! ") for line in lines if COMPLAINT.search(line)), "")


def explain_case(comments: str) -> str:
    """The exception of a Python traceback, and the lines of the test that led to it."""
    first = comments.split("# Traceback")[:2][-1]
    places = [f"{name}:{line}" for name, line in re.findall(r'File ".*/(test_\w+\.py)", line (\d+)', first)]
    return " ".join(places + re.findall(r"^# ([\w.]+(?:Error|Expired)\b.*)", first, re.M)[:1])


def list_failures(program: Program, cases: list[tuple[str, str, str]]) -> list[str]:
    failures = [f"{name}: {explain_case(comments)}" for verdict, name, comments in cases if verdict == "not ok"]
    if not failures or program["result"] == "TIMEOUT":
        where = f"after {cases[-1][1]}" if cases else "before any case had passed"
        failures.append(f"{program['result']} with status {program['returncode']} {where}:")
    seed = re.findall(r"^# random seed: (\w+)", program.get("stdout") or "", re.M)
    rest = " ".join([find_complaint(program)] + [f"(--seed {word})" for word in seed[:1]])
    return [f"{failure} {rest}".strip() for failure in failures]


def main(log: Path, status: int) -> bool:
    passed = failed = 0
    for line in log.read_text(encoding="utf-8").splitlines() if log.exists() else []:
        program = json.loads(line)
        cases = CASE.findall(program.get("stdout") or "")
        ran = [case for case in cases if not re.search(r"#\s*(skip|todo)", case[1], re.I)]
        passed += sum(verdict == "ok" for verdict, _, _ in ran)
        if program["result"] not in ("OK", "SKIP", "EXPECTEDFAIL"):
            for failure in list_failures(program, ran):
                print(f"FAILED {program['name'].removeprefix('flyball:')}: {failure}"[:WIDTH])
                failed += 1
        elif program["result"] == "OK" and not cases:
            passed += 1  # a program that does not speak TAP is one case

    if failed == 0 and (passed == 0 or status != 0):
        print("FAILED the build, or Meson ran no test")
        failed = 1
    print(f"{passed} passed, {failed} failed")
    return failed > 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0))
