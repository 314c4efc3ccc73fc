#include "cut/parse/ParseSetup.h"

#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <set>

namespace incmap::inline cut {
namespace {

/// Keeps the target, the standard and the library, and drops the disguise.
ToolchainFlags asClang(const ToolchainFlags& posing, const SourceTree& tree) {
  ToolchainFlags own;
  for (const std::string& flag : posing.before)
    if (!flag.starts_with("-U") && !flag.starts_with("-D") && flag != "-undef" &&
        !flag.starts_with("-fgnuc-version="))
      own.before.push_back(flag);

  // Clang's built-in headers stand in for GCC's, which serve only for those that Clang lacks.
  const std::string resources = clangResourceFolder(tree);
  constexpr std::string_view resourceFlag = "-resource-dir=";
  Words last;
  for (std::string word : posing.after) {
    if (word.starts_with(resourceFlag)) {
      if (const std::string folder = word.substr(resourceFlag.size()); folder != resources)
        last = {"-idirafter", joinPath(folder, "include")};
      word = std::string(resourceFlag) + resources;
    } else if (contains(word, "/gcc") && tree.isFile(joinPath(word, "stdarg.h"))) {
      last = {"-idirafter", std::exchange(word, joinPath(resources, "include"))};
    }
    own.after.push_back(std::move(word));
  }
  llvm::append_range(own.after, last);
  if (!last.empty()) // GCC's <omp.h> gives this attribute arguments, which Clang refuses.
    own.before.emplace_back("-D__malloc__(...)=__malloc__");
  return own;
}

using Definitions = std::map<std::string_view, std::string_view>;

Definitions definitionsOf(const PreprocessorConfig& config) {
  Definitions all;
  for (const PooledString name : config.builtinMacros)
    all[name.text()] = {};
  for (const Directive& directive : config.predefines.directives) {
    if (directive.kind == DirectiveKind::Define)
      all[directive.name.text()] = directive.text.text();
    else if (directive.kind == DirectiveKind::Undef)
      all.erase(directive.name.text());
  }
  return all;
}

std::vector<CompilerMacro> differences(const Definitions& real, const Definitions& clang) {
  std::vector<CompilerMacro> macros;
  for (const auto& [name, text] : clang)
    if (!real.contains(name))
      macros.push_back({std::string(name), std::nullopt});
  for (const auto& [name, text] : real)
    if (const auto own = clang.find(name); own == clang.end() || own->second != text)
      macros.push_back({std::string(name), std::string(text.substr(name.size()))});
  return macros;
}

} // namespace

Words fatalWarnings(const Words& flags, bool isGcc) {
  bool allFail = false;
  for (const std::string& flag : flags)
    if (isOneOf(flag, {"-Werror", "-Wno-error"}))
      allFail = flag == "-Werror";

  Words names;
  if (!allFail || llvm::is_contained(flags, "-w"))
    names.emplace_back("no-everything");
  std::set<std::string> excused;
  for (const std::string& flag : llvm::is_contained(flags, "-w") ? Words() : flags) {
    std::string name = flag.substr(2);
    if (isGcc) // In C++, Clang knows this one under its name in C.
      name = replaceAll(name, "missing-declarations", "missing-prototypes");
    if (name.starts_with("error="))
      names.push_back(name.substr(name.find('=') + 1));
    else if (name.starts_with("no-error="))
      excused.insert("no-" + name.substr(name.find('=') + 1));
    else if (allFail && !isOneOf(name, {"error", "no-error", "fatal-errors", "system-headers"}))
      names.push_back(std::move(name));
  }
  llvm::append_range(names, excused);
  // These tell of code that compiles, but not to what it did before.
  names.insert(names.end(),
               {"delete-incomplete", "implicit-function-declaration", "implicit-int",
                "undefined-inline", "undefined-internal", "visibility", "private-header"});
  return names;
}

ParseSetup setUpParsing(const CompileOptions& options, Toolchains& toolchains, FileCache& files) {
  const ToolchainFlags& posing = toolchains.flagsFor(options);
  ParseSetup setup{configurePreprocessor(options, asClang(posing, files.tree()), files),
                   {},
                   fatalWarnings(options.flags.warnings, options.compiler.family != Family::Clang),
                   configurePreprocessor(options, posing, files)};
  if (setup.config.invocation && setup.asBuilt.invocation)
    setup.macros = differences(definitionsOf(setup.asBuilt), definitionsOf(setup.config));
  setup.layering = options.flags.layering;
  std::erase_if(setup.layering, [&](llvm::StringRef flag) {
    return flag.consume_front("-fmodule-map-file=") &&
           !files.tree().isTrusted(joinPath(options.directory, flag));
  });
  return setup;
}

} // namespace incmap::inline cut
