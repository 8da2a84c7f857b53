#!/usr/bin/env python3
"""A lesson on the boiler unit, from a failed first try to the report of the second."""

import subprocess
from pathlib import Path

from case import Case, main
from desktop import wait

BOILER = Path(__file__).resolve().parents[2] / "data" / "examples" / "boiler.fbs"
LESSON, REPORT = "FbLessonPane", "FbReportWindow"

# By the lesson, pump A trips at 30 s, its alarm wants an answer within 20 s, and the time limit is 6 min.
PUMP_TRIP_S, ANSWER_S, LIMIT_S = 30, 20, 360


class Debrief(Case):
    def let_the_boiler_trip(self, app):
        app.click("FbRunBar", "speed")
        app.choose("Max")
        app.click("tool:lesson")
        app.click(LESSON, "lesson")
        app.click(LESSON, "GtkPopover", app.find_words("2. ", LESSON).text)
        app.find_words("feed pump A running", LESSON)
        app.fill("trainee", "Trainee 1", within=(LESSON,))
        app.click(LESSON, "start")
        app.find(LESSON, "Failed, 0 %")
        wait(lambda: app.live("MFT") == 1 and not app.status()["running"], "the trip to end the lesson")

    def ask_why(self, app):
        app.choose_at(app.find("FbAlarmBanner", "BOILER-TRIP").place, "Why?")
        app.find("FbWhyWindow", "Why did BOILER-TRIP come?")
        app.find("link:MFT", "because MFT became true")
        app.find_words("Two out of three", "link:TRIP-LEVEL-LOW")
        app.find_words("LI-101A fell to −250.", "link:LI-101A")
        app.find("cause:FP-A-FAULT", "00:00:30.0")
        app.find("cause:STANDBY-AUTO")
        app.wait_for_flag("active", "FbWhyWindow")
        app.press("Escape")
        app.wait_until_gone("FbWhyWindow")
        app.wait_for_flag("active", "FbWindow")

    def rewind_to_the_pumps_alarm(self, app):
        axis = app.find("timeline-strip").place
        app.drag(axis.point(0.8, 0.07), axis.point(0.2, 0.07))
        wait(lambda: 0 < app.status()["time"] < PUMP_TRIP_S and app.live("FP-A.running") == 1, "the healthy plant")
        self.assertEqual(app.live("MFT"), 0)
        self.assertIsNone(app.peek("FbAlarmBanner", "BOILER-TRIP"))

        # The next marks are the malfunction and its alarm.
        app.press("ctrl+Right")
        wait(lambda: app.status()["time"] == PUMP_TRIP_S, "the malfunction")
        app.press("ctrl+Right")
        app.find("FbAlarmBanner", "PUMP-A-TRIP")
        self.assertLess(app.status()["time"], PUMP_TRIP_S + ANSWER_S)

    def save_the_plant(self, app):
        app.click("timeline-take-over")
        app.find_words("Rewound", LESSON)
        wait(lambda: app.press("F8") or app.peek("FbAlarmBanner", "0 new · 0 shelved"), "the banner to have been read")
        app.click("display:Feedwater")
        app.click_at(app.locate("Feedwater-FP-B"))
        app.click("faceplate:FP-B", "start")
        app.click("FbRunBar", "run")
        app.find(LESSON, "Passed, 100 %")
        wait(lambda: abs(app.status()["time"] - LIMIT_S) < 0.2, "the time limit")
        self.assertEqual((app.live("MFT"), app.live("FP-A.running"), app.live("FP-B.running")), (0, 0, 1))
        app.find("upset:FP-A-FAULT", "Now true, otherwise false")
        self.assertAlmostEqual(app.live("JI-401"), 45, delta=1)

    def check_the_trainees_view(self, app):
        app.click("show_operate")
        app.click("display:Events")
        app.find_words("PUMP-A-TRIP came", "events-table")
        app.click_at(app.find("FbAlarmBanner", "PUMP-A-TRIP").place, button=3)
        for widget in app.find("FbOperateWorkspace").descendants:
            self.assertNotRegex(widget.text, "Lost-pump|Trip-pump|FP-A-FAULT|Why")
        app.click("show_instruct")

    def read_the_report(self, app):
        path = self.home / "debrief.pdf"
        app.click(LESSON, "report")
        app.wait_for_flag("active", REPORT)
        app.wait_for_flag("named", REPORT, "FbReportPage")
        app.click(REPORT, "save_pdf")
        app.choose_file(path, "Save")
        app.find(REPORT, "Saved " + path.name)
        return subprocess.check_output(["pdftotext", path, "-"], encoding="utf-8")

    def test_a_trip_is_explained_rewound_and_averted(self):
        app = self.start_with(BOILER.read_text())
        app.click("show_instruct")
        self.let_the_boiler_trip(app)
        self.ask_why(app)
        self.rewind_to_the_pumps_alarm(app)
        self.save_the_plant(app)
        self.check_the_trainees_view(app)

        report = self.read_the_report(app)
        for words in "Trainee 1", "Passed", "100 %", "This run was rewound.", "PUMP-A-TRIP":
            self.assertIn(words, report)
        self.assertNotIn("BOILER-TRIP", report, "that was in the first try")


if __name__ == "__main__":
    main()
