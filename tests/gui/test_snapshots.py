#!/usr/bin/env python3
"""Snapshots, and Find Steady State."""

from case import Case, main
from desktop import wait

PLANT = """\
var SP value=2 flags=operator pos=40,40
var LEVEL unit=m low=0 high=10 pos=520,40
var ENERGY unit=kWh pos=520,200
module TANK Lag in=SP k=3 tau=2h out=LEVEL pos=280,40
module METER Integrator in=LEVEL k=0.001 out=ENERGY pos=280,200
module SWELL Sine pos=40,200
"""


class Snapshots(Case):
    def more(self, app, name, label):
        app.click("snapshot:" + name, "more")
        app.choose(label)

    def command_aside(self, app, text):
        """Closes the list for a command, and opens it again."""
        app.wait_for_flag("active", "snapshots")
        app.press("Escape")
        app.wait_until_gone("snapshots")
        app.wait_for_flag("active", "FbWindow")
        app.command(text)
        app.choose_from_main_menu("State", "Snapshots…")

    def test_a_steady_state_is_found_kept_and_opened_in(self):
        app = self.start_with(PLANT)
        app.press("ctrl+k")
        app.wait_for_flag("focused", "FbFinder", "GtkText")
        app.type("find steady")
        app.find("FbFinder", "Find Steady State…")
        app.press("Return")
        app.find("drift:ENERGY", "rises by 0.36 kWh a minute")
        app.click("drift:ENERGY", "ENERGY")
        wait(lambda: app.selection() == {"METER"}, "the jump")
        app.click("drift:ENERGY", "Hold")
        app.click("FbSteadyDialog", "again")
        app.find_words("METER, SWELL", "FbSteadyDialog")
        self.assertEqual(app.status()["time"], 0)
        app.fill("snapshot_desc", "<b> & full")
        app.click("FbSteadyDialog", "opens")
        app.click("FbSteadyDialog", "keep")
        app.wait_until_gone("FbSteadyDialog")
        wait(lambda: abs(app.live("LEVEL") - 6) < 1e-4, "the level at rest")

        app.wait_for_flag("active", "FbWindow")
        app.command("advance 1min")
        app.choose_from_main_menu("State", "Snapshots…")
        app.find("snapshot:Steady", "<b> & full")
        app.find("snapshot:Steady", "Opening")
        app.click("snapshots", "take")
        app.answer(Name="steady")
        app.click("FbQuestion", "accept")
        app.find_words("already", "FbQuestion")
        app.answer(Name="Later", Description="A minute on")
        app.click("FbQuestion", "accept")
        app.wait_until_gone("FbQuestion")
        self.more(app, "Later", "Rename or Describe…")
        app.answer(Name="One minute")
        app.click("FbQuestion", "accept")
        app.wait_until_gone("FbQuestion")
        self.more(app, "One minute", "Open in This One")
        app.wait_until_gone("snapshot:Steady", "Opening")

        self.command_aside(app, "module NEW Lag")
        app.click("snapshot:Steady", "Restore")
        app.find_words("NEW, which starts afresh", "snapshots")
        self.assertEqual(app.status()["time"], 0)
        self.more(app, "Steady", "Delete…")
        app.click("AdwMessageDialog", "Delete")
        app.wait_until_gone("snapshot:Steady")
        app.click("FbRunBar", "reset")
        wait(lambda: app.status()["time"] == 60, "the opening snapshot")

        # With so many substeps, the search would take minutes.
        self.command_aside(app, "module SLOW Equations substeps=10000 states=y=0 text=der(y)=1")
        app.click("snapshots", "find")
        app.find_words("of at most", "FbSteadyDialog")
        app.click("FbSteadyDialog", "cancel")
        app.wait_until_gone("FbSteadyDialog")
        app.choose_from_main_menu("Close Project")
        app.wait_until_gone("snapshots")

    def test_quitting_during_a_search(self):
        app = self.start_with("module SLOW Equations substeps=10000 states=y=0 text=der(y)=1")
        app.press("ctrl+k")
        app.type("find steady")
        app.find("FbFinder", "Find Steady State…")
        app.press("Return")
        app.find_words("of at most", "FbSteadyDialog")
        app.process.terminate()
        app.wait_for_exit()


if __name__ == "__main__":
    main()
