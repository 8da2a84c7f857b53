#!/usr/bin/env python3
"""The Operate workspace: faceplates, alarms, the field, the event log and the operator's station."""

import csv
import re
from pathlib import Path

from case import Case, main
from desktop import wait

PLANT = """option step=50ms
var LT-101 unit=m low=0 high=2 desc="Tank level" system=Feed
var LIC-SP value=1 flags=operator
var LIC-OUT flags=operator
var LIC-MAN type=bool flags=operator
var LIC-AUTO type=bool flags=operator
var LIC-UP type=bool flags=operator
module LIC-101 Station in=PI.out pv=LT-101 new_sp=LIC-SP new_out=LIC-OUT to_manual=LIC-MAN to_auto=LIC-AUTO raise=LIC-UP sp_high=1.9 initial_mode=1 desc="Feed tank level"
module PI PID sp=LIC-101.sp pv=LT-101 track=LIC-101.pid_track follow=LIC-101.out kp=60 ti=1 low=0 high=100
module TANK Lag in=LIC-101.out k=0.02 tau=1 initial=1 out=LT-101
module LV-101 ControlValve in=LIC-101.out desc="Feed control valve"

composite Drive
var Drive/go type=bool port=input
var Drive/halt type=bool port=input
var Drive/clear type=bool port=input
var Drive/oil type=bool port=input
var Drive/jam type=bool port=input
var Drive/failed type=bool port=output
module Drive/M Motor start=go stop=halt reset=clear permit1=oil trip1=jam run_up=0.5 tripped=failed
var START type=bool flags=operator
var STOP type=bool flags=operator
var RESET type=bool flags=operator
var OIL type=bool flags=local desc="Oil <pump> is on" system=Pumps
var JAM type=bool flags=local desc="轴卡住" system=Pumps
var BYPASS flags=local unit=% low=0 high=100 desc="Bypass valve"
module P-101 Drive go=START halt=STOP clear=RESET oil=OIL jam=JAM desc="Feed pump" system=Pumps

var OPEN type=bool flags=operator
module MOV MotorValve open=OPEN may_open1=OIL travel=1 desc="Suction valve"
var TIC-SP value=40 unit=°C low=0 high=120 flags=operator
var TIC-MAN type=bool flags=operator
var TIC-OUT flags=operator
module TIC PID sp=TIC-SP pv=HEAT.out track=TIC-MAN follow=TIC-OUT ti=1 initial=40 low=0 high=100
module HEAT Lag in=TIC.out tau=1 initial=40

alarm LAH-101 LT-101 kind=high limit=1.5 priority=2 desc="Tank level is high" group=Feed
alarm LAHH-101 LT-101 kind=high-high limit=1.7 desc="=Tank is about to spill" group=Feed
alarm P-TRIP P-101.failed desc="Feed pump tripped" priority=1
alarm NO-OIL OIL limit=0 suppress=P-101/M.tripped priority=4 desc="No oil"

panel Overview size=1100,620
panel Pumps size=1100,620
panel Pumphouse local=true
instrument T Tank panel=Overview pos=80,80 size=120,200 fill_by=@LT-101 fill_high=2 faceplate=@PI label=T-101
instrument LV ControlValve panel=Overview pos=40,360 size=40,40 module=@LV-101 label=LV-101
instrument V MotorValve panel=Overview pos=130,360 size=40,40 module=@MOV label=MOV
instrument H HeatExchanger panel=Overview pos=60,480 faceplate=@TIC label=E-101
instrument P Pump panel=Pumps pos=100,100 size=60,60 faceplate=@P-101 confirm=true label=P-101
trend Level LT-101 LIC-101.sp
"""

PIPEWORK = """var RUN type=bool flags=operator
var OPENING flags=operator
var START type=bool flags=operator
var CALL type=bool
module WELL Boundary p=0.1
module JOINT Node
module BASIN Tank
module PUMP Pump from=WELL to=JOINT run=RUN
module VALVE Valve from=JOINT to=BASIN.top demand=OPENING
module EITHER Or in1=CALL in2=START
module MOTOR Motor start=EITHER.out
module STANDBY Pump from=WELL to=JOINT run=MOTOR.run
panel Station
instrument P Pump panel=Station pos=100,100 module=@PUMP
instrument S Pump panel=Station pos=100,300 module=@STANDBY
instrument V ControlValve panel=Station pos=200,200 module=@VALVE
"""

LOOP, PUMP = "faceplate:LIC-101", "faceplate:P-101"


class Operate(Case):
    def start_station(self, script=PLANT):
        path = self.home / "plant.fbs"
        path.write_text(script)
        app = self.start("--operator", path)
        wait(lambda: app.status()["running"], "the plant to run")
        return app

    def go(self, app, display):
        app.click("display:" + display)
        app.wait_for_flag("selected", "display:" + display)

    def give(self, app, faceplate, port, text):
        app.fill(port, text, within=(faceplate,))
        app.press("Return")

    def wait_for_state(self, app, faceplate, state):
        wait(lambda: app.find(faceplate, "state").text == state, f"{faceplate} to be {state}")

    def confirm(self, app, faceplate):
        app.click(faceplate, "confirm")
        app.wait_until_gone(faceplate, "confirm")

    def switch_in_field(self, app, tag, side):
        self.go(app, "Local Controls")
        app.click("local:" + tag, side)
        wait(lambda: app.live(tag) == (side == "on"), f"{tag} to be {side}")

    def pick(self, app, picker, value):
        app.click(picker)
        app.click(picker, "GtkPopover", value)
        app.wait_until_gone(picker, "GtkPopover")

    def test_loops_and_valves_are_worked_from_faceplates(self):
        app = self.start_station()
        app.click_at(app.locate("T"))
        self.wait_for_state(app, LOOP, "Auto")
        self.give(app, LOOP, "sp", "1.95")
        app.find_words("Enter at most 1.9 m", LOOP)
        self.assertEqual((app.find(LOOP, "sp").text, app.live("LIC-SP")), ("1.95", 1))
        self.give(app, LOOP, "sp", "1.2")
        wait(lambda: abs(app.live("LT-101") - 1.2) < 0.02, "the level to follow")
        app.click(LOOP, "out")
        app.find_words("only in manual", LOOP)
        app.click(LOOP, "cascade")
        app.find_words("“to_cascade” is not wired", LOOP)

        app.click(LOOP, "manual")
        self.wait_for_state(app, LOOP, "Manual")
        self.give(app, LOOP, "out", "0")
        app.find_words("LIC-OUT has that value already", LOOP)
        self.give(app, LOOP, "out", "30")
        wait(lambda: app.live("LIC-101.out") == 30, "the manual output")
        app.move(app.find(LOOP, "raise").place)
        self.desktop.xdotool("mousedown", 1)
        wait(lambda: app.live("LIC-101.out") > 31, "a held button to go on raising")
        self.desktop.xdotool("mouseup", 1)
        wait(lambda: app.live("LIC-UP") == 0, "the button to be let go")

        app.click_at(app.locate("H"))
        app.click("faceplate:TIC", "manual")
        self.wait_for_state(app, "faceplate:TIC", "Manual")
        self.assertAlmostEqual(app.live("TIC.out"), 40, places=3)

        app.click_at(app.locate("V"))
        app.find_words("Opening blocked by OIL", "faceplate:MOV")
        app.press("Escape")
        app.wait_until_gone("faceplate:MOV")
        before = app.find(LOOP, "title").place
        app.drag(before, before.moved(-200, 40))
        wait(lambda: abs(app.find(LOOP, "title").place.x - before.x + 200) < 3, "the faceplate to move")

    def test_equipment_in_pipes_is_worked_from_faceplates(self):
        app = self.start_station(PIPEWORK)
        app.click_at(app.locate("P"))
        self.wait_for_state(app, "faceplate:PUMP", "Stopped")
        app.click("faceplate:PUMP", "start")
        self.wait_for_state(app, "faceplate:PUMP", "Running")
        app.click("faceplate:PUMP", "close-faceplate")

        app.click_at(app.locate("V"))
        self.wait_for_state(app, "faceplate:VALVE", "Closed")
        self.give(app, "faceplate:VALVE", "demand", "60")
        wait(lambda: app.live("VALVE.q") > 1, "the water to flow")
        app.click("faceplate:VALVE", "close-faceplate")

        app.click_at(app.locate("S"))
        app.click("faceplate:MOTOR", "start")
        wait(lambda: app.live("STANDBY.speed") > 0, "its motor to be started through the Or")

    def test_a_motor_names_what_blocks_and_trips_it(self):
        app = self.start_station()
        self.go(app, "Pumps")
        app.click_at(app.locate("P"))
        app.find(PUMP, "Start blocked by OIL (Oil <pump> is on)")
        app.wait_for_flag("dim", PUMP, "start")
        app.drag(app.find(PUMP, "title").place, app.find(PUMP, "title").place.moved(-800, 0))
        self.switch_in_field(app, "OIL", "on")
        app.fill("local:BYPASS", "120")
        app.press("Return")
        app.find_words("Enter at most 100 %", "local:BYPASS")

        app.click(PUMP, "start")
        app.find(PUMP, "Start P-101?")
        app.click(PUMP, "cancel")
        app.wait_until_gone(PUMP, "confirm")
        self.assertEqual(app.live("P-101/M.run"), 0)
        app.click(PUMP, "start")
        self.confirm(app, PUMP)
        self.wait_for_state(app, PUMP, "Running")

        self.switch_in_field(app, "JAM", "on")
        app.find(PUMP, "Tripped by JAM (轴卡住)")
        app.find(PUMP, "P-TRIP")
        self.switch_in_field(app, "JAM", "off")
        app.click(PUMP, "reset")
        self.confirm(app, PUMP)
        self.wait_for_state(app, PUMP, "Stopped")
        app.press("alt+Left")
        app.wait_for_flag("selected", "display:Pumps")

    def test_an_alarm_is_silenced_acknowledged_shelved_and_logged(self):
        app = self.start_with(PLANT)
        app.command("run")
        app.find("alarm-indicator", "1")
        app.click("show_operate")
        app.wait_for_flag("sensitive", "silence")
        app.click("silence")
        wait(lambda: "sensitive" not in app.find("silence").flags, "silence")
        app.find("FbAlarmBanner", "Unacknowledged")

        app.click_at(app.locate("T"))
        self.give(app, LOOP, "sp", "1.85")
        app.find("FbAlarmBanner", "LAHH-101")
        app.wait_for_flag("sensitive", "silence")
        app.click(LOOP, "close-faceplate")

        app.press("F4")
        app.find("FbAlarmTable", "First out")
        self.pick(app, "alarm-priority", "High")
        app.wait_until_gone("FbAlarmTable", "LAHH-101")
        app.click("acknowledge-page")
        app.find("FbAlarmTable", "Acknowledged")
        app.find("FbAlarmBanner", "2 new · 0 shelved")
        wait(lambda: app.press("F8") or app.peek("FbAlarmBanner", "0 new · 0 shelved"), "the banner to have been read")
        self.assertNotIn("sensitive", app.find("silence").flags)

        app.click("FbAlarmTable", "LAH-101")
        app.click("shelve")
        before = app.status()["time"]
        app.choose("For 5 Minutes")
        after = app.status()["time"]
        app.wait_until_gone("FbAlarmBanner", "LAH-101")
        app.click("shelved")
        until = app.find_words("Until 00:", "FbAlarmTable")
        minutes, seconds = map(int, re.search(r"00:(\d\d):(\d\d)", until.text).groups())
        self.assertTrue(before - 1 <= 60 * minutes + seconds - 300 <= after + 1, until.text)
        app.click_at(until.place)
        app.click("FbAlarmList", "show")
        app.wait_for_flag("selected", "display:Overview")
        app.click("back")
        app.click("unshelve")
        app.find("FbAlarmBanner", "1 new · 0 shelved")

        self.go(app, "Events")
        app.find("events-table", "write LIC-SP 1.85")
        self.assertIsNone(app.peek("events-table", "run"))
        self.pick(app, "events-system", "Feed")
        app.wait_until_gone("events-table", "write LIC-SP 1.85")
        app.find("events-table", "shelve LAH-101 5min")
        self.pick(app, "events-kind", "Alarm")
        app.wait_until_gone("events-table", "shelve LAH-101 5min")
        app.fill("events-from", "1:00:00")
        app.find_words("No events", "FbEventsPane")
        app.fill("events-from", "soon")
        app.find_words("“soon” is not a time", "FbEventsPane")
        app.fill("events-from", "0")
        app.fill("events-filter", "SPILL")
        wait(lambda: not any("level is high" in w.text for w in app.find("events-table").descendants), "the filter")
        app.click("events-export")
        app.choose_file(self.home / "log.csv", "Save")
        app.find_words("log.csv", "AdwToastWidget")
        with open(self.home / "log.csv", encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        self.assertEqual({(row["kind"], row["subsystem"], row["item"]) for row in rows}, {("Alarm", "Feed", "LAHH-101")})
        self.assertIn("came: =Tank is about to spill", rows[0]["event"])

    def test_a_critical_slave_loop_asks_before_every_change(self):
        path = self.home / "cascade.fbs"
        path.write_text("""var MAN type=bool flags=operator
var OUT flags=operator
var UP type=bool flags=operator
var LS type=bool flags=local
module MASTER Station raise=UP initial=20
module SLAVE PID sp=MASTER.out track=MAN follow=OUT low=0 high=100
module GO And in1=LS in2=1
module M Motor local_start=GO.out
panel P
instrument S Tank panel=P pos=40,40 faceplate=@SLAVE confirm=true
instrument T Tank panel=P pos=240,40 faceplate=@MASTER
instrument B PushButton panel=P pos=40,400 value=@UP confirm=true
""")
        app = self.start("--operator", path)
        app.click_at(app.locate("S"))
        app.click("faceplate:SLAVE", "manual")
        self.confirm(app, "faceplate:SLAVE")
        self.wait_for_state(app, "faceplate:SLAVE", "Manual")
        self.give(app, "faceplate:SLAVE", "out", "55")
        app.find("Set OUT of SLAVE to 55?")
        self.assertNotEqual(app.live("OUT"), 55)
        self.confirm(app, "faceplate:SLAVE")
        wait(lambda: app.live("SLAVE.out") == 55, "the output")

        app.click_at(app.locate("T"))
        app.click("faceplate:MASTER", "raise")
        app.find("faceplate:MASTER", "confirm")
        self.assertEqual(app.live("MASTER.out"), 20)
        self.confirm(app, "faceplate:MASTER")
        app.click("faceplate:MASTER", "raise")
        wait(lambda: app.live("MASTER.out") > 20 and app.live("UP") == 0, "a pulse of the armed button")
        self.go(app, "Local Controls")
        app.find("local:LS", "press")

        app.click("FbRunBar", "reset")
        app.click("AdwMessageDialog", "Cancel")
        app.wait_until_gone("AdwMessageDialog")
        stopped_at = app.status()["time"]
        app.process.terminate()
        app.wait_for_exit()
        self.assertGreaterEqual(self.start("--operator", path).status()["time"], stopped_at)
        self.assertEqual(len(list(self.home.glob("Flyball/*.flyball"))), 1)

    def test_a_flood_is_listed_and_only_its_page_is_acknowledged(self):
        path = self.home / "flood.fbs"
        path.write_text('module C Equations states="z=0" outputs="y" text="der(z) = 1; y = sin(3*z)"\n'
                        + "".join(f"alarm A{i} C.y kind=high limit={i / 300 - 0.9}\n" for i in range(500)))
        app = self.start("--operator", path)
        self.go(app, "Alarms")
        app.click("FbAlarmTable", "Alarm")
        wait(lambda: app.status()["time"] > 4, "every alarm to come twice")
        app.press("F6")
        app.find("FbRunBar", "Frozen")
        app.find("FbAlarmBanner", "500 new · 0 shelved")
        app.click("FbAlarmList", "new")
        table = app.find("FbGrid")
        seen = [w.text for w in table.descendants if re.fullmatch(r"A\d+", w.text)
                and w.place.y + w.place.height <= table.place.y + table.place.height]
        self.assertEqual(set(seen), {f"A{i}" for i in range(len(seen))})
        app.click("acknowledge-page")
        app.wait_until_gone("FbAlarmBanner", "500 new · 0 shelved")
        self.assertIn(500 - int(app.find_words("new ·", "FbAlarmBanner").text.split()[0]), (len(seen) - 1, len(seen)))

        def count_new():
            return int(app.find_words("new ·", "FbAlarmBanner").text.split()[0])
        before = count_new()
        self.desktop.xdotool("sleep", 0.6, "keydown", "F8", "sleep", 1.5, "keyup", "F8")
        wait(lambda: count_new() < before, "the banner to be acknowledged")
        self.assertGreaterEqual(count_new(), before - 3)

    def test_the_station_cannot_edit_and_has_further_windows(self):
        app = self.start_station()
        window = app.find("FbWindow").place
        self.assertEqual((window.width, window.height), (1280, 720))
        app.press("ctrl+1", "ctrl+z", "ctrl+k", "ctrl+t", "alt+5", "ctrl+n", "ctrl+w", "ctrl+shift+w")
        self.go(app, "Level")
        app.find("FbTrendView")
        for absent in "FbModelWorkspace", "switcher", "undo", "FbFinder", "FbQuestion":
            self.assertIsNone(app.peek(absent), absent)

        app.click("new-window")
        app.wait_for_flag("active", "FbOperateWindow")
        app.click("FbOperateWindow", "silence")
        wait(lambda: "sensitive" not in app.find("FbWindow", "silence").flags, "the one horn to stop")
        app.click("FbOperateWindow", "freeze")
        app.find("FbWindow", "FbRunBar", "Frozen")

    def test_every_display_of_every_example_opens_with_no_warning(self):
        examples = sorted(Path(__file__).parents[2].glob("data/examples/*.fbs"))
        self.assertTrue(examples)
        for example in examples:
            app = self.start("--operator", example)
            app.find("FbPanelView")
            for row in app.find("FbNavigator").descendants:
                if row.name.startswith("display:"):
                    self.go(app, row.name.removeprefix("display:"))
                    app.ask("frame")
            app.process.terminate()
            app.wait_for_exit()

    def test_operate_follows_edits_and_keys_work_after_a_chooser(self):
        app = self.start_with("var OPEN type=bool flags=operator\nmodule MOV MotorValve open=OPEN\n")
        app.press("ctrl+2")
        app.find("No Panels Yet")
        app.press("ctrl+1")
        app.choose_from_main_menu("Export", "Export Tag List…")
        app.choose_file(self.home / "tags.csv", "Save")
        app.wait_for_flag("active", "FbWindow")
        app.command("panel Desk")
        app.command("instrument V MotorValve panel=Desk pos=40,40 module=@MOV")
        app.press("ctrl+2")
        app.click_at(app.locate("V"))
        app.find("faceplate:MOV")
        app.press("ctrl+1")
        app.command("rename MOV HV-1")
        app.press("ctrl+2")
        app.find("faceplate:HV-1")
        app.press("ctrl+1")
        app.command("delete HV-1 Desk")
        app.press("ctrl+2")
        app.find("No Panels Yet")
        self.assertIsNone(app.peek("FbFaceplate"))


if __name__ == "__main__":
    main()
