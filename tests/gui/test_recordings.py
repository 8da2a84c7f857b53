#!/usr/bin/env python3
"""Previewing a recording, drawing it on a trend, and playing it."""

import math

from case import Case, main
from desktop import wait

PLANT = """\
var VALVE unit=% low=0 high=100 flags=operator pos=260,60
module HEATER Lag in=VALVE k=0.5 tau=40 out=RISE pos=460,40
trend Main RISE VALVE
"""


def write_export(path):
    """Five minutes across midnight: the valve opens to 60 at 30 s, and goes to 20 at 180 s."""
    def step(since):
        return 1 - math.exp(-max(since, 0) / 48)

    lines = ["Heater test", "", "Zeit;Ventil <1>;Wärme;Status;", ";%;°C;;"]
    for t in range(0, 301, 2):
        day, second = divmod(86280 + t, 86400)
        rise = f"{33 * step(t - 30) - 22 * step(t - 180) + 0.3 * math.sin(t * t):.2f}".replace(".", ",")
        valve = 0 if t < 30 else 60 if t < 180 else 20
        lines.append(f"{1 + day:02}/02/2024 {second // 3600:02}:{second // 60 % 60:02}:{second % 60:02};"
                     f"{valve};{'Bad' if t in (100, 102) else rise};Good;")
    path.write_bytes("\r\n".join(lines).encode("cp1252"))
    return path


def load(app, path):
    app.wait_for_flag("active", "FbQuestion")
    app.click("choose-recording")
    app.choose_file(path, "Open")
    app.wait_for_flag("active", "FbQuestion")


def select(app, row, label):
    app.click(row)
    app.click(row, "GtkPopover", label)
    app.wait_until_gone(row, "GtkPopover")
    app.move(app.find("recording-file").place)  # after a menu, GTK misses the pointer's first jump


def refuse(app, words):
    app.click("FbQuestion", "accept")
    app.find_words(words, "FbQuestion")


class Recordings(Case):
    def test_a_file_is_understood_drawn_and_played(self):
        app = self.start_with(PLANT)
        app.click("trend-menu")
        app.choose("Draw a Recording…")
        load(app, write_export(self.home / "heater & valve.csv"))
        app.find_words("not UTF-8", "FbRecordingView")
        select(app, "encoding", "Western (Windows-1252)")
        app.find_words("line 65, day and month are ambiguous", "FbRecordingView")
        select(app, "date-order", "Day, Month, Year")
        app.find_words("151 rows over 5 min", "FbRecordingView")
        app.find_words("Semicolons between cells, decimal commas", "FbRecordingView")
        app.find_words("2 cells with no number", "FbRecordingView")
        refuse(app, "choose the pen")
        app.pick("Wärme", "RISE")
        app.accept()
        app.find("trend-span", "5 min")

        path = self.home / "valve.csv"
        path.write_text("valve,t [min]\n0,0\n60,0.5\n20,3\n")
        app.choose_from_main_menu("Import", "Play a Recording…")
        load(app, path)
        app.find_words("line 4, the time goes backwards", "FbRecordingView")
        app.enter("time-column", "t")
        app.find_words("3 rows over 3 min", "FbRecordingView")
        app.accept()
        app.command("advance 70100ms")
        wait(lambda: abs(app.live("RISE") - 30 * (1 - math.exp(-1))) < 1e-9, "one time constant after the step")
        app.command("advance 150s")
        wait(lambda: app.live("VALVE") == 20, "the last row")
        app.press("alt+1")

        app.click("trend-menu")
        app.choose("Remove the Recording")
        app.find("trend-span", "2 min")

    def test_a_column_needs_no_pen(self):
        app = self.start_with("var VALVE")
        path = self.home / "level.csv"
        path.write_text("t,Level [m]\n0,1\n90,3\n180,2\n")
        app.click("trend-menu")
        app.choose("Draw a Recording…")
        load(app, path)
        app.pick("Level", "By Itself")
        app.move(app.find("recording-file").place)
        app.accept()
        app.find("trend-span", "3 min")
        app.move(app.find("trend-chart").place)
        app.click("trend-menu")
        app.choose("Remove the Recording")
        app.wait_until_gone("trend-chart")

    def test_a_remote_engineer_plays_and_stops(self):
        server = self.serve(PLANT)
        app = self.join(server, "ann", "engineer")
        path = self.home / "long.csv"
        path.write_text("".join(f"{t},{t % 50}\n" for t in range(20000)))
        app.command("freeze")
        app.command("reset")
        app.choose_from_main_menu("Import", "Play a Recording…")
        load(app, path)
        app.fill("Column 2", "RISE")
        refuse(app, "only one writer")
        app.fill("Column 2", "VALVE")
        app.answer(First_row_at="soon")
        refuse(app, "not a time of the simulation")
        app.answer(First_row_at="00:00:10")
        app.accept()
        app.command("advance 17500ms")
        wait(lambda: app.live("VALVE") == 7, "the eighth row")
        app.select("PLAY-1")
        app.find_words("Too long to edit here", "FbInspector")

        app.choose_from_main_menu("Import", "Play a Recording…")
        app.wait_for_flag("active", "FbQuestion")
        app.find_words("Column 2 from long.csv, into VALVE", "players")
        app.click("players", "stop")
        app.wait_until_gone("players")
        self.assertEqual(app.stored("VALVE"), 7)


main()
