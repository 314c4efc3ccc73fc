"""Seeded random C++ projects full of Doxygen's traps, and random edits to them.

A plain project has only the first list of each kind. Its seeds must keep giving the same projects,
because differential-all replays some that once showed a fault.
"""

import posixpath
import random
from dataclasses import dataclass, field
from pathlib import Path

FOLDERS = ["src", "src/core", "src/core/detail", "src/io", "src/io-x", "include/lib", "include"]
STEMS = ["util", "Util", "config", "Core", "io_base", "x", "time", "a+b", "Node", "node_list"]
SOURCES = (".cpp", ".l", ".F90")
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

MORE_FOLDERS = ["src/io_std/detail", "include/core"]
MORE_CONDITIONS = [
    "#if USE_A",
    "#if (true)",
    "#if TRUTH",
    "#if not defined(OFF)",
    "#if defined(ON) and SIZE",
    "#ifdef FIRST_GUARD",
    "#if 0\n#else if LEVEL",
]
MORE_MACRO_LINES = [
    "#ifndef USE_A\n#define USE_A 1\n#endif",
    "#ifndef USE_A\n/** On by default. */\n#define USE_A 1\n#endif",
    "void declared(int);",
    "#define TRUTH true",
    "#define TRUTH 0b1",
]
DOCUMENTING_COMMENTS = [
    "/** \\file */",
    "/// @file NAME\n/// @brief Text.",
    "/**\n * @file   : NAME\n */",
    "/*! \\file\n * \\internal Details. */",
    "/** @if SHOWN\n @file\n @endif */",
    "/** @header{Text.} */",
]
DOUBTFUL_COMMENTS = [
    "",
    "/*******\n * @file\n ******/",
    "/** @file Other.h */",
    "/** \\file \\brief Text. */",
    "/** @if HIDDEN\n @file\n @endif */",
    "/** @internal\n @file */",
    "/* @file */",
]
MORE_OPTIONS = [
    (0.25, "EXPAND_ONLY_PREDEF", ["YES"]),
    (0.15, "EXPAND_AS_DEFINED", ["SIZE USE_A"]),
    (0.3, "JAVADOC_BANNER", ["YES"]),
    (0.2, "INTERNAL_DOCS", ["YES"]),
    (0.15, "STRIP_FROM_INC_PATH", ["include", "include src"]),
    (0.3, "FILE_PATTERNS +", ["*.tpp *.F90 # and the usual ones"]),
    (0.15, "EXTENSION_MAPPING", ['"tpp = C++" h=cpp', "inc=C"]),
    (0.15, "LAYOUT_FILE", ["layout.xml"]),
]
LAYOUT = """<doxygenlayout version="1.0"><file>
<memberdecl><defines title=""/><functions title=""/></memberdecl>
<memberdef><defines title=""/><functions title=""/></memberdef>
<includes visible="yes"/><includegraph visible="yes"/><includedbygraph visible="yes"/>
<detaileddescription title=""/>
</file></doxygenlayout>
"""


@dataclass
class Source:
    """A file as blocks of lines, each of which can move or go by itself."""

    comment: str
    guard: str
    blocks: list[str] = field(default_factory=list)

    def text(self, path: str) -> str:
        body = "\n".join(self.blocks) + "\n"
        if self.guard == "once":
            body = "#pragma once\n" + body
        elif self.guard:
            body = f"#ifndef {self.guard.split()[0]}\n#define {self.guard}\n{body}#endif\n"
        elif path.endswith(".l"):
            body = f"%{{\n{body}%}}\n%%\n%%\n"
        comment = self.comment.replace("NAME", path)
        return (comment + "\n" if comment else "") + body


@dataclass
class Project:
    settings: dict[str, str]
    all_documented: bool
    plain: bool
    files: dict[str, Source] = field(default_factory=dict)

    def choices(self, first: list[str], more: list[str]) -> list[str]:
        return first if self.plain else first + more

    def has_twins(self) -> bool:
        """Whether Doxygen ignores case, and two paths differ in nothing else."""
        folded = {path.lower() for path in self.files}
        return "CASE_SENSE_NAMES" in self.settings and len(folded) < len(self.files)

    def write(self, root: Path) -> None:
        for folder in [*FOLDERS, *MORE_FOLDERS, "outside"]:
            (root / folder).mkdir(parents=True, exist_ok=True)
            for old in (root / folder).iterdir():
                if old.is_file():
                    old.unlink()
        for path, source in self.files.items():
            (root / path).write_text(source.text(path))
        (root / "outside/config.h").write_text('#define SIZE 2\n#include "deep.h"\n')
        (root / "layout.xml").write_text(LAYOUT)
        includes = "" if self.plain else '<includes id="x_8h" name="x.h">x.h</includes>'
        (root / "ext.tag").write_text(
            '<tagfile><compound kind="file"><name>Ext.h</name><path>/ext/</path>'
            f"<filename>Ext_8h.html</filename>{includes}</compound></tagfile>\n"
        )


def random_settings(rng: random.Random, plain: bool) -> dict[str, str]:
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
    if not plain:
        settings["ALIASES"] = 'header{1}="@file ^^ @brief \\1"'
        options += MORE_OPTIONS
    for chance, key, values in options:
        if rng.random() < chance:
            settings[key] = rng.choice(values)
    return settings


def unused_path(rng: random.Random, project: Project) -> str:
    while True:
        stem = LONG_STEM if rng.random() < 0.04 else rng.choice(STEMS)
        extension = rng.choices(["h", "hpp", "cpp", "inl", "inc", "tpp"], [12, 3, 5, 2, 1, 1])[0]
        if not project.plain and rng.random() < 0.06:
            extension = rng.choice(["l", "F90"])
        path = f"{rng.choice(project.choices(FOLDERS, MORE_FOLDERS))}/{stem}.{extension}"
        if path not in project.files:
            return path


def random_directive(rng: random.Random, project: Project, includer: str) -> str:
    headers = [path for path in project.files if not path.endswith(SOURCES)]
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
    if includer.endswith(".F90"):
        return directive
    if roll < 0.2:
        other = f"#else\n{random_directive(rng, project, includer)}\n" if roll < 0.07 else ""
        condition = rng.choice(project.choices(CONDITIONS, MORE_CONDITIONS))
        return f"{condition}\n{directive}\n{other}#endif"
    if roll < 0.27:
        opening, closing = rng.choice(SECTIONS)
        return f"{opening}\n{directive}\n{closing}"
    if roll < 0.3:
        return f"/*\n{directive}\n*/"
    if roll > 0.97 and not project.plain:
        return f"namespace n {{\n{directive}\n}}"
    return random_macro_line(rng, project) if roll < 0.38 else directive


def random_macro_line(rng: random.Random, project: Project) -> str:
    return rng.choice(project.choices(MACRO_LINES, MORE_MACRO_LINES))


def random_comment(rng: random.Random, project: Project, path: str) -> str:
    documented = project.all_documented or rng.random() < 0.6
    if project.plain:
        return DOCUMENTING_COMMENTS[0] if documented else ""
    if path.endswith((".F90", ".l")):
        return ""
    return rng.choice(DOCUMENTING_COMMENTS if documented else DOUBTFUL_COMMENTS)


def add_file(rng: random.Random, project: Project) -> str:
    path = unused_path(rng, project)
    guard = "" if path.endswith(SOURCES) else rng.choice(["once", f"GUARD_{rng.getrandbits(24)}"])
    if guard.startswith("GUARD") and not project.plain:
        guard = guard if project.files else "FIRST_GUARD"
        guard += rng.choice(["", "", " 1", " // the guard"])
    project.files[path] = Source(random_comment(rng, project, path), guard)
    return path


def random_project(rng: random.Random, plain: bool) -> Project:
    settings = random_settings(rng, plain)
    project = Project(settings, settings["EXTRACT_ALL"] == "YES" or rng.random() < 0.5, plain)
    for _ in range(rng.randint(6, 14)):
        add_file(rng, project)
    for path, source in project.files.items():
        source.blocks = [random_block(rng, project, path) for _ in range(rng.randint(0, 5))]
    return project


def apply_random_edit(rng: random.Random, project: Project) -> str:
    """Returns the kind of edit, then the file that it touched."""
    while True:
        kind = rng.choice(project.choices(EDITS, ["document"]))
        path = rng.choice(list(project.files))
        blocks = project.files[path].blocks
        place = rng.randint(0, len(blocks))
        if kind == "add":
            blocks.insert(place, random_block(rng, project, path))
        elif kind == "define" and not path.endswith(".F90"):
            blocks.insert(place, random_macro_line(rng, project))
        elif kind == "document" and not project.all_documented:
            project.files[path].comment = random_comment(rng, project, path)
        elif kind == "remove" and place < len(blocks):
            del blocks[place]
        elif kind == "swap" and place < len(blocks):
            blocks[place] = random_directive(rng, project, path)
        elif kind == "reorder" and len(blocks) > 1:
            rng.shuffle(blocks)
        elif kind == "rename":
            new_path = unused_path(rng, project)
            if any(name.endswith((".F90", ".l")) for name in (path, new_path)):
                continue
            project.files[new_path] = project.files.pop(path)
        elif kind == "delete":
            del project.files[path]
        elif kind == "create":
            path = add_file(rng, project)
            project.files[path].blocks = [random_directive(rng, project, path)]
        else:
            continue
        return f"{kind} {path}"
