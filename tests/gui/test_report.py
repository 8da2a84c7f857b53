#!/usr/bin/env python3
"""A lesson's report in the window, and the files that it and the results give."""

import csv
import subprocess

from case import Case, main
from desktop import wait

PLANT = """\
var SP value=1 unit=m flags=operator pos=40,40
module TANK Lag in=SP tau=2 initial=1 out=LT-101 pos=280,40
lesson Hold desc="Hold the <b>level</b>" limit=0.5s
objective Band lesson=Hold kind=keep tag=LT-101 low=0.8 high=1.2
"""

REPORT = "FbReportWindow"


class Report(Case):
    def save(self, app, button, name):
        app.wait_for_flag("active", REPORT)
        app.wait_for_flag("named", REPORT, "FbReportPage")
        app.click(REPORT, button)
        app.choose_file(self.home / name, "Save")
        app.find(REPORT, "Saved " + name)
        app.wait_for_flag("active", REPORT)
        app.press("Escape")
        app.wait_until_gone(REPORT)
        app.wait_for_flag("active", "FbWindow")
        return self.home / name

    def test_a_report_is_shown_and_saved_and_results_are_exported(self):
        app = self.start_with(PLANT)
        app.press("ctrl+3")
        app.click("tool:lesson")
        app.fill("trainee", "=王 <i>", within=("FbLessonPane",))
        app.click("FbLessonPane", "start")

        app.click("FbLessonPane", "report")
        text = subprocess.check_output(["pdftotext", self.save(app, "save_pdf", "a&b.pdf"), "-"], encoding="utf-8")
        for words in "Hold the <b>level</b>", "=王 <i>", "100 %", "Passed", "from 0.8 to 1.2":
            self.assertIn(words, text)

        app.click("FbResultList", "=王 <i>")
        app.click("FbResultList", "report:1")
        html = self.save(app, "save_html", "report.html").read_text(encoding="utf-8")
        for words in "=王 &lt;i&gt;", "No. 1", "<svg":
            self.assertIn(words, html)

        app.click("FbResultList", "export")
        app.choose_file(self.home / "results.csv", "Save")
        wait(lambda: app.peek("Exported 1 result"), "the table")
        with open(self.home / "results.csv", encoding="utf-8-sig", newline="") as table:
            self.assertEqual([(row["trainee"], row["score"]) for row in csv.DictReader(table)], [("'=王 <i>", "100")])

        # It lists the lesson's events, so it is not left open over the trainee's displays.
        app.click("FbResultList", "report:1")
        app.wait_for_flag("named", REPORT, "FbReportPage")
        self.desktop.xdotool("windowactivate", app.find("FbWindow").place.window)
        app.wait_for_flag("active", "FbWindow")
        app.press("ctrl+2")
        app.wait_until_gone(REPORT)


if __name__ == "__main__":
    main()
