#!/usr/bin/env python3
"""A class, from the instructor's window, with a trainee at a station of their own."""

from case import Case, main
from desktop import Desktop, wait
from server import Server
from workstation import nameless_controls

PLANT = """\
var SP value=1 unit=m flags=operator desc="Level set point" pos=40,40
var LT-101 unit=m low=0 high=2 desc="Tank level" pos=520,40
module TANK Lag in=SP tau=2 initial=1 out=LT-101 pos=280,40
alarm LAL-101 LT-101 kind=low limit=0.8 priority=2 desc="The level is <low>"
"""

READY = PLANT + """\
malfunction Sag desc="The_level <b>sags</b>"
effect Sag-1 malfunction=Sag tag=LT-101 kind=bias value=-0.5
lesson First desc="Another lesson"
lesson Watch desc="Watch & answer" briefing="Answer the <b>alarm</b>." limit=30min
ending Done lesson=Watch when="'LAL-101' == 1"
objective Answer lesson=Watch kind=respond alarm=LAL-101 within=20min desc="Answer the alarm"
"""

CREW = "<甲> & co"


class Classes(Case):
    def seat_trainee(self, server, name):
        """At a screen of their own, since a briefing that comes up takes the pointer."""
        self.desktop = Desktop()
        self.addCleanup(self.desktop.close)
        try:
            return self.join(server, name, "operator")
        finally:
            del self.desktop

    def open_class(self, app):
        app.press("ctrl+3")
        app.click("tool:lesson")
        app.click("FbLessonPane", "class")

    def test_a_class_from_its_start_to_its_results(self):
        server = self.serve(READY)
        for name in "bob", "李明", "zoe":
            server.add_user(name, "operator")
        ann = self.seat_trainee(server, "ann")
        app = self.join(server, "ivy", "instructor")
        self.open_class(app)

        app.find("user:ann", "Connected")
        app.find("user:bob", "Not connected")
        self.assertIsNone(app.peek("user:ivy"))
        app.click("lesson:Watch")
        app.find("FbClassSetup", "Answer the <b>alarm</b>.")
        app.click("user:zoe", "GtkCheckButton")
        app.click("deal")
        app.choose("Crews of 2")
        app.find("user:李明", "Crew 2")
        app.fill("user:ann", "")
        app.fill("user:bob", CREW)
        app.fill("user:李明", CREW)
        app.find_words("Trainees: 3 · Plants: 2", "FbClassSetup")
        self.assertEqual(nameless_controls(app), [])
        app.click("start-class")

        app.find("FbClassBoard", "Watch & answer")
        app.find("plant:1", "Connected")
        app.find("plant:2", CREW)
        app.find("plant:2", "Not connected: bob, 李明")
        ann.find("GtkPopover", "Answer the <b>alarm</b>.")
        ann.press("Escape")

        # An instructor reads the users, wherever they are, and cannot change them.
        app.choose_from_main_menu("Stations and Links", "Users…")
        app.wait_for_flag("active", "FbUsersDialog")
        for name in "ann", "ivy":
            app.find("FbUsersDialog", "user:" + name, "Connected")
        for path in ("user:bob", "Connected"), ("add",), ("remove",):
            self.assertIsNone(app.peek("FbUsersDialog", *path))
        app.press("Escape")
        app.wait_until_gone("FbUsersDialog")
        app.wait_for_flag("active", "FbWindow")

        app.click("run-all")
        app.find_words("Running: 2 of 2", "FbClassBoard")
        wait(lambda: ann.status()["running"], "the trainee's plant to run")
        app.click("plant:2", "run")
        app.find("plant:2", "Frozen")
        app.find("plant:1", "Running")

        # One plant is failed, and the card follows although the instructor's own plant is still.
        app.click("plant:1", "fail")
        app.choose("The_level <b>sags</b>")
        app.answer()
        app.find("FbQuestion", "For the plant of ann.")
        self.assertEqual(nameless_controls(app), [])
        app.accept()
        app.find("plant:1", "The_level <b>sags</b>")
        app.find("plant:1", "The level is <low>")
        app.find("plant:1", "priority:2", "1")
        app.find("plant:1", "1 new")
        app.find("plant:2", "No alarms")
        self.assertEqual(app.status()["time"], 0)

        app.click("plant:1", "look")
        app.find("FbClassBar", "The plant of ann")
        app.find("FbUpsetList", "The_level <b>sags</b>")
        app.press("ctrl+1")
        wait(lambda: app.live("LT-101") == 0.5, "the trainee's level")
        app.click("FbClassBar", "next")
        app.find("FbClassBar", "The plant of " + CREW)
        wait(lambda: app.live("LT-101") == 1, "the other crew's level")
        app.press("ctrl+2")
        app.click("FbClassBar", "return")
        app.find("FbClassBoard")

        self.assertIsNone(ann.peek("FbClassBar"))
        ann.find("FbAlarmBanner", "LAL-101")
        ann.press("F8")
        app.find("plant:1", "Passed, 100 %")
        app.find("plant:1", "met")

        server.pause()
        wait(lambda: "sensitive" not in app.find("plant:1").flags, "the cards to show the outage")
        server.resume()
        app.wait_for_flag("sensitive", "plant:1")

        app.click("end")
        app.find_words("1 plant has not finished", "AdwMessageDialog")
        app.click("AdwMessageDialog", "Cancel")
        app.wait_until_gone("AdwMessageDialog")
        app.click("end")
        app.click("AdwMessageDialog", "End Class")
        app.find("result:1", "Passed, 100 %")
        app.find("result:2", CREW)
        app.find_words("Failed", "result:2")
        wait(lambda: ann.status()["time"] == 0, "the trainee to be back at the project's plant")
        ann.find_words("The class has ended", "AdwToastWidget")
        self.assertEqual(nameless_controls(app), [])
        app.click("result:1", "report")
        app.wait_for_flag("active", "FbReportWindow")

    def test_an_engineer_gives_a_class_in_a_project_that_is_shared_from_here(self):
        app = self.start_with(PLANT)
        self.open_class(app)
        app.find("FbClassSetup", "make")
        app.find("no-users")
        self.assertNotIn("sensitive", app.find("start-class").flags)
        app.click("leave")

        app.press("ctrl+1")
        app.command("lesson Idle limit=30min")
        app.wait_for_properties("Idle", limit="30min")
        project = Server(self.home, self.home / "plant.fbs")
        app.choose_from_main_menu("Training", "Class")
        for number in range(1, 10):
            project.add_user(f"u{number}", "operator")
        app.find("user:u9")
        app.click("nobody-connected", "Share…")
        app.wait_for_flag("active", "FbShareDialog")
        app.enter("port", "0")
        project.url = app.find("url", "GtkLabel").text
        app.press("Escape")
        app.wait_until_gone("FbShareDialog")
        trainee = self.seat_trainee(project, "u9")
        app.find("user:u9", "Connected")
        self.assertIsNone(app.peek("nobody-connected"))
        app.click("start-class")
        app.find_words("It has nothing to score", "FbClassSetup")
        app.press("ctrl+1")
        app.command("objective Calm lesson=Idle kind=respond alarm=LAL-101 within=20min")
        app.wait_for_properties("Calm", kind="respond")
        app.press("ctrl+3")
        app.click("start-class")

        # So many have small cards.
        app.find("plant:9", "u9")
        app.click("plant:9", "menu")
        app.choose("Run")
        app.find("plant:9", "Running")
        wait(lambda: trainee.status()["running"], "the trainee's plant to run")
        app.click("fail-all")
        app.choose("A Variable…")
        app.answer(Name="LT-999")
        app.press("Return")
        wait(lambda: "LT-999" in app.find("FbQuestion", "refusal").text, "the refusal")
        app.answer(Name="LT-101")
        app.press("Return")
        app.find("FbQuestion", "Kind")
        app.answer(Value="0.25")
        app.accept()
        app.click("run-all")
        for number in 1, 9:
            app.find(f"plant:{number}", "The level is <low>")
        app.click("plant:1", "menu")
        app.choose("Clear Malfunctions")
        app.find("plant:1", "No malfunctions")
        app.find("plant:2", "LT-101")
        app.click("freeze-all")
        app.find_words("Running: 0 of 9", "FbClassBoard")

        app.click("plant:2", "crew")
        app.find("FbClassBar", "The plant of u2")
        app.press("ctrl+1")
        wait(lambda: app.live("LT-101") == 0.25, "the failed level")
        app.click("FbClassBar", "return")
        app.click("clear-all")
        app.find("plant:2", "No malfunctions")
        app.click("leave")
        app.find("FbClassBar", "The project’s own plant")
        app.click("FbClassBar", "return")
        app.click("end")
        app.click("AdwMessageDialog", "End Class")
        app.find_words("0 of 9 passed", "FbClassResults")
        app.click("another")
        app.click("start-class")
        app.find("plant:9", "0 % so far")


if __name__ == "__main__":
    main()
