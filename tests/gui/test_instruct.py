#!/usr/bin/env python3
"""The Instruct workspace: upsets, their list, the catalogue, initial conditions, and what a trainee sees of it."""

from case import Case, main
from desktop import wait

PLANT = """var LEVEL value=40 unit=mm low=0 high=100 flags=external desc="True level"
var LI unit=mm low=0 high=100 desc="Level <indicated>"
var SHOWN unit=mm
var SP value=40 flags=operator
var SPARE value=1
module LT Transmitter in=LEVEL out=LI
module FILTER Lag in=LI tau=0.1 initial=40 out=SHOWN
module LIC PID sp=SP pv=SHOWN
alarm LAH LI kind=high limit=60 desc="Level is high"
panel Desk size=900,500
instrument M RoundMeter panel=Desk pos=40,40 size=200,200 value=@LI
instrument T Tank panel=Desk pos=300,40 size=120,200 fill_by=@SHOWN faceplate=@LIC
malfunction Offset desc="Calibration & zero" system=Drum
effect Offset-1 malfunction=Offset tag=LT.bias kind=bias value=20
effect Offset-2 malfunction=Offset tag=SPARE kind=stuck
malfunction Other system=Furnace
effect Other-1 malfunction=Other tag=LI kind=stuck
lesson Drill desc="A drill" limit=10min
event Drill-1 lesson=Drill at=5min do="inject Offset"
objective Drill-2 lesson=Drill kind=keep tag=LEVEL low=10 high=90
"""

TELLING = ("fail", "override", "really", "inject", "offset", "bookmark", "instruct", "spare", "write level", "why")


class Instruct(Case):
    def command(self, app, *lines):
        app.press("ctrl+1")
        for line in lines:
            app.command(line)
        app.press("ctrl+3")

    def apply(self, app):
        app.accept()
        app.press("F7")

    def assert_nothing_is_told(self, app, inside):
        texts = [w.text for w in app.find(inside).descendants if w.place.width > 0]
        self.assertEqual([text for text in texts if any(word in text.lower() for word in TELLING)], [])

    def test_an_exercise_is_run_and_the_trainee_sees_only_its_effects(self):
        app = self.start_with(PLANT)
        app.command('snapshot Calm desc="All is well"')
        app.click("show_instruct")
        app.find("Nothing is active or armed")
        app.press("F7")

        # A refusal stays in the dialog.
        app.choose_at(app.locate("M"), "Fail…")
        app.wait_for_flag("active", "FbQuestion")
        app.pick("Kind", "Bias")
        app.fill("Value", "much", within=("FbQuestion",))
        app.click("FbQuestion", "accept")
        app.find_words("“much”", "FbQuestion")
        app.fill("Value", "30", within=("FbQuestion",))
        app.fill("duration", "2min")
        self.apply(app)
        app.find("upset:LI", "LI is off by 30 mm, for 2 min")
        app.find("upset:LI", "Shows 70.00 mm, really 40.00 mm\nEnds in 2 min")
        app.click("upset:LI", "clear")
        app.find("Nothing is active or armed")

        app.choose_at(app.locate("M"), "Override…")
        app.answer(Value="75")
        app.pick("Trigger", "When a Tag Passes a Value")
        app.fill("watched", "LEVEL")
        app.fill("limit", "45")
        self.apply(app)
        app.find("upset:LI", "When LEVEL > 45")
        app.find("0 active, 1 armed")
        app.click("tool:field")
        app.enter("local:LEVEL", "50")
        app.press("F7", "F7", "F7")
        app.find("upset:LI", "Shows 75.00 mm, really 50.00 mm")

        app.click("tool:malfunctions")
        app.find("catalogue:Other")
        app.fill("catalogue-search", "drum")
        app.wait_until_gone("catalogue:Other")
        app.click("catalogue:Offset", "inject")
        app.find_words("LT.bias is off by 20", "FbQuestion")
        app.answer(Severity="50")
        self.apply(app)
        app.find("upsets:Offset", "Calibration & zero")
        app.find("upsets:Offset", "LT.bias is off by 10")
        app.find("upsets:Offset", "SPARE sticks")
        app.click_at(app.locate("T"))
        app.find("faceplate:LIC", "SHOWN is really 50.00 mm")

        # An edit that a trigger makes is hidden too.
        self.command(app, "at 1s set SPARE 2", "bookmark", "write SP 41", "advance 5s")
        app.click("display:Events")
        app.find("events-table", "set SPARE 2")
        app.press("ctrl+2")
        app.click_at(app.locate("T"))
        app.find("faceplate:LIC")
        app.click_at(app.locate("M"), button=3)
        app.find("GtkPopoverMenu", "Trend LI")
        self.assert_nothing_is_told(app, "FbOperateWorkspace")
        app.choose("Trend LI")
        app.click("close-faceplate")
        app.click_at(app.find("FbPenRow").place, button=3)
        app.find("GtkPopoverMenu", "Trend")
        self.assert_nothing_is_told(app, "GtkPopoverMenu")
        app.press("Escape", "ctrl+k")
        self.assertIsNone(app.peek("FbFinder"))
        app.click("display:Events")
        app.find("events-table", "write SP 41")
        app.find_words("Level is high", "events-table")
        self.assert_nothing_is_told(app, "FbOperateWorkspace")

        # A block with several outputs has a submenu for each.
        app.press("ctrl+1")
        app.choose_at(app.locate("LT"), "Outputs", "Override or Fail LT.bad", "Override…")
        app.wait_for_flag("active", "FbQuestion")
        self.apply(app)
        app.press("ctrl+3")
        app.find("upset:LT.bad", "Shows true, really false")

        self.command(app, "seek 2s")
        app.find("FbRunBar", "Replay Paused")
        self.command(app, "seek end", "module NEW Lag")
        app.click("upsets:Offset", "clear")
        app.wait_until_gone("upset:SPARE")
        app.click("clear-all")
        app.find("Nothing is active or armed")
        app.press("F7")
        wait(lambda: app.live("LI") == 50, "the true level")

        app.click("tool:start")
        app.find("snapshot:Calm", "All is well")
        app.click("snapshot:Calm", "restore")
        app.find_words("NEW, which starts afresh", "FbSnapshotList")

        self.command(app, "start Drill", "override SP 3", 'when "LEVEL > 99" fail LI stuck delay=10s')
        app.find("upset:LI", "When LEVEL > 99, after a delay of 10 s")
        app.find("upset:SP")
        app.click("clear-all")
        app.wait_until_gone("upset:SP")
        app.find("upsets:Drill", "Calibration & zero")

    def test_an_operators_station_has_no_way_in(self):
        path = self.home / "plant.fbs"
        path.write_text(PLANT)
        app = self.start("--operator", path)
        app.find("FbPanelView")
        app.press("ctrl+3")
        app.click("main_menu")
        app.find("GtkPopoverMenu", "Quit")
        for name in ("show_instruct", "FbInstructWorkspace", "Malfunctions…", "Lessons…"):
            self.assertIsNone(app.peek(name))


if __name__ == "__main__":
    main()
