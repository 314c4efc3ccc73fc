"""The build backend behind `pip install .`, which is how pre-commit installs a hook.

It compiles nothing, and hands pip the ready wheel of this version. That comes from the repository
that the user named, and not from a package index, where anyone might hold the name.
"""

from __future__ import annotations

import http.client
import os
import platform
import re
import subprocess
import sys
import urllib.request
from pathlib import Path

REPO = Path(__file__).resolve().parents[2]
VERSION = re.findall(r"project\(incmap VERSION (\S+)", (REPO / "CMakeLists.txt").read_text())[0]
TAGS = [f"manylinux_2_17_{platform.machine()}", f"manylinux2014_{platform.machine()}"]
WHEEL = f"incmap-{VERSION}-py3-none-{'.'.join(TAGS)}.whl"


def folder_at(place: str) -> str:
    return place.rstrip("/") if "://" in place else Path(place).resolve().as_uri()


def wheels_of(origin: str) -> str:
    """Where a repository keeps them: in its build folder, or else among its releases."""
    if web := re.fullmatch(r"(https?://)(?:[^/]*@)?(.*?)(?:\.git)?/?", origin):
        return f"{web[1]}{web[2]}/releases/download/v{VERSION}"
    if ssh := re.fullmatch(r"(?:ssh://)?[\w.-]+@([\w.-]+)(?::\d+/|[:/])(.*)", origin):
        return wheels_of(f"https://{ssh[1]}/{ssh[2]}")
    return f"{folder_at(origin)}/build"


def places_to_look() -> list[str]:
    places = [*map(folder_at, os.environ.get("PIP_FIND_LINKS", "").split()), wheels_of(str(REPO))]
    if (REPO / ".git").exists():
        git = ["git", "-C", str(REPO), "config", "remote.origin.url"]
        origin = subprocess.run(git, capture_output=True, text=True, check=False).stdout.strip()
        places += [wheels_of(origin)] if origin else []
    return places


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    if sys.platform != "linux":
        sys.exit("incmap runs only on Linux.")
    failures = ""
    for place in places_to_look():
        try:
            with urllib.request.urlopen(f"{place}/{WHEEL}", timeout=60) as source:
                Path(wheel_directory, WHEEL).write_bytes(source.read())
            return WHEEL
        except (OSError, http.client.HTTPException) as error:
            failures += f"\n  {place}: {error}"
    sys.exit(
        f"{WHEEL} is in none of these places:{failures}\n"
        "Make it with scripts/package, and name its folder in PIP_FIND_LINKS. "
        "To have pre-commit run the incmap on your PATH, give the hook `language: system`."
    )
