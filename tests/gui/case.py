"""The base of every GUI test, and a main() that reports in TAP.

To run one by hand: FLYBALL=build/app/flyball tests/gui/test_loop.py [WORD IN ITS NAME]
If FLYBALL_SHOTS names a folder, a failed test leaves a screenshot there.
If FLYBALL_REMOTE is set, a file that a test starts with is served, and the window joins it as an engineer."""

import os
import sys
import unittest
from pathlib import Path

from desktop import Desktop
from server import Server
from workstation import Workstation

IS_REMOTE = "FLYBALL_REMOTE" in os.environ


class Case(unittest.TestCase):
    desktop = None

    def setUp(self):
        self.home = self.desktop.make_home()
        self._servers = {}

    def run(self, result=None):
        self._result = result
        return super().run(result)

    def _launch(self, *arguments, **env):
        app = Workstation(self.desktop, self.home, *arguments, **env)
        self.addCleanup(self._stop, app)
        app.find("FbWindow")
        return app

    def start(self, *arguments):
        if not IS_REMOTE or not arguments:
            return self._launch(*arguments)
        *options, path = arguments
        server = self.serve_file(path, *(["--run"] if "--operator" in options else []))
        return self.join(server, "eve", "engineer", *options)

    def serve_file(self, path, *options):
        """A project that is served already is closed and opened again."""
        server = Server(self.home, path, *options)
        server = self._servers.setdefault(server.project, server)
        server.stop()
        server.add_user("script", "engineer")
        self.addCleanup(server.stop)
        server.start()
        return server

    def serve(self, script, *options):
        path = self.home / "plant.fbs"
        path.write_text(script)
        return self.serve_file(path, *options)

    def join(self, server, name, role, *options):
        """Starts a station, and waits until it has the plant."""
        app = self._launch(*options, "--connect", server.url, FLYBALL_TOKEN=server.add_user(name, role))
        app.status()
        app.wait_for_flag("active", "FbWindow")
        return app

    def start_with(self, script):
        """Opens a script as a new project, with the toast that says so out of the way."""
        path = self.home / "plant.fbs"
        path.write_text(script)
        app = self.start(path)
        if not IS_REMOTE:
            self.dismiss_toast(app)
        return app

    def dismiss_toast(self, app):
        app.click("AdwToastWidget", "close_button")
        app.wait_until_gone("AdwToastWidget")

    def _stop(self, app):
        """Every test ends with a clean exit, so that a warning on the way out fails it."""
        try:
            if not self._result.wasSuccessful() and "FLYBALL_SHOTS" in os.environ:
                self.desktop.screenshot(Path(os.environ["FLYBALL_SHOTS"], self._testMethodName + ".png"))
            app.process.terminate()
            app.wait_for_exit()
        finally:
            app.kill()


def main():
    suites = unittest.defaultTestLoader.loadTestsFromModule(sys.modules["__main__"])
    tests = [test for suite in suites for test in suite if all(word in test.id() for word in sys.argv[1:])]
    assert tests, "no test has those words"
    print(f"1..{len(tests)}", flush=True)
    Case.desktop = Desktop()
    passed = True
    try:
        for number, test in enumerate(tests, 1):
            result = unittest.TestResult()
            test.run(result)
            passed &= result.wasSuccessful()
            Case.desktop.let_go()
            print("ok" if result.wasSuccessful() else "not ok", number, test.id().split(".")[-1])
            for _, trace in result.errors + result.failures:
                print("\n".join("# " + line for line in trace.splitlines()))
            sys.stdout.flush()
    finally:
        Case.desktop.close()
    sys.exit(0 if passed else 1)
