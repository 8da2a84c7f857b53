#!/usr/bin/env python3
"""Accessible names, a screen of 1280×720, and operating with no pointer."""

from case import Case, main
from desktop import wait
from workstation import nameless_controls

PLANT = """\
var OPEN type=bool flags=operator
var BYPASS flags=local unit=% low=0 high=100
var LEVEL low=0 high=2
module MOV MotorValve open=OPEN pos=40,40
alarm LOW LEVEL kind=low limit=1
malfunction Sag
effect Sag-1 malfunction=Sag tag=LEVEL kind=bias value=-0.5
lesson Watch limit=30min
objective Answer lesson=Watch kind=respond alarm=LOW within=20min
panel First
panel Second
instrument U MotorValve panel=First pos=40,40 module=@MOV
instrument V MotorValve panel=First pos=240,40 module=@MOV
trend Levels LEVEL
"""

# Each window of the main menu, and the way to it.
WINDOWS = [
    ("FbQuestion", "Stations and Links", "Connect…"),
    ("FbShareDialog", "Stations and Links", "Share…"),
    ("FbUsersDialog", "Stations and Links", "Users…"),
    ("FbLinksPage", "Stations and Links", "Links"),
    ("FbFinder", "Find…"),
    ("FbQuestion", "New Panel…"),
    ("FbTrainingEditor", "Training", "Malfunctions…"),
    ("FbTrainingEditor", "Training", "Lessons…"),
    ("snapshots", "State", "Snapshots…"),
    ("FbTuneWindow", "Tune and Fit", "Tune Coefficients…"),
    ("FbFitWindow", "Tune and Fit", "Fit to a Recording…"),
    ("AdwMessageDialog", "Export", "Export Sheets…"),
    ("FbLibrariesPage", "Libraries"),
]


class Access(Case):
    def check_names(self, app, where):
        self.assertEqual(nameless_controls(app), [], where)

    def test_every_screen_names_its_controls_and_fits(self):
        app = self.start_with(PLANT)
        for window, *labels in WINDOWS:
            app.choose_from_main_menu(*labels)
            app.wait_for_flag("active", window)
            self.check_names(app, labels)
            self.assertLessEqual(app.find(window).place.height, 680, labels)
            app.press("Escape")
            app.wait_until_gone(window)
            app.wait_for_flag("active", "FbWindow")

        for pane in range(1, 9):
            app.press(f"alt+{pane}")
            self.check_names(app, pane)
        app.press("ctrl+3")
        for prefix in "tool:", "display:":
            for name in [w.name for w in app.widgets() if w.name.startswith(prefix)]:
                app.click(name)
                self.check_names(app, name)

    def test_displays_and_faceplates_are_worked_from_the_keyboard(self):
        app = self.start_with(PLANT)
        app.press("F5", "ctrl+2")
        app.locate("V")
        app.press("Tab", "Tab")

        def is_on_valve():
            return ["focused" in w.flags for w in app.find("FbPanelView").descendants if w.type == "AdwBin"] == [False, True]

        # The focus returns to what opened a faceplate.
        app.press("Return")
        app.wait_for_flag("focused", "faceplate:MOV")
        self.check_names(app, "the faceplate")
        app.press("Escape")
        app.wait_until_gone("faceplate:MOV")
        wait(is_on_valve, "the focus to return")

        # The displays are one stop, and the selection stays with the one that is shown.
        app.press("Return")
        app.wait_for_flag("focused", "faceplate:MOV")
        app.press("F10", "Escape")
        wait(lambda: app.press("Tab") or "focused" in app.find("display:First").flags, "the list of displays")
        app.press("Down")
        app.wait_for_flag("focused", "display:Second")
        self.assertIn("selected", app.find("display:First").flags)
        app.press("Return")
        app.wait_for_flag("selected", "display:Second")
        app.press("Tab")
        app.wait_for_flag("focused", "FbTraineeLessons", "GtkToggleButton")

        # Escape closes a faceplate from anywhere.
        app.press("Escape")
        app.wait_until_gone("faceplate:MOV")


main()
