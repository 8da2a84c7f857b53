#!/usr/bin/env python3
"""The window in Chinese, with an input method, and under a locale with a decimal comma."""

import subprocess

from locales import CHINESE, PLAIN, comma
from case import Case, main
from desktop import wait

PLANT = """\
option step=0.25s
var SP value=1234.5 unit=m pos=40,40
module P Lag in=SP k=1.5 tau=2.25 pos=240,40
trend Trend P.out
"""


class Languages(Case):
    def open_plant(self, **env):
        (self.home / "plant.fbs").write_text(PLANT)
        app = self._launch(self.home / "plant.fbs", **env)
        self.dismiss_toast(app)
        return app

    def test_chinese_is_chosen_in_the_menu_and_the_boiler_follows(self):
        app = self.start()
        app.click("FbWelcome", "language")
        app.choose("简体中文")
        app.find_words("中文", "AdwToastWidget")
        app.process.terminate()
        app.wait_for_exit()

        app = self.start()
        app.click("example:boiler", "锅炉机组")
        wait(lambda: app.status()["time"] > 0, "the plant to run")
        app.press("ctrl+2")
        app.find("FbAlarmBanner", "无报警")
        app.click_at(app.locate("Overview-ToDesk"))
        app.wait_for_flag("selected", "display:盘台")
        self.assertEqual(app.properties("Desk-LAL-101")["label"], "汽包水位低")

        app.press("ctrl+1")
        app.command("start 给水中断")
        app.command("advance 3min")
        app.press("ctrl+3")
        app.click("tool:lesson")
        app.find_words("因“锅炉跳闸”结束", "instruct_page")
        app.click("instruct_page", "报告")
        app.wait_for_flag("active", "FbReportWindow")
        app.click("FbReportWindow", "保存为 PDF(P)…")
        app.choose_file(self.home / "report.pdf", "保存(S)")
        wait(lambda: "不得使锅炉跳闸" in subprocess.run(["pdftotext", self.home / "report.pdf", "-"], text=True,
                                                 capture_output=True).stdout, "the report")

    def compose(self, app, character):
        """Leaves the character's code as the input method's preedit."""
        app.press("ctrl+shift+u", *f"{ord(character):x}")

    def test_an_input_method_keeps_its_keys_on_the_canvas(self):
        app = self.open_plant(**CHINESE)
        empty = app.locate("P").point(0.5, 3)
        app.double_click_at(empty)
        app.find("FbChooser")
        self.compose(app, "\uafdf")  # a, f and d are also shortcuts of the canvas
        app.press("Escape")
        app.type("惯")
        self.compose(app, "性")
        app.press("Return")
        app.find("FbChooser", "惯性")
        app.press("Down", "Return")
        wait(lambda: app.selection() == {"Transmitter"}, "the second block that was found by its Chinese summary")

        app.press("n")
        app.find("FbNoteEditor")
        self.compose(app, "错")
        app.press("Escape")
        self.compose(app, "水")
        app.press("Return")
        app.find("FbNoteEditor")
        app.press("Return")
        app.wait_until_gone("FbNoteEditor")
        app.find("FbInspector", "水")

    def write_files(self, env, typed):
        self.home = self.desktop.make_home()
        app = self.open_plant(**env)
        app.select("P")
        app.enter("input:k", typed)
        wait(lambda: app.stored("P.k") == 0.625, "the gain")
        app.drag(app.locate("P"), app.locate("P").moved(45, 35))
        app.command("advance 9.5s")
        app.press("alt+1")
        app.click("trend-menu")
        app.choose("Export", "Samples as CSV…")
        app.choose_file(self.home / "samples.csv", "Save")
        app.find_words("samples.csv", "AdwToastWidget")
        app.press("ctrl+shift+s")
        app.choose_file(self.home / "copy.fbs", "Save")
        wait(lambda: (self.home / "copy.fbs").exists() and (self.home / "copy.fbs").stat().st_size, "the copy")
        app.process.terminate()
        app.wait_for_exit()
        return [(self.home / name).read_bytes() for name in ("samples.csv", "copy.fbs")]

    def test_a_comma_locale_changes_no_file(self):
        self.assertEqual(self.write_files(comma() | {"LANGUAGE": "en"}, "0,625"), self.write_files(PLAIN, "0.625"))


if __name__ == "__main__":
    main()
