"""A `flyball-cli serve` of the test's own, on loopback."""

import json
import os
import select
import signal
import subprocess
import urllib.request
from pathlib import Path

from desktop import PATIENCE_S


class Server:
    def __init__(self, home, source, *options, env=None):
        """A script becomes a project in the folder where the window would make it."""
        self._cli = Path(os.environ["FLYBALL"]).with_name("flyball-cli")
        self._env = {"PATH": os.environ["PATH"], "HOME": str(home), "LC_ALL": "C.UTF-8", "G_DEBUG": "fatal-warnings",
                     "GIO_USE_VFS": "local", "GSETTINGS_BACKEND": "memory", **(env or {})}
        self._options = options
        self._tokens = {}
        self.process = None
        self.url = "http://127.0.0.1:0"
        self.project = Path(source)
        if self.project.suffix == ".fbs":
            self.project = home / "Flyball" / (self.project.stem + ".flyball")
            self.project.parent.mkdir(exist_ok=True)
            if not self.project.exists():
                self.run_cli("convert", source, self.project)

    def run_cli(self, *words):
        return subprocess.run([self._cli, *map(str, words)], env=self._env, check=True, text=True, timeout=PATIENCE_S,
                              stdout=subprocess.PIPE).stdout.strip()

    def add_user(self, name, role, *options):
        """Returns the token. A user is added only once."""
        if name not in self._tokens:
            self._tokens[name] = self.run_cli("user", "add", self.project, name, "--role", role, *options)
        return self._tokens[name]

    def start(self):
        """After a stop, it comes back on the same port."""
        self.process = subprocess.Popen(
            [self._cli, "serve", self.project, "--listen", self.url.split("//")[1], *self._options],
            env=self._env, stdout=subprocess.PIPE, text=True)
        assert select.select([self.process.stdout], [], [], PATIENCE_S)[0], "the server hangs"
        line = self.process.stdout.readline()
        assert line, f"the server ended with status {self.process.wait()}"
        self.url = line.split()[-1].rstrip("/")

    def pause(self):
        self.process.send_signal(signal.SIGSTOP)

    def resume(self):
        self.process.send_signal(signal.SIGCONT)

    def kill(self):
        self.process.kill()
        self.process.communicate()
        self.process = None

    def stop(self):
        """It must end cleanly, so that a warning in it fails the test."""
        if not self.process:
            return
        try:
            self.resume()
            self.process.terminate()
            status = self.process.wait(PATIENCE_S)
            assert status == 0, f"the server ended with status {status}"
        finally:
            self.kill()

    # ---- As a script, by the engineer "script" ----

    def request(self, path, body=None):
        request = urllib.request.Request(f"{self.url}/api/v1/{path}", data=body, headers={
            "Authorization": "Bearer " + self.add_user("script", "engineer"), "Content-Type": "text/plain"})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=PATIENCE_S) as answer:
            return answer.read().decode()

    def command(self, text):
        self.request("commands", text.encode())

    def value(self, tag):
        return json.loads(self.request("values?tags=" + tag))["values"][tag]

    def events(self):
        return [event["text"] for event in json.loads(self.request("events"))["events"]]
