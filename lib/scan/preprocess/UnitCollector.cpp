#include "scan/preprocess/UnitCollector.h"

#include "source/IncludeConditions.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

namespace incmap::inline scan {
namespace {

Remark remarkOn(const Directive& fault, std::string file, bool headersAreMissing) {
  const std::string text = fault.text.str();
  if (fault.kind == DirectiveKind::Error)
    return {RemarkKind::Warning, "the build reaches #error " + text, std::move(file), fault.line};
  if (!fault.isInclude())
    return {RemarkKind::Warning, "cannot evaluate #if " + text + ", so it counts as false",
            std::move(file), fault.line};
  // A missing header may well be what defines the macro, and that alone fails no run.
  return {headersAreMissing ? RemarkKind::Warning : RemarkKind::Unchecked,
          "#include " + text + " does not expand to a file name; define it with --add-flag",
          std::move(file), fault.line};
}

} // namespace

/// The name of a header that exists is no secret, but that of a missing one may be anything.
void UnitCollector::concealMissing(UnitIncludes& found, const std::vector<std::string>& flags) {
  std::vector<const SourceFile*> read;
  const auto shownOf = [&](const RecordedInclude& include) {
    const std::string_view spelling = include.spelling.text();
    if (!concealer_.isTrusted(*include.file))
      return concealedSpelling(spelling, include.file->path, include.line,
                               request_.thirdPartyHeaders);
    if (include.line == 0 || std::ranges::count(files_.lexed(*include.file).directives,
                                                include.spelling, &Directive::name) > 0)
      return std::string(spelling);
    if (read.empty())
      read = found.filesRead();
    return concealer_.areTrusted(read) ? std::string(spelling)
                                       : concealer_.conceal(spelling, read, join(flags, " "));
  };
  for (RecordedInclude& include : found.includes) {
    if (include.target != nullptr)
      continue;
    if (const std::string shown = shownOf(include); shown != include.spelling.text()) {
      for (Remark& refusal : found.remarks)
        refusal.file = replaceAll(refusal.file, nameOf(include.spelling.text()), concealedText);
      found.tested.emplace_back(include.file, include.spelling); // The cache needs the real name.
      include.spelling = files_.strings().intern(shown);
    }
  }
}

void UnitCollector::add(const std::string& source, const std::vector<std::string>& flags,
                        UnitFacts facts, UnitIncludes found) {
  concealMissing(found, flags);
  llvm::append_range(facts.remarks, found.remarks);
  bool headersAreMissing = false;
  for (const RecordedInclude& include : found.includes) {
    if (include.target == nullptr) {
      facts.remarks.push_back({RemarkKind::MissingHeader, include.spelling.str()});
      headersAreMissing = true;
    }
  }
  for (const auto& [file, fault] : found.faults)
    if (concealer_.isTrusted(*file))
      facts.remarks.push_back(remarkOn(*fault, files_.nameInGraph(file->path), headersAreMissing));
  addSought(found);
  if (!request_.keepsOutsideIncludes())
    found.dropOutsideIncludes();
  SourceFile* sourceFile = files_.probe(source).file;

  const std::scoped_lock lock(lock_);
  facts.source =
      sourceFile != nullptr ? idOf(sourceFile) : builder_.addFile(files_.nameInGraph(source));
  std::vector<IncludeId> includes;
  includes.reserve(found.includes.size());
  for (const RecordedInclude& include : found.includes)
    includes.push_back(idOf(include));
  builder_.addUnit(facts, includes);
}

void UnitCollector::addSought(llvm::ArrayRef<NameKey> names) {
  const std::scoped_lock lock(soughtLock_);
  sought_.byAnyUnit.insert(names.begin(), names.end());
}

void UnitCollector::addSought(const UnitIncludes& found) {
  addSought(found.soughtByClang);
  const std::scoped_lock lock(soughtLock_);
  const auto addFromOutside = [&](PooledString spelling) {
    if (outsideSpellings_.insert(spelling.id()).second)
      for (const NameKey name : keysOfPath(spelling.text()))
        sought_.byAnyUnit.insert(name);
  };
  for (const RecordedInclude& include : found.includes)
    if (!include.file->inProject)
      addFromOutside(include.spelling);
  for (const auto& [file, spelling] : found.tested) {
    if (!file->inProject)
      addFromOutside(spelling);
    else
      for (const NameKey name : keysOfPath(spelling.text()))
        sought_.byFile.emplace(files_.nameInGraph(file->path), name);
  }
}

FileId UnitCollector::idOf(SourceFile* file) {
  if (file == nullptr)
    return noId;
  const auto [known, isNew] = fileIds_.try_emplace(file, noId);
  if (isNew)
    known->second =
        builder_.addFile(files_.nameInGraph(file->path), file->inProject ? files_.hash(*file) : 0);
  return known->second;
}

IncludeId UnitCollector::idOf(const RecordedInclude& include) {
  const auto [known, isNew] =
      includeIds_.try_emplace({include.file, include.target, include.spelling.id(),
                               include.line * 2 + (include.angled ? 1 : 0)},
                              noId);
  if (!isNew)
    return known->second;

  const auto [conditions, isNewFile] = conditions_.try_emplace(include.file);
  if (isNewFile)
    for (GuardedInclude& guarded : includesOf(files_.lexed(*include.file), include.file->path))
      if (!guarded.condition.empty())
        conditions->second[guarded.directive->line] =
            concealer_.isTrusted(*include.file)
                ? std::move(guarded.condition)
                : concealedCondition(guarded.condition, guarded.directive->line);
  const auto condition = conditions->second.find(include.line);
  return known->second = builder_.addInclude(
             {.file = idOf(include.file),
              .line = include.line,
              .spelling = include.spelling.text(),
              .angled = include.angled,
              .target = idOf(include.target),
              .condition = condition != conditions->second.end() ? condition->second : Condition(),
              .imported = include.imported});
}

} // namespace incmap::inline scan
