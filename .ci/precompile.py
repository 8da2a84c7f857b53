#!/usr/bin/env python3
"""Usage: precompile.py cc|tidy BUILD

Precompiles the headers of GLib and GTK, which take longer to read than most of our files take to compile.
A file gets only a header that it includes anyway, so a missing #include is still found.

cc    writes BUILD/precompiled-cc/, where bin/cc finds the header for each object.
tidy  writes BUILD/precompiled-tidy/, with a compile_commands.json for clang-tidy."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

TOP = Path(__file__).resolve().parent.parent

# The largest first.
HEADERS = ["adwaita.h", "gtk/gtk.h", "libsoup/soup.h", "gio/gio.h", "pango/pangocairo.h", "glib-object.h", "glib.h"]

# Fewer files than this do not repay a header of their own.
FEWEST_FILES = 5


@dataclass
class Unit:
    source: Path
    output: str
    command: list[str]  # the compiler and its flags


@cache
def read_includes(file: Path) -> list[str]:
    """Each with its quotes or brackets."""
    return re.findall(r'^#include (["<].+?[">])', file.read_text(encoding="utf-8"), re.M) if file.is_file() else []


def choose_header(source: Path) -> str | None:
    """The largest that the file includes, itself or through our headers."""
    found = set(read_includes(source))
    unread = list(found)
    while unread:
        if (name := unread.pop()).startswith('"'):
            more = set(read_includes(TOP / name.strip('"'))) - found
            found |= more
            unread += more
    return next((name for name in HEADERS if f"<{name}>" in found), None)


def read_units(build: Path) -> list[Unit]:
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        words = [word for word in shlex.split(entry["command"]) if Path(word).name != "ccache"]
        units.append(Unit((build / entry["file"]).resolve(), entry["output"], words[:words.index("-MD")]))
    return units


def group(units: list[Unit]) -> list[tuple[str, list[Unit]]]:
    """Files share a header if they are compiled alike, but for where they look for includes."""
    groups = defaultdict(list)
    for unit in units:
        if header := choose_header(unit.source):
            groups[header, frozenset(word for word in unit.command if not word.startswith(("-I", "-isystem")))].append(unit)
    return [(header, members) for (header, _), members in groups.items() if len(members) >= FEWEST_FILES]


def without_config(command: list[str]) -> list[str]:
    at = command.index("-include")
    return command[:at] + command[at + 2:]


def write_header(path: Path, name: str) -> str:
    path.write_text(f"#include <{name}>\n")
    return str(path)


def plan_for_cc(folder: Path, units: list[Unit]) -> list[list[str]]:
    commands = []
    for number, (name, members) in enumerate(group(units)):
        header = write_header(folder / f"{number}.h", name)
        commands.append([*without_config(members[0].command), header, "-o", header + ".gch"])
        for unit in members:
            note = folder / "objects" / unit.output
            note.parent.mkdir(parents=True, exist_ok=True)
            note.write_text(f"{header}\n")
    return commands


def plan_for_tidy(folder: Path, units: list[Unit]) -> list[list[str]]:
    """Only the Clang of the same version can precompile for clang-tidy. Without it, lint is only slower."""
    clang = Path(shutil.which("clang-tidy") or "clang-tidy").resolve().with_name("clang")
    commands = []
    for unit in units:
        unit.command.append(f"-include{TOP}/.ci/tidy.h")
    for number, (name, members) in enumerate(group(units) if clang.exists() else []):
        output = str(folder / f"{number}.pch")
        commands.append([str(clang), *without_config(members[0].command)[1:], "-w", "-Xclang", "-setup-static-analyzer",
                         write_header(folder / f"{number}.h", name), "-o", output])
        for unit in members:
            unit.command += ["-include-pch", output]
    (folder / "compile_commands.json").write_text(json.dumps([
        {"directory": str(folder.parent), "file": str(unit.source), "arguments": [*unit.command, "-c", str(unit.source)]}
        for unit in units]))
    return commands


def main(tool: str, build: Path) -> bool:
    folder = build / f"precompiled-{tool}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    commands = {"cc": plan_for_cc, "tidy": plan_for_tidy}[tool](folder, read_units(build))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return not any(list(pool.map(lambda command: subprocess.call(command, cwd=build), commands)))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(0 if main(sys.argv[1], Path(sys.argv[2]).resolve()) else 1)
