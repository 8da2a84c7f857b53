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

    def test_the_steam_plant_is_worked_as_its_note_says(self):
        app = self.start_station("steam")
        self.work(app, "Unit-ToDesk")
        self.work(app, "Desk-Load")
        app.fill("FbPrompt", "10")
        app.press("Return")
        wait(lambda: app.live("JT-301") > 8.1, "the load to rise")

        self.work(app, "Desk-ToField")
        self.work(app, "Field-CoolingA")
        self.work(app, "Field-ToUnit")
        app.find("FbAlarmBanner", "TAH-10A")
        self.expect(app, "FP-A.tripped", 1)

        self.work(app, "Unit-PumpB")
        app.find_words("Start blocked by B-SUCTION", "faceplate:FP-B")
        app.click("faceplate:FP-B", "close-faceplate")
        self.work(app, "Unit-ToField")
        self.work(app, "Field-SuctionB")
        self.work(app, "Field-ToUnit")
        self.work(app, "Unit-PumpB")
        wait(lambda: "dim" not in app.find("faceplate:FP-B", "start").flags, "the permissive")
        app.click("faceplate:FP-B", "start")
        wait(lambda: app.live("FT-101") > 40, "the feed to come back")
        self.assertEqual(app.live("MFT"), 0)


if __name__ == "__main__":
    main()
