"""Follows a guide as its reader would, from the Markdown itself.

A `sh` block is run. Any other belongs to the file that the sentence before it names last, and that
sentence's verb says what to do: "Add to" appends, "set" replaces top-level keys, "adds" shows what a
command did, and otherwise the file is written.
"""

import contextlib
import os
import re
import shlex
import subprocess
import urllib.request

import yaml
from click.testing import CliRunner

from paperportal.cli import main
from paperportal.sources.table import SERVICES
from tests.manual import owners
from tests.sources.standins import StandIn
from tests.support import ROOT, run_cli, run_module, serving

GUIDES = {"series": owners.series, "lab": owners.lab, "workshop": owners.workshop}
_BLOCK = re.compile(r"(?P<before>.*?)^(?P<fence>`{3,})(?P<kind>\w+)\n(?P<text>.*?)^(?P=fence)$", re.M | re.S)
_GIT = {"GIT_ALLOW_PROTOCOL": "file", "GIT_CONFIG_GLOBAL": os.devnull}


class Reader:
    """`said` has the output of each command's last run. `live` is a checkout of what was deployed."""

    def __init__(self, guide, folder):
        self.guide, self.said = guide, {}
        self.remote, self.live = folder / "remote.git", folder / "live"
        self.here = GUIDES[guide](folder)
        self.git("init", "--bare", self.remote)
        if self.here != folder:  # a site that exists is in git already
            self.git("init", "--initial-branch", "main")
            self.git("remote", "add", "origin", self.remote)

    def follow(self):
        for block in _BLOCK.finditer((ROOT / "docs/guides" / f"{self.guide}.md").read_text("utf-8")):
            if block["kind"] == "sh":
                for line in block["text"].splitlines():
                    self.run(*shlex.split(line, comments=True))
            else:
                self.edit(block["before"].strip().rpartition("\n\n")[2], block["text"])
        self.git("clone", "--branch", "gh-pages", self.remote, self.live)
        return self

    def edit(self, sentence, text):
        path = self.here / re.findall(r"`([^`]+)`", sentence)[-1]
        if re.search(r"\badds\b", sentence):
            config = yaml.safe_load(path.read_text("utf-8"))
            assert config == config | yaml.safe_load(text)
            return
        if re.search(r"\bset this\b", sentence):
            text = yaml.safe_dump(yaml.safe_load(path.read_text("utf-8")) | yaml.safe_load(text))
        elif sentence.startswith("Add to"):
            text = f"{path.read_text('utf-8')}\n{text}"
        path.write_text(text, "utf-8")

    def run(self, *command):
        match command:
            case "cd", folder:
                self.here /= folder
            case "cp" | "mkdir" | "rm", *_:
                subprocess.run(command, cwd=self.here, check=True)
            case "git", *args:
                self.git(*(self.remote if arg.startswith("https://") else arg for arg in args))
            case "mkdocs", *_:
                run_module(*command, cwd=self.here)
            case "paperportal", "fetch":
                self.said["fetch"] = self.fetch()
            case "paperportal", "serve":
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                with serving(self.here) as url, direct.open(url) as home:
                    self.said["serve"] = home.read().decode()
            case "paperportal", name, *args:
                result = run_cli(name, *args, cwd=self.here)
                self.said[name] = result.stdout + result.stderr
            case _:
                raise AssertionError(f"no test runs {command}")

    def git(self, *args):
        command = ["git", *map(str, args)]
        result = subprocess.run(command, cwd=self.here, env=os.environ | _GIT, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        if args[0] == "init" and "--bare" not in args:
            self.git("config", "user.name", "Owner")
            self.git("config", "user.email", "owner@example.org")
        return result.stdout

    def fetch(self):
        """With every service's address set to a stand-in, and in this process, which a test can fence in."""
        path = self.here / "mkdocs.yml"
        written = path.read_text("utf-8")
        with StandIn() as server, contextlib.chdir(self.here):
            server.items["orcid"] = owners.orcid_works()
            config = yaml.safe_load(written)
            stand_ins = {name: {"address": f"{server.address}/{name}", "pause": 0} for name in SERVICES}
            config["plugins"][0]["paperportal"]["services"] = stand_ins
            path.write_text(yaml.safe_dump(config), "utf-8")
            result = CliRunner().invoke(main, ["fetch"], catch_exceptions=False)
        path.write_text(written, "utf-8")
        assert result.exit_code == 0, result.output
        return result.output
