#!/usr/bin/env python3
"""The tutorial, from an install to a change that a running plant takes up."""

import json
import re
import subprocess
import time
import urllib.request

from sdk_case import BUILD, PATIENCE_S, SdkCase, main

# With so long a time constant, the output tells how long the module has run.
PLANT = "option step=10ms\nmodule F MyLibFilter in=1000000 tau=1000000 out=Y\n"


class Install(SdkCase):
    def install(self):
        """It is staged, so it is not where it was configured to be."""
        root = self.home / "staged root"
        self.call("meson", "install", "-C", BUILD, "--no-rebuild", "--quiet", "--destdir", root)
        self.assertEqual([file.name for file in root.rglob("include/**/*.h")], ["flyball-sdk.h"])
        self.cli = next(root.rglob("flyball-cli"))
        self.env["PKG_CONFIG_PATH"] = str(next(root.rglob("flyball.pc")).parent)

    def serve(self):
        (self.home / "plant.fbs").write_text(PLANT)
        self.call(self.cli, "convert", "plant.fbs", "plant.flyball")
        self.token = self.call(self.cli, "user", "add", "plant.flyball", "script", "--role", "engineer").stdout.strip()
        server = subprocess.Popen([self.cli, "serve", "plant.flyball", "--listen", "127.0.0.1:0", "--run"],
                                  env=self.env, cwd=self.home, stdout=subprocess.PIPE, text=True)
        self.addCleanup(server.communicate)
        self.addCleanup(server.kill)
        self.url = server.stdout.readline().split()[-1].rstrip("/")
        return server

    def get(self, path):
        request = urllib.request.Request(f"{self.url}/api/v1/{path}", headers={"Authorization": "Bearer " + self.token})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=PATIENCE_S) as answer:
            return json.load(answer)

    def wait_for_output(self, is_wanted):
        """Returns the time and the output."""
        deadline = time.monotonic() + PATIENCE_S
        while not is_wanted((answer := self.get("values?tags=Y"))["values"]["Y"]):
            self.assertLess(time.monotonic(), deadline, answer)
            time.sleep(0.05)
        return answer["time"], answer["values"]["Y"]

    def test_template_is_built_loaded_and_reloaded(self):
        self.install()
        self.assertIn(self.env["PKG_CONFIG_PATH"], self.call(self.cli, "new-library", "my-lib").stdout)
        build = self.home / "my-lib/build"
        self.call("meson", "setup", "-Dwerror=true", build, "my-lib")
        self.assertRegex(self.call("meson", "test", "-C", build, "--print-errorlogs").stdout, r"Ok: +2\b")

        self.env["FLYBALL_LIBRARY_PATH"] = str(build)
        self.assertIn("MyLibFilter", self.call(self.cli, "algorithms").stdout)
        server = self.serve()
        before, out = self.wait_for_output(lambda out: out > 0.2)
        self.assertAlmostEqual(out, before, delta=0.025)

        source = self.home / "my-lib/my-lib.c"
        source.write_text(re.sub(r"(fb_put \(call, OUT, )", r"\1-", source.read_text()))
        self.call("meson", "compile", "-C", build)

        # The state is kept, and no frame is lost.
        after, out = self.wait_for_output(lambda out: out < 0)
        self.assertGreater(after, before)
        self.assertAlmostEqual(out, -after, delta=0.025 + after**2 / 1e6)
        self.wait_for_output(lambda later: later < out)

        server.terminate()
        self.assertEqual(server.wait(PATIENCE_S), 0)


main()
