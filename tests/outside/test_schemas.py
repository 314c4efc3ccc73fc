"""Holds the published JSON Schemas to real output."""

import json
import os
import unittest
from pathlib import Path

import jsonschema
import yaml
from sample import REPO, SampleCase


def closed(schema):
    """The report may gain fields, but none that the schema does not describe."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    copy = {key: closed(value) for key, value in schema.items()}
    is_whole_object = schema.get("type") in ("object", ["object", "null"])
    return {"additionalProperties": False, **copy} if is_whole_object else copy


def load_schema(name):
    schema = json.loads((REPO / "docs" / name).read_text())
    jsonschema.Draft7Validator.check_schema(schema)
    return schema


class Schemas(SampleCase):
    def test_every_command_fits_the_report_schema(self):
        schema = closed(load_schema("report.schema.json"))
        self.shell("incmap baseline && sed -i s/GpuKernels/Gone/ .incmap-baseline.json")
        self.make_stale()
        self.commit()
        self.shell("sed -i '$d' src/backends/reference/ReferenceBackend.hpp && echo >>.incmap.yaml")
        self.commit()
        self.make_stale()
        graphs = "docs/graphs/Main_8cpp__incl"
        for arguments in (
            "check",
            "check -p commands/gpu --add-flag=-fodd",
            "check --docs absent",
            "check -p commands/gpu --base HEAD --blame",
            "check -p commands/gpu --rev HEAD --base HEAD~",
            "audit -p commands/gpu",
            "why simd gpu",
            "graph",
            "graph --components",
            f"show {graphs}.map",
            f"show {graphs}.svg",
            f"diff {graphs}.svg docs/graphs/Reduce_8hpp__incl.svg",
            "scan -o saved",
            "init --config new.yaml",
            "baseline",
        ):
            with self.subTest(arguments):
                jsonschema.validate(self.json(f"{arguments} --format json"), schema)
        self.shell("sed -i /^build/d .incmap.yaml")
        from_maps = self.json("audit --docs docs/graphs --format json")
        self.assertTrue(from_maps["violations"])
        jsonschema.validate(from_maps, schema)

    def test_cut_fits_its_schema(self):
        schema = closed(load_schema("cut.schema.json"))
        backend = "src/backends/gpu/GpuBackend"
        self.shell(f"echo '#include <vector>' > {backend}.inc")
        verdicts = set()
        for operands in ("", f"{backend}.hpp:4", f"{backend}.cpp:3", f"{backend}.inc:1", "absent"):
            with self.subTest(operands):
                report = self.json(f"cut {operands} -p commands/gpu --format json")
                jsonschema.validate(report, schema)
                verdicts.update(removal["verdict"] for removal in report["removals"])
        self.assertLessEqual({"safe", "needed", "unchecked"}, verdicts)

    def test_cost_fits_its_schema(self):
        schema = closed(load_schema("cost.schema.json"))
        for operands in ("", "src/backends/gpu", "absent"):
            with self.subTest(operands):
                report = self.json(f"cost {operands} -p commands/gpu --format json")
                jsonschema.validate(report, schema)
                self.assertEqual(bool(report["includes"]), operands != "absent")

    def test_the_configuration_schema_agrees_with_incmap(self):
        validator = jsonschema.Draft7Validator(load_schema("config.schema.json"))
        self.shell("incmap init --config drafted.yaml")
        manual = (REPO / "docs/configuration.md").read_text().split("```yaml\n")[1].split("```")[0]
        validator.validate(yaml.safe_load((REPO / ".incmap.yaml").read_text()))
        paths = REPO.glob("compile_commands_samples/*/.incmap.yaml")
        good = [manual, *(path.read_text() for path in [*paths, self.root / "drafted.yaml"])]
        bad = ["rulez: []", "version: 3", "latent: loud", "rules: [{ name: x }]"]
        for text in good + bad:
            with self.subTest(text):
                (self.root / "tried.yaml").write_text(text)
                run = self.shell("incmap graph --config tried.yaml -p commands/cpu")
                self.assertEqual(validator.is_valid(yaml.safe_load(text)), text in good)
                self.assertEqual(run.returncode == 0, text in good, run.stderr)

    @unittest.skipUnless("SARIF_SCHEMA" in os.environ, "validate-sarif fetches the schema")
    def test_sarif_fits_the_published_schema(self):
        schema = json.loads(Path(os.environ["SARIF_SCHEMA"]).read_text())
        self.make_stale()
        log = self.json("check -p commands/gpu -p commands/cpu --add-flag=-fodd --format sarif")
        self.assertGreater(len(log["runs"][0]["results"]), 1)
        jsonschema.validate(log, schema)
