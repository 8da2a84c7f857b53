#!/usr/bin/env python3
"""Plant that is piped up with the pointer while it runs."""

from case import Case, main
from desktop import wait

PLANT = """
module WELL Boundary p=0.101325 pos=0,100
module P1 Pump run_up=0.5 pos=200,100
module G Gain pos=620,-40
note END text="" pos=640,380 width=60
"""


def between(a, b):
    a, b = a.point(), b.point()
    return a.moved((b.x - a.x) / 2, (b.y - a.y) / 2)


class Pipes(Case):
    def pipe(self, app, start, end):
        app.drag(app.locate(start), app.locate(end))

    def test_build_while_running(self):
        app = self.start_with(PLANT)
        app.click("run")
        app.find("FbRunBar", "Running")

        self.pipe(app, "WELL.joint", "P1")
        wait(lambda: app.source("P1.from") == "WELL.joint", "a pipe to the pump's inlet")

        # A pipe that ends on the paper asks for equipment.
        outlet = app.locate("P1.to").point()
        app.drag(outlet, outlet.moved(app.locate("G").point().x - outlet.x, 0))
        app.wait_for_flag("focused", "FbChooser", "GtkText")
        app.type("Tank\n")
        wait(lambda: app.source("P1.to") == "Tank.top", "a tank that is filled from above")

        app.drag(app.palette_row("HandValve"), app.locate("P1.to").point().moved(130, 0))
        wait(lambda: app.source("P1.to").startswith("Node"), "a valve in the pipe")
        node = app.source("P1.to").split(".")[0]
        self.assertEqual((app.source("HandValve.from"), app.source("HandValve.to")), (node + ".joint", "Tank.top"))
        self.assertEqual(app.positions()["HandValve"][1], 100)
        self.assertNotIn(node, app.positions())
        wait(lambda: app.live("HandValve.q") > 1, "a flow")

        pipe = between(app.locate("P1.to"), app.locate("HandValve.from"))
        app.click_at(pipe)
        app.find("FbInspector", node)
        app.press("Delete")
        wait(lambda: app.live("HandValve.q") == 0, "the flow to stop")
        app.press("ctrl+z")
        wait(lambda: app.live("HandValve.q") > 1, "the flow to come back")

        app.drag(app.locate("G.in"), pipe)
        wait(lambda: app.source("G.in") == node + ".p", "a wire from the pipe")
        self.assertEqual(app.positions()[node][1], 120)
        wait(lambda: app.live("G.out") > 0.101325, "the pump's pressure")

        # From the keyboard, equipment carries on from the selected piece.
        app.select("Tank")
        app.palette_row("CheckValve")
        app.press("Return")
        wait(lambda: app.source("CheckValve.from") == "Tank.bottom", "a valve below the tank")

        app.command("sheet Far")
        app.command("edit CheckValve sheet=Far")
        wait(lambda: not app.ask("locate CheckValve"), "the valve to leave the sheet")
        bottom, size = app.locate("Tank.bottom").point(), app.locate("Tank").width
        app.click_at(bottom.moved(-size / 2, size / 6))
        app.wait_for_page("Far")
        self.assertTrue(app.status()["running"])


main()
