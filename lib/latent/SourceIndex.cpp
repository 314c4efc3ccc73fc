#include "latent/SourceIndex.h"

#include "graph/BatchWalker.h"
#include "graph/Dispatchers.h"
#include "source/Blocks.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/files/Checkout.h"

#include <algorithm>

namespace incmap::inline latent {
namespace {

using Kind = DirectiveKind;

bool changesMacro(const Directive& directive) {
  return directive.kind == Kind::Define || directive.kind == Kind::Undef ||
         directive.kind == Kind::PopMacro;
}

/// The names in the conditions above each #error, apart from the `guard`.
std::vector<std::string_view> macrosAboveErrors(const LexedFile& lexed, const Directive* guard) {
  std::vector<std::string_view> names;
  forEachDirective(lexed, [&](const Directive& directive, std::span<const Block> open) {
    for (const Block& block : open.first(directive.kind == Kind::Error ? open.size() : 0))
      for (const Directive* branch : block)
        if (branch != guard)
          llvm::append_range(names, macrosNamedIn(operandOf(*branch)));
  });
  std::erase_if(names, isReservedMacro);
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
  std::vector<std::pair<FileId, Unseen>> leading;
  for (size_t next = 0; next < added.size(); ++next) {
    const FileId file = added[next];
    read(file);
    Unseen unseen = entries_[file].lexed == nullptr ? Unseen::Overrules : Unseen::Nothing;
    for (const Include& include : graph_.includesOf(file)) {
      if (include.disabled || include.forced())
        continue;
      if (include.target == noId || isDispatched(include)) {
        // What is missing in angle brackets is some other system's header, or a library's.
        if (!include.imported && (include.compiled || !entries_[file].isOpaque))
          unseen = std::max(unseen, include.angled || entries_[file].isOpaque ? Unseen::Defines
                                                                              : Unseen::Overrules);
        continue;
      }
      Entry& target = entries_[include.target];
      target.hasRivals = target.hasRivals || hasRivals(include);
      includers.emplace(include.target, file);
      unseen = std::max(unseen, target.effect());
      if (!isAdded_[include.target])
        added.push_back(include.target);
      isAdded_[include.target] = true;
    }
    leading.emplace_back(file, unseen);
  }
  for (size_t next = 0; next < leading.size(); ++next) {
    const auto [file, unseen] = leading[next];
    if (unseen <= entries_[file].leadsTo)
      continue;
    entries_[file].leadsTo = unseen;
    for (auto [includer, end] = includers.equal_range(file); includer != end; ++includer)
      leading.emplace_back(includer->second, unseen);
  }
}

bool SourceIndex::hasRivals(const Include& include) {
  const std::string& target = graph_.pathOf(include.target);
  if (include.imported || isAbsolute(target) ||
      (!include.angled &&
       target == joinPath(parentOf(graph_.pathOf(include.file)), include.spelling.text())))
    return false;
  return namesakesOf(include).size() > 1;
}

const Namesakes::Paths& SourceIndex::namesakesOf(const Include& include) {
  if (!namesakes_)
    namesakes_.emplace(graph_.projectPaths());
  return namesakes_->endingIn(include.spelling.text());
}

bool SourceIndex::mayLeadToOtherComponent(const Include& include) {
  return std::ranges::any_of(namesakesOf(include), [&](std::string_view path) {
    return layout_.componentOf(graph_.find(path).value_or(include.target)) !=
           layout_.componentOf(include.target);
  });
}

void SourceIndex::read(FileId file) {
  Entry& entry = entries_[file];
  SourceFile* source = sourceOf(file);
  const std::string& path = graph_.pathOf(file);
  const bool isWritten = entry.isWrittenByBuild = looksGenerated(path);
  entry.isOpaque = !graph_.files[file].inProject() && !isWritten;
  if (source == nullptr || !files_.lexed(*source).refusal.empty())
    return;
  const LexedFile& lexed = *(entry.lexed = &files_.lexed(*source));
  entry.guard = headerGuardOf(lexed, path);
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
    std::ranges::for_each(macrosAboveErrors(lexed, entry.sureGuard()), note);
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
  const auto hasTemplate = [&](std::string_view ending) {
    const std::string name = std::string(nameOf(path)).append(ending);
    return files_.folders().mayHave(parent, name) && files_.probe(parent, name).file != nullptr;
  };
  return std::ranges::any_of(layout_.buildFolders, holdsIt) ||
         (!isAbsolute(path) && std::ranges::any_of(templateEndings, hasTemplate));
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

bool SourceIndex::mayChange(FileId opaque, const std::string& macro) {
  const auto [reached, isNew] = namedFrom_.try_emplace(opaque);
  if (SourceFile* first = isNew ? sourceOf(opaque) : nullptr) {
    reached->second.insert(first);
    for (size_t next = 0; next < reached->second.size(); ++next)
      for (SourceFile* header : headersNamedBy(*reached->second[next]))
        reached->second.insert(header);
  }
  const auto changers = opaqueChangers_.find(files_.strings().intern(macro).id());
  return changers != opaqueChangers_.end() &&
         std::ranges::any_of(changers->second, [&named = reached->second](SourceFile* file) {
           return named.contains(file);
         });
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
  const auto hasIt = [&](const SearchPath& path) {
    return findOnPath(name, angled, parentOf(graph_.pathOf(includer)), path, files_) != nullptr;
  };
  if (hasIt({}))
    return true;
  const auto paths = static_cast<size_t>(std::ranges::count_if(graph_.searchPaths, hasIt));
  if (graph_.searchPaths.empty() || (paths != 0 && paths != graph_.searchPaths.size()))
    return std::nullopt;
  return paths != 0;
}

} // namespace incmap::inline latent
