#include "latent/SourceIndex.h"

#include "graph/BatchWalker.h"
#include "graph/Dispatchers.h"
#include "scan/unseen/LateGuard.h"
#include "source/IncludeConditions.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/DenseSet.h>

#include <algorithm>

namespace incmap {
namespace {

using Kind = DirectiveKind;

bool changesMacro(const Directive& directive) {
  return directive.kind == Kind::Define || directive.kind == Kind::Undef ||
         directive.kind == Kind::PopMacro;
}

/// `#ifndef LEVEL`, `#define LEVEL 2` has the shape of a guard, but a command line may well set it.
std::optional<size_t> sureGuardOf(const LexedFile& lexed, std::string_view path) {
  const std::vector<Directive>& all = lexed.directives;
  const std::optional<size_t> guard = headerGuardOf(lexed);
  if (guard && all[*guard].kind == Kind::Ifndef && all[*guard].nextBranch + 1 == all.size() &&
      all[*guard + 1].kind == Kind::Define && all[*guard + 1].text == all[*guard].name)
    return guard;
  return namedGuardOf(lexed, path);
}

/// The names in the conditions above each #error.
std::vector<std::string> macrosAboveErrors(const LexedFile& lexed, std::optional<size_t> guard) {
  std::vector<std::string> names;
  std::vector<std::vector<const Directive*>> open;
  for (const Directive& directive : lexed.directives) {
    if (directive.opensCondition())
      open.emplace_back();
    if (open.empty())
      continue;
    if (directive.kind == Kind::Endif)
      open.pop_back();
    else if ((directive.opensCondition() || directive.startsLaterBranch()) &&
             !(guard && &directive == &lexed.directives[*guard]))
      open.back().push_back(&directive);
    if (directive.kind != Kind::Error)
      continue;
    for (const std::vector<const Directive*>& branches : open)
      for (const Directive* branch : branches)
        for (PpToken& token : tokensOf((branch->name ? branch->name : branch->text).text()))
          if (token.kind == PpToken::Kind::Name && !isReservedMacro(token.text))
            names.push_back(std::move(token.text));
  }
  return names;
}

/// Empty if the file has changed or gone since it was lexed.
std::string textOrNothing(SourceFile& file, FileCache& files) {
  try {
    return std::string(files.text(file).view());
  } catch (const InputError&) {
    return "";
  }
}

/// A configure step writes `/* #undef HAVE_X */` for what another build would define.
std::vector<std::string> macrosLeftUndefined(std::string_view text) {
  constexpr std::string_view mark = "#undef ";
  std::vector<std::string> names;
  for (size_t at = text.find(mark); at != std::string_view::npos; at = text.find(mark, at + 1))
    names.push_back(
        llvm::StringRef(text.substr(at + mark.size())).take_while(isWordCharacter).str());
  return names;
}

} // namespace

SourceIndex::SourceIndex(const IncludeGraph& graph, FileCache& files, ProjectLayout layout)
    : graph_(graph), files_(files), layout_(std::move(layout)), dispatched_(findDispatched(graph)),
      entries_(graph.files.size()), isAdded_(graph.files.size()), outside_(files) {
  std::vector<std::string> folders;
  for (const SearchPath& path : graph.searchPaths)
    llvm::append_range(folders, path.folders);
  sortUnique(folders);
  std::vector<const PathEntry*> outside;
  for (const std::string& folder : folders)
    if (const PathEntry& entry = files.probe(joinPath(files.root(), folder));
        !entry.realPath.empty() && !isUnder(entry.realPath, files.root()))
      outside.push_back(&entry);
  outside_.use(outside, 0);
}

SourceFile* SourceIndex::sourceOf(FileId file) {
  return files_.probe(joinPath(files_.root(), graph_.pathOf(file))).file;
}

void SourceIndex::add(FileId start) {
  if (isAdded_[start])
    return;
  isAdded_[start] = true;
  std::vector<FileId> added{start};
  std::multimap<FileId, FileId> includers;
  std::vector<FileId> leading;
  for (size_t next = 0; next < added.size(); ++next) {
    const FileId file = added[next];
    read(file);
    bool isUnseen = entries_[file].lexed == nullptr;
    for (const Include& include : graph_.includesOf(file)) {
      if (include.disabled || include.forced())
        continue;
      if (include.target == noId || isDispatched(include)) {
        isUnseen |= !include.imported &&
                    (include.compiled || (!include.angled && !entries_[file].isOpaque));
        continue;
      }
      includers.emplace(include.target, file);
      isUnseen |= entries_[include.target].leadsToUnseen;
      if (!isAdded_[include.target])
        added.push_back(include.target);
      isAdded_[include.target] = true;
    }
    if (isUnseen)
      leading.push_back(file);
  }
  for (size_t next = 0; next < leading.size(); ++next)
    if (!std::exchange(entries_[leading[next]].leadsToUnseen, true))
      for (auto [includer, end] = includers.equal_range(leading[next]); includer != end; ++includer)
        leading.push_back(includer->second);
}

void SourceIndex::read(FileId file) {
  Entry& entry = entries_[file];
  SourceFile* source = sourceOf(file);
  const std::string& path = graph_.pathOf(file);
  const bool isWritten = looksGenerated(path);
  entry.isOpaque = !graph_.files[file].inProject() && !isWritten;
  if (source == nullptr || !files_.lexed(*source).refusal.empty())
    return;
  const LexedFile& lexed = *(entry.lexed = &files_.lexed(*source));
  entry.guard = sureGuardOf(lexed, path);
  entry.hasErrors = std::ranges::count(lexed.directives, Kind::Error, &Directive::kind) > 0;
  if (entry.isOpaque)
    return;
  const auto note = [&](std::string_view macro) {
    if (std::vector<FileId>& files = concerning_[macro]; files.empty() || files.back() != file)
      files.push_back(file);
  };
  for (const Directive& directive : lexed.directives)
    if (changesMacro(directive))
      note(directive.name.text());
  if (entry.hasErrors)
    std::ranges::for_each(macrosAboveErrors(lexed, entry.guard), note);
  if (isWritten)
    std::ranges::for_each(macrosLeftUndefined(textOrNothing(*source, files_)), note);
}

std::span<const FileId> SourceIndex::filesConcerning(const std::string& macro) const {
  const auto found = concerning_.find(macro);
  return found != concerning_.end() ? found->second : std::span<const FileId>();
}

bool SourceIndex::looksGenerated(const std::string& path) {
  const auto holdsIt = [&](const std::string& folder) { return isUnder(path, folder); };
  const PathEntry& parent = files_.probe(joinPath(files_.root(), parentOf(path)));
  const auto hasTemplate = [&](const char* ending) {
    const std::string name = std::string(nameOf(path)) + ending;
    return files_.folders().mayHave(parent, name) && files_.probe(parent, name).file != nullptr;
  };
  return std::ranges::any_of(layout_.buildFolders, holdsIt) ||
         (!isAbsolute(path) &&
          std::ranges::any_of(std::array{".in", ".cmake", ".cmake.in"}, hasTemplate));
}

bool SourceIndex::isGenerated(FileId file) {
  constexpr size_t bannerBytes = 400;
  const auto [known, isNew] = isGenerated_.try_emplace(file);
  if (SourceFile* source = isNew ? sourceOf(file) : nullptr) {
    const std::string banner = lowerCase(textOrNothing(*source, files_).substr(0, bannerBytes));
    const auto isInBanner = [&](const char* words) { return contains(banner, words); };
    known->second =
        looksGenerated(graph_.pathOf(file)) ||
        std::ranges::any_of(std::array{"generated by", "generated from", "generated file",
                                       "automatically generated", "auto-generated", "autogenerated",
                                       "do not edit"},
                            isInBanner);
  }
  return known->second;
}

const MacroDefinition& SourceIndex::definitionOf(const Directive& define) {
  const auto [known, isNew] = definitions_.try_emplace(define.text.id());
  if (isNew)
    known->second = parseDefinition(define.text.text());
  return known->second;
}

/// Every file that a directive could mean, on any search path.
const std::vector<SourceFile*>& SourceIndex::headersNamedBy(SourceFile& file) {
  const auto [known, isNew] = headersNamed_.try_emplace(&file);
  if (!isNew)
    return known->second;
  const PathEntry& beside = files_.probe(parentOf(file.path));
  for (const Directive& directive : files_.lexed(file).directives) {
    if (changesMacro(directive))
      opaqueChangers_[directive.name.id()].push_back(&file);
    if (!directive.isInclude() || !directive.name)
      continue;
    for (FoundHeader found = outside_.find(directive.name, /*angled=*/false, beside);
         found.entry != nullptr;
         found = outside_.search(directive.name, static_cast<unsigned>(found.folder + 1)))
      if (found.file() != nullptr)
        known->second.push_back(found.file());
  }
  return known->second;
}

void SourceIndex::addOpaque(SourceFile& first) {
  for (std::vector<SourceFile*> open{&first}; !open.empty();) {
    SourceFile* file = open.back();
    open.pop_back();
    if (!headersNamed_.contains(file))
      llvm::append_range(open, headersNamedBy(*file));
  }
}

bool SourceIndex::mayChange(FileId opaque, const std::string& macro) {
  const uint32_t name = files_.strings().intern(macro).id();
  const auto [known, isNew] = mayChange_.try_emplace({opaque, name});
  SourceFile* first = isNew ? sourceOf(opaque) : nullptr;
  if (first == nullptr)
    return known->second;
  addOpaque(*first);
  const auto changers = opaqueChangers_.find(name);
  if (changers == opaqueChangers_.end())
    return false;
  llvm::DenseSet<const SourceFile*> reached{first};
  for (std::vector<const SourceFile*> open{first}; !open.empty();) {
    const SourceFile* file = open.back();
    open.pop_back();
    for (const SourceFile* header : headersNamed_.at(file))
      if (reached.insert(header).second)
        open.push_back(header);
  }
  return known->second = std::ranges::any_of(
             changers->second, [&](const SourceFile* file) { return reached.contains(file); });
}

const std::vector<FileId>& SourceIndex::sourcesTaking(const Include& include) {
  const IncludeId wanted = graph_.idOf(include);
  if (const auto known = sourcesTaking_.find(wanted); known != sourcesTaking_.end())
    return known->second;
  // One pass over the units serves the whole file.
  for (const Include& each : graph_.includesOf(include.file))
    sourcesTaking_[graph_.idOf(each)];
  const auto isInFile = [&](IncludeId id) { return graph_.includes[id].file == include.file; };
  for (auto& [id, sources] : findSourcesTaking(graph_, isInFile))
    sourcesTaking_[id] = std::move(sources);
  return sourcesTaking_[wanted];
}

std::vector<IncludeId> SourceIndex::takenFrom(FileId start, std::span<const Include> variants) {
  std::vector<IncludeId> own;
  std::vector<IncludeId> ofComponent;
  const size_t component = layout_.componentOf(start);
  const auto isOfComponent = [&](FileId source) {
    return layout_.componentOf(source) == component;
  };
  for (const Include& variant : variants) {
    if (!variant.compiled)
      continue;
    if (llvm::is_contained(sourcesTaking(variant), start))
      own.push_back(graph_.idOf(variant));
    if (std::ranges::any_of(sourcesTaking(variant), isOfComponent))
      ofComponent.push_back(graph_.idOf(variant));
  }
  return own.empty() ? ofComponent : own;
}

bool SourceIndex::isOwnChoice(const Include& include) {
  const size_t owner = include.target != noId ? layout_.componentOf(include.target) : 0;
  return owner != 0 && std::ranges::all_of(sourcesTaking(include), [&](FileId source) {
           return layout_.componentOf(source) == owner;
         });
}

std::optional<bool> SourceIndex::hasHeader(FileId includer, std::string_view name, bool angled) {
  const auto holdsIt = [&](std::string_view folder) {
    return files_.probe(joinPath(joinPath(files_.root(), folder), name)).file != nullptr;
  };
  if (!angled && holdsIt(parentOf(graph_.pathOf(includer))))
    return true;
  const auto paths =
      static_cast<size_t>(std::ranges::count_if(graph_.searchPaths, [&](const SearchPath& path) {
        return std::ranges::any_of(std::span(path.folders).subspan(angled ? path.firstAngled : 0),
                                   holdsIt);
      }));
  if (graph_.searchPaths.empty() || (paths != 0 && paths != graph_.searchPaths.size()))
    return std::nullopt;
  return paths != 0;
}

} // namespace incmap
