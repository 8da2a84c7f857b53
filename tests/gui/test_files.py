#!/usr/bin/env python3
"""Making, opening, copying and closing projects."""

import os
import resource

from case import Case, main
from desktop import wait

PLANT = "module G Gain in=1 k=2 pos=40,40\n"


def open_pipe(path):
    """None while it has no reader."""
    try:
        return open(os.open(path, os.O_WRONLY | os.O_NONBLOCK), "w")
    except OSError:
        return None


class Files(Case):
    def close_alert(self, app):
        app.click("AdwMessageDialog", "Close")
        app.wait_until_gone("AdwMessageDialog")
        app.wait_for_flag("active", "FbWindow")

    def choose(self, app, keys, path, button):
        app.press(keys)
        app.choose_file(path, button)

    def test_new_projects_get_free_names(self):
        app = self.start()
        app.click("new_project")
        app.find_words("~/Flyball", "AdwToastWidget")
        app.press("ctrl+n")
        app.find("window_title", "Untitled 2")
        app.press("ctrl+w")
        app.click("recent:Untitled")
        app.find("window_title", "Untitled")
        self.assertTrue((self.home / "Flyball/Untitled 2.flyball").exists())

    def test_a_project_is_renamed_but_not_over_another(self):
        app = self.start_with(PLANT)
        other = self.home / "Flyball/other.flyball"
        other.write_text("mine")
        app.choose_from_main_menu("Rename Project…")
        app.answer(Name="other")
        app.press("Return")
        app.find("AdwMessageDialog", "Could Not Rename the Project")
        self.close_alert(app)
        app.locate("G")
        self.assertEqual(other.read_text(), "mine")

        app.choose_from_main_menu("Rename Project…")
        app.answer(Name="Unit 1")
        app.accept()
        app.find("window_title", "Unit 1")
        app.locate("G")
        self.assertEqual({path.stem for path in self.home.glob("Flyball/*.flyball")}, {"other", "Unit 1"})

    def test_undo_says_what_it_undid_and_a_reset_can_be_undone(self):
        app = self.start_with(PLANT)
        app.command("set G.k 7")
        app.command("advance 3s")
        app.find("FbRunBar", "00:00:03.0")
        app.click("undo")
        app.find("AdwToastWidget", "Undone: set G.k 7")
        app.click("reset")
        app.find("FbRunBar", "00:00:00.0")
        app.click("AdwToastWidget", "Undo")
        app.find("FbRunBar", "00:00:03.0")

    def test_a_file_that_is_no_project_is_refused_untouched(self):
        path = self.home / "<notes> & more.flyball"
        path.write_text("Not a database. " * 100)
        app = self.start(path)
        app.find("AdwMessageDialog", "Could Not Open “<notes> & more”")
        self.close_alert(app)
        app.find("FbWelcome")
        self.assertEqual(path.read_text(), "Not a database. " * 100)

    def test_a_bad_script_names_its_line_and_leaves_the_open_project(self):
        app = self.start_with(PLANT)
        path = self.home / "bad.fbs"
        path.write_text("var X\nmodule G Gian\n")
        self.choose(app, "ctrl+o", path, "Open")
        app.find_words("bad.fbs:2", "AdwMessageDialog")
        self.close_alert(app)
        app.locate("G")
        self.assertEqual(list(self.home.glob("Flyball/bad*")), [])

    def test_opening_can_be_cancelled(self):
        path = self.home / "slow.fbs"
        os.mkfifo(path)
        app = self.start(path)
        with wait(lambda: open_pipe(path), "the program to open the pipe") as pipe:  # it reads until this is closed
            pipe.write(PLANT)
            pipe.flush()
            app.click("cancel_opening")
            app.find("FbWelcome")
        app.click("new_project")
        app.find("window_title", "Untitled")
        self.assertEqual(app.positions(), {})

    def test_quitting_with_the_chooser_open(self):
        app = self.start_with(PLANT)
        app.press("ctrl+o")
        app.wait_for_flag("active", "GtkFileChooserDialog")
        app.process.terminate()
        app.wait_for_exit()

    def test_the_menus_windows_open(self):
        app = self.start()
        for label, window in (("Keyboard Shortcuts", "GtkShortcutsWindow"), ("About Flyball", "AdwAboutWindow")):
            app.choose_from_main_menu("Help", label)
            app.wait_for_flag("active", window)
            app.press("Escape")
            app.wait_for_flag("active", "FbWindow")

    def test_a_menu_closes_while_a_tooltip_is_due(self):
        app = self.start()
        app.wait_for_flag("active", "FbWindow")
        self.desktop.xdotool("windowmove", "--sync", app.find("FbWindow").place.window, 200, 100)
        app.click("main_menu")
        app.move(app.find("GtkPopoverMenu", "Quit").place)
        app.ask("frame")
        self.desktop.xdotool("mousemove", 5, 5, "sleep", 0.1, "mousemove_relative", 2, 2, "sleep", 0.1, "click", 1)
        app.wait_until_gone("GtkPopoverMenu")
        self.desktop.xdotool("sleep", 0.6)  # past GTK's timer, which must bring no warning
        app.find("FbWelcome")

    def test_a_second_program_is_told_who_has_the_project(self):
        first = self.start_with(PLANT)
        second = self.start(self.home / "Flyball/plant.flyball")
        second.find_words(str(first.process.pid), "AdwMessageDialog")

    def test_a_copy_has_the_edits(self):
        app = self.start_with(PLANT)
        app.command("set G.k 7")
        self.choose(app, "ctrl+shift+s", self.home / "copy", "Save")
        app.find_words("“copy.flyball” is saved", "AdwToastWidget")
        self.assertEqual(self.start(self.home / "copy.flyball").stored("G.k"), 7)

    def test_a_full_disk_refuses_edits_until_there_is_room(self):
        (self.home / "plant.fbs").write_text(PLANT)
        app = self._launch(self.home / "plant.fbs", G_DEBUG="fatal-criticals")  # GTK warns of its recent files
        self.dismiss_toast(app)
        room = resource.prlimit(app.process.pid, resource.RLIMIT_FSIZE)
        old = self.home / "old.fbs"
        resource.prlimit(app.process.pid, resource.RLIMIT_FSIZE, (10, room[1]))
        app.command("run")
        app.select("G")
        app.enter("input:k", "9")
        app.find_words("no room for it on the disk", "FbInspector")
        self.assertEqual(app.stored("G.k"), 2)
        app.find_words("The plant runs on", "storage-banner")
        app.click("FbPanes", "Events")
        app.find_words("history is kept in memory", "FbEventsPane")
        app.click("FbPanes", "Problems")
        app.click_at(app.find_words("no room for it", "FbProblemsPane").place)
        time = app.status()["time"]
        wait(lambda: app.status()["time"] > time, "the plant to run on")

        self.choose(app, "ctrl+shift+s", old, "Save")
        app.find_words("no room for it on the disk", "AdwMessageDialog")
        self.close_alert(app)
        self.assertFalse(old.exists())

        resource.prlimit(app.process.pid, resource.RLIMIT_FSIZE, room)
        app.wait_until_gone("storage-banner")
        app.select("G")
        app.enter("input:k", "8")
        wait(lambda: app.stored("G.k") == 8, "the edit")

    def test_a_signal_keeps_the_run_and_what_was_being_typed(self):
        app = self.start_with(PLANT)
        app.command("advance 3s")
        app.find("FbRunBar", "00:00:03.0")
        app.select("G")
        app.fill("input:k", "9")
        app.process.terminate()
        app.wait_for_exit()

        app = self.start(self.home / "Flyball/plant.flyball")
        wait(lambda: app.status()["time"] == 3, "the clock")
        self.assertEqual(app.stored("G.k"), 9)


main()
