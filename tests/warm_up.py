"""Imported once by the process that the tests fork for each command, so that none pays for a first build."""

import tempfile
from pathlib import Path

import latex2mathml.converter  # noqa: F401

import paperportal.cli
from tests.support import copy_example

with tempfile.TemporaryDirectory() as scratch:
    paperportal.build(portal=copy_example(Path(scratch)))
