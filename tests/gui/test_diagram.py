#!/usr/bin/env python3
"""Editing on the diagram, and the panes below it."""

from case import Case, main
from desktop import wait

PLANT = """
module A Constant value=3 pos=40,40
module B Gain in=A.out k=2 pos=240,40
module N Not pos=480,200
"""


class Diagram(Case):
    def test_a_refused_wire_says_why(self):
        app = self.start_with(PLANT)
        app.drag(app.locate("B.out"), app.locate("N.in"))
        self.assertIn("bool", wait(lambda: app.ask("refusal"), "the callout")[0][0])
        self.assertEqual(app.source("N.in"), "N.in")

    def test_select_move_copy_delete_and_undo(self):
        app = self.start_with(PLANT)
        before = app.positions()
        app.drag(app.locate("A").point(0, 0).moved(-12, -12), app.locate("B").point(1, 1).moved(12, 12))
        wait(lambda: app.selection() == {"A", "B"}, "the rubber band's catch")

        app.drag(app.locate("A"), app.locate("A").moved(0, 63))
        wait(lambda: app.positions()["A"] != before["A"], "the move")
        moved = app.positions()
        shift = moved["A"][1] - before["A"][1]
        self.assertTrue(shift > 0 and shift % 10 == 0, shift)
        self.assertEqual(moved, {**before, "A": (40, 40 + shift), "B": (240, 40 + shift)})

        app.press("ctrl+c", "ctrl+v")
        wait(lambda: app.selection() == {"A2", "B2"}, "the copies")
        self.assertEqual(app.source("B2.in"), "A2.out")
        pasted = app.positions()

        app.press("Delete")
        wait(lambda: app.positions() == moved, "the copies to go")
        for expected in (pasted, moved, before):
            app.press("ctrl+z")
            wait(lambda: app.positions() == expected, "an undo")
        app.press("ctrl+shift+z")
        wait(lambda: app.positions() == moved, "the redo")

    def test_the_zoom_buttons(self):
        app = self.start_with(PLANT)
        width = app.locate("A").width
        app.click("zoom-out")
        wait(lambda: app.locate("A").width < width, "a smaller block")
        app.click("zoom-fit")
        wait(lambda: app.locate("A").width == width, "the first size")

    def test_the_console_and_the_run_controls(self):
        app = self.start_with(PLANT)
        app.command("set B.k 5")
        app.command("advance 2s")
        app.find("FbRunBar", "00:00:02.0")
        wait(lambda: app.live("B.out") == 15, "3 × 5")
        app.command("module X Gian")
        app.find_words("Gain", "FbConsolePane")

        app.click("step")
        app.find("FbRunBar", "00:00:02.1")
        app.click("reset")
        app.find("FbRunBar", "00:00:00.0")
        app.click("run")
        app.find("FbRunBar", "Running")

        app.command("advance 1000000h")
        app.find("FbRunBar", "progress")
        app.click("freeze")
        app.find("FbRunBar", "Frozen")
        app.wait_until_gone("FbRunBar", "progress")

    def test_a_problem_leads_to_its_block(self):
        app = self.start_with(PLANT + "module RATIO Divide a=1 b=0 pos=40,200\n")
        app.press("F5")
        app.click("FbPanes", "Problems")
        app.click_at(app.find_words("RATIO", "FbProblemsPane").place)
        app.find("FbInspector", "RATIO")
        self.assertEqual(app.selection(), {"RATIO"})
        self.assertTrue(app.status()["running"])

        app.enter("input:b", "4")
        wait(lambda: not any("RATIO" in w.text for w in app.find("FbProblemsPane").descendants), "the fault to go")
        wait(lambda: app.live("RATIO.out") == 0.25, "the quotient")


main()
