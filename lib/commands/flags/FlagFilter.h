// FlagFilter.h - Decides which of a compiler's arguments go to Clang's driver.
//
// Almost any flag can change a predefined macro, so the driver gets every flag that it understands,
// less those in FlagRules.h: nothing that writes a file, loads code or runs a program gets through.
// Flags that GCC or MSVC read otherwise than Clang does are rewritten. Whatever is dropped and
// might have mattered is listed in a remark.
#pragma once

#include "commands/compiler/Compiler.h"
#include "graph/IncludeGraph.h"

#include <map>

namespace incmap::inline commands {

using Words = std::vector<std::string>;
using Environment = std::map<std::string, std::string>;

/// Stands for the source file among the arguments, so that commands which differ only in that are
/// equal.
constexpr std::string_view sourceMarker = "<source>";

struct Flags {
  /// Language standard, target and features: what decides the predefined macros. Each item is one
  /// flag with its values.
  std::vector<Words> dialect;
  /// Macros, include folders and forced headers.
  Words preprocessor;
  /// What the real compiler is given under --query-driver. Clang need not know these.
  Words forQuery;
  Words overlays;       // The files that -ivfsoverlay names.
  Words statedMacros;   // The reserved names that -D or -U settles.
  Words warnings;       // The -W flags and -w. They change no include, so the scan passes none on.
  Words layering;       // Clang's flags that say which headers a file may include. Nor these.
  std::string language; // From -x, /TC or /TP; empty if the extension decides.
  std::vector<Remark> remarks;
  std::vector<Doubt> doubts;

  /// `prefix` is without the first dash or slash.
  bool hasDialectFlag(std::string_view prefix) const;
};

struct FlagContext {
  const Compiler& compiler;
  const std::string& directory;
  const Environment& environment; // What the command itself sets.
  const SourceTree& tree;
};

/// `arguments` follow the program's name, with response files already expanded.
Flags selectFlags(const Words& arguments, const FlagContext& context);

} // namespace incmap::inline commands
