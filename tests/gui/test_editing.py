#!/usr/bin/env python3
"""The gestures that shape a sheet."""

from case import Case, main
from desktop import wait

CHAIN = """
var U value=2 pos=0,20
var ON type=bool flags=panel pos=0,200
module A Gain in=U k=3 pos=200,0
module B Gain in=A.out pos=560,0
module C Abs pos=240,170
module D Gain pos=470,190
"""


def between(one, other):
    one, other = one.point(), other.point()
    return one.moved((other.x - one.x) / 2, (other.y - one.y) / 2)


class Editing(Case):
    def wait_for_source(self, app, port, tag):
        wait(lambda: app.source(port) == tag, f"{port} to read {tag}")

    def test_wires_and_what_is_dropped_on_them(self):
        app = self.start_with(CHAIN)
        before = app.positions()
        middle = between(app.locate("A.out"), app.locate("B.in"))

        # A segment that is moved by hand is found at its new place, and not at the old.
        lowered = middle.moved(0, app.locate("A").height)
        app.drag(middle, lowered)
        app.find("FbInspector", "A")
        app.choose_at(lowered, "Reset Route")
        app.press("F7")
        wait(lambda: app.status()["time"] > 0, "a step, which comes after the reset")
        app.drag(middle, app.locate("D.in"))
        self.wait_for_source(app, "D.in", "A.out")
        app.press("ctrl+z")
        self.wait_for_source(app, "D.in", "D.in")

        app.drag(app.locate("U"), app.locate("D.in"))
        self.wait_for_source(app, "D.in", "U")
        app.drag(app.locate("A"), app.find("FbPanes").place)
        app.find("legend", "A.out")
        self.assertEqual(app.positions(), before)

        app.drag(app.locate("C"), between(app.locate("A.out"), app.locate("B.in")))
        self.wait_for_source(app, "B.in", "C.out")
        self.assertEqual((app.source("C.in"), app.positions()["C"][1]), ("A.out", 0))

        app.press("F5")
        wait(lambda: app.live("B.out") == 6, "|3 × 2|")
        app.double_click_at(app.locate("ON"))
        wait(lambda: app.live("ON") == 1, "the switch")

    def test_add_replace_and_arrange(self):
        app = self.start_with(CHAIN)
        app.double_click_at(app.locate("B").point(0.5, 2))
        app.find("FbChooser")
        app.type("integ\n")
        wait(lambda: app.selection() == {"Integrator"}, "the new block")
        app.press("Delete")

        app.choose_at(app.locate("B"), "Replace Algorithm…")
        app.find("FbChooser")
        app.type("lag\n")
        app.find("FbInspector", "input:tau")
        self.assertEqual(app.source("B.in"), "A.out")

        app.press("Down", "Down", "Down")
        wait(lambda: app.positions()["B"] == (560, 30), "three nudges")
        app.press("ctrl+z")
        wait(lambda: app.positions()["B"] == (560, 0), "one undo to take them back")
        app.press("f")
        wait(lambda: app.locate("B.in").x > app.locate("B.out").x, "the flip")

        app.drag(app.locate("C").point(0, 0).moved(-30, -30), app.locate("D").point(1, 1).moved(9, 9))
        app.choose_at(app.locate("C"), "Arrange", "Align Top Edges")
        wait(lambda: app.positions()["D"] == (470, 170), "the alignment")

        app.press("shift+n")
        app.find("FbNoteEditor")
        app.type("Feed\n")
        wait(lambda: app.selection() == {"Frame"}, "the frame")
        app.press("Right")
        wait(lambda: app.positions()["D"] == (480, 170), "the frame to carry its blocks")
        frame = app.locate("Frame")
        app.drag(frame.point(0, 0), frame.point(0, 0).moved(-30, -30))
        wait(lambda: app.locate("Frame").width > frame.width + 15, "a wider frame")
        self.assertEqual(app.positions()["C"], (250, 170))

        app.select("A")
        app.press("ctrl+d", "ctrl+d", "ctrl+d")
        wait(lambda: sum(name.startswith("A") for name in app.positions()) == 4, "three copies")

    def test_what_is_added_or_lost_is_seen(self):
        app = self.start_with(CHAIN)
        app.select("B")
        app.press("r")
        app.find("FbChooser")
        app.type("sine\n")
        app.find("1 wire was dropped: B.in")

        app.select("A")
        app.press("n")
        app.type("for no rain\n")
        wait(lambda: app.selection() == {"Note"}, "the note")
        app.find("FbInspector", "for no rain")
        self.assertLess(app.locate("A.in").x, app.locate("A.out").x)


main()
