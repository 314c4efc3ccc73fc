#include "scan/unseen/SettledMacros.h"

#include "source/Blocks.h"
#include "source/HeaderGuard.h"
#include "source/Tokens.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline scan {
namespace {

/// Names that the standard reserves, and a few that builds set by custom.
bool belongsToCompiler(std::string_view name) {
  return isReservedMacro(name) || isOneOf(name, {"NDEBUG", "WIN32", "linux", "unix"});
}

/// The names in preprocessor text that may be the project's macros.
std::vector<std::string_view> macrosIn(std::string_view text) {
  std::vector<std::string_view> names = macrosNamedIn(text);
  std::erase_if(names, belongsToCompiler);
  return names;
}

/// Those that the file defines or undefines whatever the other macros are.
std::vector<std::string_view> macrosFixedBy(const LexedFile& lexed, std::string_view path) {
  const Directive* guard = headerGuardOf(lexed, path).branch;
  std::vector<std::string_view> names;
  forEachDirective(lexed, [&](const Directive& directive, std::span<const Block> open) {
    const auto isItself = [&](std::string_view name) { return name == directive.name.text(); };
    if ((directive.kind == DirectiveKind::Define || directive.kind == DirectiveKind::Undef) &&
        (open.empty() || (open.size() == 1 && open[0][0] == guard)) &&
        std::ranges::all_of(macrosIn(directive.text.text()), isItself))
      names.push_back(directive.name.text());
  });
  return names;
}

} // namespace

bool missesHeader(const Unit& unit, const IncludeGraph& graph) {
  return std::ranges::any_of(unit.remarks, [&](RemarkId id) {
    return graph.remarks[id].kind == RemarkKind::MissingHeader;
  });
}

SettledMacros::SettledMacros(const IncludeGraph& graph, const std::vector<CompileCommand>& commands,
                             FileCache& files) {
  std::set<const CompileOptions*> seen;
  for (const CompileCommand& command : commands) {
    if (!seen.insert(command.options.get()).second)
      continue;
    const std::vector<std::string>& flags = command.options->flags.preprocessor;
    for (size_t index = 0; index < flags.size(); ++index) {
      const llvm::StringRef flag = flags[index];
      if (!isOneOf(flag.take_front(2), {"-D", "-U", "/D", "/U"}))
        continue;
      const llvm::StringRef value = flag.size() == 2 && index + 1 < flags.size()
                                        ? llvm::StringRef(flags[index + 1])
                                        : flag.drop_front(2);
      ofCommands_.insert(value.take_while(isWordCharacter).str());
    }
  }
  FileSet isRead(graph.files.size());
  UnitWalker walker(graph);
  for (const Unit& unit : graph.units)
    if (missesHeader(unit, graph))
      for (const ViewId view : walker.viewsOf(unit))
        isRead[graph.views[view].file] = true;
  for (const FileId id : graph.files.ids())
    if (graph.files[id].inProject() && isRead[id])
      if (SourceFile* file = files.probe(joinPath(files.root(), graph.pathOf(id))).file)
        for (const std::string_view name : macrosFixedBy(files.lexed(*file), file->path))
          definers_.emplace(name, id);
}

std::string SettledMacros::openMacroOf(const Condition& condition,
                                       const std::function<bool(FileId)>& isRead) const {
  for (const std::string_view name : macrosIn(condition.text())) {
    const auto [first, last] = definers_.equal_range(name);
    if (!ofCommands_.contains(name) &&
        std::none_of(first, last, [&](const auto& definer) { return isRead(definer.second); }))
      return std::string(name);
  }
  return "";
}

} // namespace incmap::inline scan
