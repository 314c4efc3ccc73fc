"""Runs real Doxygen, and reads from its dot text what it drew. Shares no code with incmap."""

import html
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

QUIET_SETTINGS = {
    "HAVE_DOT": "YES",
    "DOT_CLEANUP": "NO",
    "DOT_NUM_THREADS": "1",
    "DOT_MULTI_TARGETS": "YES",
    "QUIET": "YES",
    "WARNINGS": "NO",
    "GENERATE_LATEX": "NO",
    "GENERATE_LEGEND": "NO",
    "SEARCHENGINE": "NO",
    "DIRECTORY_GRAPH": "NO",
    "CLASS_GRAPH": "NO",
    "COLLABORATION_GRAPH": "NO",
    "GRAPHICAL_HIERARCHY": "NO",
    "GROUP_GRAPHS": "NO",
}
NODE = re.compile(r'^\s*(Node\d+) \[.*?label="((?:[^"\\]|\\.)*)"(?:.*?URL="([^"]*)")?', re.M)
LISTED = re.compile(r'<code>#include (?:&lt;|&quot;|")(?:<a [^>]*?href="([^"]*)"[^>]*>)?([^<&"]*)')
EDGE = re.compile(r"^\s*(Node\d+) -> (Node\d+)", re.M)


@dataclass(frozen=True)
class Drawn:
    """A graph without its layout, numbering or order."""

    root: str
    kind: str
    nodes: tuple[str, ...]
    edges: tuple[tuple[str, str], ...]


def doxyfile_text(settings: dict[str, str]) -> str:
    """A key that ends in " +" appends."""
    lines = "".join(f"{key} = {value}\n" for key, value in {**QUIET_SETTINGS, **settings}.items())
    return lines.replace(" + = ", " += ")


def idle_dot_folder(scratch: Path) -> Path:
    """A DOT_PATH whose dot does nothing, for runs that need only the dot text."""
    folder = scratch / "idle-dot"
    if not folder.exists():
        folder.mkdir()
        (folder / "dot").symlink_to(shutil.which("true") or "/bin/true")
    return folder


def run_doxygen(doxygen: str, root: Path, settings: dict[str, str]) -> None:
    subprocess.run(
        [doxygen, "-"],
        input=doxyfile_text(settings).encode(),
        cwd=root,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        check="DOT_PATH" not in settings,
    )


def numbered_pages(folder: Path) -> dict[str, str]:
    """With SHORT_NAMES, the file that each page is about."""
    files = {}
    for page in folder.rglob("a[0-9]*htm*"):
        text = page.read_text()
        title = re.search(r"<title>My Project: (.*?) (?:File Reference|Source File)<", text)
        heading = re.search(r'class="title">(\S*?)(?: File Reference)?<', text)
        if title and heading:
            name = title[1] if "/" in title[1] else heading[1]
            files[page.stem] = html.unescape(name) + ("_source" if "_source" in page.stem else "")
    return files


def read_drawn(folder: Path, by_base_name: bool) -> dict[str, Drawn]:
    """By graph name. With by_base_name, the folders in an unlinked label do not count."""
    pages = numbered_pages(folder)
    graphs = {}
    for path in folder.rglob("*.dot"):
        text = path.read_text()
        names: dict[str, str] = {}
        root = ""
        for node, wrapped, url in NODE.findall(text):
            label = wrapped.replace("\\l", "")
            page = re.split(r"[$/]", url)[-1].split(".")[0]
            unlinked = "<" + (label.split("/")[-1] if by_base_name else label)
            names[node] = "root" if not names else pages.get(page, page) if url else unlinked
            root = root or label
        edges = sorted((names[a], names[b]) for a, b in EDGE.findall(text))
        kind = "included-by" if 'dir="back"' in text else "includes"
        graphs[path.stem] = Drawn(root, kind, tuple(sorted(names.values())), tuple(edges))
    return graphs


def read_listed(folder: Path) -> dict[str, Drawn]:
    """By page name: each file page's list of includes, as a graph of one level."""
    lists = {}
    for page in folder.rglob("*.*htm*"):
        text = page.read_text()
        if title := re.search(r"<title>(.*?) File Reference<", text):
            names = {Path(url).stem if url else "<" + name for url, name in LISTED.findall(text)}
            lists[page.stem] = Drawn(title[1], "includes", tuple(sorted(names)), ())
    return lists
