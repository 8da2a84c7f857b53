#!/usr/bin/env python3
"""Fit, to step tests that are worked out from the formula of a lag with dead time."""

import math

from case import Case, main
from desktop import wait

K, TAU, DEAD_TIME, STEP_AT, STEP = 1.5, 25, 6, 20, 10

PLANT = """\
option step=100ms
var HEAT-1 unit=% flags=operator pos=0,0
var TT-1 unit=K pos=600,0
module PIPE Delay in=HEAT-1 time=6 pos=200,0
module OVEN Lag in=PIPE.out k=1 tau=10 out=TT-1 pos=400,0
trend Heating HEAT-1 TT-1 span=2min
"""

FIT = "FbFitWindow"


def figure(app, name):
    return float(app.find(FIT, name, "value").text.split()[0].replace("−", "-"))


class Fit(Case):
    def load(self, app, item, interval_s=1):
        """The heading of the output is spelt as a historian would."""
        def row(t):
            rise = -math.expm1(-max(t - STEP_AT - DEAD_TIME, 0) / TAU)
            return f"{t};{STEP * (t >= STEP_AT)};{K * STEP * rise + 0.05 * (-1) ** t:.4f}\n".replace(".", ",")
        path = self.home / "test.csv"
        path.write_text("Time;HEAT-1;TT_1.PV\n" + "".join(row(n * interval_s) for n in range(200)))
        app.choose_from_main_menu("Tune and Fit", item)
        app.wait_for_flag("active", FIT)
        app.click("choose-recording")
        app.choose_file(path, "Open")
        app.find(FIT, "AdwWindowTitle", "test.csv")

    def vary(self, app, *tags):
        for number, tag in enumerate(tags, 1):
            if number > 1:
                app.click("range-add")
            app.fill("tag", tag, within=(f"range-{number}",))

    def fit(self, app):
        app.click(FIT, "start")
        app.wait_for_flag("sensitive", FIT, "apply")

    def apply(self, app):
        app.click(FIT, "apply")
        app.wait_until_gone(FIT)
        app.wait_for_flag("active", "FbWindow")

    def test_coefficients_at_a_remote_station(self):
        server = self.serve(PLANT)
        app = self.join(server, "eve", "engineer")
        self.load(app, "Fit to a Recording…")
        app.find("drive-1", "tag", "HEAT-1")
        app.find("match-1", "tag", "TT-1")
        app.click(FIT, "start")
        app.find(FIT, "Choose a coefficient to vary.")

        self.vary(app, "OVEN.k", "OVEN.tau")
        app.fill("high", "20", within=("range-2",))
        self.fit(app)
        app.find_words("OVEN.tau", "warning")
        app.find(FIT, "OVEN.tau", "on a bound")

        app.fill("high", "1min", within=("range-2",))
        app.fill("kept-out", "30")
        self.fit(app)
        self.assertIsNone(app.peek(FIT, "warning"))
        self.assertAlmostEqual(figure(app, "OVEN.tau"), TAU, delta=0.3)
        self.assertAlmostEqual(figure(app, "rmse"), 0.05, delta=0.005)
        self.assertAlmostEqual(figure(app, "validation"), 0.05, delta=0.005)
        app.find_words("±", FIT)

        self.apply(app)
        self.assertAlmostEqual(server.value("OVEN.k"), K, delta=0.01)
        app.press("ctrl+z")
        self.assertEqual((server.value("OVEN.k"), server.value("OVEN.tau")), (1, 10))

    def test_model_from_a_step_test(self):
        app = self.start_with(PLANT)
        self.load(app, "Model from a Step Test…")
        self.fit(app)
        self.assertAlmostEqual(figure(app, "Dead time"), DEAD_TIME, delta=0.2)
        self.apply(app)
        made = {"DeadTime", "Process", "Offset"}
        wait(lambda: made <= app.positions().keys(), "the blocks")
        self.assertAlmostEqual(app.stored("Process.k"), K, delta=0.01)
        self.assertAlmostEqual(app.stored("Process.tau"), TAU, delta=0.3)
        app.press("ctrl+z")
        wait(lambda: not made & app.positions().keys(), "the blocks to go")

    def test_history(self):
        app = self.start_with(PLANT)
        for command in "advance 10s", "write HEAT-1 5", "advance 80s", "set OVEN.tau 40":
            app.command(command)
        app.press("alt+1")
        app.choose_at(app.find("trend-chart").place, "Fit to This Stretch…")
        app.find("match-1", "tag", "TT-1")
        self.vary(app, "OVEN.tau")
        self.fit(app)
        self.assertAlmostEqual(figure(app, "OVEN.tau"), 10, delta=0.1)

        app.click(FIT, "GtkStackSwitcher", "Data")
        app.click("use-history")
        app.answer()
        app.fill("tag", "PIPE.out", within=("past-1",))
        app.fill("from", "5min", within=("FbQuestion",))
        app.click("FbQuestion", "accept")
        app.find_words("earlier one first", "FbQuestion")
        app.fill("from", "30s", within=("FbQuestion",))
        app.click("FbQuestion", "accept")
        app.find("match-1", "tag", "PIPE.out")
        self.assertNotIn("sensitive", app.find(FIT, "apply").flags)

    def test_a_stretch_that_begins_in_mid_response(self):
        app = self.start_with(PLANT)
        for command in "write HEAT-1 5", "advance 60s", "set OVEN.tau 40":
            app.command(command)
        app.choose_from_main_menu("Tune and Fit", "Fit to a Recording…")
        app.click("use-history")
        app.answer()
        app.fill("tag", "HEAT-1", within=("past-1",))
        app.fill("tag", "TT-1", within=("past-2",))
        app.fill("from", "15s", within=("FbQuestion",))
        app.click("FbQuestion", "accept")
        app.find("match-1", "tag", "TT-1")
        self.vary(app, "OVEN.tau")
        self.fit(app)
        self.assertAlmostEqual(figure(app, "OVEN.tau"), 10, delta=0.01)
        self.assertIsNone(app.peek(FIT, "warning"))
        app.wait_for_flag("focused", FIT, "start")

        app.pick("origin", "Cold")
        app.move(app.find("range-1").place)  # after a menu, GTK misses the pointer's first jump
        app.fill("high", "100", within=("range-1",))
        app.press("Return")
        app.find_words("TT-1 starts at 0, but", FIT)

    def test_cancel(self):
        app = self.start_with(PLANT)
        self.load(app, "Fit to a Recording…", interval_s=9001)
        self.vary(app, "OVEN.k", "OVEN.tau", "PIPE.time")
        app.click(FIT, "start")
        app.find(FIT, "progress")
        app.click(FIT, "stop")
        app.find(FIT, "Stopped. Nothing was changed.")
        self.assertNotIn("sensitive", app.find(FIT, "apply").flags)
        self.assertEqual(app.stored("OVEN.k"), 1)

        # The program must end cleanly with a search under way.
        app.click(FIT, "start")
        app.find(FIT, "progress")


if __name__ == "__main__":
    main()
