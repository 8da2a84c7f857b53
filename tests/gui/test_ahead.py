#!/usr/bin/env python3
"""Look Ahead, on a tank that drains at a steady rate, so that the time of its alarm is known."""

from case import Case, main
from desktop import wait

PLANT = """\
var NET value=-0.0021 unit=m/s flags=operator pos=40,40
var LT-101 unit=m low=0 high=2 desc="Tank level" pos=520,40
module TANK Integrator in=NET initial=1 out=LT-101 pos=280,40
alarm LAL-101 LT-101 kind=low limit=0.8
alarm LAH-101 LT-101 kind=high limit=1.5
trend Level LT-101
"""

QUIET = "No new alarm comes."


class LookAhead(Case):
    def fill_trial(self, app, tag, value):
        app.fill("tag", tag, within=("FbQuestion",))
        app.fill("value", value, within=("FbQuestion",))

    def begin_trial(self, app):
        app.click("ahead-try")
        app.wait_for_flag("active", "FbQuestion")
        app.click("FbQuestion", "verb")
        app.click("FbQuestion", "verb", "GtkPopover", "Operate")
        app.wait_until_gone("FbQuestion", "GtkPopover")

    def test_foresee_try_and_apply(self):
        app = self.start_with(PLANT)
        app.command("at 200s write NET 0.03")
        app.press("ctrl+2")
        app.click("FbNavigator", "Level")
        app.find("FbOperateWorkspace", "trend-chart")
        self.assertIsNone(app.peek("look-ahead"))

        app.press("ctrl+3")
        app.click("FbInstructWorkspace", "FbNavigator", "Level")
        app.click("look-ahead")
        app.find("ahead-untouched", "1 min 36 s")  # 0.2 m at 2.1 mm/s
        app.find("ahead-untouched", "3 min 51 s")  # 200 s, and then 0.92 m at 30 mm/s
        app.click("ahead-armed")
        app.find("ahead-untouched", "1 alarm")

        self.begin_trial(app)
        self.fill_trial(app, "LT-101", "1")
        app.click("FbQuestion", "accept")
        app.find_words("is an output of TANK", "FbQuestion")
        self.fill_trial(app, "NET", "-0.0045")
        app.accept()
        app.find("ahead-tried", "45 s")
        app.find("ahead-untouched", "1 min 36 s")
        app.click("ahead-drop")
        app.wait_until_gone("ahead-tried")

        self.begin_trial(app)
        self.fill_trial(app, "NET", "0")
        app.accept()
        app.find("ahead-tried", QUIET)
        app.find("ahead-untouched", "1 min 36 s")
        self.assertEqual(app.status()["time"], 0)
        app.click("ahead-apply")
        app.wait_until_gone("ahead-tried")
        app.find("ahead-untouched", QUIET)

        # The forecast follows the running plant: the trigger comes nearer than the 217 s that it was.
        app.click("ahead-armed")
        app.find("ahead-untouched", "3 min 37 s")
        app.press("F5")
        wait(lambda: app.status()["running"], "the plant to run")
        wait(lambda: app.peek("ahead-untouched", "LAH-101") and not app.peek("3 min 37 s"), "a newer forecast")


if __name__ == "__main__":
    main()
