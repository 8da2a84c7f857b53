#!/usr/bin/env python3
"""Lessons and named malfunctions: made by forms, taken, and scored."""

from case import Case, main
from desktop import wait

PLANT = """\
var SP value=1 unit=m flags=operator desc="Level set point" pos=40,40
var LT-101 unit=m low=0 high=2 desc="Tank level" pos=520,40
module TANK Lag in=SP tau=2 initial=1 out=LT-101 pos=280,40
alarm LAL-101 LT-101 kind=low limit=0.8
"""

READY = PLANT + """\
lesson Sag desc="A sagging level" briefing="Answer the <b>alarm</b>." limit=30min
event Secret lesson=Sag at=0.5s do="fail LT-101 bias value=-0.5"
ending Done lesson=Sag when="'LAL-101' == 1"
objective Answer lesson=Sag kind=respond alarm=LAL-101 within=20min desc="Answer the alarm" hint="Press F8."
answer Key lesson=Sag when="'LAL-101' > 0" do="ack LAL-101"
"""

EDITOR = "FbTrainingEditor"


class Lessons(Case):
    def put(self, app, *path, text):
        """Types over the entry at the end of the path, and sends it."""
        app.fill(path[-1], text, within=(EDITOR, *path[:-1]))
        app.press("Return")

    def pick(self, app, *path, label):
        app.click(EDITOR, *path)
        app.click(EDITOR, "GtkPopover", label)
        app.wait_until_gone(EDITOR, "GtkPopover")

    def add(self, app, tab, label, name):
        if tab:
            app.click(EDITOR, "tabs", tab)
        app.click(EDITOR, label)
        app.find(EDITOR, name, "FbForm")
        return name

    def open_editor(self, app, words, result):
        app.press("ctrl+k")
        app.wait_for_flag("focused", "FbFinder", "GtkText")
        app.type(words)
        app.find("FbFinder", result)
        app.press("Return")
        app.wait_for_flag("active", EDITOR)

    def close_editor(self, app):
        app.click(EDITOR, "done")
        app.wait_until_gone(EDITOR)
        app.wait_for_flag("active", "FbWindow")

    def make_malfunction(self, app):
        self.open_editor(app, "malfunctions", "Malfunctions…")
        app.click(EDITOR, "new_button")
        self.put(app, "field:name", text="Sag")
        effect = self.add(app, None, "Add Effect", "Sag-effect-1")
        app.click(EDITOR, effect, "browse")
        app.wait_for_flag("focused", effect, "GtkSearchEntry", "GtkText")
        app.type("tank level")
        app.click(EDITOR, effect, "GtkPopover", "LT-101")
        app.wait_for_properties(effect, tag="@LT-101")
        self.pick(app, effect, "field:kind", "GtkDropDown", label="is off by")
        self.put(app, effect, "field:value", text="-1")
        app.find_words("LT-101 is off by −1", effect)
        self.close_editor(app)

    def make_lesson(self, app):
        self.open_editor(app, "lessons", "Lessons…")
        app.click(EDITOR, "new_button")
        self.put(app, "field:desc", text="Low <b>level</b> & 液位")
        self.put(app, "field:limit", text="soon")
        app.wait_for_flag("refused", EDITOR, "field:limit")
        self.put(app, "field:limit", text="20 min")
        app.wait_for_properties("Lesson-1", limit="20min")

        ending = self.add(app, None, "Add End Condition", "Lesson-1-ending-1")
        self.put(app, ending, "field:when", "tag", text="LAL-101")
        app.find_words("Type the value to compare LAL-101 with", ending)
        self.pick(app, ending, "comparison", label="equals")
        self.put(app, ending, "field:when", "value", text="1")
        app.wait_for_properties(ending, when="'LAL-101' == 1")

        event = self.add(app, "Events", "Add Event", "Lesson-1-event-1")
        app.fill("tag", "Sag", within=(event, "field:do"))
        self.put(app, event, "severity", text="50")
        self.put(app, event, "field:at", text="1")
        app.wait_for_properties(event, do="inject Sag severity=50", at="1")
        app.click(EDITOR, "undo")
        app.wait_for_properties(event, do="inject Sag severity=50", at=None)
        app.click(EDITOR, "redo")
        app.find(EDITOR, event, "at 0:01")

        respond = self.add(app, "Objectives", "Add Objective", "Lesson-1-objective-1")
        self.pick(app, respond, "field:kind", "GtkDropDown", label="Respond to an alarm")
        self.put(app, respond, "field:alarm", text="LAL-101")
        self.put(app, respond, "field:within", text="10min")
        self.put(app, respond, "field:weight", text="3")
        app.click(EDITOR, respond, "field:critical", "GtkSwitch")
        app.wait_for_properties(respond, kind="respond", alarm="@LAL-101", weight="3", critical="true")

        spare = self.add(app, None, "Add Objective", "Lesson-1-objective-2")
        self.pick(app, spare, "field:kind", "GtkDropDown", label="Keep a value in a band")
        self.put(app, spare, "field:tag", text="LT-101")
        self.put(app, spare, "field:low", text="0.9")
        self.pick(app, spare, "field:kind", "GtkDropDown", label="Do steps in order")
        for step, value in ("field:step1", "1.1"), ("field:step2", "LT-101"):
            app.fill("tag", "SP", within=(spare, step))
            self.put(app, spare, step, "value", text=value)
        app.wait_for_properties(spare, tag="@LT-101", low="0.9", step1="'SP' > 1.1", step2="'SP' > 'LT-101'")
        app.click(EDITOR, spare, "delete")
        app.wait_until_gone(EDITOR, spare)

        never = self.add(app, None, "Add Objective", "Lesson-1-objective-2")
        self.pick(app, never, "field:kind", "GtkDropDown", label="Never let this happen")
        app.click(EDITOR, never, "free")
        self.put(app, never, "expression", text="abs('LT-101' - SP) > 0.4")
        app.wait_for_properties(never, when="abs('LT-101' - SP) > 0.4")

        answer = self.add(app, "Model Answer", "Add Action", "Lesson-1-answer-1")
        app.click(EDITOR, "check")
        app.find_words("Lesson-1-answer-1", "FbLessonCheck")
        self.pick(app, answer, "verb", label="Acknowledge")
        self.put(app, answer, "field:at", text="5")
        app.wait_for_properties(answer, do="ack", at="5")
        app.click(EDITOR, "check")
        app.find("FbLessonCheck", "The model answer passes, and doing nothing fails.")

        app.fill("field:at", "later", within=(answer,))
        app.click(EDITOR, "done")
        app.find_words("An entry was refused", EDITOR)
        self.close_editor(app)

    def test_a_lesson_is_made_by_forms_taken_and_scored(self):
        app = self.start_with(PLANT)
        self.make_malfunction(app)
        self.make_lesson(app)

        app.press("ctrl+3")
        app.click("tool:lesson")
        app.fill("trainee", "<i>Trainee 1</i>", within=("FbLessonPane",))
        app.click("FbLessonPane", "start")

        # Half of the bias of 1 m is more than the 0.4 m allowed, and brings the alarm.
        app.find("FbLessonPane", "Lesson-1-objective-2", "failed")
        app.find("FbLessonPane", "Lesson-1-objective-1", "pending")
        wait(lambda: app.press("F8") or app.peek("FbScoreView", "Passed, 75 %"), "three weights of four")
        app.find("FbScoreView", "Low <b>level</b> & 液位")
        self.assertFalse(app.status()["running"])

        app.click("FbResultList", "<i>Trainee 1</i>")
        app.click("FbResultList", "result:1")
        app.answer(Note='Quick & "calm"')
        app.accept()
        app.find("FbResultList", 'Quick & "calm"')

        app.press("ctrl+1")
        self.open_editor(app, "液位", "Lesson-1")
        app.click(EDITOR, "record_button")
        wait(lambda: sum(w.type == "GtkListBoxRow" for w in app.find(EDITOR, "list").descendants) == 2, "a second lesson")
        app.click(EDITOR, "tabs", "Model Answer")
        app.find_words("acknowledged", EDITOR)

    def test_a_trainee_takes_a_lesson_alone(self):
        path = self.home / "plant.fbs"
        path.write_text(READY)
        app = self.start("--operator", path)
        app.click("FbTraineeLessons")
        app.find("FbLessonDesk", "Answer the <b>alarm</b>.")
        app.click("FbLessonDesk", "start")
        app.wait_until_gone("FbLessonDesk")
        app.find("FbAlarmBanner", "LAL-101")

        app.click("FbTraineeLessons")
        app.click("FbScoreView", "Hint")
        app.find("FbScoreView", "Press F8.")
        for widget in app.widgets():
            self.assertNotRegex(widget.text, r"Secret|bias|ack LAL|[Mm]odel [Aa]nswer")
        app.press("Escape")
        app.wait_until_gone("FbLessonDesk")
        wait(lambda: app.peek("FbScoreView", "Passed, 100 %") or app.press("F8"), "the result to come up by itself")
        self.assertIsNone(app.peek("FbLessonDesk", "report"))


if __name__ == "__main__":
    main()
