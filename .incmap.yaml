# incmap holds its own code to the layers in docs/architecture.md.
version: 1
build: [build]
ignore: ["tests/**", "compile_commands_samples/**"]
latent: error

components:
  tool: { files: ["tool/**"] }
  libraries: { folders: "lib/*" }
  clang-compat: { files: ["lib/source/ClangCompat.h"] }

rules:
  - name: data-flows-one-way
    layers: [tool, [report, draft], check, project, config, [change, cut], [freshness, isolation, latent],
             [doxygen, scan], commands, [source, cost], [graph, git, diagram], support]

  - name: peers-do-not-meet
    independent: [freshness, isolation, latent]

  - name: docs-need-no-build
    forbid: { from: [doxygen], to: [scan, commands] }

  - name: builds-need-no-docs
    forbid: { from: [scan, latent], to: [doxygen] }

  - name: rules-need-only-the-graph
    allow: { isolation: [diagram, graph, support] }

  - name: no-cycles
    acyclic: [libraries]

  - name: clang-stays-where-it-runs
    external: { headers: ["clang/**"], only: [cut, scan, commands, source, clang-compat] }
    reason: Clang's API changes with each release, and its headers are slow to compile.

  - name: clang-is-not-passed-on
    forbid: { from: ["*"], to: [clang-compat] }
    except: [{ from: [cut, scan, commands, source] }]
