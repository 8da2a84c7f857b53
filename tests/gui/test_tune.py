#!/usr/bin/env python3
"""Tune, on a first-order process with dead time."""

import cmath

from case import Case, main
from desktop import wait

K, TAU, DEAD_TIME = 2, 20, 4

PLANT = f"""\
option step=100ms
var SP value=100 unit=K flags=operator pos=0,0
module TIC PID sp=SP kp=0.1 ti=60 low=0 high=100 initial=50 desc="Heat <b>& hold" pos=200,0
module PIPE Delay in=TIC.out time={DEAD_TIME} initial=50 pos=400,0
module OVEN Lag in=PIPE.out k={K} tau={TAU} initial=100 pos=600,0
connect OVEN.out TIC.pv
"""

# The tag TT is written inside an instance, and a block writes the set point.
WRAPPED = PLANT + """\
composite Probe
var Probe/x port=input
var Probe/y port=output
module Probe/G Gain in=x out=y
module TE Probe x=OVEN.out y=TT pos=600,200
module RATIO Gain in=SP pos=0,200
connect TT TIC.pv
connect RATIO.out TIC.sp
"""

PID, GENERAL = "FbPidWindow", "FbTuneWindow"
ENDLESS_TEST = "write SP 110\nadvance 500h"


def peak_sensitivity(kp, ti):
    def loop(s):
        return kp * (1 + 1 / (ti * s)) * K * cmath.exp(-DEAD_TIME * s) / (TAU * s + 1)
    return max(1 / abs(1 + loop(1j * 10 ** (n / 200))) for n in range(-600, 200))


def figure(app, window, name):
    return float(app.find(window, name, "value").text.split()[0].replace("−", "-"))


class Tune(Case):
    def wait_for_result(self, app, window):
        app.wait_for_flag("sensitive", window, "apply")

    def apply(self, app, window):
        app.click(window, "apply")
        app.wait_until_gone(window)
        app.wait_for_flag("active", "FbWindow")

    def fill_form(self, app, test):
        app.choose_from_main_menu("Tune and Fit", "Tune Coefficients…")
        app.wait_for_flag("active", GENERAL)
        app.click("range-1", "browse")
        app.find("GtkPopover", "OVEN.tau")
        app.type("tic kp\n")
        app.wait_until_gone("GtkPopover")
        app.find("range-1", "tag", "TIC.kp")
        app.fill("measured", "OVEN.out")
        app.fill("target", "SP")
        app.fill("commands", test, control="GtkTextView")

    def test_one_click_slider_apply_and_undo(self):
        app = self.start_with(PLANT)
        app.press("F5")
        app.choose_at(app.locate("TIC"), "Tune…")
        self.wait_for_result(app, PID)
        app.find(PID, "Heat <b>& hold")
        app.find(PID, "Load Step")
        app.find(PID, "TIC.kp", "was 0.1")
        usual = figure(app, PID, "TIC.kp")
        self.assertAlmostEqual(figure(app, PID, "ms"), peak_sensitivity(usual, figure(app, PID, "TIC.ti")), delta=0.06)

        app.wait_for_flag("focused", "speed")
        app.press("End")
        self.wait_for_result(app, PID)
        fast = figure(app, PID, "TIC.kp")
        self.assertGreater(fast, usual)
        self.assertEqual(app.stored("TIC.kp"), 0.1)

        self.apply(app, PID)
        self.assertAlmostEqual(app.stored("TIC.kp") / fast, 1, delta=1e-3)
        self.assertNotEqual(app.stored("TIC.ti"), 60)
        self.assertTrue(app.status()["running"])
        self.assertAlmostEqual(app.live("TIC.out"), 50, delta=1e-6)
        app.press("ctrl+z")
        self.assertEqual((app.stored("TIC.kp"), app.stored("TIC.ti")), (0.1, 60))

    def test_from_one_pid_to_the_general_form(self):
        app = self.start_with(WRAPPED)
        app.select("TIC")
        app.click("FbInspector", "Tune…")
        self.wait_for_result(app, PID)
        app.click("more")
        app.wait_for_flag("active", GENERAL)
        app.find("range-2", "TIC.ti")
        app.find("measured", "TT")
        app.fill("max-overshoot", "lots")
        app.press("Return")
        app.find_words("“lots”", GENERAL)
        app.fill("max-overshoot", "1")
        app.press("Return")
        self.wait_for_result(app, GENERAL)
        self.assertLessEqual(figure(app, GENERAL, "overshoot"), 1)
        app.find_words("▼", "cost")
        found = figure(app, GENERAL, "TIC.kp")
        self.apply(app, GENERAL)
        self.assertAlmostEqual(app.stored("TIC.kp") / found, 1, delta=1e-3)

    def test_cancel_and_close(self):
        app = self.start_with(PLANT)
        self.fill_form(app, ENDLESS_TEST)
        app.find("range-1", "low", "0.01")
        app.click(GENERAL, "start")
        app.find(GENERAL, "progress")
        app.click(GENERAL, "stop")
        app.find(GENERAL, "Stopped. Nothing was changed.")
        self.assertNotIn("sensitive", app.find(GENERAL, "apply").flags)

        app.click(GENERAL, "start")
        app.find(GENERAL, "progress")
        app.press("Escape")
        app.wait_until_gone(GENERAL)
        app.choose_from_main_menu("Tune and Fit", "Tune Coefficients…")
        app.find(GENERAL, "Stopped. Nothing was changed.")
        self.assertEqual(app.stored("TIC.kp"), 0.1)

        app.click(GENERAL, "start")
        app.find(GENERAL, "progress")
        app.come_forward()
        app.press("ctrl+k")
        app.type("Close Project")
        app.find("FbFinder", "Close Project")
        app.press("Return")
        app.wait_until_gone(GENERAL)

    def test_at_a_remote_station(self):
        server = self.serve(PLANT)
        app = self.join(server, "eve", "engineer")
        app.select("TIC")
        app.choose_from_main_menu("Tune and Fit", "Tune the Selected PID…")
        self.wait_for_result(app, PID)
        found = figure(app, PID, "TIC.kp")
        self.apply(app, PID)
        self.assertAlmostEqual(server.value("TIC.kp") / found, 1, delta=1e-3)

        app.choose_at(app.locate("TIC"), "Tune…")
        self.wait_for_result(app, PID)
        self.assertIsNone(app.peek(PID, "edited"))
        server.command("delete TIC")
        app.find(PID, "edited")
        app.click(PID, "apply")
        wait(lambda: "TIC" in app.find(PID, "status").text, "the refusal")
        app.click(PID, "start")
        app.find(PID, "The controller has been deleted.")

        server.kill()
        wait(lambda: "sensitive" not in app.find(PID, "start").flags, "the outage")
        self.assertNotIn("sensitive", app.find(PID, "apply").flags)

    def test_it_is_not_for_an_instructor(self):
        app = self.join(self.serve(PLANT), "ian", "instructor")
        app.press("ctrl+1")
        app.click_at(app.locate("TIC"), button=3)
        app.find("GtkPopoverMenu", "Where Used")
        self.assertIsNone(app.peek("GtkPopoverMenu", "Tune…"))
        app.press("Escape")
        app.click("main_menu")
        app.click("GtkPopoverMenu", "Tune and Fit")
        self.assertNotIn("sensitive", app.find("GtkPopoverMenu", "Fit to a Recording…").flags)


if __name__ == "__main__":
    main()
