#!/usr/bin/env python3
"""Instruments from a library that comes while the window is open. The plant's server never has it."""

import os
import shutil
from pathlib import Path

from case import Case, main
from desktop import wait

DIALS = Path(os.environ["FLYBALL"]).parents[1] / "tests/sdk/libdials.so"

PLANT = """
var SP value=6 low=0 high=10 flags=operator
panel Desk size=480,240
instrument Dial ArcDial panel=Desk pos=40,40 size=160,160 value=@SP high=10 label=Setpoint
instrument Steps Stepper panel=Desk pos=260,90 size=180,60 value=@SP
"""


class CInstruments(Case):
    def test_a_station_loads_its_own(self):
        folder = self.home / "libraries"
        folder.mkdir()
        server = self.serve(PLANT, "--run")
        app = self._launch("--connect", server.url, FLYBALL_TOKEN=server.add_user("eve", "engineer"),
                           FLYBALL_LIBRARY_PATH=str(folder))
        app.status()
        app.wait_for_flag("active", "FbWindow")
        app.open_page("Desk")
        app.find("FbPanes", "2")

        shutil.copy(DIALS, folder)
        app.wait_until_gone("FbPanes", "2")  # the count of problems
        app.instrument_row("ArcDial")
        app.wait_for_properties("Dial", high="10", value="@SP")

        app.press("ctrl+2")
        wait(lambda: app.live("SP") == 6, "the value to come")
        app.click_at(app.locate("Steps").point(0.9, 0.5))
        wait(lambda: server.value("SP") == 7, "the click to be written")


main()
