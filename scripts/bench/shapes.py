"""Generated projects, each of which is large in one way. All take a folder and a size."""

import json
import random
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

UNITS_PER_MODULE = 100
HEADERS_PER_MODULE = 20


def write_files(root: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def write_build(root: Path, flags_by_source: Mapping[str, str], rules: str) -> None:
    commands = [
        {"directory": str(root), "file": source, "command": f"g++ -I. {flags} -c {source}"}
        for source, flags in flags_by_source.items()
    ]
    components = 'components: { modules: { folders: "modules/*" } }'
    write_files(
        root,
        {
            "compile_commands.json": json.dumps(commands),
            ".incmap.yaml": f"{components}\nrules: [{{ {rules} }}]\n",
        },
    )


def including(headers: Sequence[str]) -> str:
    return "#pragma once\n" + "".join(f"#include <{header}>\n" for header in headers)


def units(root: Path, count: int) -> None:
    """Modules with their own flags over a shared core. Every tenth leaks into its neighbour."""
    rng = random.Random(count)
    files, sources = {}, {}
    for header in range(200):
        below = [f"core/h{rng.randrange(header)}.h" for _ in range(min(header, 3))]
        files[f"core/h{header}.h"] = including(["vector", *below])
    for module in range(count // UNITS_PER_MODULE):
        folder = f"modules/m{module}"
        for header in range(HEADERS_PER_MODULE):
            below = [f"{folder}/h{header - 1}.h"] if header else []
            files[f"{folder}/h{header}.h"] = including([f"core/h{rng.randrange(200)}.h", *below])
        if module % 10 == 1:
            leak = f"#if LEVEL > 0\n#include <modules/m{module - 1}/h0.h>\n#endif\n"
            files[f"{folder}/h0.h"] += leak
        for unit in range(UNITS_PER_MODULE):
            source = f"{folder}/u{unit}.cpp"
            files[source] = including([f"{folder}/h{rng.randrange(HEADERS_PER_MODULE)}.h", "map"])
            sources[source] = f"-DMODULE={module} -DLEVEL={module % 3}"
    write_files(root, files)
    write_build(root, sources, "independent: [modules]")


def components(root: Path, count: int, rule: str) -> None:
    """Each source uses three earlier modules, but the first two form a cycle."""
    rng = random.Random(count)
    files = {}
    for module in range(count):
        used = [rng.randrange(module) for _ in range(3)] if module else [1]
        files[f"modules/m{module}/api.h"] = including([])
        files[f"modules/m{module}/code.cpp"] = including([f"modules/m{m}/api.h" for m in used])
    write_files(root, files)
    write_build(root, {name: "" for name in files if name.endswith(".cpp")}, rule)


def acyclic_components(root: Path, count: int) -> None:
    components(root, count, "acyclic: true")


def independent_components(root: Path, count: int) -> None:
    components(root, count, "independent: [modules]")


def layered_components(root: Path, count: int) -> None:
    layers = ", ".join(f"m{module}" for module in reversed(range(count)))
    components(root, count, f"layers: [{layers}]")


def private_headers(root: Path, count: int) -> None:
    components(root, count, 'private: ["**/api.h"]')


def drawn_components(root: Path, count: int) -> None:
    """The diagram is one long path, which permits every include but the one that runs backwards."""
    components(root, count, "diagram: design.dot, transitive: true")
    arrows = "".join(f"m{module} -> m{module - 1}\n" for module in range(1, count))
    write_files(root, {"design.dot": f"digraph {{\n{arrows}}}\n"})


def cycles_of_stems(root: Path, count: int) -> None:
    """Each source uses three other stems, anywhere, so that nearly all lie on cycles."""
    rng = random.Random(count)
    files = {}
    for stem in range(count):
        used = [stem, *(rng.randrange(count) for _ in range(3))]
        files[f"modules/a/s{stem}.h"] = including([])
        files[f"modules/a/s{stem}.cpp"] = including([f"modules/a/s{each}.h" for each in used])
    write_files(root, files)
    sources = {name: "" for name in files if name.endswith(".cpp")}
    write_build(root, sources, "acyclic: true, between: stems")


def chip_table(root: Path, count: int) -> None:
    """Each chip sets two macros, which decide one latent include. One more include is compiled."""
    table = uses = ""
    for chip in range(1, count + 1):
        table += f"#if CHIP == {chip}\n#define HAS{chip}\n#define BANK {chip % 7}\n#endif\n"
        uses += f"#if defined(HAS{chip}) && BANK > 2\n#include <modules/b/h{chip}.h>\n#endif\n"
    write_files(root, {f"modules/b/h{chip}.h": "" for chip in range(count + 1)})
    write_files(root, {"modules/a/a.cpp": f"#include <modules/b/h0.h>\n{table}{uses}"})
    write_build(root, {"modules/a/a.cpp": ""}, "independent: [modules]")


def include_folders(root: Path, count: int) -> None:
    """Each folder has headers that only the search path leads to."""
    files = {"modules/a/a.cpp": including(["modules/b/b.h"]), "modules/b/b.h": ""}
    for folder in range(count):
        for header in range(10):
            files[f"sdk/f{folder}/h{folder}_{header}.h"] = including(["stddef.h"])
            files["modules/a/a.cpp"] += f"#include <h{folder}_{header}.h>\n"
    write_files(root, files)
    flags = " ".join(f"-Isdk/f{folder}" for folder in range(count))
    write_build(root, {"modules/a/a.cpp": flags}, "independent: [modules]")


def shared_violations(root: Path, count: int) -> None:
    """Each of 2,000 sources follows all the violations."""
    headers = [f"modules/b/h{number}.h" for number in range(count)]
    sources = [f"modules/a/u{number}.cpp" for number in range(2000)]
    write_files(root, dict.fromkeys(headers, including([])))
    write_files(root, dict.fromkeys(sources, including(["shared.h"])))
    write_files(root, {"shared.h": including(headers)})
    write_build(root, dict.fromkeys(sources, ""), "independent: [modules]")


def namesakes(root: Path, count: int) -> None:
    """Documented by the real Doxygen. One source gains an include afterwards."""
    for number in range(count):
        folder = f"src/m{number}"
        files = {
            f"{folder}/types.h": "",
            f"{folder}/api.h": '#include "types.h"\n',
            f"{folder}/code.cpp": f'#include "api.h"\n#include <m{number // 2}/types.h>\n',
        }
        write_files(root, files)
    settings = "INPUT = src\nRECURSIVE = YES\nEXTRACT_ALL = YES\nHAVE_DOT = NO\n"
    write_files(root, {"Doxyfile": settings + "GENERATE_LATEX = NO\nSEARCHENGINE = NO\n"})
    subprocess.run(["doxygen"], cwd=root, check=True, capture_output=True)
    with open(root / "src/m0/code.cpp", "a") as source:
        source.write("#include <map>\n")


def namesakes_without_doxyfile(root: Path, count: int) -> None:
    namesakes(root, count)
    (root / "Doxyfile").unlink()
