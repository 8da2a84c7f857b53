"""A private X desktop with a home of its own, and real pointer and keyboard input for it."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

PATIENCE_S = 30

GTK_SETTINGS = """[Settings]
gtk-font-name=Cantarell 11
gtk-enable-animations=false
gtk-cursor-blink=false
gtk-double-click-time=3600000
"""


def wait(condition, what):
    """Returns the first true result of condition()."""
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.03)
    return result


class Desktop:
    def __init__(self, width=1280, height=720):
        self._folder = tempfile.TemporaryDirectory(prefix="flyball-gui-")
        self._processes = []
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": self._folder.name,
            "LC_ALL": "C.UTF-8",
            "GDK_BACKEND": "x11",
            "GDK_DEBUG": "gl-disable",
            "GIO_USE_VFS": "local",
            "GSETTINGS_BACKEND": "memory",
            "GSK_RENDERER": "cairo",
            "GTK_A11Y": "test",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        }
        try:
            server = self._start("Xvfb", "-displayfd", "1", "-screen", "0", f"{width}x{height}x24",
                                 "-noreset", "-nolisten", "tcp", stdout=subprocess.PIPE)
            self.env["DISPLAY"] = ":" + server.stdout.readline().decode().strip()
            server.stdout.close()
            # Openbox runs its startup command once it manages the screen.
            ready = Path(self._folder.name, "ready")
            self._start("openbox", "--sm-disable", "--config-file", Path(__file__).with_name("openbox.xml"),
                        "--startup", f"touch {ready}")
            wait(ready.exists, "the window manager")
            self._start("xcompmgr", "-n")
        except BaseException:
            self.close()
            raise

    def _start(self, *command, stdout=subprocess.DEVNULL):
        self._processes.append(subprocess.Popen(command, env=self.env, stdout=stdout, stderr=subprocess.DEVNULL))
        return self._processes[-1]

    def close(self):
        for process in reversed(self._processes):
            process.terminate()
        for process in self._processes:  # a client that misses its signal ends with the X server
            process.wait()
        self._folder.cleanup()

    def make_home(self):
        home = Path(tempfile.mkdtemp(dir=self._folder.name))
        (home / ".config/gtk-4.0").mkdir(parents=True)
        (home / ".config/gtk-4.0/settings.ini").write_text(GTK_SETTINGS)
        (home / ".local/share").mkdir(parents=True)
        return home

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.env, check=True)

    def let_go(self):
        """Of what a failed test may have left held down."""
        self.xdotool("mouseup", 1, "mouseup", 3, "keyup", "shift", "ctrl", "alt")

    def screenshot(self, path):
        subprocess.run(["import", "-window", "root", str(path)], env=self.env, check=True)
