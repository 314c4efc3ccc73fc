version: 1
build: [commands/cpu]
docs: [docs/graphs]
doxyfile: docs/Doxyfile

components:
  common: { files: ["src/backends/common/**"] }
  backends: { folders: "src/backends/*" }

rules:
  - name: backends-are-isolated
    independent: [backends]
    reason: Each backend must build without the others.
