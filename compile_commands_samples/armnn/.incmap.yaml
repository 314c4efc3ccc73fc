# incmap's settings for Arm NN, 20.08 and later. Copy this file to the top of a checkout, or pass
# it with --config and --root.
#
# These rules are our proposal: Arm states none. Some releases or checkouts lack the optional
# components.
version: 1

ignore: ["**/test/**"]

components:
  # `names` places the nodes of a published map, which gives no paths.
  cl:             { files: ["src/backends/cl/**"], names: ["Cl*", "ICl*", "OpenCl*"] }
  neon:           { files: ["src/backends/neon/**"], names: ["Neon*"] }
  reference:      { files: ["src/backends/reference/**"], names: ["Ref[A-Z]*"] }
  gpuFsa:         { files: ["src/backends/gpuFsa/**"], names: ["GpuFsa*"], optional: true }
  tosaReference:  { files: ["src/backends/tosaReference/**"], names: ["TosaRef*"], optional: true }
  aclCommon:      { files: ["src/backends/aclCommon/**"], names: ["ArmCompute*"] }
  backendsCommon: { files: ["src/backends/backendsCommon/**"] }
  tosaCommon:     { files: ["src/backends/tosaCommon/**"], optional: true }
  dynamic:        { files: ["src/backends/dynamic/**"], optional: true }

rules:
  - name: backends-are-isolated
    independent: [cl, neon, reference, gpuFsa, tosaReference]

  - name: shared-code-knows-no-backend
    forbid:
      from: [aclCommon, backendsCommon, tosaCommon]
      to: [cl, neon, reference, gpuFsa, tosaReference]

  # dynamic/ wraps the reference backend as a plugin.
  - name: dynamic-uses-only-reference
    forbid: { from: [dynamic], to: [cl, neon, gpuFsa, tosaReference] }
