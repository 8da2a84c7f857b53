#!/usr/bin/env python3
"""What `meson install` gives. It is staged, so it is not where it was configured to be. All must be built first."""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

from desktop import Desktop, wait
from sdk_case import BUILD, TOP, SdkCase, main
from workstation import Workstation

ID = "org.flyball.Flyball"
OPTIONS = {option["name"]: option["value"]
           for option in json.loads((BUILD / "meson-info/intro-buildoptions.json").read_text())}

stage = tempfile.TemporaryDirectory()
subprocess.run(["meson", "install", "-C", BUILD, "--no-rebuild", "--quiet", "--destdir", stage.name], check=True)
PREFIX = Path(stage.name + OPTIONS["prefix"])
BIN, DATA = PREFIX / OPTIONS["bindir"], PREFIX / OPTIONS["datadir"]
EXAMPLES = sorted(path.stem for path in (TOP / "data/examples").glob("*.fbs"))


class Installed(SdkCase):
    def setUp(self):
        super().setUp()
        self.cli = BIN / "flyball-cli"
        self.env["PATH"] = f"{BIN}:{self.env['PATH']}"

    def list_options(self, *call):
        return set(re.findall(r"^  (?:-\w, )?(--(?!help-)[\w-]+)", self.call(*call, "--help").stdout, re.M))

    def list_subcommands(self):
        return set(re.findall(r"^  ([a-z-]+\w)\b", self.call(self.cli, "--help").stdout.replace("  --", ""), re.M))

    def complete(self, *words):
        script = ('source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
                  '"_$1" "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"')
        return set(self.call("bash", "-c", script, "-", DATA / "bash-completion/completions" / words[0], *words).stdout.split())

    def test_nothing_names_the_checkout(self):
        """Debugging information does, and is not needed to run."""
        for path in PREFIX.rglob("*"):
            self.assertFalse(path.is_symlink(), path)
            if path.is_file() and not (OPTIONS["debug"] and path.parent == BIN):
                self.assertFalse(any(f"{folder}/".encode() in path.read_bytes() for folder in (TOP, BUILD)), path)

    def test_the_examples_run(self):
        names = self.call(self.cli, "example").stdout.split()
        self.assertLessEqual(set(EXAMPLES), set(names))
        for name in names:
            path = DATA / f"flyball/examples/{name}.fbs"
            self.assertEqual(self.call(self.cli, "example", name).stdout, path.read_text())
            self.call(self.cli, "run", path, "-c", "advance 1s")

    def test_it_has_chinese(self):
        self.assertTrue((PREFIX / OPTIONS["localedir"] / "zh_CN/LC_MESSAGES/flyball.mo").is_file())
        self.assertEqual(sorted(path.stem for path in (DATA / "flyball/examples/zh_CN").iterdir()), EXAMPLES)
        self.assertIn("Comment[zh_CN]=", (DATA / f"applications/{ID}.desktop").read_text())

    def test_the_window_runs_an_example(self):
        desktop = Desktop()
        self.addCleanup(desktop.close)
        os.environ["FLYBALL"] = str(BIN / "flyball")
        app = Workstation(desktop, desktop.make_home())
        self.addCleanup(app.kill)
        app.click("example:tank")
        wait(lambda: app.status()["time"] > 0 and app.live("LT-101") > 0, "the tank to fill")
        app.process.terminate()
        app.wait_for_exit()

    def test_the_desktop_knows_it(self):
        self.assertEqual(self.call("desktop-file-validate", DATA / f"applications/{ID}.desktop").stdout, "")
        self.assertTrue((DATA / f"icons/hicolor/scalable/apps/{ID}.svg").is_file())

        # Newer validators ask for a home page, and there is none.
        report = subprocess.run(["appstreamcli", "validate", "--no-net", DATA / f"metainfo/{ID}.metainfo.xml"],
                                env=self.env, text=True, capture_output=True).stdout
        self.assertIn("Validation", report)
        self.assertEqual(re.findall(r"^[EW]: (?!.*url-homepage-missing).*", report, re.M), [])

    def test_its_files_have_types(self):
        self.call("update-mime-database", DATA / "mime", XDG_DATA_DIRS=str(DATA), PKGSYSTEM_ENABLE_FSYNC="0")
        self.call(self.cli, "convert", DATA / "flyball/examples/tank.fbs", "a.flyball")
        (self.home / "renamed").write_bytes((self.home / "a.flyball").read_bytes())
        for path, kind in [("a.flyball", "application/x-flyball-project"), ("renamed", "application/x-flyball-project"),
                           (DATA / "flyball/examples/tank.fbs", "text/x-flyball-script")]:
            self.assertIn(kind, self.call("gio", "info", "-a", "standard::content-type", path, XDG_DATA_DIRS=str(DATA)).stdout)
            self.assertIn(kind + ";", (DATA / f"applications/{ID}.desktop").read_text())

    def test_manual_pages_and_completion_have_every_option(self):
        pages = {}
        for name in ["flyball", "flyball-cli"]:
            done = self.call("groff", "-man", "-ww", "-Tutf8", "-P-cbou", PREFIX / OPTIONS["mandir"] / f"man1/{name}.1")
            self.assertEqual(done.stderr, "")
            pages[name] = done.stdout
            self.call("zsh", "-n", DATA / f"zsh/site-functions/_{name}")

        subcommands = self.list_subcommands()
        self.assertLessEqual({"run", "serve", "new-library"}, subcommands)
        self.assertEqual(self.complete("flyball-cli", ""), subcommands)
        for call in [["flyball"], ["flyball-cli"], *(["flyball-cli", name] for name in subcommands)]:
            options = self.list_options(*call)
            page = re.search(rf"^   {call[1]}\n.*?^(   )?\S", pages[call[0]], re.M | re.S)[0] if call[1:] else pages[call[0]]
            self.assertEqual(self.complete(*call, "--"), options)
            for option in options - {"--help"}:
                self.assertIn(option, page, call)
                self.assertIn("*" + option, (DATA / f"zsh/site-functions/_{call[0]}").read_text())

    def test_completion_knows_words(self):
        self.assertEqual(self.complete("flyball-cli", "user", ""), {"add", "list", "remove"})
        self.assertEqual(self.complete("flyball-cli", "--without-library", "all", "lesson", "re"), {"report", "results"})
        self.assertEqual(self.complete("flyball-cli", "tune", "--criterion", "=", "i"), {"iae", "ise", "itae"})
        self.assertEqual(self.complete("flyball-cli", "example", "quad"), {"quadtank"})
        self.assertEqual(self.complete("flyball-cli", "user", "add", ""), set())

    def test_the_sample_builds_against_the_header(self):
        flags = self.call("pkg-config", "--cflags", "--libs", "flyball",
                          PKG_CONFIG_PATH=str(PREFIX / OPTIONS["libdir"] / "pkgconfig")).stdout.split()
        self.call("cc", "-shared", "-fPIC", "-o", "retry.so", DATA / "flyball/retry/retry.c", *flags)
        self.assertIn("Responder", self.call(self.cli, "algorithms", FLYBALL_LIBRARY_PATH=str(self.home)).stdout)

    def test_the_manual_is_whole(self):
        pages = list((DATA / "doc/flyball").rglob("*.md"))
        self.assertGreater(len(pages), len(list((TOP / "docs").glob("*.md"))))
        for page in pages:
            for target in re.findall(r"\]\(([\w./-]+\.\w+)[#)]", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name} links to {target}")

    def test_each_language_is_found(self):
        languages = re.findall(r"^\w+", (TOP / "po/LINGUAS").read_text(), re.M)
        found = (PREFIX / OPTIONS["localedir"]).glob("*/LC_MESSAGES/flyball.mo")
        self.assertCountEqual([path.parts[-3] for path in found], languages)
        for language in languages:
            self.assertEqual(self.call(self.cli, "example", "tank", LANGUAGE=language).stdout,
                             (DATA / f"flyball/examples/{language}/tank.fbs").read_text())


main()
