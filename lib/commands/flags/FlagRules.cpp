#include "commands/flags/FlagRules.h"

#include "source/ClangCompat.h"
#include "support/Text.h"

#include <llvm/ADT/DenseMap.h>

#include <array>
#include <optional>
#include <span>

namespace incmap::inline commands {
namespace {

namespace options = compat::options;
using enum FlagEffect;

/// By name and not by number, since each release of Clang has other options.
struct Rule {
  FlagEffect effect;
  std::string_view names; // Without the leading dashes or slash. `*` ends a prefix.
};

constexpr auto driverRules = std::to_array<Rule>({
    {MayPreprocess, "undef static Wdeprecated Wno-deprecated"}, // Unlike the rest of their groups.
    {Inimitable, "I- A traditional* remap remap-file chain-include"},
    {LoadsOrRuns, "fplugin* fpass-plugin= load plugin* add-plugin mllvm mmlir hipspv-*"},
    // These have the driver run programs that look for GPUs.
    {LoadsOrRuns, "offload* no-offload* foffload* fopenmp-targets= Xopenmp-target* fsycl* amdgpu-* "
                  "nvptx-* cuda-* fcuda* gpu-* fgpu* hip* fhip* rocm-* ptxas-*"},
    // Clang would load compiled modules, or compile and store them. Their text is read instead.
    {Writes, "fmodule* fno-module* fcxx-modules fimplicit-module* fprebuilt-* fbuiltin-module-map "
             "fbuild-session-* fsystem-module fdeps-* fdep-*"},
    {Writes, "MJ serialize-diagnostic* diagnostic-log-file save-* stats-file= print-stats ftime-* "
             "fproc-stat* fcrash* gen-* fsave-optimization* foptimization-record* fstack-usage "
             "dependency-* module-dependency-dir header-include-* index-store* arcmt-* objcmt-* "
             "migrate analyze* emit-* verify* code-completion-* ast-* fixit*"},
    {Writes, "### v H help* version target-help autocomplete= print-* dump* time ccc-*"},
    // These read files that may not exist yet.
    {None, "fprofile* fno-profile* fauto-profile* fcs-profile* fmemory-profile* fcoverage* fxray* "
           "fsanitize-ignorelist= fsanitize-system-ignorelist= fsanitize-coverage* "
           "fexperimental-sanitize-metadata* frandomize-layout* foverride-record-layout= flto* "
           "fthin* fembed* fpch* pch-* preamble-* relocatable-pch config*"},
    {None, "o C CC P w pipe param* Wa, Xassembler Xanalyzer Qunused-arguments fuse-ld= "
           "fdiagnostics* fpreprocess* fdirectives-only frewrite* fintegrated* fno-integrated* "
           "no-integrated-cpp ferror-limit* finput-charset= fexec-charset= driver-mode= "
           "rsp-quoting= via-file-asm working-directory* resource-dir* Xarch_* pedantic*"},
    // With these, Clang waits for more input, or throws at a value that is no number.
    {None, "fincremental-extensions ftrivial-auto-var-init*"},
    // These differ from unit to unit, which would keep units from sharing their set-up.
    {None, "frandom-seed= fdebug-* ffile-* fmacro-prefix-map= object-file-name= main-file-name"},
});

constexpr auto clRules = std::to_array<Rule>({
    {None, "Fo Fd Fe Fp Fi Fa FA Fm FR Fr FS o P EP link wd showIncludes* showFilenames* MP "
           "diagnostics:* nologo Y*"},
    {None, "reference headerUnit* headerName: exportHeader translateInclude"}, // Modules.
    {Writes, "sourceDependencies* doc"},
});

std::optional<FlagEffect> lookUp(std::span<const Rule> rules, std::string_view name) {
  for (const Rule& rule : rules)
    for (const std::string_view pattern : split(rule.names, ' '))
      if (pattern.ends_with('*') ? name.starts_with(pattern.substr(0, pattern.size() - 1))
                                 : name == pattern)
        return rule.effect;
  return std::nullopt;
}

FlagEffect applyRules(const llvm::opt::Option& option) {
  if (option.matches(options::OPT_cl_Group))
    return lookUp(clRules, option.getName()).value_or(MayPreprocess);
  if (const std::optional<FlagEffect> effect = lookUp(driverRules, option.getName()))
    return *effect;
  for (const auto group : {options::OPT_Action_Group, options::OPT_M_Group, options::OPT_d_Group,
                           options::OPT_Diag_Group, options::OPT_DebugInfo_Group,
                           options::OPT_Link_Group, options::OPT_internal_Group})
    if (option.matches(group))
      return None;
  return option.hasFlag(options::LinkerInput) ? None : MayPreprocess;
}

} // namespace

FlagEffect effectOf(const llvm::opt::Option& option) {
  // In some builds every unit has a command of its own, with a hundred flags.
  thread_local llvm::DenseMap<unsigned, FlagEffect> byOption;
  const auto [known, isNew] = byOption.try_emplace(option.getID(), None);
  if (isNew)
    known->second = applyRules(option);
  return known->second;
}

} // namespace incmap::inline commands
