#!/usr/bin/env python3
"""The Links page, with mbpoll on loopback as the peer."""

import csv
import re
import socket
import subprocess

from case import Case, main
from desktop import PATIENCE_S, wait
from workstation import nameless_controls

PAGE = "FbLinksPage"
STALE = "◷ "

PLANT = """\
var SP value=3 flags=operator unit=bar desc=Setpoint pos=40,40
var SPARE value=7 pos=40,200
module G Gain in=SP k=2 pos=240,40
"""

MAPPED = PLANT + """\
link PLC modbus-server listen=127.0.0.1:0
map PLC SP holding 0 as=float32
map PLC G.out holding 2 as=float32
map PLC SPARE input 0
"""


def mbpoll(port, address, *values):
    """Writes floats to holding registers, or with none reads one."""
    output = subprocess.run(
        ["mbpoll", "-1", "-0", "-B", "-o", "10", "-t", "4:float", "-r", str(address), "-p", str(port), "127.0.0.1",
         *map(str, values)], check=True, text=True, stdout=subprocess.PIPE, timeout=PATIENCE_S).stdout
    return None if values else float(re.search(r"^\[\d+\]:\s*(\S+)", output, re.MULTILINE)[1])


def is_listening(port):
    with open("/proc/net/tcp") as table:
        return any(row[1].endswith(f":{port:04X}") and row[3] == "0A" for row in map(str.split, table))


class Links(Case):
    def open(self, app):
        app.press("ctrl+l")
        app.wait_for_flag("active", PAGE)

    def accept(self, app):
        app.click("FbQuestion", "accept")
        app.wait_until_gone("FbQuestion")
        app.wait_for_flag("active", PAGE)

    def column(self, app, title):
        """Its texts, from the top."""
        cells = [w for w in app.find(PAGE, "FbGrid").descendants if w.type == "GtkInscription"]
        x = next(w for w in reversed(cells) if w.text == title).place.point().x
        cells = sorted((w for w in cells if w.place.x <= x < w.place.x + w.place.width), key=lambda w: w.place.y)
        return [w.text for w in cells[1:]]

    def expect(self, app, title, texts):
        wait(lambda: self.column(app, title) == texts, f"{texts} under {title}")

    def edit(self, app, tag, title):
        column, row = app.find(PAGE, "FbGrid", title).place.point(), app.find(PAGE, "FbGrid", tag).place.point()
        app.click_at(row.moved(column.x - row.x, 0))
        app.press("F2")

    def wait_for_port(self, app):
        return int(re.search(r"127\.0\.0\.1:(\d+)", app.find_words("· 127.0.0.1:", "FbLinkView").text)[1])

    def test_a_link_is_made_and_a_plc_uses_it(self):
        app = self.start_with(PLANT)
        app.choose_from_main_menu("Stations and Links", "Links")
        app.wait_for_flag("focused", PAGE, "modbus-server")
        app.click(PAGE, "modbus-server")
        app.answer(Name="PLC", listen="127.0.0.1:99999")
        app.press("Return")
        app.find_words("is not HOST:PORT", "FbQuestion")
        app.answer(listen="127.0.0.1:0")
        self.accept(app)

        app.find(PAGE, "No Maps Yet")
        app.click(PAGE, "add-maps")
        app.wait_for_flag("focused", "tag-search", "GtkText")
        app.type("setp\nG.o\n")
        app.find("FbQuestion", "2 tags chosen")
        self.assertEqual([w for w in nameless_controls(app) if w.place.window == app.find("FbQuestion").place.window], [])
        self.accept(app)
        self.expect(app, "Tag", ["SP", "G.out"])
        self.expect(app, "Address", ["0", "2"])
        self.expect(app, "Way", ["Both", "Out"])
        app.click(PAGE, "add-maps")
        app.wait_for_flag("focused", "tag-search", "GtkText")
        app.type("SPARE\n")
        self.accept(app)
        self.expect(app, "Address", ["0", "2", "4"])
        app.click(PAGE, "add-maps")
        app.wait_for_flag("focused", "tag-search", "GtkText")
        app.type("SPARE\n")
        app.click("FbQuestion", "table")
        app.click("FbQuestion", "GtkPopover", "coil")
        app.wait_until_gone("FbQuestion", "GtkPopover")
        self.accept(app)
        self.expect(app, "Format", ["float32", "float32", "float32", ""])
        app.click(PAGE, "map-filter")
        app.type("spare float")
        self.expect(app, "Address", ["4"])
        app.press("Escape")
        self.expect(app, "Address", ["0", "2", "4", "0"])
        self.assertIsNone(app.peek("link-sign"))

        app.click(PAGE, "toggle")
        port = self.wait_for_port(app)
        app.find("link-sign")
        mbpoll(port, 0, 12.5)
        wait(lambda: self.column(app, "Value")[0].endswith("12.50 bar"), "the written value")
        self.assertEqual(mbpoll(port, 0), 12.5)
        app.click(PAGE, "tabs", "Activity")
        wait(lambda: [w.text for w in app.find(PAGE, "counts").descendants if w.text][:4]
             == ["Messages received", "2", "Messages sent", "2"], "the counts")

        app.click(PAGE, "stop_all")
        app.find("FbLinkView", "Stopped")
        app.wait_until_gone("link-sign")

    def test_a_silent_peer_shows_and_recovers(self):
        app = self.start_with(MAPPED + "edit PLC timeout=200ms\nedit PLC-map1 safe=1\n")
        self.open(app)
        app.click(PAGE, "start_all")
        port = self.wait_for_port(app)
        mbpoll(port, 0, 9)
        app.find("link-sign", "Silent")
        wait(lambda: self.column(app, "Value")[0] == STALE + "1.000 bar", "the safe value, marked as stale")

        app.press("Escape")
        app.wait_for_flag("active", "FbWindow")
        app.press("alt+2")
        app.find("FbPanes", STALE + "1.000")
        app.click("link-sign")
        app.wait_for_flag("active", PAGE)
        app.click(PAGE, "tabs", "Settings")
        app.enter("field:timeout", "soon")
        app.wait_for_flag("refused", PAGE, "field:timeout")
        app.enter("field:timeout", "1 h")
        app.find("FbLinkView", "Waiting")
        mbpoll(self.wait_for_port(app), 0, 4)
        app.find("link-sign", "1")
        app.click(PAGE, "tabs", "Maps")
        wait(lambda: self.column(app, "Value")[0] == "4.000 bar", "a good value")

    def test_maps_are_edited_exported_and_imported(self):
        app = self.start_with(MAPPED)
        app.command("delete SPARE")
        self.open(app)
        self.assertEqual(self.column(app, "Value")[2], "No such tag")
        path = self.home / "maps.csv"
        app.click(PAGE, "export-maps")
        app.choose_file(path, "Save")
        app.find_words("maps.csv", PAGE)
        with path.open(encoding="utf-8-sig") as file:
            self.assertEqual([(row["tag"], row["address"]) for row in csv.DictReader(file)],
                             [("SP", "0"), ("G.out", "2"), ("SPARE", "0")])

        app.wait_for_flag("active", PAGE)
        self.edit(app, "G.out", "Address")
        app.type("1\n")
        app.find_words("overlap", "FbMapTable")
        app.press("ctrl+a")
        app.type("10\n")
        self.expect(app, "Address", ["0", "10", "0"])
        self.edit(app, "SP", "Format")
        app.choose("int32")
        self.expect(app, "Format", ["int32", "float32", "int16"])
        app.press("shift+Down", "Delete")
        self.expect(app, "Tag", ["SPARE"])
        app.press("ctrl+z")
        self.expect(app, "Tag", ["SP", "G.out", "SPARE"])

        path.write_text("tag,table,address\nG.out,input,5\n")
        app.click(PAGE, "import-maps")
        app.choose_file(path, "Open")
        app.click("FbPreview", "accept")
        app.wait_for_flag("active", PAGE)
        self.expect(app, "Address", ["5"])

        app.click(PAGE, "tabs", "Settings")
        app.enter("field:name", "SCADA")
        app.find(PAGE, "list", "SCADA")
        app.click(PAGE, "delete_link")
        app.find(PAGE, "No Links Yet")
        app.click(PAGE, "undo")
        self.expect(app, "Tag", ["G.out"])

    def test_the_window_leads_to_a_link_and_back(self):
        app = self.start_with(MAPPED)
        app.press("ctrl+k")
        app.wait_for_flag("focused", "FbFinder", "GtkText")
        app.type("PLC")
        app.find("FbFinder", "Link")
        app.press("Return")
        app.wait_for_flag("active", PAGE)
        app.choose_at(app.find(PAGE, "FbGrid", "SPARE").place, "Show on Diagram")
        wait(lambda: app.selection() == {"SPARE"}, "the variable to be selected")

        app.click(PAGE, "toggle")
        port = self.wait_for_port(app)
        app.come_forward()
        app.press("ctrl+shift+w")
        app.find("FbWelcome")
        app.wait_until_gone(PAGE)
        wait(lambda: not is_listening(port), "the link to close with its project")

    def test_a_failure_says_why_and_a_command_reaches_a_node(self):
        memory = self.home / "memory"
        memory.touch()
        path = self.home / "node.fbs"
        path.write_text(f'link B rfm-node memory="{memory}" timeout=1h')
        node = self.serve_file(path, "--links")
        with socket.create_server(("127.0.0.1", 0)) as taken:
            app = self.start_with(f"""{PLANT}
                link A rfm-manager memory="{memory}" timeout=1h reply=1h
                link C modbus-server listen=127.0.0.1:{taken.getsockname()[1]}""")
            self.open(app)
            self.assertNotIn("sensitive", app.find(PAGE, "undo").flags)
            app.click(PAGE, "start_all")
            app.find("FbLinkView", "Live")
            app.click(PAGE, "tabs", "Activity")
            app.enter("code", "256")
            app.find_words("256", "FbLinkSender")
            app.fill("code", "42")
            app.enter("parameters", "1.5 -2")
            app.find_words("It was sent", "FbLinkSender")
            wait(lambda: any("42" in text and "1.5" in text for text in node.events()), "the node to log it")

            app.click(PAGE, "list", "C")
            app.find_words("in use", "FbLinkView")
            app.find("link-sign", "Failed")
        app.find("FbLinkView", "Waiting")

    def test_an_instructor_at_a_station_only_looks(self):
        app = self.join(self.serve(MAPPED, "--links"), "ian", "instructor")
        app.click("link-sign")
        app.wait_for_flag("active", PAGE)
        mbpoll(self.wait_for_port(app), 0, 6)
        wait(lambda: self.column(app, "Value")[0].endswith("6.000 bar"), "the written value")
        for name in "toggle", "stop_all", "new_link", "delete_link", "add-maps", "import-maps":
            self.assertNotIn("sensitive", app.find(PAGE, name).flags)
        self.edit(app, "SP", "Address")
        self.assertIsNone(app.peek(PAGE, "FbGrid", "GtkText"))


main()
