#!/usr/bin/env python3
"""The trend, the console and the events."""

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


def pens(app):
    return [widget.text for widget in app.find("FbTrendPane").descendants if widget.name == "tag"]


def choose_from_span_menu(app, label):
    app.click("trend-span")
    app.find("GtkPopoverMenu", "GtkSeparator")  # which comes late, and moves the items
    app.choose(label)


class Trend(Case):
    def test_it_says_why_it_is_empty_and_every_trend_is_recorded(self):
        app = self.start_with(PLANT)
        app.find_words("has not run yet", "FbTrendPane")
        app.press("F7", "F7")
        app.wait_until_gone("FbTrendPane", "remark")
        choose_from_span_menu(app, "Broken")
        app.find_words("values are bad", "FbTrendPane")
        self.assertEqual(pens(app), ["Q.out"])
        choose_from_span_menu(app, "Main")
        app.click("FbPenRow", "remove")
        wait(lambda: pens(app) == ["G.out"], "the pen to go")
        choose_from_span_menu(app, "10 s")
        app.find("trend-span", "Span: 10 s")
        app.choose_at(app.find("FbPenRow", "G.out").place, "Show on Diagram")
        wait(lambda: app.selection() == {"G"}, "the pen's block")

    def test_a_new_pen_keeps_an_edit_that_is_still_under_way(self):
        app = self.start_with(PLANT)
        app.select("L")
        app.command("advance 1000000h")
        app.command("trend Main SP span=30s")
        app.click("output:out", "trend")
        app.press("F6")
        wait(lambda: pens(app) == ["SP", "L.out"], "both edits")
        app.find("trend-span", "Span: 30 s")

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
        app.click("events-filter")
        app.type("fault")
        app.wait_until_gone("events-table", "set G.k 3")
        app.find("events-table", "⚠ Fault")


main()
