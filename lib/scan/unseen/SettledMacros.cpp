#include "scan/unseen/SettledMacros.h"

#include "source/IncludeConditions.h"
#include "source/Tokens.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace incmap {
namespace {

/// Names that the standard reserves, and a few that builds set by custom.
bool belongsToCompiler(std::string_view name) {
  return isReservedMacro(name) || isOneOf(name, {"NDEBUG", "WIN32", "linux", "unix"});
}

/// The names in preprocessor text that may be the project's macros.
std::vector<std::string_view> macrosIn(std::string_view text) {
  std::vector<std::string_view> names;
  while (!text.empty()) {
    const std::string_view word = llvm::StringRef(text).take_while(isWordCharacter);
    text.remove_prefix(std::max<size_t>(word.size(), 1));
    if (word.starts_with("__has_")) // Its operand is a header or a feature.
      text.remove_prefix(std::min(text.find(')'), text.size()));
    else if (!word.empty() && !llvm::isDigit(word[0]) && !belongsToCompiler(word) &&
             !isOneOf(word, {"defined", "true", "false", "and", "or", "not"}))
      names.push_back(word);
  }
  return names;
}

/// Those that the file defines or undefines whatever the other macros are.
std::vector<std::string_view> macrosFixedBy(const LexedFile& lexed) {
  const size_t outermost = headerGuardOf(lexed) ? 1 : 0;
  std::vector<std::string_view> names;
  size_t depth = 0;
  for (const Directive& directive : lexed.directives) {
    if (directive.opensCondition())
      ++depth;
    else if (directive.kind == DirectiveKind::Endif && depth > 0)
      --depth;
    if (depth > outermost ||
        (directive.kind != DirectiveKind::Define && directive.kind != DirectiveKind::Undef))
      continue;
    const auto isItself = [&](std::string_view name) { return name == directive.name.text(); };
    if (std::ranges::all_of(macrosIn(directive.text.text()), isItself))
      names.push_back(directive.name.text());
  }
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
        for (const std::string_view name : macrosFixedBy(files.lexed(*file)))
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

} // namespace incmap
