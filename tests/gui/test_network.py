#!/usr/bin/env python3
"""Sharing a project, its users, and connecting to a server. All of it is on loopback."""

import hashlib
import shutil
import socket
import ssl
import stat
from urllib.parse import urlsplit

from case import Case, main
from desktop import wait

PLANT = """module G Gain in=1 k=2 pos=40,40 system=Feed
module H Gain in=G.out k=3 pos=240,40 system=Steam
"""
MENU = "Stations and Links"


def read_fingerprint(url):
    """By another TLS library than the program's."""
    pem = ssl.get_server_certificate(("127.0.0.1", urlsplit(url).port))
    return hashlib.sha256(ssl.PEM_cert_to_DER_cert(pem)).digest().hex(":").upper()


def code(app, name):
    return app.find(name, "GtkLabel").text.replace("\n", ":")


def ticked(app):
    items = [w.descendants for w in app.find("GtkPopoverMenu").descendants if w.type == "GtkModelButton"]
    return [part.text for parts in items if any("checked" in p.flags for p in parts) for part in parts if part.text]


class Network(Case):
    def state(self):
        path = self.home / ".local/state/flyball/state.ini"
        return path.read_text() if path.exists() else ""

    def respond(self, app, label, then):
        app.wait_for_flag("active", "AdwMessageDialog")
        app.click("AdwMessageDialog", "GtkButton", label)
        app.wait_until_gone("AdwMessageDialog")
        if then:
            app.wait_for_flag("active", then)

    def close(self, app, dialog, then="FbWindow"):
        app.wait_for_flag("active", dialog)
        app.press("Escape")
        app.wait_until_gone(dialog)
        app.wait_for_flag("active", then)

    def open_share(self, app, port):
        app.choose_from_main_menu(MENU, "Share…")
        app.wait_for_flag("active", "FbShareDialog")
        app.enter("port", str(port))

    def wait_for_plant(self, app):
        app.locate("G")
        app.wait_for_flag("active", "FbWindow")

    def leave_server(self, app):
        app.press("ctrl+shift+w")
        app.find("FbWelcome")

    def test_a_project_is_shared_and_a_new_user_joins_it(self):
        host = self.start_with(PLANT)
        with socket.create_server(("127.0.0.1", 0)) as taken:
            self.open_share(host, 70000)
            host.find_words("up to 65535", "FbShareDialog")
            host.enter("port", str(taken.getsockname()[1]))
            host.find_words("in use", "FbShareDialog")
        self.assertIsNone(host.peek("shared_sign"))
        host.enter("port", "0")
        url = code(host, "url")
        self.assertRegex(url, r"^http://127\.0\.0\.1:\d+$")

        host.find("FbShareDialog", "Nobody Can Connect Yet")
        host.click("users_button")
        host.answer(Name="Ann <b>&")
        host.click("FbQuestion", "Feed")
        host.click("FbQuestion", "accept")
        token = code(host, "token")
        host.wait_for_flag("active", "AdwMessageDialog")
        host.click("token", "copy")
        self.respond(host, "Done", "FbShareDialog")
        host.find("users_row", "1 User")

        station = self.start()
        station.wait_for_flag("active", "FbWindow")
        station.click("connect")
        station.answer(Address=url, Token="wrong")
        station.press("Return")
        station.find_words("does not know this token", "FbQuestion")
        station.wait_for_flag("focused", "Token", "GtkText")
        station.press("ctrl+a", "ctrl+v")
        wait(lambda: station.find("Token").text == token, "the copied token")
        station.accept()
        station.find("window_title", "plant")
        host.find("FbShareDialog", "station:Ann <b>&", "Operator of Feed")
        host.find("shared_sign", "Shared · 1")
        wait(lambda: url in self.state(), "the server to be remembered")
        self.assertNotIn(token, self.state())

        host.come_forward()
        host.click("shared_sign")
        host.wait_for_flag("active", "FbShareDialog")
        host.click("users_button")
        host.wait_for_flag("active", "FbUsersDialog")
        host.find("user:Ann <b>&", "Connected")
        host.click("user:Ann <b>&", "remove")
        self.respond(host, "Remove", "FbUsersDialog")
        host.find("FbUsersDialog", "No Users Yet")
        host.find("shared_sign", "Shared")
        host.find("FbShareDialog", "No station is connected")

    def test_closing_asks_before_it_cuts_off_a_station(self):
        server = self.serve(PLANT)
        server.add_user("ann", "engineer")
        server.stop()
        host = self.start(server.project)
        self.wait_for_plant(host)
        self.open_share(host, 0)
        server.url = code(host, "url")
        self.close(host, "FbShareDialog")
        station = self.join(server, "ann", "engineer")
        host.find("shared_sign", "Shared · 1")

        host.come_forward()
        host.choose_from_main_menu(MENU, "Connect…")
        self.respond(host, "Stop Sharing", None)
        host.answer(Address=server.url.replace("127.0.0.1", "localhost"), Token=server.add_user("ann", "engineer"))
        host.press("Return")
        host.find_words("which this window shares", "FbQuestion")
        self.close(host, "FbQuestion")
        host.find("shared_sign", "Shared · 1")

        for keys in "ctrl+q", "ctrl+n":
            host.press(keys)
            host.find_words("1 station is connected", "AdwMessageDialog")
            self.respond(host, "Cancel", "FbWindow")
        server.command("set G.k 5")
        wait(lambda: host.stored("G.k") == station.stored("G.k") == 5, "both to see the edit")

        host.press("ctrl+shift+w")
        self.respond(host, "Stop Sharing", "FbWindow")
        host.wait_until_gone("shared_sign")
        host.click("recent:plant")
        self.assertEqual(host.stored("G.k"), 5)
        with self.assertRaises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", urlsplit(server.url).port))

        host.choose_from_main_menu(MENU, "Share…")
        host.wait_for_flag("active", "FbShareDialog")
        self.assertEqual(host.find("port").text, "0")
        host.click("encrypt")
        host.click("FbShareDialog", "start")
        self.assertEqual(code(host, "sha256"), read_fingerprint(code(host, "url")))
        host.click("FbShareDialog", "stop")
        host.wait_until_gone("shared_sign")

    def test_a_server_is_pinned_remembered_and_forgotten(self):
        server = self.serve(PLANT, "--tls")
        token = server.add_user("ann", "engineer")
        first = read_fingerprint(server.url)
        app = self._launch("--connect", server.url)
        app.answer(Token=token)
        app.click("keep")
        app.press("alt+o")
        self.assertEqual(code(app, "fingerprint"), first)
        self.respond(app, "Trust and Connect", None)
        self.wait_for_plant(app)
        app.choose_from_main_menu(MENU, "500 ms")
        self.leave_server(app)
        wait(lambda: token in self.state() and "period=500" in self.state(), "the token and the period to be kept")
        self.assertEqual(stat.S_IMODE((self.home / ".local/state/flyball/state.ini").stat().st_mode), 0o600)

        app.click("server:plant")
        self.wait_for_plant(app)
        app.click("main_menu")
        app.click("GtkPopoverMenu", MENU)
        wait(lambda: ticked(app) == ["500 ms"], "the period to be back")
        app.press("Escape")
        self.leave_server(app)

        server.stop()
        shutil.rmtree(self.home / ".local/share/flyball")
        server.start()
        app.click("server:plant")
        app.find("AdwMessageDialog", "The Server’s Certificate Has Changed")
        self.assertEqual((code(app, "pinned"), code(app, "fingerprint")), (first, read_fingerprint(server.url)))
        self.respond(app, "Cancel", "FbWindow")
        self.assertIn(first, self.state())
        app.click("server:plant")
        self.respond(app, "Trust the New One", None)
        self.wait_for_plant(app)
        wait(lambda: read_fingerprint(server.url) in self.state(), "the new pin")

        self.leave_server(app)
        app.click("server:plant", "GtkButton")
        app.wait_until_gone("server:plant")
        wait(lambda: token not in self.state() and server.url not in self.state(), "the server to be forgotten")

    def test_an_engineer_manages_users_from_a_station(self):
        server = self.serve(PLANT)
        server.add_user("bob", "operator")
        app = self.join(server, "eve", "engineer")
        app.choose_from_main_menu(MENU, "Users…")
        app.wait_for_flag("active", "FbUsersDialog")
        app.click("FbUsersDialog", "add")
        app.answer(Name="BOB")
        app.click("Role")
        app.click("Role", "GtkPopover", "Instructor")
        app.wait_until_gone("Role", "GtkPopover")
        app.click("FbQuestion", "accept")
        app.find("FbQuestion", "refusal")
        app.answer(Name="ian")
        app.press("Return")
        self.respond(app, "Done", "FbUsersDialog")
        app.find("user:ian", "Instructor")

        app.click("user:bob", "remove")
        self.respond(app, "Cancel", "FbUsersDialog")
        self.assertIn("bob", server.run_cli("user", "list", server.project))
        app.click("user:bob", "remove")
        self.respond(app, "Remove", "FbUsersDialog")
        app.wait_until_gone("user:bob")
        users = server.run_cli("user", "list", server.project)
        self.assertRegex(users, r"ian\s+instructor")
        self.assertNotIn("bob", users)

    def test_connecting_says_what_is_wrong_and_can_be_cancelled(self):
        server = self.serve(PLANT)
        server.pause()
        app = self._launch("--connect", server.url, FLYBALL_TOKEN=server.add_user("eve", "engineer"))
        app.find_words("Connecting to", "opening_page")
        app.click("cancel_opening")
        app.click("connect")
        app.answer(Address="ftp://127.0.0.1")
        app.press("Return")
        app.find("FbQuestion", "refusal")
        app.answer(Address=server.url)
        app.press("Return")
        app.find_words("Give your token", "FbQuestion")
        app.answer(Token=server.add_user("eve", "engineer"))
        app.press("Return")
        app.find("FbQuestion", "progress")
        self.close(app, "FbQuestion")
        app.find("FbWelcome")
        self.assertNotIn(server.url, self.state())


main()
