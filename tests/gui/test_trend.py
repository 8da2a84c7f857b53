#!/usr/bin/env python3
"""The trend, the console and the events."""

from contextlib import contextmanager

from case import Case, main
from desktop import wait

PLANT = """
var SP value=1.5 unit=m flags=operator pos=40,60
module G Gain in=SP k=2 pos=260,40
module L Lag in=G.out tau=5 pos=480,40
module Q Divide a=1 b=0 pos=260,160
trend Main SP G.out
trend Broken Q.out
"""

# N.out counts the frames, so it is ten times the time in seconds.
COUNTER = """
module N UnitDelay in=NEXT.out pos=60,60
module NEXT Sum in1=N.out in2=1 pos=300,60
var V flags=operator pos=60,200
"""


def pens(app, within="FbTrendView"):
    return [widget.text for widget in app.find(within).descendants if widget.name == "tag"]


def choose(app, button, *labels):
    app.click(button)
    app.choose(*labels)


def wait_for_measures(app, **texts):
    wait(lambda: all(app.peek("FbPenRow", name) and app.find("FbPenRow", name).text == text
                     for name, text in texts.items()), texts)


@contextmanager
def holding(app, key):
    app.desktop.xdotool("keydown", key)
    try:
        yield
    finally:
        app.desktop.xdotool("keyup", key)


class Trend(Case):
    def test_trends_are_chosen_made_renamed_and_deleted(self):
        app = self.start_with(PLANT)
        app.find_words("has not run yet", "FbTrendView")
        app.press("F7", "F7")
        app.wait_until_gone("FbTrendView", "remark")
        choose(app, "trend-groups", "Broken")
        app.find_words("values are bad", "FbTrendView")
        self.assertEqual(pens(app), ["Q.out"])
        choose(app, "trend-groups", "Delete")
        wait(lambda: pens(app) == ["SP", "G.out"], "the other trend")
        app.click("FbPenRow", "remove")
        wait(lambda: pens(app) == ["G.out"], "the pen to go")
        choose(app, "trend-span", "10 s")
        app.choose_at(app.find("FbPenRow", "G.out").place, "Show on Diagram")
        wait(lambda: app.selection() == {"G"}, "the pen's block")

        with holding(app, "shift"):
            app.click_at(app.locate("L"))
        wait(lambda: app.selection() == {"G", "L"}, "both blocks")
        app.choose_at(app.locate("L"), "New Trend")
        wait(lambda: pens(app) == ["G.out", "L.out"], "the blocks' outputs")
        app.find("trend-span", "2 min")
        choose(app, "trend-groups", "Rename…")
        app.answer(Name="水位")
        app.accept()
        app.find("trend-groups", "水位")

        app.click("variables-tab")
        app.click("FbGrid", "SP")
        with holding(app, "ctrl"):
            app.click("FbGrid", "L.out")
        app.choose_at(app.find("FbGrid", "L.out").place, "New Bar Chart")
        app.find("trend-groups", "Bars")
        self.assertEqual(sorted(pens(app)), ["L.out", "SP"])
        self.assertIsNone(app.peek("trend-span"))
        choose(app, "trend-groups", "Main")
        app.find("trend-span", "10 s")

    def test_a_new_pen_has_a_past_to_zoom_measure_and_export(self):
        app = self.start_with(COUNTER)
        app.command("advance 1000s")
        wait(lambda: app.status()["time"] == 1000, "the run")
        app.choose_at(app.locate("N"), "Trend N.out")
        chart = app.find("trend-chart").place

        # The cursors start at a quarter and at three quarters of what is shown.
        app.click_at(chart)
        app.press("Home", "plus", "c")
        app.find("trend-span", "1 min")
        wait_for_measures(app, a="450.0", b="750.0", difference="300.0", min="450.0", max="750.0", mean="599.5")
        app.press("ctrl+Right")
        wait_for_measures(app, b="755.0")
        choose(app, "trend-menu", "Export", "Samples as CSV…")
        app.choose_file(self.home / "between", "Save")
        app.find_words("Exported “between.csv”", "AdwToastWidget")
        self.assertEqual((self.home / "between.csv").read_text("utf-8-sig").split(),
                         ["time,N.out"] + [f"{frame / 10:g},{frame}" for frame in range(450, 756)])
        self.dismiss_toast(app)
        app.click("trend-cursors")
        app.wait_until_gone("cursor-times")
        app.click("trend-now")
        app.find("trend-span", "2 min")

        app.drag(chart.point(0.3), chart.point(0.8))
        app.find("trend-now")
        app.press("End")
        app.wait_until_gone("trend-now")
        app.desktop.xdotool("click", 5)
        app.find("trend-span", "2.5 min")
        with holding(app, "shift"):
            app.drag(chart.point(0.5), chart.point(0.6))
        app.find("trend-now")
        self.assertRegex(app.find("trend-span", "GtkLabel").text, r"^1[5-9](\.\d)? s$")

        choose(app, "trend-menu", "Open in a Window")
        self.assertEqual(pens(app, "trend-window"), ["N.out"])
        app.wait_for_flag("active", "trend-window")
        app.press("F7", "ctrl+w")
        app.wait_until_gone("trend-window")
        wait(lambda: app.status()["time"] == 1000.1, "the step")

    def test_a_new_pen_keeps_an_edit_that_is_still_under_way(self):
        app = self.start_with(PLANT)
        app.select("L")
        app.command("advance 1000000h")
        app.command("trend Main SP span=30s")
        app.click("output:out", "trend")
        app.press("F6")
        wait(lambda: pens(app) == ["SP", "L.out"], "both edits")
        app.find("trend-span", "30 s")

    def test_the_console_helps_and_shows_values_and_events_are_filtered(self):
        app = self.start_with(PLANT + "module FAR Gain in=SP k=4 pos=90000,0\n")

        def answers(line, words):
            app.command(line)
            wait(lambda: words in app.find("console-transcript").text, words)

        answers("help", "To run: advance")
        answers("help connect", "connect TAG MODULE.port")
        answers("help lag", "Time constant")
        answers("help me", "“me” is neither")
        app.press("F7")
        answers("sp", "SP = 1.500 m")
        answers("FAR", "FAR.out = 6.000")
        answers("L.tau", "L.tau = 5.000")
        answers("advanse", "Did you mean “advance”")

        # The refused line is back, and selected.
        wait(lambda: app.find("console-input").text == "advanse", "the line")
        app.type("set G.k 3\n")
        wait(lambda: app.stored("G.k") == 3, "the next line to replace it")

        app.click("FbPanes", "Events")
        app.find("events-table", "set G.k 3")
        app.click("events-kind")
        app.click("events-kind", "GtkPopover", "Fault")
        app.wait_until_gone("events-table", "set G.k 3")
        app.find("events-table", "⚠ Fault")


main()
