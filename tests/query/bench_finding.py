#!/usr/bin/env python3
"""Runs bench-finding, the program named, on a private desktop that has no GPU."""

import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "gui"))
from desktop import Desktop

desktop = Desktop()
try:
    home = desktop.make_home()
    sys.exit(subprocess.run([Path(sys.argv[1]).resolve()], cwd=home, env={**desktop.env, "HOME": str(home)}).returncode)
finally:
    desktop.close()
