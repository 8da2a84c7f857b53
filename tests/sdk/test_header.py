#!/usr/bin/env python3
"""The joined header: C++ can use it, the programs export it, and the standard library needs no more."""

import re

from sdk_case import BUILD, TOP, SdkCase, main

JOINED = BUILD / "engine/sdk/joined"
STRICT = ["-Wall", "-Wextra", "-Wno-unused-parameter", "-Wno-missing-field-initializers", "-Werror"]


class Header(SdkCase):
    def list_symbols(self, *words):
        return set(re.findall(r" [A-Z] (fb_\w+)$", self.call("nm", *words).stdout, re.M))

    def test_cpp(self):
        self.call("g++", "-std=c++20", "-fsyntax-only", *STRICT, "-I", JOINED, TOP / "tests/sdk/library.cc")
        self.call("g++", "-shared", "-fPIC", "-fvisibility=hidden", *STRICT, "-I", JOINED,
                  TOP / "tests/sdk/library.cc", "-o", "plus.so")
        self.call(self.cli, "check-library", "plus.so")
        columns = self.record(self.home, """
            option step=1s
            module A Most in=1
            module B Count
            module C Area in=3
            module D Span
            module E Old in=1.5
            module F Ticks
            module High Boundary p=0.3
            module Low Boundary p=0.2
            module G Hole from=High to=Low
            module H Meter from=High to=Low
            record A.out B.out C.out D.out E.out F.out G.q H.q
            advance 5s""")
        self.assertEqual([columns[name + ".out"][4] for name in "ABCDEF"], [2, 4, 24, 120, 3, 5])
        self.assertAlmostEqual(columns["G.q"][4], 2)
        self.assertAlmostEqual(columns["H.q"][4], 2)

    def test_template_needs_no_meson(self):
        self.call(self.cli, "new-library", "mine")
        for compiler in [["gcc"], ["g++", "-std=c++20"]]:
            self.call(*compiler, "-fsyntax-only", *STRICT, "-I", JOINED, "mine/mine.c")

    def test_programs_export_just_the_sdk(self):
        (self.home / "use.c").write_text("#include <flyball-sdk.h>\n")
        self.call("gcc", "-std=c11", "-pedantic", *STRICT, "-I", JOINED, "-fsyntax-only", "-aux-info", "aux", "use.c")
        declared = set(re.findall(r"\*/ extern [^(]*\b(fb_\w+) \(", (self.home / "aux").read_text()))
        declared |= set(re.findall(r"extern const .*\b(fb_\w+)\[\];", (JOINED / "flyball-sdk.h").read_text()))
        self.assertIn("fb_setup_reserve", declared)
        for program in [self.cli, BUILD / "app/flyball"]:
            if program.exists():
                exported = self.list_symbols("-D", "--defined-only", program)
                self.assertEqual({name for name in exported if not name.endswith("_get_type")}, declared)

    def test_standard_library_needs_no_more(self):
        """In a tree where each public part is the joined header, and there is no other, nor GLib."""
        (self.home / "engine/sdk").mkdir(parents=True)
        (self.home / "engine/algorithms").symlink_to(TOP / "engine/algorithms")
        for part in re.findall(r"'\.\./([\w-]+\.h)'", (TOP / "engine/sdk/joined/meson.build").read_text()):
            (self.home / "engine/sdk" / part).write_text("#include <flyball-sdk.h>\n")

        # That one is the engine's way of trying an algorithm, and is not one itself.
        sources = [file for file in TOP.glob("engine/algorithms/*.c") if file.name != "fb-check-options.c"]
        self.assertGreater(len(sources), 40)
        self.call("gcc", "-fsyntax-only", "-D_GNU_SOURCE", *STRICT, "-I.", "-I", JOINED, *sources)

        objects = [BUILD / f"engine/algorithms/libflyball-algorithms.a.p/{file.name}.o" for file in sources]
        needed = self.list_symbols("-u", *objects) - self.list_symbols("--defined-only", *objects)
        self.assertIn("fb_setup_reserve", needed)
        self.assertEqual(needed - self.list_symbols("-D", "--defined-only", self.cli), set())


main()
