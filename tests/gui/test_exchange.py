#!/usr/bin/env python3
"""Importing and exporting tag lists, and merging."""

from case import Case, main
from desktop import wait

PLANT = """\
var LEVEL unit=m desc=Level value=2 pos=40,200
var DEMAND pos=40,40
module VALVE Gain in=DEMAND k=3 out=FLOW pos=240,40
module METER Gain in=LEVEL pos=240,200
"""

PART = """\
module SOURCE Gain in=LOAD out=demand pos=40,40
module VALVE Gain in=FLOW k=2 out=HEAT pos=40,200
var LEVEL value=7 pos=40,360
"""

LIBRARY = """\
composite Doubler
var Doubler/u port=input
var Doubler/y port=output
module Doubler/G Gain in=u k=2 out=y
module UNWANTED Gain
"""


class Exchange(Case):
    def preview(self, app, label, path):
        app.choose_from_main_menu("Import", label)
        app.choose_file(path, "Open")
        app.wait_for_flag("active", "FbPreview")

    def accept(self, app):
        app.wait_for_flag("sensitive", "FbPreview", "accept")
        app.click("FbPreview", "accept")
        app.wait_until_gone("FbPreview")
        app.wait_for_flag("active", "FbWindow")

    def names(self, app):
        return {row[0] for row in app.ask("items")}

    def test_a_tag_list_comes_in_whole_and_goes_out(self):
        app = self.start_with(PLANT)
        path = self.home / "tags.csv"
        rows = "点表\r\nTag;Value;Desc\r\nlevel;2,5;=Level\r\nFLOW;0;\r\n汽包压力;{};<b>汽包</b>\r\n"
        path.write_bytes(rows.format("1.234,5").encode("gb18030"))
        self.preview(app, "Import Tag List…", path)
        app.find_words("not UTF-8", "FbPreview")

        app.click("FbPreview", "encoding")
        app.click("GtkPopover", "Chinese (GB18030)")
        app.find("FbPreview", "汽包压力", "Line 5")
        app.find_words("thousands separator", "FbPreview")
        self.assertNotIn("sensitive", app.find("FbPreview", "accept").flags)

        path.write_bytes(rows.format("16,75").encode("gb18030"))
        app.move(app.find("FbPreview", "summary").place)  # after a menu, GTK misses the pointer's first jump
        app.click("FbPreview", "reread")
        app.find("FbPreview", "1 new, 1 changed, 1 unchanged")
        app.find_words("<b>汽包</b>", "FbPreview")
        self.accept(app)
        self.assertEqual((app.stored("LEVEL"), app.stored("汽包压力")), (2.5, 16.75))

        app.choose_from_main_menu("Export", "Export Tag List…")
        app.choose_file(self.home / "out.csv", "Save")
        wait(lambda: (self.home / "out.csv").exists() and (self.home / "out.csv").stat().st_size, "the list")
        self.assertIn("\nLEVEL,'=Level,m,real,2.5,", (self.home / "out.csv").read_text())

        app.wait_for_flag("active", "FbWindow")
        app.select("VALVE")
        app.press("ctrl+z")
        wait(lambda: app.stored("LEVEL") == 2, "the undo")
        self.assertNotIn("汽包压力", self.names(app))

    def test_clashes_are_settled_and_merged_while_running(self):
        app = self.start_with(PLANT)
        before = self.names(app)
        (self.home / "Boiler side.fbs").write_text(PART)
        app.command("run")
        wait(lambda: app.status()["time"] > 0, "the plant to run")
        self.preview(app, "Merge…", self.home / "Boiler side.fbs")
        app.find_words("3 clashes", "FbPreview")
        self.assertNotIn("sensitive", app.find("FbPreview", "accept").flags)

        (self.home / "grid.fbs").write_text("var LOAD value=5\n")
        app.click("FbPreview", "add")
        app.choose_file(self.home / "grid.fbs", "Open")
        app.wait_for_flag("active", "FbPreview")
        app.find_words("2 clashes", "FbPreview")

        app.click("FbPreview", "LEVEL", "keep")
        app.click("FbPreview", "LEVEL", "reset")
        app.click("FbPreview", "LEVEL", "take")
        app.find_words("1 clash", "FbPreview")
        app.click("FbPreview", "VALVE", "rename")
        app.wait_for_flag("focused", "new_name", "GtkText")
        app.type("BURNER\n")
        self.accept(app)

        app.wait_for_page("Boiler-side")
        wait(lambda: app.live("HEAT") == 5 * 3 * 2, "the signal to cross both sides")
        self.assertEqual((app.source("BURNER.in"), app.stored("LEVEL")), ("FLOW", 7))
        self.assertTrue(app.status()["running"])
        app.command("undo")
        wait(lambda: self.names(app) == before, "the undo")
        self.assertEqual(app.stored("LEVEL"), 2)

    def test_a_library_brings_only_its_composites(self):
        app = self.start_with(PLANT)
        (self.home / "library.fbs").write_text(LIBRARY)
        self.preview(app, "Import Library…", self.home / "library.fbs")
        self.accept(app)
        self.assertIn("Doubler/G", self.names(app))
        self.assertNotIn("UNWANTED", self.names(app))

        self.preview(app, "Import Library…", self.home / "library.fbs")
        app.find_words("nothing to add", "FbPreview")
        app.press("Escape")
        app.wait_until_gone("FbPreview")


if __name__ == "__main__":
    main()
