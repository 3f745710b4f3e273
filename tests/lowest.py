"""`make lowest`: the site starts and serves with the lowest versions that pyproject.toml allows."""

import subprocess
import sys
import tempfile
from pathlib import Path

import httpx

from tests.support.running import BIN, ROOT, Site

PAGES = {
    "/rules/power/": "Each emitter fires once a turn",
    "/accounts/signup/": "Sign up",
    "/api/v1/": "Idempotency-Key",
    "/archive/": "computer captains",
    "/threads/1/": "Computer captain",
    "/campaigns/1/ship-classes/export.xlsx": "PK",
}


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        python = folder / "lowest/bin/python"
        subprocess.run([BIN / "uv", "venv", "--quiet", "--python", sys.executable, folder / "lowest"], check=True)
        wanted = ["--resolution", "lowest-direct", "--requirements", ROOT / "pyproject.toml", ROOT]
        subprocess.run([BIN / "uv", "pip", "install", "--quiet", "--python", python, *wanted], check=True)
        site = Site(folder, programs=python.parent)
        demo = site.command("demo")
        assert demo.returncode == 0, demo.stderr
        with site.serving():
            for path, words in PAGES.items():
                assert words in httpx.get(site.url + path, trust_env=False, timeout=60).text, (path, site.output)
        assert "Traceback" not in site.output, site.output
    print("The lowest versions start, play the sample campaign and serve pages.")


if __name__ == "__main__":
    main()
