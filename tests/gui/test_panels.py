#!/usr/bin/env python3
"""Building panels, symbols and alarms with the mouse, and working the plant from them."""

from case import Case, main
from desktop import wait

PLANT = """\
var FEED value=1 low=0 high=10 unit=t/h flags=operator desc="Feed rate"
var LT-101 low=0 high=10 unit=m desc="Tank level"
module TANK Lag in=FEED tau=0.2 initial=1 out=LT-101
"""

DESK = PLANT + """\
panel Desk size=640,360
instrument Dial RoundMeter panel=Desk pos=20,20 value=@LT-101 high=10
instrument Digits Readout panel=Desk pos=240,20 value=@FEED
"""

VAT = """<svg xmlns="http://www.w3.org/2000/svg" width="80" height="120">
<rect id="water" x="5" y="5" width="70" height="110" fill="#39f"/><text id="title" x="20" y="60">Vat</text></svg>"""


class Panels(Case):
    def added(self, app, known=()):
        """The name of the instrument that has just been added, which is selected."""
        (name,) = wait(lambda: app.selection() - set(known), "a new instrument")
        app.find("FbInspector", name)
        return name

    def test_build_a_panel_operate_it_and_acknowledge_the_alarm(self):
        app = self.start_with(PLANT)
        app.click("new_panel")
        app.answer(Name="Desk", Title="Tank desk")
        app.accept()
        app.wait_for_page("Desk")

        # An entry from the palette, bound in the inspector: a wrong tag is refused, and a right one brings its range.
        app.drag(app.instrument_row("NumberEntry"), app.locate("Desk").point(0.2, 0.3))
        entry = self.added(app)
        app.enter("property:value", "FEDE")
        app.find_words("FEED", "property:value")
        app.wait_for_flag("refused", "property:value")
        app.enter("property:value", "FEED")
        app.wait_for_properties(entry, value="@FEED", high="10", unit="t/h", label="Feed rate")

        # A meter, from a tag that is dropped.
        app.click("variables-tab")
        app.drag(app.find("FbGrid", "LT-101").place, app.locate("Desk").point(0.4, 0.4))
        app.click("FbPanelView", "GtkPopover", "Round Meter")
        meter = self.added(app, [entry])
        app.wait_for_properties(meter, type="RoundMeter", value="@LT-101", high="10", unit="m")

        app.click("FbInspector", "Add Alarm on LT-101")
        app.wait_for_properties("LT-101-HI", tag="@LT-101", kind="high", limit="8")
        self.assertNotIn("alarm", app.properties(meter), "it would hide the tag's other alarms")
        app.enter("field:limit", "6")
        app.pick("field:priority", "Urgent")
        app.wait_for_properties("LT-101-HI", limit="6", priority="1")
        app.click("alarms-tab")
        app.find("FbAlarmsPane", "6 m")

        app.command("run")
        app.click("try_panel")
        app.click_at(app.locate(entry))
        app.wait_for_flag("focused", "FbPrompt", "GtkText")
        app.type("7\n")
        wait(lambda: app.live("FEED") == 7, "the entry to reach the plant")
        app.find("field:state", "Active, unacknowledged")

        app.click("operate_panel")
        # The banner answers a line only once it has been there long enough to be read.
        wait(lambda: app.click("FbAlarmBanner", "Acknowledge") or app.live("LT-101-HI") == 1,
             "the alarm to be active and acknowledged")

    def test_forms_and_problems(self):
        app = self.start_with(DESK)
        app.open_page("Desk")
        app.select("Dial")
        app.enter("property:colour", "mauve")
        app.find_words("not a colour", "property:colour")
        app.enter("property:colour", "red")
        app.wait_for_properties("Dial", colour="red")

        app.click_at(app.locate("Desk").point(0.9, 0.2))
        app.press("ctrl+a")
        app.find("FbInspector", "2 items")
        app.enter("property:label", "@ <b>both</b>")
        app.enter("field:width", "150")
        for name in ("Dial", "Digits"):
            app.wait_for_properties(name, label="@@ <b>both</b>")
            wait(lambda: app.properties(name).get("size", "").startswith("150,"), f"the width of {name}")

        app.command("alarm LAL LT-101 kind=low limit=0.5 suppress=FEED")
        app.command("disconnect TANK.in")
        app.command("delete FEED")
        app.open_page("Main Sheet")
        app.click("problems-tab")
        app.click_at(app.find_words("LAL · suppress", "FbGrid").place)
        app.enter("field:suppress", "")
        app.wait_for_properties("LAL", suppress=None)
        app.click_at(app.find_words("Digits · value", "FbGrid").place)
        app.wait_for_page("Desk")
        app.find_words("FEED", "FbInspector")
        app.enter("property:value", "LT-101")
        wait(lambda: not any(" · " in w.text for w in app.find("FbProblemsPane").descendants), "the problems to go")

        app.choose_at(app.find("page:Desk").place, "Duplicate")
        app.wait_for_page("Desk2")
        app.wait_for_properties("Dial2", colour="red")
        app.select("Dial2")
        app.press("ctrl+c", "ctrl+shift+v")
        app.answer(Find="Dial2", Replace_With="Gauge")
        app.accept()
        app.locate("Gauge")

        app.click("try_panel")
        app.drag(app.instrument_row("Lamp"), app.locate("Desk2").point(0.8, 0.7))
        app.wait_for_properties(self.added(app, ["Gauge"]), type="Lamp")

    def test_symbols_are_made_imported_and_carried_to_another_project(self):
        app = self.start_with(DESK)
        app.open_page("Desk")
        (self.home / "bad.svg").write_text("<svg")
        app.click("import_svg")
        app.choose_file(self.home / "bad.svg", "Open")
        app.find_words("bad.svg", "AdwMessageDialog")
        app.click("AdwMessageDialog", "Close")
        app.wait_for_flag("active", "FbWindow")

        (self.home / "Vat.svg").write_text(VAT)
        app.click("import_svg")
        app.choose_file(self.home / "Vat.svg", "Open")
        vat = self.added(app)
        app.click("more:water_visible")
        app.enter("property:water_fill_by", "LT-101")
        app.wait_for_properties(vat, type="@Vat", water_fill_by="@LT-101")

        app.click("FbInspector", "Edit the Symbol")
        app.find("drawing")
        app.press("ctrl+w")

        app.select("Dial")
        app.click("make-symbol")
        app.wait_for_flag("focused", "FbPrompt", "GtkText")
        app.press("ctrl+a")
        app.type("Loop\n")
        app.find("instrument:@Loop")

        app.choose_at(app.find("instrument:@Vat").place, "Export the SVG…")
        app.choose_file(self.home / "copy.svg", "Save")
        app.find_words("copy.svg", "AdwToastWidget")
        self.assertEqual((self.home / "copy.svg").read_text(), VAT)
        app.choose_from_main_menu("Export", "Export Library…")
        app.choose_file(self.home / "symbols.fbs", "Save")
        app.find_words("symbols.fbs", "AdwToastWidget")

        other = self.start_with("panel Other size=640,360\n")
        other.open_page("Other")
        other.choose_from_main_menu("Import", "Import Library…")
        other.choose_file(self.home / "symbols.fbs", "Open")
        other.wait_for_flag("sensitive", "FbPreview", "accept")
        other.click("FbPreview", "accept")
        other.wait_until_gone("FbPreview")
        other.wait_for_properties("Vat", svg=VAT)
        other.double_click_at(other.scroll_to("instrument:@Loop"))
        other.wait_for_properties(self.added(other), type="@Loop")


if __name__ == "__main__":
    main()
