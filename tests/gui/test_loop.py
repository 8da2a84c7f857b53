#!/usr/bin/env python3
"""A newcomer's first hour: the examples, and a loop that is built while its plant runs."""

from case import Case, main
from desktop import wait
from workstation import nameless_controls


class Loop(Case):
    def wire(self, app, start, end, tag):
        app.drag(app.locate(start), app.locate(end))
        wait(lambda: app.source(end) == tag, f"a wire from {start} to {end}")

    def test_build_retune_and_resume(self):
        app = self.start()
        app.click("example:tank")
        app.find("FbRunBar", "Running")
        self.dismiss_toast(app)

        error = app.locate("ERROR")
        app.drag(app.palette_row("PID"), error.point(-0.2, 3.2))
        app.locate("PID")
        self.wire(app, "SETPOINT.out", "PID.sp", "SETPOINT")
        self.wire(app, "TANK.level", "PID.pv", "LT-101")
        self.wire(app, "PID.out", "DEMAND.in", "PID.out")

        app.select("PID")
        app.enter("input:kp", "150")
        app.enter("input:ti", "10")
        wait(lambda: app.stored("PID.ti") == 10, "the retuning")
        app.drag(app.scroll_to("output:out", "suffix"), app.find("trend-chart").place)
        app.find("legend", "PID.out")
        self.assertTrue(app.status()["running"])

        # Integral action leaves no offset, and the inlet then matches the drain: 50 % × √1.2.
        app.click("speed")
        app.click("GtkPopoverMenu", "100×")
        start = app.status()["time"]
        wait(lambda: app.status()["time"] > start + 300, "five minutes of the plant's time")
        app.click("freeze")
        app.find("FbRunBar", "Frozen")
        self.assertAlmostEqual(app.live("LT-101"), 1.2, delta=1e-3)
        self.assertAlmostEqual(app.live("PID.out"), 50 * 1.2**0.5, delta=0.05)

        app.click("run")
        app.find("FbRunBar", "Running")
        closed_at, positions = app.status()["time"], app.positions()
        self.desktop.xdotool("key", "alt+F4")
        app.wait_for_exit()

        app = self.start()
        app.click("recent:Tank Level")
        app.find("FbRunBar", "Frozen")
        app.find("legend", "PID.out")
        self.assertGreaterEqual(app.status()["time"], closed_at)
        self.assertEqual(app.positions(), positions)
        self.assertEqual((app.source("DEMAND.in"), app.stored("PID.kp")), ("PID.out", 150))
        wait(lambda: abs(app.live("LT-101") - 1.2) < 1e-3, "the level to be where it was")

    def test_every_example_runs_and_every_form_is_legible(self):
        app = self.start()
        for example in ("tank", "servo", "interlock"):
            app.click("example:" + example)
            wait(lambda: app.status()["time"] > 0, "the clock to move")
            self.dismiss_toast(app)
            app.press("F6", "alt+0")
            width = app.find("FbInspector").place.width
            unvisited = {name for name in app.positions() if app.ask("locate " + name)}
            self.assertGreater(len(unvisited), 5)
            while unvisited:
                app.press("Page_Down")
                unvisited -= wait(lambda: app.selection() & unvisited, "the next block")
                inspector = app.find("FbInspector")
                self.assertEqual(inspector.place.width, width)
                self.assertEqual([w.text for w in inspector.descendants if "cut" in w.flags], [])
                self.assertEqual(nameless_controls(app), [])
            app.press("ctrl+w")

    def test_the_load_names_what_costs_most(self):
        app = self.start_with('module A Lag system="Steam <b>"\nmodule B Gain in=A.out\n')
        app.click("load")
        app.find("load", "Run the plant to measure its frames.")
        app.press("Escape", "F5")
        app.click("load")
        for name in "Steam <b>", "No Subsystem", "Lag", "Gain":
            app.find("load", name)
        app.find_words("on 1 thread.", "load")


main()
