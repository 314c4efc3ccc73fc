#include "scan/preprocess/Imports.h"

#include "scan/preprocess/HeaderLookup.h"
#include "scan/unseen/Namesakes.h"
#include "source/Concealer.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <set>

namespace incmap::inline scan {
namespace {

using Kind = DirectiveKind;

/// `import :part;` names a partition of the unit's own module.
std::string fullNameOf(const Directive& import, const std::vector<RecordedImport>& all) {
  const std::string_view name = import.name.text();
  for (const RecordedImport& other : all)
    if (name.starts_with(':') && other.directive->kind != Kind::ModuleImport)
      return std::string(split(other.directive->name.text(), ':').front()).append(name);
  return std::string(name);
}

} // namespace

void findImportedHeaders(UnitIncludes& found, const PreprocessorConfig& config, FileCache& files) {
  for (RecordedImport& import : found.imports) {
    if (!import.directive->importsHeader)
      continue;
    HeaderLookup lookup(files);
    lookup.use(config.searchFolders, config.searchPath.firstAngled, config.access.rules);
    import.header = lookup
                        .find(import.directive->name, import.directive->angled,
                              files.probe(parentOf(import.file->path)))
                        .file();
  }
}

bool ImportFollower::follow(const CompileCommand& command, UnitIncludes& found,
                            std::vector<Remark>& remarks, const Preprocess& preprocess) {
  const size_t remarksBefore = remarks.size();
  std::vector<CompileCommand> open = resolve(command, found.imports, found.includes, remarks);
  std::set<const Imported*> seen;
  while (!open.empty()) {
    const CompileCommand next = std::move(open.back());
    open.pop_back();
    std::unique_lock lock(lock_);
    Imported& imported = imported_[{next.source, next.options.get()}];
    lock.unlock();
    if (!seen.insert(&imported).second)
      continue;
    std::call_once(imported.made, [&] { imported.found = preprocess(next); });
    llvm::append_range(found.includes, imported.found.includes);
    llvm::append_range(found.remarks, imported.found.remarks);
    llvm::append_range(open, resolve(next, imported.found.imports, found.includes, remarks));
  }
  return remarks.size() > remarksBefore;
}

std::vector<CompileCommand> ImportFollower::resolve(const CompileCommand& importer,
                                                    const std::vector<RecordedImport>& imports,
                                                    std::vector<RecordedInclude>& edges,
                                                    std::vector<Remark>& remarks) {
  std::vector<CompileCommand> targets;
  for (const RecordedImport& import : imports) {
    const Directive& directive = *import.directive;
    const std::string name = fullNameOf(directive, imports);
    if (directive.kind == Kind::ModuleInterface || isOneOf(name, {"std", "std.compat"}))
      continue;
    const std::vector<Interface> interfaces = directive.importsHeader
                                                  ? std::vector<Interface>{{import.header}}
                                                  : interfacesOf(name, importer);
    remarks.push_back(
        {RemarkKind::Note,
         interfaces.empty()
             ? fmt::format("no source declares the module {}, so its imports are no edges",
                           files_.tree().trust().covers(import.file->path) ? name : concealedText)
             : "an import counts as an include of the module's interface, without its macros"});
    for (const auto& [file, command] : interfaces) {
      edges.push_back({.file = import.file,
                       .target = file,
                       .spelling = files_.strings().intern(name),
                       .line = directive.line,
                       .angled = directive.angled,
                       .imported = true});
      if (file != nullptr)
        targets.push_back(command != nullptr
                              ? *command
                              : CompileCommand{file->path, importer.build, 0, importer.options});
    }
  }
  return targets;
}

void ImportFollower::addToIndex(const std::string& path, const CompileCommand* command,
                                Index& index) {
  SourceFile* file =
      files_.probe(path, command != nullptr ? command->options->pathRules() : PathRules::Exact)
          .file;
  if (file == nullptr)
    return;
  for (const Directive& directive : files_.lexed(*file).directives)
    if (directive.kind == Kind::ModuleInterface)
      index.emplace(directive.name.str(), Interface{file, command});
}

std::vector<ImportFollower::Interface>
ImportFollower::interfacesOf(const std::string& module, const CompileCommand& importer) {
  std::call_once(indexedBuilds_, [&] {
    for (const CompileCommand& command : commands_)
      if (command.options->scannable)
        addToIndex(command.source, &command, inBuilds_);
  });
  const bool isBuilt = inBuilds_.contains(module);
  if (!isBuilt)
    std::call_once(indexedProject_, [&] {
      for (const std::string& path : files_.sources().files)
        addToIndex(joinPath(files_.root(), path), nullptr, inProject_);
    });

  // Two programs may each have a module of one name. The nearest is meant, or else all equals.
  std::vector<Interface> nearest;
  std::pair<bool, size_t> best;
  for (auto [at, end] = (isBuilt ? inBuilds_ : inProject_).equal_range(module); at != end; ++at) {
    const Interface& interface = at->second;
    const std::pair nearness{isBuilt && interface.command->build == importer.build,
                             sharedFolders(interface.file->path, withoutDots(importer.source))};
    if (nearness > best)
      nearest.clear();
    best = std::max(best, nearness);
    if (nearness == best)
      nearest.push_back(interface);
  }
  return nearest;
}

} // namespace incmap::inline scan
