"""The environments that the tests of languages compare. Importing it makes the other tests' helpers importable."""

import functools
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path += [str(Path(__file__).resolve().parents[1] / folder) for folder in ("gui", "sdk")]

PLAIN = {"LC_ALL": "C.UTF-8"}
CHINESE = {"LANGUAGE": "zh_CN"}

_folder = tempfile.TemporaryDirectory(prefix="flyball-locale-")


@functools.cache
def comma():
    """A locale with a decimal comma, and a point between thousands."""
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", f"{_folder.name}/de_DE.UTF-8"], check=True)
    env = {"LOCPATH": _folder.name, "LC_ALL": "de_DE.UTF-8"}
    assert subprocess.check_output(["locale", "decimal_point"], env=env) == b",\n"
    return env
