"""The base of the SDK's tests, and a main() that reports in TAP."""

import csv
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PATIENCE_S = 200
TOP = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["FLYBALL_CLI"]).resolve().parents[1]


class SdkCase(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.home = Path(folder.name)
        self.cli = BUILD / "app/flyball-cli"
        self.env = {"PATH": os.environ["PATH"], "HOME": str(self.home), "LC_ALL": "C.UTF-8", "CCACHE_DISABLE": "1",
                    "G_DEBUG": "fatal-warnings", "GIO_USE_VFS": "local", "G_SLICE": "always-malloc"}

    def call(self, *words, status=0, **env):
        done = subprocess.run(list(map(str, words)), env=self.env | env, cwd=self.home, text=True, capture_output=True,
                              timeout=PATIENCE_S)
        self.assertEqual(done.returncode, status, f"{words}\n{done.stdout}\n{done.stderr}")
        return done

    def record(self, folder, script):
        """The columns that the script records, with the libraries of the folder."""
        text = self.call(self.cli, "run", "-c", script, FLYBALL_LIBRARY_PATH=str(folder)).stdout
        return {column[0]: list(map(float, column[1:])) for column in zip(*csv.reader(text.splitlines()))}


def main():
    suites = unittest.defaultTestLoader.loadTestsFromModule(sys.modules["__main__"])
    tests = [test for suite in suites for test in suite if all(word in test.id() for word in sys.argv[1:])]
    failed = False
    print(f"1..{len(tests)}")
    for number, test in enumerate(tests, 1):
        result = test.run()
        print("ok" if result.wasSuccessful() else "not ok", number, test.id().split(".")[-1], flush=True)
        for _, text in result.failures + result.errors:
            print(text, file=sys.stderr)
            failed = True
    sys.exit(failed)
