#!/usr/bin/env python3
"""Making a composite, using it twice, and changing it while the plant runs."""

from case import Case, main
from desktop import wait

PLANT = """
module SOURCE Constant value=3 pos=40,40
module SPAN Gain in=SOURCE.out k=2 pos=240,40
module TRIM Gain in=SPAN.out k=10 pos=440,40
module READER Gain in=TRIM.out pos=640,40
"""

NESTED = """
composite Inner
var Inner/u port=input
var Inner/y port=output
module Inner/G Gain in=u k=2 out=y
composite Outer
var Outer/u port=input
module Outer/I Inner u=u
module A Outer u=5 pos=40,40
"""


class Composites(Case):
    def test_make_use_twice_and_edit_while_running(self):
        app = self.start_with(PLANT)
        app.press("F5", "ctrl+g")
        app.find_words("First select", "AdwToastWidget")
        self.dismiss_toast(app)
        app.select("SPAN")
        self.desktop.xdotool("keydown", "shift")
        app.click_at(app.locate("TRIM"))
        self.desktop.xdotool("keyup", "shift")
        app.press("ctrl+g")
        app.answer(Composite="Lag", This_Instance="FT-1")
        app.click("port:SPAN.k")
        app.fill("port-name:SPAN.k", "range")
        app.fill("port-name:SOURCE.out", "flow")
        app.press("Return")
        app.find_words("“Lag” is an algorithm", "FbQuestion")
        app.answer(Composite="Sensor")
        app.accept()
        wait(lambda: app.selection() == {"FT-1"}, "the instance to be selected")
        self.assertEqual((app.source("FT-1.flow"), app.source("READER.in")), ("SOURCE.out", "FT-1.out"))

        before = set(app.positions())
        app.drag(app.scroll_to("block:Sensor"), app.locate("FT-1").point(0.5, 2.5))
        (second,) = wait(lambda: {name for name in set(app.positions()) - before if "/" not in name}, "an instance")
        app.drag(app.locate("SOURCE.out"), app.locate(second + ".flow"))
        app.select(second)
        app.enter("input:range", "5")
        wait(lambda: app.live(second + ".out") == 3 * 5 * 10, "the second to have its own range")

        app.select("FT-1")
        app.double_click_at(app.locate("FT-1"))
        app.wait_for_page("Sensor", "FT-1")
        app.find_words("all 2 instances", "path_bar")
        wait(lambda: app.live("FT-1/SPAN.out") == 3 * 2, "the values inside")
        app.select("Sensor/TRIM")
        app.enter("input:k", "100")
        app.click("path", "Main Sheet")
        app.wait_for_page("")
        wait(lambda: (app.live("FT-1.out"), app.live(second + ".out")) == (600, 1500), "both to follow")
        self.assertTrue(app.status()["running"])

        app.choose_at(app.scroll_to("block:Sensor"), "Delete…")
        app.find_words("in use by FT-1", "AdwToastWidget")
        app.choose_at(app.scroll_to("block:Sensor"), "Export…")
        app.choose_file(self.home / "sensors", "Save")
        app.find_words("“sensors.fbs” is saved", "AdwToastWidget")
        library = self.start(self.home / "sensors.fbs")
        library.find("block:Sensor")
        self.assertEqual(library.stored("Sensor/TRIM.k"), 100)

    def test_nested_instances_open_lead_back_and_close_when_deleted(self):
        app = self.start_with(NESTED)
        app.press("F7")
        app.select("A")
        app.press("Return")
        app.wait_for_page("Outer", "A")
        app.select("Outer/I")
        app.press("Return")
        app.wait_for_page("Inner", "A/I")
        app.find("page:A/I")
        wait(lambda: app.live("A/I/y") == 10, "the values inside")
        app.press("alt+Up")
        app.wait_for_page("Outer", "A")
        self.assertEqual(app.selection(), {"Outer/I"})

        app.command("delete A")
        app.wait_for_page("")
        app.wait_until_gone("AdwTab")
        app.open_page("Outer")
        app.find_words("no instance", "path_bar")


main()
