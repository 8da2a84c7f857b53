#!/usr/bin/env python3
"""The window at the stations of one server: under each role, in an outage, and beside another engineer."""

import signal
import subprocess

from case import Case, main
from desktop import wait

PLANT = """\
var SP value=1 unit=m low=0 high=2 flags=operator system=Feed desc="Level set point" pos=40,40
var LT-101 unit=m low=0 high=2 desc="Tank level" system=Feed pos=520,40
module TANK Lag in=SP tau=2 initial=1 out=LT-101 system=Feed pos=280,40
var JOG type=bool flags=panel system=Feed pos=40,200
var BLOW type=bool flags=panel system=Steam pos=40,280
module FLOW Gain in=SP k=3 system=Steam pos=280,200
module LIC PID sp=SP pv=LT-101 system=Feed pos=520,200
alarm LAL-101 LT-101 kind=low limit=0.8
trend Level LT-101 SP
var DRAIN type=bool flags=local system=Feed pos=40,360
sheet Spare system=Steam

panel Desk size=900,420
instrument Dial RoundMeter panel=Desk pos=30,30 size=160,160 value=@LT-101 high=2 label=LT-101
instrument Drum Tank panel=Desk pos=240,40 size=90,150 fill_by=@LT-101 fill_high=2 faceplate=@LIC label=T-101
instrument Inch PushButton panel=Desk pos=60,250 value=@JOG label=JOG
instrument Vent PushButton panel=Desk pos=240,250 value=@BLOW label=BLOW
instrument Warning Text panel=Desk pos=420,60 size=140,40 text=Blowing visible=@BLOW

lesson Sag desc="A sagging level" briefing="Answer the <b>alarm</b>." limit=30min
event Secret lesson=Sag at=0.5s do="fail LT-101 bias value=-0.5"
ending Done lesson=Sag when="'LAL-101' == 1"
objective Answer lesson=Sag kind=respond alarm=LAL-101 within=20min desc="Answer the alarm"
"""

STALE = "◷"


class Stations(Case):
    def hold(self, app, name):
        app.move(app.locate(name))
        self.desktop.xdotool("mousedown", 1)

    def let_go(self):
        self.desktop.xdotool("mouseup", 1)

    def wait_for_refusal(self, app, words):
        wait(lambda: any(words in row[0] for row in app.ask("refusal")), f"a refusal with “{words}”")

    def assert_dead(self, app, *path):
        wait(lambda: "sensitive" not in app.find(*path).flags, f"{path} to be insensitive")

    def assert_only_looks(self, app):
        """A drag and the keys of editing do nothing to a block, and are not even refused."""
        app.press("ctrl+1")
        app.select("FLOW")
        self.assert_dead(app, "FbInspector", "input:k", "GtkText")
        self.assertIsNone(app.peek("FbBlockPalette"))
        before = app.locate("FLOW")
        app.drag(before, before.moved(60, 40))
        app.press("Delete", "ctrl+d")
        self.assertEqual(app.locate("FLOW"), before)
        app.choose_at(before, "Trend FLOW.out")
        app.find("legend", "FLOW.out")
        self.assertIsNone(app.peek("AdwToastWidget"))

    def list_colours(self, place):
        crop = f"{place.width:.0f}x{place.height:.0f}+{place.x:.0f}+{place.y:.0f}"
        lines = subprocess.run(["import", "-silent", "-window", str(place.window), "-crop", crop, "-depth", "8", "txt:-"],
                               env=self.desktop.env, check=True, capture_output=True, text=True).stdout.splitlines()
        return [line.split()[2][:7] for line in lines[1:]]

    def is_marked(self, app, name, peer):
        """Whether the colour of the peer's avatar is drawn left of the item."""
        avatar = self.list_colours(app.find("avatar:" + peer).place)
        place = app.locate(name)
        edge = type(place)(place.window, place.x - 60, place.y, 60, place.height)
        return max(avatar, key=avatar.count) in self.list_colours(edge)

    def test_an_operator_works_only_their_own_subsystem(self):
        server = self.serve(PLANT)
        server.add_user("olga", "operator", "--system", "Feed")
        app = self.join(server, "olga", "operator")
        app.find("FbOperateWorkspace")
        app.find("AdwHeaderBar", "olga · Operator of Feed")
        app.press("ctrl+3", "F5")
        for name in "show_instruct", "run", "reset", "speed", "FbInstructWorkspace", "Lessons":
            self.assertIsNone(app.peek(name), name)

        app.click_at(app.locate("Vent"))
        self.wait_for_refusal(app, "not in your part of the plant")
        self.hold(app, "Inch")
        wait(lambda: server.value("JOG") == 1, "the press")
        self.let_go()
        wait(lambda: server.command("step") or server.value("JOG") == 0, "the lift, which takes a frame")
        self.assertFalse(app.status()["running"])
        app.click("display:Events")
        app.find("events-table", "olga")

        server.command("start Sag")
        app.find("FbLessonDesk", "Answer the <b>alarm</b>.")
        self.assertIsNone(app.peek("FbLessonDesk", "stop"))
        app.press("Escape")
        app.wait_until_gone("FbLessonDesk")
        server.command("run")
        app.find("FbAlarmBanner", "LAL-101")
        wait(lambda: app.peek("FbScoreView", "Passed, 100 %") or app.press("F8"), "the result to come up by itself")
        for widget in app.widgets():
            self.assertNotRegex(widget.text, r"Secret|bias")
        app.press("Escape")
        app.wait_until_gone("FbLessonDesk")
        self.assert_only_looks(app)

    def test_an_observer_reads_and_an_instructor_runs(self):
        server = self.serve(PLANT)
        server.command("write SP 0\nadvance 5s")
        observer = self.join(server, "otto", "observer")
        observer.find("FbAlarmBanner", "LAL-101")
        self.assert_dead(observer, "FbAlarmBanner", "acknowledge")
        observer.click_at(observer.locate("Inch"))
        self.wait_for_refusal(observer, "Operator")

        app = self.join(server, "ines", "instructor")
        app.find("FbInstructWorkspace")
        app.click("peers")
        app.find("GtkPopover", "Observer")
        app.press("Escape")
        app.wait_until_gone("GtkPopover")
        app.click("run")
        wait(lambda: observer.status()["running"], "the observer to see it run")
        app.click("FbSnapshotList", "take")
        app.answer(Name="Low")
        app.accept()
        app.find("snapshot:Low")
        self.assert_only_looks(app)
        app.click_at(app.find("page:Spare").place, button=3)
        self.assert_dead(app, "GtkPopoverMenu", "Disable Subsystem “Steam”")

    def test_a_replay_dims_the_controls_of_an_operator(self):
        server = self.serve(PLANT)
        server.command("write SP 0.5\nadvance 20s")
        app = self.join(server, "olga", "operator")
        app.click("display:Local Controls")
        app.wait_for_flag("sensitive", "FbFieldPage", "On")
        app.wait_for_flag("sensitive", "FbAlarmBanner", "acknowledge")

        server.command("seek 10s")
        self.assert_dead(app, "FbFieldPage", "On")
        app.find("FbAlarmBanner", "LAL-101")
        self.assert_dead(app, "FbAlarmBanner", "acknowledge")
        server.command("takeover")
        app.wait_for_flag("sensitive", "FbFieldPage", "On")
        app.wait_for_flag("sensitive", "FbAlarmBanner", "acknowledge")

        instructor = self.join(server, "ines", "instructor")
        instructor.click("tool:lesson")
        instructor.click("FbLessonPane", "start")
        instructor.find_words("olga", "FbScoreView")

    def test_a_trainee_learns_that_a_lesson_was_stopped_on_a_frozen_plant(self):
        server = self.serve(PLANT)
        app = self.join(server, "olga", "operator")
        server.command("start Sag\nadvance 0.2s")
        app.find_words("so far", "FbScoreView")
        wait(lambda: app.status()["time"] == 0.2, "the advance")
        app.settle()
        server.command("stop")
        app.find_words("Failed", "FbScoreView")

    def test_an_outage_shows_and_mends_itself(self):
        server = self.serve(PLANT, "--run")
        app = self.join(server, "eve", "engineer")
        app.select("TANK")
        app.press("ctrl+2")
        app.click_at(app.locate("Drum"))
        app.find("faceplate:LIC", "pv", "1.000")
        self.hold(app, "Inch")
        wait(lambda: app.live("JOG") == 1, "the press")

        server.pause()
        app.find_words("keeps trying", "outage")
        app.find("FbRunBar", "Offline")
        app.find("faceplate:LIC", "pv", STALE + " 1.000")
        app.find("FbAlarmBanner", "Alarms are not known")
        self.assert_dead(app, "freeze")
        app.ask("frame")
        self.assertEqual(len(set(self.list_colours(app.locate("Warning")))), 1, "what was hidden stays hidden")
        self.let_go()
        app.click_at(app.locate("Vent"))
        wait(lambda: app.ask("refusal"), "the control to refuse")

        server.resume()
        app.wait_until_gone("outage")
        app.find("faceplate:LIC", "pv", "1.000")
        wait(lambda: app.live("JOG") == 0, "the button to come up")
        self.assertEqual(server.value("BLOW"), 0)

        # What is done while the station is away reaches its log and its model.
        app.press("ctrl+1", "alt+3")
        app.find_words("lift JOG", "events-table")
        server.kill()
        app.find_words(STALE, "FbInspector")
        app.process.send_signal(signal.SIGSTOP)
        try:
            server.start()
            server.command("module LATE Gain pos=280,340")
        finally:
            app.process.send_signal(signal.SIGCONT)
        app.wait_until_gone("outage")
        app.find_words("module LATE", "events-table")
        self.assertIn("LATE", app.positions())
        wait(lambda: not any(STALE in widget.text for widget in app.widgets()), "fresh values")

    def test_two_engineers_see_each_other_and_keep_their_work(self):
        server = self.serve(PLANT)
        ann = self.join(server, "ann", "engineer")
        ann.select("TANK")
        bob = self.join(server, "bob", "engineer")
        wait(lambda: self.is_marked(bob, "TANK", "ann"), "Ann's selection")
        self.assertFalse(self.is_marked(bob, "FLOW", "ann"))

        bob.select("FLOW")
        bob.fill("input:k", "4")
        server.command("rename FLOW STEAM\nset STEAM.k 9")
        bob.find("FbInspector", "STEAM")
        bob.type("2\n")
        wait(lambda: ann.stored("STEAM.k") == 42, "what Bob typed")

        server.command("set STEAM.k 7")
        bob.click("undo")
        bob.find_words("script", "AdwToastWidget")
        self.assertEqual(bob.stored("STEAM.k"), 7)
        self.dismiss_toast(bob)

        start = bob.locate("STEAM").point()
        self.hold(bob, "STEAM")
        bob.move(start.moved(0, 20))
        bob.move(start.moved(0, 40))
        server.command("delete STEAM")
        wait(lambda: "STEAM" not in bob.positions(), "the block to go from under the pointer")
        bob.move(start.moved(0, 50))
        self.let_go()

        # Both windows give it a place, but only Bob's stores that, so his undo is still his.
        bob.command("module LOOSE Gain")
        wait(lambda: "LOOSE" in ann.positions(), "the place")
        bob.click("undo")
        wait(lambda: not ann.ask("tag LOOSE.out"), "the undo")

        ann.process.terminate()
        ann.wait_for_exit()
        bob.wait_until_gone("peers")


if __name__ == "__main__":
    main()
