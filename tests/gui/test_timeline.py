#!/usr/bin/env python3
"""The timeline, the trainee's actions, and a trend that compares two branches."""

from case import Case, main
from desktop import wait

PLANT = """
var U value=1 unit=m/s flags=operator desc="Inflow <raw>"
var HORN type=bool flags=operator desc="Sound the horn"
var LEVEL unit=m
module I Integrator in=U out=LEVEL
alarm HIGH LEVEL kind=high limit=50 priority=2 desc="Level high"
trend Tank LEVEL U span=2min
"""

# LEVEL is t until 20 s, and then 20 + 3 (t - 20), which passes 50 at 30 s. The plant shows the frame before its time.
FIRST_TRY = ["advance 20s", "write U 3", "advance 20s", "fail HORN stuck", "press HORN", "lift HORN", "advance 15s"]

ALARMS_Y, FORKS_Y = 28, 100


class Timeline(Case):
    def test_a_run_is_replayed_taken_over_compared_and_reopened(self):
        app = self.start_with(PLANT)
        for command in FIRST_TRY:
            app.command(command)

        def wait_for_time(seconds):
            wait(lambda: app.status()["time"] == seconds, f"the time {seconds}")

        def wait_for_level(level):
            wait(lambda: abs(app.live("LEVEL") - level) < 1e-9, f"the level {level}")

        def marked():
            return [[label.text for label in row.descendants if label.text][1]
                    for row in app.find("trainee-actions").descendants
                    if row.type == "GtkListBoxRow" and "selected" in row.flags]

        wait_for_time(55)
        app.press("ctrl+3")
        app.click("display:Tank")
        app.click("tool:actions")
        app.find("trainee-actions", "Inflow <raw>")
        self.assertEqual(marked(), [])

        # An action leads to just before it.
        app.click("trainee-actions", "Sound the horn")
        wait_for_time(40)
        wait_for_level(20 + 3 * 19.9)
        wait(lambda: marked() == ["Sound the horn"], "the action to be marked")

        # Two clicks on the axis tell where a time is.
        strip = app.find("timeline-strip").place.point(0, 0)
        times = []
        for x in 200, 600:
            before = app.status()["time"]
            app.click_at(strip.moved(x, 8))
            wait(lambda: app.status()["time"] != before, "the plant to move")
            times.append(app.status()["time"])

        def at(seconds, y):
            return strip.moved(200 + 400 * (seconds - times[0]) / (times[1] - times[0]), y)

        app.drag(at(times[1], 8), at(0, 8).moved(-30, 0))
        wait_for_time(0)
        app.move(at(30, ALARMS_Y).moved(-1, 0))
        app.move(at(30, ALARMS_Y))
        app.find_words("HIGH came: Level high", "GtkTooltipWindow")
        app.click_at(at(30, ALARMS_Y))
        wait(lambda: 50 <= app.live("LEVEL") < 50.4, "the moment of the alarm")
        app.press("ctrl+Left", "shift+Left")
        wait_for_time(19.9)

        app.click("timeline-replay")
        app.find_words("U: 1 → 3 m/s", "FbTimeline")
        wait(lambda: marked() == ["U: 1 → 3 m/s"], "the replayed action to be marked")
        app.press("End")
        wait_for_time(55)
        wait_for_level(20 + 3 * 34.9)

        app.click("trainee-actions", "U: 1 → 3 m/s")
        wait_for_time(20)
        app.click("timeline-take-over")
        app.find("FbActionList", "No Actions Yet")
        app.press("b")
        app.answer(Note="第二次 \"try\"")
        app.accept()
        app.press("ctrl+1")
        app.command("advance 10s")
        app.press("ctrl+3")
        wait_for_level(29.9)

        app.click("trend-compare")
        app.choose(app.find_words("cold start, 55 s", "GtkPopoverMenu").text)
        app.find("FbPenRow", "29.90 m")
        app.find("FbPenRow", "49.70")

        # Going to the first try makes the two change places, and Back to Live returns to the second.
        app.click_at(at(45, FORKS_Y - 5))
        wait(lambda: app.live("LEVEL") > 90, "the first try")
        app.find("trainee-actions", "Sound the horn")
        app.click("timeline-live")
        wait_for_time(30)
        wait_for_level(29.9)

        app.process.terminate()
        app.wait_for_exit()
        app = self.start(next(self.home.rglob("*.flyball")))
        app.status()
        app.press("ctrl+3")
        app.click("display:Tank")
        app.click("timeline-branches")
        app.choose(app.find_words("cold start, 55 s", "GtkPopoverMenu").text)
        wait_for_level(49.7)


main()
