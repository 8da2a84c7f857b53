#!/usr/bin/env python3
"""Users' libraries in the window. The library is gains.c: Boost doubles in edition 1, and trebles in edition 2."""

import os
import resource
from pathlib import Path

from case import Case, main
from desktop import PATIENCE_S, wait
from server import Server
from workstation import Workstation

PLANT = """
module Source Gain in=5 k=1 pos=60,100
module B Boost in=Source.out pos=260,100
module Sink Gain in=B.out k=1 pos=460,100
"""
FILE = ".local/share/flyball/libraries/libgains.so"
PAGE = "FbLibrariesPage"


def read_edition(number):
    return (Path(os.environ["FLYBALL"]).parents[1] / f"tests/gui/libgains-{number}.so").read_bytes()


def install(home, content):
    path = home / FILE
    path.parent.mkdir(parents=True, exist_ok=True)
    (home / "new").write_bytes(content)
    (home / "new").replace(path)
    return path


def wait_for_diagram(app):
    """It is fitted to the window once that has been drawn."""
    app.locate("B")
    app.wait_for_flag("active", "FbWindow")
    app.ask("frame")
    app.settle()


def wait_for_value(app, tag, value):
    wait(lambda: app.live(tag) == value, f"{tag} to be {value}")


class Libraries(Case):
    def open_page(self, app, *button):
        if button:
            app.click(*button)
        else:
            app.choose_from_main_menu("Libraries")
        app.wait_for_flag("active", PAGE)

    def close_page(self, app):
        app.press("Escape")
        app.wait_until_gone(PAGE)
        app.wait_for_flag("active", "FbWindow")

    def make_project(self):
        """With the library, which is then the caller's to take away."""
        path = install(self.home, read_edition(1))
        (self.home / "plant.fbs").write_text(PLANT)
        return Server(self.home, self.home / "plant.fbs").project, path

    def follow_reload(self, app, home):
        app.press("F5")
        app.select("B")
        wait_for_value(app, "B.out", 10)
        app.find_words("Gains 1.0, by Control group", "FbInspector")

        install(home, read_edition(2))
        wait_for_value(app, "B.out", 15)
        app.find_words("Gains was reloaded", "AdwToastWidget")
        app.find_words("bias", "AdwToastWidget")
        app.find("block:Halve", "Gains 2.0")
        app.find("FbInspector", "out = 3·in + bias")
        app.find_words("Gains 2.0, by Control group", "FbInspector")
        app.find("FbInspector", "2 of 3")
        app.locate("B.bias")
        self.assertEqual(app.source("B.in"), "Source.out")
        self.assertTrue(app.status()["running"])
        self.dismiss_toast(app)

    def test_a_library_comes_while_a_project_is_open(self):
        app = self.start_with("module Source Gain in=5 k=1 pos=60,100\n")
        self.open_page(app)
        app.find(PAGE, "No Libraries Yet")
        app.find_words(".local/share/flyball/libraries", "folders")
        path = install(self.home, read_edition(1))
        for text in "Gains 1.0", "Control group", "Loaded", "~/" + FILE, "Boost", "Fixed <b>gain</b> & no lag":
            app.find(PAGE, "library:Gains", text)
        self.close_page(app)
        self.dismiss_toast(app)

        app.drag(app.palette_row("Boost"), app.locate("Source").moved(200, 0))
        app.locate("Boost.out")
        app.command("connect Source.out Boost.in")
        app.press("F5")
        wait_for_value(app, "Boost.out", 10)
        app.command("help boost")
        app.find_words("Gains 1.0, by Control group\n" + str(path), "FbConsolePane")

    def test_a_reload_is_followed_and_a_refusal_is_shown(self):
        install(self.home, read_edition(1))
        app = self.start_with(PLANT)
        self.follow_reload(app, self.home)

        install(self.home, read_edition(1)[:5000])
        app.find("library-banner", "“Gains” was not reloaded.")
        self.open_page(app, "library-banner", "show")
        app.find(PAGE, "library:Gains", "Old Code Runs")
        app.find_words("half written", "library:Gains")
        self.assertEqual(app.live("B.out"), 15)

        install(self.home, read_edition(1))
        app.wait_until_gone("library-banner")
        app.find(PAGE, "library:Gains", "Gains 1.0")
        app.wait_until_gone("block:Halve")
        wait_for_value(app, "B.out", 10)

    def test_a_missing_library_is_explained(self):
        project, path = self.make_project()
        path.unlink()
        app = self.start(project)
        wait_for_diagram(app)
        app.select("B")
        app.find_words("Its library is missing: Gains 1.0, by Control group", "FbInspector")
        app.find("field:algorithm", "Boost")
        self.assertIsNone(app.peek("block:Boost"))
        self.open_page(app, "FbInspector", "GtkButton", "Libraries")
        app.find_words("1 block holds", "missing:Gains")

        install(self.home, read_edition(1))
        app.find(PAGE, "library:Gains", "Loaded")
        app.wait_until_gone("missing:Gains")
        self.close_page(app)
        app.press("F5")
        wait_for_value(app, "B.out", 10)
        self.assertFalse([w for w in app.find("FbInspector").descendants if "missing" in w.text])

    def test_the_start_after_a_crash_names_the_library(self):
        project, path = self.make_project()
        doomed = Workstation(self.desktop, self.home, project)
        self.addCleanup(doomed.kill)
        resource.prlimit(doomed.process.pid, resource.RLIMIT_CORE, (0, 0))
        wait_for_diagram(doomed)
        doomed.command("set B.bomb 1")
        self.desktop.xdotool("key", "F5")
        self.assertLess(doomed.process.wait(PATIENCE_S), 0)

        app = self.start(project)
        app.find("AdwMessageDialog", "The Library “Gains” Crashed Flyball")
        app.find_words(str(path), "AdwMessageDialog")
        app.click("AdwMessageDialog", "GtkButton", "Go On Without It")
        app.wait_until_gone("AdwMessageDialog")
        wait_for_diagram(app)
        app.select("B")
        app.find_words("Its library is missing", "FbInspector")
        app.command("set B.bomb 0")
        app.press("F5")

        self.open_page(app)
        app.find(PAGE, "Left Out")
        app.click(PAGE, "admit")
        app.find(PAGE, "library:Gains", "Loaded")
        wait_for_value(app, "B.out", 10)

    def test_a_station_needs_no_library(self):
        far = self.desktop.make_home()
        path = install(far, read_edition(1))
        (far / "plant.fbs").write_text(PLANT)
        server = Server(far, far / "plant.fbs")
        server.add_user("eve", "engineer")
        self.addCleanup(server.stop)
        server.start()
        app = self.join(server, "eve", "engineer")
        wait_for_diagram(app)
        self.follow_reload(app, far)

        app.press("ctrl+k")
        app.wait_for_flag("focused", "FbFinder", "GtkText")
        app.type("halve")
        app.find_words("Half of a signal", "FbFinder")
        app.press("Escape")
        app.wait_until_gone("FbFinder")
        app.wait_for_flag("active", "FbWindow")

        app.choose_at(app.locate("Sink"), "Replace Algorithm…")
        app.find("FbChooser")
        app.type("halve\n")
        wait_for_value(app, "Sink.out", 7.5)
        app.double_click_at(app.locate("B").point(0.5, 2))
        app.find("FbChooser")
        app.type("boost\n")
        app.locate("Boost.bias")
        self.open_page(app)
        app.find(PAGE, "library:Gains", str(path))


if __name__ == "__main__":
    main()
