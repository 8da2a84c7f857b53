#!/usr/bin/env python3
"""Why?, from the question to the block and the moment."""

from case import Case, main
from desktop import wait

PLANT = """\
var DRAIN flags=operator desc="Drain <b> & valve" pos=40,40
var PERMIT type=bool flags=panel pos=40,200
module TANK Integrator in=DRAIN k=-1 initial=10 out=LEVEL pos=240,40
module LOW Below in=LEVEL level=4.95 pos=440,40
module WAIT OnDelay in=LOW.out time=2 pos=640,40
module BOTH And in1=WAIT.out in2=PERMIT pos=440,200
module HOLD Latch set=BOTH.out out=TRIP pos=640,200
alarm TRIPPED TRIP
"""


class Why(Case):
    def test_a_trip_is_explained(self):
        app = self.start_with(PLANT)
        for command in "advance 1s", "write PERMIT 1", "write DRAIN 1", "advance 20s":
            app.command(command)
        wait(lambda: app.status()["time"] == 21, "the run")
        app.select("HOLD")
        app.choose_at(app.locate("HOLD.out"), "Why?")

        app.find("FbWhyWindow", "Why is TRIP true?")
        app.find("link:WAIT.out", "because WAIT.out became true")
        app.find("link:WAIT.out", "00:00:08.1")
        app.find_words("because LEVEL fell to 4.9", "link:LEVEL")
        app.find("link:PERMIT", "given that PERMIT became true")
        app.find_words("Drain <b> & valve · write DRAIN 1", "candidates")

        app.click("link:LOW.out", "because LOW.out became true")
        wait(lambda: app.selection() == {"LOW"}, "the jump")
        app.click("link:LOW.out", "seek")
        wait(lambda: abs(app.status()["time"] - 6.1) < 1e-3, "the moment")
        wait(lambda: app.live("LOW.out") == 1 and app.live("TRIP") == 0, "the plant of that moment")
        app.click("FbWhyWindow", "again")
        app.find("FbWhyWindow", "TRIP has not changed")


if __name__ == "__main__":
    main()
