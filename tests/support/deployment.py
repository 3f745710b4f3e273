"""The commands of docker-compose.yml as plain processes."""

import subprocess

from tests.support.running import BIN, composed


class Deployment:
    """It does what Docker would: start a service's command, check its health, and kill all that is in it."""

    def __init__(self, site, running):
        self.site, self.running, self.services, self.pulses = site, running, composed(), {}

    def start(self, name, *more):
        pulse = {"SPACEWARS_PULSE": str(self.site.folder / f"pulse-{len(self.pulses)}")}
        process = self.running.enter_context(self.site.process(*self.services[name]["command"], *more, **pulse))
        self.pulses[process] = name, pulse
        return process

    def start_web(self, port):
        return self.start("web", "--host", "127.0.0.1", "--port", str(port), "--processes", "1")

    def is_healthy(self, process, port=None):
        name, pulse = self.pulses[process]
        assert process.poll() is None, self.site.output
        kind, *words = (word.replace("$$", "$") for word in self.services[name]["healthcheck"]["test"])
        words = [word.replace(":8000/", f":{port}/") for word in words]
        command = ["sh", "-c", *words] if kind == "CMD-SHELL" else [BIN / words[0], *words[1:]]
        env = self.site.env | pulse | {"no_proxy": "*"}
        return subprocess.run(command, env=env, capture_output=True).returncode == 0
