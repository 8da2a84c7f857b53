#!/usr/bin/env python3
"""Ctrl+K, Where Used, the tables, watch lists and advice."""

from case import Case, main
from desktop import wait

PLANT = """
sheet Boiler system=Steam
sheet Turbine system=Power
composite Sensor desc="A gain and a lag"
var Sensor/u port=input
var Sensor/y port=output
module Sensor/G Gain in=u k=2
module Sensor/L Lag in=G.out tau=0 out=y

var SP value=1.5 unit=m flags=operator desc="Level wanted"
var LT-10 unit=m desc="Drum level 汽包水位"
var PT-9 value=40 unit=bar desc="Steam pressure" sheet=Turbine
var SPARE value=7 desc="Kept for later"
module LIC PID sp=SP pv=LT-10 kp=2 desc="Level controller"
module DRUM Lag in=LIC.out tau=20 out=LT-10 sheet=Boiler
module FT Sensor u=LT-10 sheet=Turbine
module DIFF Subtract a=PT-9 b=SP sheet=Turbine
module IDLE Gain
trend Trend SP
"""


class Finding(Case):
    def rows(self, app):
        """The texts of the table's rows, from the top."""
        grid = app.peek("FbGrid")
        lines = {}
        for widget in grid.descendants if grid else []:
            if widget.type == "GtkInscription":
                lines.setdefault(round(widget.place.point().y / 4), []).append(widget.text)
        return [texts for _, texts in sorted(lines.items())][1:]

    def expect(self, app, column, texts):
        wait(lambda: [row[column] for row in self.rows(app)][:len(texts) + 1] == texts
             or (texts[-1] is ... and [row[column] for row in self.rows(app)][:len(texts) - 1] == texts[:-1]),
             f"{texts} in column {column}")

    def cell(self, app, name, title):
        column, row = app.find("FbGrid", title).place.point(), app.find("FbGrid", name).place.point()
        return row.moved(column.x - row.x, 0)

    def retype(self, app, text):
        app.wait_for_flag("focused", "FbGrid", "GtkText")
        app.press("ctrl+a")
        app.type(text + "\n")

    def edit(self, app, name, title, text):
        app.click_at(self.cell(app, name, title))
        app.press("F2")
        self.retype(app, text)
        app.wait_until_gone("FbGrid", "GtkText")

    def search(self, app, words):
        app.wait_for_flag("active", "FbWindow")
        app.press("ctrl+k")
        app.wait_for_flag("focused", "FbFinder", "GtkText")
        app.type(words)

    def choose(self, app, place, label):
        app.move(place)
        app.desktop.xdotool("click", 3)
        app.click("GtkPopoverMenu", label)

    def test_search_and_follow_a_signal(self):
        app = self.start_with(PLANT)
        self.search(app, "WANTED lev")
        app.find("FbFinder", "1.500 m")
        app.press("Return")
        app.wait_until_gone("FbFinder")
        wait(lambda: app.selection() == {"SP"}, "SP to be selected")

        self.search(app, "integrator\n")
        wait(lambda: len([name for name in app.positions() if name.lower().startswith("int")]) == 1, "an integrator")

        self.search(app, "new sheet")
        app.find("FbFinder", "GtkListBoxRow", "Action")
        app.press("Escape")

        self.search(app, "lt10")
        app.press("shift+Return")
        self.expect(app, 0, ["LT-10", "DRUM.out", "LIC.pv", "FT.u"])
        self.expect(app, 5, ["Boiler", "Boiler", "Main", "Turbine"])
        app.wait_for_flag("focused", "FbGrid")
        app.press("End", "Right")
        app.find("FbGrid", "FT/G.in")
        app.press("Home", "Down", "Right", "Down", "Right")
        app.find("FbGrid", "← Loops back")
        app.click("FbGrid", "LIC.out")
        wait(lambda: app.selection() == {"LIC"}, "LIC to be selected")

        self.search(app, "lag")
        app.press("shift+Return")
        self.expect(app, 0, ["Sensor/L", "DRUM", "FT/L"])

    def test_edit_sort_and_reorder(self):
        app = self.start_with(PLANT)
        app.click("variables-tab")
        app.click("FbGrid", "Value")
        app.click("FbGrid", "Value")
        self.expect(app, 0, ["PT-9", "SPARE", "SP", ...])

        app.click_at(self.cell(app, "SPARE", "Value"))
        self.retype(app, "1..2")
        app.find_words("1..2", "FbListingPane")
        app.find("refusal")
        self.retype(app, "8")
        wait(lambda: app.stored("SPARE") == 8, "the new value")
        app.wait_until_gone("FbGrid", "GtkText")
        app.press("Left", "Return", "Return", "F2")  # opens the tag, leaves it as it is, and opens it again
        app.wait_for_flag("focused", "FbGrid", "GtkText")
        app.type("ABANDONED")
        app.press("Escape")
        self.edit(app, "SPARE", "Unit", "t/h")
        self.edit(app, "SPARE", "Description", 'Say "no" # twice')
        self.edit(app, "SPARE", "High", "12")
        self.edit(app, "SPARE", "Tag", "FEED")
        app.press("alt+2")
        app.type("twice")
        wait(lambda: [row[:6] for row in self.rows(app)] == [["FEED", "8.000", "t/h", 'Say "no" # twice', "", "12"]],
             "the edited row")
        app.press("Escape")
        app.click("filter-menu")
        app.click("GtkPopoverMenu", "Flag")
        app.click("GtkPopoverMenu", "operator")
        self.expect(app, 0, ["SP"])
        app.wait_for_flag("focused", "FbFilterBar", "GtkText")

        app.command("option order=listed")
        app.click("modules-tab")
        app.click("FbGrid", "Order")
        self.expect(app, 0, ["LIC", "DRUM", "FT", ...])
        self.edit(app, "DRUM", "Step", "0.5")
        self.expect(app, 5, ["100ms", "500ms", ...])
        app.press("ctrl+Up")
        self.expect(app, 0, ["DRUM", "LIC", ...])
        app.drag(app.find("FbGrid", "DRUM").place, app.find("FbGrid", "LIC").place)
        self.expect(app, 0, ["LIC", "DRUM", ...])
        app.click_at(self.cell(app, "LIC", "Enabled"))
        app.press("Return")
        self.expect(app, 0, ["DRUM", "FT", ...])

    def test_watch_list_and_advice(self):
        app = self.start_with(PLANT)
        app.click("problems-tab")
        wait(lambda: [row[0].split()[0] for row in self.rows(app)] == ["DIFF", "IDLE", "SPARE"], "the advice")
        app.click_at(app.find_words("IDLE", "FbGrid").place)
        wait(lambda: app.selection() == {"IDLE"}, "IDLE to be selected")

        app.click("variables-tab")
        app.press("alt+2")
        app.type("level")
        self.choose(app, app.find("FbGrid", "SP").place, "Watch")
        app.find("FbWatchPane", "SP")
        app.click("variables-tab")
        app.drag(app.find("FbGrid", "LIC.out").place, app.find("watch-tab").place)
        self.expect(app, 0, ["SP", "LIC.out"])
        app.click_at(self.cell(app, "SP", "Value"))
        self.retype(app, "3")
        app.command("step")
        app.click("watch-tab")
        self.expect(app, 1, ["3.000", "6.000"])  # kp times the error, with the level still at 0

        app.click("FbGrid", "SP")
        app.press("Delete")
        self.expect(app, 0, ["LIC.out"])
        app.click("watch-lists")
        app.click("GtkPopoverMenu", "Rename List…")
        app.wait_for_flag("active", "AdwMessageDialog")
        app.type("Drums\n")
        app.click("watch-lists", "Drums")
        app.click("GtkPopoverMenu", "New List")
        app.find("Nothing Watched")
        app.click("watch-lists", "Watch")
        app.click("GtkPopoverMenu", "Delete List")
        self.expect(app, 0, ["LIC.out"])


if __name__ == "__main__":
    main()
