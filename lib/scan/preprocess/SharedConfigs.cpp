#include "scan/preprocess/SharedConfigs.h"

#include "commands/Launchers.h"
#include "support/Collections.h"
#include "support/Text.h"

#include <llvm/ADT/DenseSet.h>

#include <algorithm>

namespace incmap::inline scan {
namespace {

/// Shows where among the predefined macros those of the command go.
constexpr std::string_view placeholder = "__incmap_macros";

struct PlainFlags {
  std::string directives; // For -D and -U.
  Words folders;
  Words others;
};

/// Empty if one of them is not so plain.
std::optional<PlainFlags> splitPlainFlags(const Words& flags) {
  PlainFlags plain;
  for (size_t at = 0; at < flags.size(); ++at) {
    const std::string& flag = flags[at];
    const bool hasValueNext =
        at + 1 < flags.size() && (flag == "-Xclang" || takesSeparateValue(flag));
    const std::string_view kind = std::string_view(flag).substr(0, 2);
    if (kind == "--") // Such as --define-macro.
      return std::nullopt;
    if (!isOneOf(kind, {"-D", "-U", "-I"})) {
      plain.others.push_back(flag);
      if (hasValueNext)
        plain.others.push_back(flags[++at]);
      continue;
    }
    const llvm::StringRef value =
        hasValueNext ? llvm::StringRef(flags[++at]) : llvm::StringRef(flag).drop_front(2);
    if (value.empty() || contains("=$-", value.take_front()) || value.back() == '\\' ||
        value.find_first_of("\r\n") != llvm::StringRef::npos || contains(value, "/*"))
      return std::nullopt;
    if (kind == "-I")
      plain.folders.push_back(value.str());
    else if (kind == "-U")
      plain.directives += "#undef " + value.str() + "\n";
    else if (const auto [name, body] = value.split('='); name.size() < value.size())
      plain.directives += "#define " + name.str() + " " + body.str() + "\n";
    else
      plain.directives += "#define " + name.str() + " 1\n";
  }
  return plain;
}

std::string keyOf(const CompileOptions& options, const Words& others) {
  std::string key =
      fmt::format("{}\n{}\n{}", options.dialectKey, options.directory, join(others, "\n"));
  for (const Doubt& doubt : options.flags.doubts)
    key += doubt.cause + join(doubt.macros, " ");
  return key;
}

bool addMacros(const std::string& directives, StringPool& strings, LexedFile& predefines) {
  const LexedFile own = lexFile(directives, strings);
  std::vector<Directive>& all = predefines.directives;
  const auto place = std::ranges::find(all, strings.intern(placeholder), &Directive::name);
  // Branches refer to each other by their places.
  if (!own.isPlain() || place == all.end() || std::ranges::any_of(all, &Directive::opensCondition))
    return false;
  all.insert(all.erase(place), own.directives.begin(), own.directives.end());
  return true;
}

/// As in Clang, a folder counts once, and as a system folder if it is one too.
bool addFolders(const Words& folders, FileCache& files, PreprocessorConfig& config) {
  const auto firstAngled = static_cast<ptrdiff_t>(config.searchPath.firstAngled);
  llvm::DenseSet<llvm::StringRef> seen;
  for (const PathEntry* system :
       llvm::drop_begin(config.searchFolders, config.searchPath.firstAngled))
    seen.insert(system->realPath);
  std::vector<const PathEntry*> entries;
  Words names;
  for (const std::string& folder : folders) {
    llvm::append_range(config.sought, keysOfPath(folder));
    const PathEntry& entry = files.probe(*config.access.directory, folder, config.access.rules);
    if (entry.kind != PathKind::Folder && entry.kind != PathKind::Absent)
      return false;
    if (entry.kind == PathKind::Folder && seen.insert(entry.realPath).second) {
      entries.push_back(&entry);
      names.push_back(files.nameInGraph(entry.realPath));
    }
  }
  config.searchFolders.insert(config.searchFolders.begin() + firstAngled, entries.begin(),
                              entries.end());
  Words& all = config.searchPath.folders;
  all.insert(all.begin() + firstAngled, names.begin(), names.end());
  return true;
}

} // namespace

std::optional<PreprocessorConfig> SharedConfigs::derive(const CompileOptions& options,
                                                        const ToolchainFlags& toolchain) {
  std::optional<PlainFlags> plain = options.compiler.clMode || !options.flags.overlays.empty()
                                        ? std::nullopt
                                        : splitPlainFlags(options.flags.preprocessor);
  if (!plain)
    return std::nullopt;
  const PreprocessorConfig& base = bases_.get(keyOf(options, plain->others), [&] {
    CompileOptions without = options;
    without.flags.preprocessor = plain->others;
    without.flags.preprocessor.push_back(fmt::format("-D{}", placeholder));
    return configurePreprocessor(without, toolchain, files_);
  });
  if (!base.invocation || base.obstacle || base.hasAngledUserFolders)
    return std::nullopt;
  PreprocessorConfig config = base;
  config.statedMacros = options.flags.statedMacros;
  if (!addMacros(plain->directives, files_.strings(), config.predefines) ||
      !addFolders(plain->folders, files_, config))
    return std::nullopt;
  return config;
}

} // namespace incmap::inline scan
