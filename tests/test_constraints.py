"""constraints.txt leaves no dependency for pip to choose."""

import tomllib
from importlib.metadata import requires
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]


def with_their_own(lines):
    for needed in map(Requirement, lines):
        if needed.name != "zonk-box" and (not needed.marker or needed.marker.evaluate({"extra": ""})):
            yield needed
            yield from with_their_own(requires(needed.name) or ())


def test_every_dependency_is_pinned_to_a_release_that_all_who_need_it_allow():
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pins = (line.split("==") for line in lines if not line.startswith("#"))
    pinned = {canonicalize_name(name): release for name, release in pins}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    del extras["training"]  # neither the installer, make nor CI installs it

    for group in (project["dependencies"], *extras.values()):
        for needed in with_their_own(group):
            assert pinned[canonicalize_name(needed.name)] in needed.specifier, needed
