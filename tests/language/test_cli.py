#!/usr/bin/env python3
"""The command line and the server in Chinese, and under a locale with a decimal comma."""

import re
import socket
import sqlite3
from contextlib import closing

from locales import CHINESE, PLAIN, comma
from sdk_case import PATIENCE_S, TOP, SdkCase, main
from server import Server

LOOP = """\
option step=0.25s
var SP value=1234.5 unit=m low=-0.5 high=2500.25 flags=operator desc="水位, 1.5 m" pos=10.5,20
module C PID sp=SP pv=P.out kp=0.75 ti=2.5
module P Lag in=C.out k=1.5 tau=2.25
module E Expression text="0.5*(sp - pv)" sp=SP pv=P.out
module F Curve in=SP points="0:0.5 2000.5:1.25"
alarm HIGH P.out kind=high limit=1000.5 delay=0.5s
"""

HAN = re.compile("[\u4e00-\u9fff]")


def read_welcome(server):
    """The bytes of a station's first packet."""
    with socket.create_connection(("127.0.0.1", int(server.url.rsplit(":", 1)[1])), PATIENCE_S) as line:
        line.sendall(f"GET /api/v1/session HTTP/1.1\r\nHost: {server.url.split('//')[1]}\r\nUpgrade: websocket\r\n"
                     "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Protocol: flyball.1\r\n"
                     f"Sec-WebSocket-Key: {'A' * 22}==\r\n"
                     f"Authorization: Bearer {server.add_user('script', 'engineer')}\r\n\r\n".encode())
        with line.makefile("rb") as stream:
            assert b" 101 " in stream.readline()
            while stream.readline().strip():
                pass
            packet = b""
            while True:
                length = stream.read(2)[1]
                piece = stream.read(int.from_bytes(stream.read(2), "big") if length == 126 else length)
                packet += piece[9:]
                if piece[0] == 2:
                    return packet


class Languages(SdkCase):
    def output(self, env, *words):
        return self.call(self.cli, *words, **env).stdout

    def write_files(self, env):
        (self.home / "loop.fbs").write_text(LOOP)
        files = {
            "run": self.output(env, "run", "loop.fbs", "-c", "record P.out E.out F.out every=0.5s", "-c", "advance 9.5s"),
            "steady": self.output(env, "steady", "loop.fbs"),
            "tune": self.output(env, "tune", "loop.fbs", "--vary", "C.kp=0.25:1.5", "--error", "E.out", "-c", "advance 5s"),
        }
        (self.home / "run.csv").write_text(files["run"])
        files["fit"] = self.output(env, "fit", "loop.fbs", "--data", "run.csv", "--match", "P.out=2", "--vary", "P.k=0.5:2.5")
        self.output(env, "convert", "loop.fbs", "loop.flyball")
        for name in ("out.fbs", "out.csv"):
            self.output(env, "convert", "loop.flyball", name)
            files[name] = (self.home / name).read_bytes()
            (self.home / name).unlink()
        with closing(sqlite3.connect(self.home / "loop.flyball")) as project:
            files["project"] = [row for row in project.iterdump() if not re.match('INSERT INTO "(identity|events)"', row)]
        return files

    def test_a_comma_locale_changes_no_file(self):
        plain = self.write_files(PLAIN)
        self.assertIn(b"1234.5", plain["out.csv"])
        for name, content in self.write_files(comma()).items():
            self.assertEqual(content, plain[name], name)

    def converse(self, name, env):
        (self.home / name).mkdir()
        (self.home / name / "loop.fbs").write_text(LOOP)
        server = Server(self.home / name, self.home / name / "loop.fbs", env=env)
        self.addCleanup(server.stop)
        server.add_user("script", "engineer")
        server.start()
        server.command("set C.kp 0.625\nwrite SP 1500.75\nadvance 9.5s")
        answers = {path: server.request(path) for path in ("model", "values?tags=SP,P.out", "history?tags=P.out&from=0.5")}
        answers["wire"] = re.search(rb"option [^\0]*", read_welcome(server))[0]
        return answers

    def test_a_comma_locale_changes_no_protocol(self):
        plain = self.converse("plain", PLAIN)
        self.assertIn(b"kp=0.625", plain["wire"])
        self.assertEqual(self.converse("comma", comma()), plain)

    def test_messages_and_help_are_in_chinese_and_data_is_not(self):
        self.assertIn("一阶惯性", self.output(CHINESE, "algorithms", "Lag"))
        self.assertIn("“modul”不是命令。", self.call(self.cli, "run", "-c", "modul", status=1, **CHINESE).stderr)
        self.assertIn("子命令", self.output(CHINESE | {"LC_ALL": "C"}, "--help"))
        (self.home / "loop.fbs").write_text(LOOP)
        words = ("run", "loop.fbs", "-c", "record P.out", "-c", "advance 2s")
        self.assertEqual(self.output(CHINESE, *words), self.output(PLAIN, *words))

    def test_each_example_is_the_same_plant_in_chinese(self):
        for source in (TOP / "data/examples").glob("*.fbs"):
            script = self.output(CHINESE, "example", source.stem)
            (self.home / "chinese.fbs").write_text(script)
            self.assertRegex(script.splitlines()[0], HAN)
            tags = re.findall(r"^var ([^ /]+) ", script, re.MULTILINE)
            words = ("-c", "record " + " ".join(tags), "-c", "advance 2s")
            self.assertEqual(self.output(PLAIN, "run", "chinese.fbs", *words), self.output(PLAIN, "run", source, *words))

    def test_the_boilers_lessons_work_in_chinese(self):
        (self.home / "boiler.fbs").write_text(self.output(CHINESE, "example", "boiler"))
        self.assertIn("标准答案合格，得分 100 %", self.output(CHINESE, "lesson", "check", "boiler.fbs", "给水中断"))


if __name__ == "__main__":
    main()
