#!/usr/bin/env python3
"""The examples at an operator's station. tests/panel/test-examples.c checks their bindings and figures."""

import re
from pathlib import Path

from case import Case, main
from desktop import wait

EXAMPLES = Path(__file__).resolve().parents[2] / "data" / "examples"
ACTIVE, NEW, FIRST_OUT = 1, 2, 16


class Examples(Case):
    def start_station(self, name):
        app = self.start("--operator", EXAMPLES / f"{name}.fbs")
        wait(lambda: app.status()["time"] > 0, "the plant to run")
        return app

    def work(self, app, instrument):
        app.click_at(app.locate(instrument))

    def expect(self, app, tag, value):
        wait(lambda: app.live(tag) == value, f"{tag} to be {value}")

    def test_all_are_on_the_welcome_page(self):
        app = self.start()
        page = app.find("FbWelcome").place
        for path in EXAMPLES.glob("*.fbs"):
            card = app.find("example:" + path.stem)
            self.assertLessEqual(card.place.x + card.place.width, min(page.x + page.width, 1280))
            self.assertLessEqual(card.place.y + card.place.height, min(page.y + page.height, 720))
            self.assertEqual([w.text for w in card.descendants if "cut" in w.flags], [])

    def test_every_display_opens(self):
        for path in sorted(EXAMPLES.glob("*.fbs")):
            app = self.start_station(path.stem)
            for kind, name in re.findall(r"^(panel|trend) (\S+)", path.read_text(), re.MULTILINE):
                app.click("display:" + name)
                app.wait_for_flag("selected", "display:" + name)
                app.locate(name) if kind == "panel" else app.find("FbTrendView")
                app.ask("frame")
            app.find("FbAlarmBanner", "0 new · 0 shelved")
            app.process.terminate()
            app.wait_for_exit()

    def test_the_crusher_trips_and_is_reset_from_its_desk(self):
        app = self.start_station("interlock")
        self.expect(app, "PERMIT.out", 1)
        self.work(app, "Desk-Start")
        self.expect(app, "MOTOR", 1)
        self.work(app, "Desk-ToField")
        self.work(app, "Field-Jam")
        self.expect(app, "TRIPPED", 1)
        self.work(app, "Field-Jam")
        self.work(app, "Field-ToDesk")

        self.expect(app, "OVERCURRENT", NEW | FIRST_OUT)
        self.work(app, "Desk-MOTOR-TRIP")
        self.expect(app, "MOTOR-TRIP", ACTIVE)
        self.work(app, "Desk-Reset")
        self.assertEqual(app.live("TRIPPED"), 1, "the first click only lifts the guard")
        self.work(app, "Desk-Reset")
        self.expect(app, "MOTOR-TRIP", 0)

    def test_the_boiler_is_steady_and_its_standby_pump_takes_over(self):
        app = self.start_station("boiler")
        wait(lambda: app.status()["time"] > 2, "the plant to run on")
        self.assertAlmostEqual(app.live("JI-401"), 45, delta=0.2)
        self.assertAlmostEqual(app.live("LI-101"), 0, delta=5)
        app.find("FbAlarmBanner", "0 new · 0 shelved")

        app.click("display:Field")
        self.work(app, "Field-TripA")
        self.assertEqual(app.live("FP-A.tripped"), 0, "the first click only lifts the guard")
        self.work(app, "Field-TripA")
        app.find("FbAlarmBanner", "PUMP-A-TRIP")
        app.click("display:Overview")
        self.work(app, "Overview-FP-B")
        app.find("faceplate:FP-B", "Running")
        app.click("faceplate:FP-B", "close-faceplate")
        wait(lambda: app.live("FLOW-B") > 30, "pump B to deliver")
        self.assertEqual(app.live("MFT"), 0)

        self.work(app, "Overview-LOAD-SP")
        app.fill("FbPrompt", "50")
        app.press("Return")
        self.expect(app, "LOAD-SP", 50)
        self.work(app, "Overview-ToDesk")
        app.click_at(app.locate("Desk-LIC-101").point(0.6, 0.19))
        app.fill("FbPrompt", "20")
        app.press("Return")
        self.expect(app, "LIC-101/STATION.sp", 20)
        app.click("display:Steam")
        self.work(app, "Steam-Dispatch")
        self.expect(app, "LOAD-REMOTE", 1)
        self.work(app, "Steam-ToBoiler")
        self.work(app, "Boiler-Push")
        self.assertEqual(app.live("MFT"), 0, "it asks first")
        app.click("FbPrompt", "Confirm")
        self.expect(app, "MFT", 1)


if __name__ == "__main__":
    main()
