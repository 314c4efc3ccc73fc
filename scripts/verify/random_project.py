"""Seeded random C++ projects full of Doxygen's traps, and random edits to them."""

import posixpath
import random
from dataclasses import dataclass, field
from pathlib import Path

FOLDERS = ["src", "src/core", "src/core/detail", "src/io", "src/io-x", "include/lib", "include"]
STEMS = ["util", "Util", "config", "Core", "io_base", "x", "time", "a+b", "Node", "node_list"]
LONG_STEM = "Very_Long_Name_" * 6
SYSTEM_HEADERS = ["vector", "map", "string", "time.h", "sys/types.h", "gone.h"]
CONDITIONS = [
    "#ifdef ON",
    "#ifdef OFF",
    "#ifndef OFF",
    "#if 0",
    "#if LEVEL > 1",
    "#if defined(FEATURE)",
    "#if !defined(FEATURE) && ON",
    "#ifdef __cplusplus",
    "#if __has_include(<vector>)",
    "#if !UNKNOWN_CALL(3)",
    "#if TWICE(LEVEL) == 4",
    "#if true",
    "#if SIZE == 2",
]
MACRO_LINES = ["#define FEATURE", "#define SIZE 1", "#define SIZE 2", "#undef FEATURE", "#undef ON"]
SECTIONS = [
    ("/// \\cond", "/// \\endcond"),
    ("/** @cond SHOWN */", "/** @endcond */"),
    ("//! \\cond (HIDDEN || !SHOWN)", "//! \\endcond"),
]
EDITS = ["add", "remove", "swap", "reorder", "rename", "delete", "create", "define"]


@dataclass
class Source:
    """A file as blocks of lines, each of which can move or go by itself."""

    documented: bool
    guard: str
    blocks: list[str] = field(default_factory=list)

    def text(self) -> str:
        body = "\n".join(self.blocks) + "\n"
        if self.guard == "once":
            body = "#pragma once\n" + body
        elif self.guard:
            body = f"#ifndef {self.guard}\n#define {self.guard}\n{body}#endif\n"
        return ("/** \\file */\n" if self.documented else "") + body


@dataclass
class Project:
    settings: dict[str, str]
    all_documented: bool
    files: dict[str, Source] = field(default_factory=dict)

    def has_twins(self) -> bool:
        """Whether Doxygen ignores case, and two paths differ in nothing else."""
        folded = {path.lower() for path in self.files}
        return "CASE_SENSE_NAMES" in self.settings and len(folded) < len(self.files)

    def write(self, root: Path) -> None:
        for folder in [*FOLDERS, "outside"]:
            (root / folder).mkdir(parents=True, exist_ok=True)
            for old in (root / folder).iterdir():
                if old.is_file():
                    old.unlink()
        for path, source in self.files.items():
            (root / path).write_text(source.text())
        (root / "outside/config.h").write_text('#define SIZE 2\n#include "deep.h"\n')
        (root / "ext.tag").write_text(
            '<tagfile><compound kind="file"><name>Ext.h</name><path>/ext/</path>'
            "<filename>Ext_8h.html</filename></compound></tagfile>\n"
        )


def random_settings(rng: random.Random) -> dict[str, str]:
    settings = {
        "INPUT": rng.choice(["src include", "include src", "src/io src include"]),
        "RECURSIVE": "YES",
        "PREDEFINED": 'ON LEVEL=2 "TWICE(x)=((x)*2)"',
        "ENABLED_SECTIONS": "SHOWN",
        "EXTRACT_ALL": rng.choice(["YES", "NO"]),
    }
    options = [
        (0.4, "CASE_SENSE_NAMES", ["NO"]),
        (0.2, "CREATE_SUBDIRS", ["YES"]),
        (0.12, "SHORT_NAMES", ["YES"]),
        (0.2, "HTML_FILE_EXTENSION", [".xhtml", ".htm"]),
        (0.15, "FULL_PATH_NAMES", ["NO"]),
        (0.25, "STRIP_FROM_PATH", ["src", "src include", "/nowhere"]),
        (0.4, "INCLUDE_PATH", ["include", "src include", "outside src"]),
        (0.15, "TAGFILES", ["ext.tag=https://example.org/ext"]),
        (0.3, "DOT_GRAPH_MAX_NODES", ["4", "6", "10"]),
        (0.2, "MAX_DOT_GRAPH_DEPTH", ["1", "2", "3"]),
        (0.15, "HIDE_UNDOC_RELATIONS", ["NO"]),
        (0.15, "SOURCE_BROWSER", ["YES"]),
        (0.1, "VERBATIM_HEADERS", ["NO"]),
        (0.3, "MACRO_EXPANSION", ["YES"]),
        (0.1, "EXCLUDE", ["src/core/detail"]),
        (0.1, "EXCLUDE_PATTERNS", ["*/io/*", "config*"]),
        (0.3, "INTERACTIVE_SVG", ["YES"]),
    ]
    for chance, key, values in options:
        if rng.random() < chance:
            settings[key] = rng.choice(values)
    return settings


def unused_path(rng: random.Random, project: Project) -> str:
    while True:
        stem = LONG_STEM if rng.random() < 0.04 else rng.choice(STEMS)
        extension = rng.choices(["h", "hpp", "cpp", "inl", "inc", "tpp"], [12, 3, 5, 2, 1, 1])[0]
        path = f"{rng.choice(FOLDERS)}/{stem}.{extension}"
        if path not in project.files:
            return path


def random_directive(rng: random.Random, project: Project, includer: str) -> str:
    headers = [path for path in project.files if not path.endswith(".cpp")]
    if not headers or rng.random() < 0.25:
        return f"#include <{rng.choice([*SYSTEM_HEADERS, 'Ext.h'])}>"
    target = rng.choice(headers)
    parts = target.split("/")
    spelling = rng.choice(
        [
            posixpath.relpath(target, posixpath.dirname(includer)),
            "/".join(parts[rng.randrange(len(parts)) :]),
            "/".join(parts[1:]),
        ]
    )
    return f'#include "{spelling}"' if rng.random() < 0.7 else f"#  include <{spelling}>"


def random_block(rng: random.Random, project: Project, includer: str) -> str:
    directive = random_directive(rng, project, includer)
    roll = rng.random()
    if roll < 0.2:
        other = f"#else\n{random_directive(rng, project, includer)}\n" if roll < 0.07 else ""
        return f"{rng.choice(CONDITIONS)}\n{directive}\n{other}#endif"
    if roll < 0.27:
        opening, closing = rng.choice(SECTIONS)
        return f"{opening}\n{directive}\n{closing}"
    if roll < 0.3:
        return f"/*\n{directive}\n*/"
    return rng.choice(MACRO_LINES) if roll < 0.38 else directive


def add_file(rng: random.Random, project: Project) -> str:
    path = unused_path(rng, project)
    guard = "" if path.endswith(".cpp") else rng.choice(["once", f"GUARD_{rng.getrandbits(24)}"])
    project.files[path] = Source(project.all_documented or rng.random() < 0.6, guard)
    return path


def random_project(rng: random.Random) -> Project:
    settings = random_settings(rng)
    project = Project(settings, settings["EXTRACT_ALL"] == "YES" or rng.random() < 0.5)
    for _ in range(rng.randint(6, 14)):
        add_file(rng, project)
    for path, source in project.files.items():
        source.blocks = [random_block(rng, project, path) for _ in range(rng.randint(0, 5))]
    return project


def apply_random_edit(rng: random.Random, project: Project) -> str:
    """Returns the kind of edit, then the file that it touched."""
    while True:
        kind = rng.choice(EDITS)
        path = rng.choice(list(project.files))
        blocks = project.files[path].blocks
        place = rng.randint(0, len(blocks))
        if kind == "add":
            blocks.insert(place, random_block(rng, project, path))
        elif kind == "define":
            blocks.insert(place, rng.choice(MACRO_LINES))
        elif kind == "remove" and place < len(blocks):
            del blocks[place]
        elif kind == "swap" and place < len(blocks):
            blocks[place] = random_directive(rng, project, path)
        elif kind == "reorder" and len(blocks) > 1:
            rng.shuffle(blocks)
        elif kind == "rename":
            project.files[unused_path(rng, project)] = project.files.pop(path)
        elif kind == "delete":
            del project.files[path]
        elif kind == "create":
            path = add_file(rng, project)
            project.files[path].blocks = [random_directive(rng, project, path)]
        else:
            continue
        return f"{kind} {path}"
