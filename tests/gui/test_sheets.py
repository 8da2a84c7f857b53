#!/usr/bin/env python3
"""The sheet tree, tabs, the palette, and moving work between sheets."""

from case import Case, main
from desktop import wait

PLANT = """
sheet FW-10 desc="Drum level" system=Feedwater
sheet FW-9 desc="Pumps" system=Feedwater
sheet AIR system=Combustion
module PUMP-A Constant value=3 sheet=FW-9 pos=40,40
module PUMP-A-FLOW Gain in=PUMP-A.out k=2 sheet=FW-9 pos=240,40 out=FT-A
module DRUM Gain in=FT-A k=5 sheet=FW-10 pos=300,40
module FAN Constant value=1 sheet=AIR pos=40,40
"""


def rows(app):
    return [w.name.removeprefix("page:") for w in sorted(app.widgets(), key=lambda w: w.place.y)
            if w.type == "FbSheetRow"]


def tabs(app):
    labels = [w for w in app.find("tab_bar").descendants if w.type == "GtkLabel" and w.text]
    return [w.text for w in sorted(labels, key=lambda w: w.place.x)]


class Sheets(Case):
    def test_sheets_are_made_nested_disabled_deleted_and_remembered(self):
        app = self.start_with(PLANT)
        app.wait_for_page("AIR")
        self.assertEqual(rows(app), ["AIR", "FW-9", "FW-10"])
        self.assertIsNone(app.peek("AdwTab"))

        app.press("ctrl+t")
        app.answer(Name="FAN", Title="<Feed> & water")
        app.press("Return")
        app.find_words("“FAN”", "FbQuestion")
        app.answer(Name="WATER")
        app.accept()
        app.wait_for_page("WATER")
        app.find("page:WATER", "<Feed> & water")

        app.drag(app.find("page:FW-10").place, app.find("page:WATER").place)
        wait(lambda: rows(app) == ["AIR", "FW-9", "WATER", "FW-10"], "the sheet to be nested")
        app.choose_at(app.find("page:FW-9").place, "Disable Subsystem “Feedwater”")
        app.wait_for_flag("dim", "page:WATER", "words")
        self.assertNotIn("dim", app.find("page:AIR", "words").flags)
        app.choose_at(app.find("page:FW-10").place, "Enable Subsystem “Feedwater”")
        app.wait_until_gone("FbSheetTree", "Disabled")

        app.press("alt+9", "Left")
        app.wait_until_gone("page:FW-10")
        app.press("Right")
        app.open_page("FW-10")
        app.press("alt+9", "F2")
        app.answer(Name="LEVEL")
        app.accept()
        wait(lambda: tabs(app) == ["AIR", "WATER", "LEVEL"], "the tab to follow the name")

        app.choose_at(app.find("page:WATER").place, "Delete…")
        app.find_words("1 sheet, 1 block", "AdwMessageDialog")
        app.click("AdwMessageDialog", "Delete")
        app.wait_for_page("AIR")
        app.wait_until_gone("AdwTab")
        app.click("undo")
        app.open_page("FW-9")
        app.press("ctrl+shift+w")
        app.click("recent:plant")
        app.wait_for_page("FW-9")
        wait(lambda: tabs(app) == ["AIR", "FW-9"], "the tabs to come back")
        app.press("ctrl+w")
        app.wait_for_page("AIR")

    def test_a_connector_leads_to_its_source(self):
        app = self.start_with(PLANT)
        app.open_page("FW-10")
        app.double_click_at(app.locate("FT-A"))
        app.wait_for_page("FW-9")
        wait(lambda: app.selection() == {"PUMP-A-FLOW"}, "the writer to be selected")

    def test_a_copy_gets_new_tags_and_moves_to_another_sheet(self):
        app = self.start_with(PLANT)
        app.open_page("FW-9")
        app.press("ctrl+a", "ctrl+c")
        app.open_page("AIR")
        app.press("ctrl+shift+v")
        app.answer(Find="-a", Replace_With="-B")
        wait(lambda: set(app.find("preview").text.split()) == {"PUMP-B", "PUMP-B-FLOW", "FT-B"}, "the preview")
        app.accept()
        app.locate("PUMP-B-FLOW")
        self.assertEqual((app.source("PUMP-B-FLOW.in"), app.source("PUMP-B-FLOW.out")), ("PUMP-B.out", "FT-B"))

        app.choose_from_main_menu("Selection", "Move to Sheet…")
        app.answer()
        app.click("FbQuestion", "GtkDropDown")
        app.click("FbQuestion", "GtkPopover", "FW-9")
        app.wait_until_gone("FbQuestion", "GtkPopover")
        app.accept()
        app.open_page("FW-9")
        self.assertGreater(app.locate("PUMP-B").y, app.locate("PUMP-A").y)

    def test_hundreds_of_sheets(self):
        app = self.start_with("".join(f"sheet S{n}\nmodule M{n} Lag sheet=S{n} pos=40,40\n" for n in range(1, 601)))
        app.wait_for_page("S1")
        app.press("alt+9", "End", "Up", "Return")
        app.wait_for_page("S599")
        app.locate("M599")
        app.press("ctrl+k")
        app.wait_for_flag("focused", "FbFinder", "GtkText")
        app.type("M321")
        app.press("Return")
        app.wait_for_page("S321")
        tree = app.find("FbSheetTree").place
        wait(lambda: tree.y < app.find("page:S321").place.point().y < tree.y + tree.height, "its row to be in view")

    def test_the_palette_folds_and_finds_by_everyday_words(self):
        app = self.start_with("module G Gain pos=40,40\n")
        self.assertIsNone(app.peek("FbSheetRow"))
        self.assertIsNone(app.peek("block:Ramp"))
        app.click("group:Sources")
        app.find("block:Ramp")
        for word, block in (("filter", "Lag"), ("lookup", "Curve"), ("clamp", "Limit"), ("delay", "UnitDelay")):
            app.press("ctrl+b")
            app.type(word)
            app.find("block:" + block)
            app.wait_until_gone("block:Gain")
        app.press("Return")
        app.locate("Delay")

        app.press("ctrl+b", "Tab", "Tab")
        app.wait_for_flag("focused", "FbDiagramView")


main()
