#!/usr/bin/env python3
"""The panel itself: its grips, pipes, groups and symbols, and its controls under the pointer and the keys."""

from case import Case, main
from desktop import wait

PLANT = """
var SP unit=m value=1 low=0 high=2 flags=operator
var LT unit=m low=0 high=2 desc=Level
var START type=bool flags=operator
module L Lag in=SP tau=0.2 out=LT
alarm LAH LT kind=high limit=1.5
panel Desk size=640,320
instrument Dial RoundMeter panel=Desk pos=20,20 size=120,120 value=@LT high=2
instrument Entry NumberEntry panel=Desk pos=180,20 value=@SP low=0 high=20 confirm=true
instrument Button PushButton panel=Desk pos=360,20 value=@START
instrument Window Annunciator panel=Desk pos=480,20 alarm=@LAH
instrument Inlet HandValve panel=Desk pos=100,220 size=40,40
instrument Outlet HandValve panel=Desk pos=400,220 size=40,40
"""


class PanelView(Case):
    def open_desk(self):
        app = self.start_with(PLANT)
        app.open_page("Desk")
        return app

    def at(self, app, x, y):
        """A point of the panel."""
        return app.locate("Desk").point(x / 640, y / 320)

    def choose(self, app, name, *selected):
        app.click_at(app.locate(name))
        wait(lambda: app.selection() == {name, *selected}, f"{name} to be selected")

    def test_building(self):
        app = self.open_desk()

        app.drag(self.at(app, 140, 240), self.at(app, 400, 240))
        app.wait_for_properties("Pipe", points="10,10 270,10")
        app.drag(self.at(app, 270, 240), self.at(app, 270, 200))
        app.wait_for_properties("Pipe", points="10,50 10,10 270,10 270,50")
        app.press("ctrl+z")
        app.wait_for_properties("Pipe", points="10,10 270,10")
        app.drag(app.locate("Outlet"), self.at(app, 420, 280))
        app.wait_for_properties("Pipe", points="10,10 140,10 140,50 270,50")
        app.press("ctrl+z")
        app.wait_for_properties("Pipe", points="10,10 270,10")
        self.assertEqual(app.positions()["Outlet"], (400, 220))

        self.choose(app, "Dial")
        app.drag(self.at(app, 140, 140), self.at(app, 160, 160))
        app.wait_for_properties("Dial", size="140,140")
        app.press("l")
        app.wait_for_properties("Dial", locked="true")
        app.drag(app.locate("Dial"), app.locate("Entry"))
        wait(lambda: app.selection() == {"Entry"}, "the band to pass through what is locked")
        self.assertEqual(app.positions()["Dial"], (20, 20))

        app.drag(self.at(app, 170, 5), app.locate("Button"))
        app.press("g")
        app.wait_for_properties("Button", group="Group")
        self.choose(app, "Window")
        self.choose(app, "Entry", "Button")
        app.press("s")
        app.find("FbPrompt", "GtkText")
        app.type("Controls\n")
        app.wait_for_properties("Controls2", type="@Controls", value="@SP", value2="@START")

    def test_group_grips(self):
        app = self.open_desk()
        app.drag(self.at(app, 140, 240), self.at(app, 400, 240))
        app.wait_for_properties("Pipe", points="10,10 270,10")
        app.drag(self.at(app, 60, 190), self.at(app, 480, 290))
        wait(lambda: app.selection() == {"Inlet", "Pipe", "Outlet"}, "the band to take the line")

        # The frame is 340 by 40, and is halved about its top left corner.
        app.drag(self.at(app, 440, 260), self.at(app, 270, 240))
        app.wait_for_properties("Outlet", size="20,20")
        app.wait_for_properties("Pipe", points="5,5 135,5")
        self.assertEqual(app.positions()["Outlet"], (250, 220))

        top = self.at(app, 185, 220)
        app.drag(top.moved(0, -22), self.at(app, 300, 230))
        app.wait_for_properties("Outlet", angle="90")
        self.assertEqual(app.positions()["Outlet"], (175, 295))
        app.press("ctrl+z")
        wait(lambda: app.positions()["Outlet"] == (250, 220), "one undo to turn them all back")

    def test_operating(self):
        app = self.open_desk()
        app.command("run")
        app.click("try_panel")

        app.press("alt+1")
        app.drag(app.locate("Dial"), app.find("FbTrendView").place)
        app.find("FbTrendView", "LT")

        app.move(app.locate("Button"))
        app.desktop.xdotool("mousedown", 1)
        wait(lambda: app.live("START") == 1, "the button to be down")
        app.press("Tab")
        wait(lambda: app.live("START") == 0, "the button to come up as it loses the focus")
        app.desktop.xdotool("mouseup", 1)

        app.click_at(app.locate("Entry"))
        app.find("FbPrompt", "GtkText")
        app.type("5\n")
        app.find_words("too high", "FbPrompt")
        app.press("ctrl+a")
        app.type("1.8\n")
        app.find("FbPrompt", "Set SP to 1.8 m?")
        self.assertEqual(app.live("SP"), 1)
        app.press("Tab", "Return")
        app.wait_until_gone("FbPrompt")
        wait(lambda: app.live("LAH") == 3, "the alarm to come")

        app.press("Tab", "Tab", "space")
        wait(lambda: app.live("LAH") == 1, "the alarm to be acknowledged")

        app.click_at(app.locate("Entry"))
        app.find("FbPrompt", "From 0 to 2")
        app.type("0.5")
        app.double_click_at(app.find("FbPrompt", "Set").place)
        app.find("FbPrompt", "Set SP to 0.5 m?")
        self.assertEqual(app.live("SP"), 1.8)

    def test_recorder_replaced(self):
        """The pens of a part outlive it; those of a saved trend must not pass to a type that has none."""
        app = self.start_with(PLANT + "trend T LT SP\ninstrument Chart Trend panel=Desk pos=180,110 trend=@T\n")
        app.open_page("Desk")
        for new in ('Sparkline trend="" value=@LT', "Trend trend=@T", 'Recorder trend=""'):
            app.command(f"edit Chart type={new}")
            app.wait_for_properties("Chart", type=new.split()[0])
            app.command("advance 1s")


if __name__ == "__main__":
    main()
