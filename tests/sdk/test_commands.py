#!/usr/bin/env python3
"""`new-library`, `check-library`, and the classic adapter."""

import re
import shutil

from sdk_case import BUILD, SdkCase, main

CHECKS = ["documented", "ports", "finite", "extremes", "deterministic", "snapshot"]


class Commands(SdkCase):
    def place(self, name):
        (self.home / "libs").mkdir(exist_ok=True)
        shutil.copy(BUILD / f"tests/sdk/lib{name}.so", self.home / "libs")
        return self.home / "libs"

    def test_names_become_safe(self):
        for path, name, algorithm in [("my-lib", "my-lib", "MyLibFilter"), ("a/b/my_lib/", "my_lib", "MyLibFilter"),
                                      ("3 \"Größen\"'", "3-Grossen", "My3GrossenFilter"), ("日本", "library", "MyFilter")]:
            self.call(self.cli, "new-library", path)
            self.assertIn(f'.name = "{algorithm}"', (self.home / path / f"{name}.c").read_text())
            self.assertIn(f"project('{name}'", (self.home / path / "meson.build").read_text())

    def test_nothing_is_overwritten(self):
        (self.home / "mine").mkdir()
        (self.home / "mine/meson.build").write_text("mine")
        for path in ["mine", "mine/meson.build", "mine/meson.build/in"]:
            self.assertIn(path, self.call(self.cli, "new-library", path, status=1).stderr)
        self.assertEqual([file.read_text() for file in (self.home / "mine").iterdir()], ["mine"])
        for words in [[], [""], ["a", "b"]]:
            self.call(self.cli, "new-library", *words, status=2)

    def test_good_libraries_pass(self):
        self.place("classic")
        lines = self.call(self.cli, "check-library", self.place("dials")).stdout.splitlines()
        for task in [f"{name}: {check}" for name in ["Tally", "Twice"] for check in CHECKS] + ["ArcDial: instrument"]:
            self.assertIn("ok      " + task, lines)

    def test_each_fault_is_found(self):
        text = self.call(self.cli, "check-library", self.place("faulty") / "libfaulty.so", status=1).stderr
        self.assertEqual(re.findall(r"^FAILED  (\w+): (\w+): ", text, re.M), [
            ("Mute", "documented"), ("Misled", "documented"), ("Unmarked", "ports"), ("Endless", "finite"),
            ("Fickle", "deterministic"), ("Fickle", "snapshot"), ("Secretive", "snapshot"), ("Raw", "extremes"),
            ("Fatal", "finite")], text)
        self.assertIn("Fatal: finite: It crashed", text)
        self.assertEqual(self.call(self.cli, "algorithms", FLYBALL_LIBRARY_PATH=str(self.home / "libs")).stderr, "")

    def test_what_is_no_library_fails(self):
        self.assertIn("no file", self.call(self.cli, "check-library", ".", status=1).stderr)
        (self.home / "text.so").write_text("text")
        for path in ["text.so", "absent.so"]:
            self.assertIn(f"{path}: load: ", self.call(self.cli, "check-library", path, status=1).stderr)
        self.assertIn("needs a name", self.call(self.cli, "check-library", self.place("nameless"), status=1).stderr)
        self.call(self.cli, "check-library", status=2)

    def test_classic_routine(self):
        columns = self.record(self.place("classic"), """
            option step=1s
            module T Tally in=3 gain=0.5
            record T.sum T.changes
            advance 2s
            set T.hold true
            advance 1s
            set T.hold false
            set T.last 7
            advance 2s
            set T.in 1e300
            advance 1s
            set T.in 4
            advance 1s""")
        self.assertEqual(columns["T.sum"], [11.5, 13, 13, 14.5, 16, 16, 18])
        self.assertEqual(columns["T.changes"], [1, 1, 1, 2, 2, 2, 3])


main()
