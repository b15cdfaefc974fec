"""No test here can reach a service: commands run in this process, where only loopback is allowed."""

import gc
import json
import os
import socket
from urllib.parse import urlsplit

import pytest
import requests.adapters
import yaml
from click.testing import CliRunner

from paperportal.cli import main
from paperportal.sources import plain
from paperportal.sources.table import SERVICES
from tests.sources.standins import StandIn


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    def require_loopback(host):
        if host != "127.0.0.1":
            pytest.fail(f"a test tried to reach {host}")

    send, resolve = requests.adapters.HTTPAdapter.send, socket.getaddrinfo

    def guarded_send(adapter, request, **options):
        require_loopback(urlsplit(request.url).hostname)
        return send(adapter, request, **options)

    def guarded_resolve(host, *args, **options):
        require_loopback(host)
        return resolve(host, *args, **options)

    monkeypatch.setattr(requests.adapters.HTTPAdapter, "send", guarded_send)
    monkeypatch.setattr(socket, "getaddrinfo", guarded_resolve)
    monkeypatch.setattr(plain, "PAUSE", 0)
    keys = [name for service in SERVICES.values() for name in (*service.keys, *service.login)]
    for name in (*keys, *(name for name in os.environ if name.lower().endswith("_proxy"))):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def services():
    with StandIn() as server:
        yield server


class Lab:
    """A portal all of whose services are the stand-in."""

    def __init__(self, folder, server):
        self.folder, self.server = folder, server
        self.fetched = folder / "content" / "listings" / "fetched"

    def configure(self, **options):
        stand_ins = {name: {"address": f"{self.server.address}/{name}", "pause": 0} for name in SERVICES}
        options["services"] = stand_ins | options.get("services", {})
        config = {"site_name": "Lab", "docs_dir": "content", "theme": {"name": "material"}}
        self.write("mkdocs.yml", yaml.safe_dump(config | {"plugins": [{"paperportal": options}]}))

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, "utf-8")

    def run(self, *args, status=0):
        result = CliRunner().invoke(main, args, catch_exceptions=False)
        gc.enable()
        assert result.exit_code == status, result.output
        return result

    def export(self):
        return json.loads(self.run("export").stdout)

    def titles(self):
        return sorted(paper["title"] for paper in self.export()["papers"])


@pytest.fixture
def lab(tmp_path, services, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Lab(tmp_path, services)
