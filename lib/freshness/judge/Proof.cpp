#include "freshness/judge/Proof.h"

#include "doxygen/model/Inputs.h"
#include "freshness/narrow/FileHistory.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline freshness {
namespace {

bool linksIntoOtherDocs(const PublishedGraph* graph) {
  return graph != nullptr && std::ranges::any_of(graph->nodes, [](const PublishedNode& node) {
           return node.link.external;
         });
}

/// In any branch, since one in doubt is not in today's list if the docs lack it.
bool spellsInclude(const std::string& path, std::string_view spelling, const DocsContext& context) {
  const LexedFile* lexed = context.listings.today(path);
  return lexed != nullptr && std::ranges::any_of(lexed->directives, [&](const Directive& each) {
           return each.isInclude() && nameOf(each.name.text()) == nameOf(spelling);
         });
}

/// With STRIP_FROM_INC_PATH, Doxygen can give one namesake's whole list to another.
bool mayBeMixedUp(const Edit& edit, const DocsContext& context) {
  const auto& published = context.published.lists.files;
  const auto lostItsList = [&](DocFileId file) {
    return published[file].includes.empty() || !context.published.hasList(file);
  };
  return !edit.spelling.empty() &&
         std::ranges::any_of(context.inputsNamed(published[edit.file].path), [&](DocFileId other) {
           if (other == edit.file)
             return false;
           return edit.change == Change::Added
                      ? lostItsList(edit.file) && published[other].includesName(edit.spelling)
                      : lostItsList(other) &&
                            spellsInclude(context.today.files[other].path, edit.spelling, context);
         });
}

/// The graph differs, although the docs record every file in it and none of those was edited; or it
/// leads through other docs, whose tag file only the Doxyfile could name.
bool isUnexplained(const Edit& edit, const Comparison& comparison, const DocsContext& context) {
  if (comparison.graph == nullptr || comparison.conclusion.kind != Conclusion::Kind::Different ||
      (edit.change != Change::Changed && edit.isProven))
    return false;
  const auto isRecorded = [&](DocFileId file) {
    return file == noId || context.published.facts[file].source == ListSource::Page ||
           context.docs.listings.contains(context.published.lists.files[file].page);
  };
  return linksIntoOtherDocs(comparison.graph) ||
         (edit.change == Change::Changed &&
          std::ranges::all_of(context.published.filesIn(*comparison.graph, comparison.subject.root),
                              isRecorded));
}

} // namespace

Proof::Proof(const DocsContext& context, const FindNeverTracked& findNeverTracked)
    : context_(context), checkout_(context.root, context.tree) {
  const Settings& settings = context.setup.settings;
  if (context.published.lists.files.size() == context.today.files.size())
    return; // No file is gone.
  std::set<std::string> gone;
  for (const DocFileId file : context.published.facts.ids())
    if (context.published.isGone(file) &&
        !context.tree.isFile(context.published.lists.files[file].path))
      gone.emplace(nameOf(context.nameOfFile(file)));
  if (findNeverTracked && !gone.empty())
    neverTracked_ = findNeverTracked(gone);
  titleRoots_.insert(settings.stripFromPath.begin(), settings.stripFromPath.end());
  folders_.insert(settings.input.begin(), settings.input.end());
  folders_.insert(context.today.unreadableFolders.begin(), context.today.unreadableFolders.end());
  for (const std::string& folder : checkout_.emptySubmodules())
    if (!context.setup.knowsInputs() ||
        std::ranges::any_of(settings.input,
                            [&](const std::string& input) { return isUnder(folder, input); }))
      folders_.insert(folder);
  for (const InputFile& file : context.today.files) {
    if (file.isExternal())
      continue;
    folders_.emplace(parentOf(file.path));
    if (contains(file.displayPath, "/") && endsWithPath(file.path, file.displayPath))
      titleRoots_.insert(file.path.substr(0, file.path.size() - file.displayPath.size()));
  }
}

std::string Proof::whyUnseen(const std::string& path) const {
  for (const std::string& folder : context_.today.unreadableFolders)
    if (isUnder(path, folder))
      return fmt::format("would be in {}, which cannot be read; check its permissions",
                         shortenPath(folder, context_.root));
  for (const std::string& input : context_.setup.settings.input)
    if (isUnder(path, input) && !isUnder(input, context_.root) && context_.tree.isAbsent(input))
      return "would come from an INPUT outside the root, which is absent; fetch or build that "
             "first";
  const std::optional<Absence> absence = checkout_.whyAbsent(path);
  return absence ? absence->reason : "";
}

std::optional<Conclusion> Proof::doubtAboutLoss(DocFileId file) const {
  const auto [known, isNew] = losses_.try_emplace(file);
  if (!isNew)
    return known->second;
  const std::string& title = context_.published.lists.files[file].displayPath;
  const bool hasFolder = contains(title, "/") && context_.setup.settings.fullPathNames;
  for (const std::string& folder : hasFolder ? titleRoots_ : folders_) {
    const std::string path = withoutDots(joinPath(folder, hasFolder ? title : nameOf(title)));
    if (const std::string reason = whyUnseen(nameOf(folder) == nameOf(title) ? folder : path);
        !reason.empty())
      return known->second =
                 Conclusion::inconclusive(Unverifiable::Absent, context_.nameOfFile(file), reason);
  }
  if (neverTracked_.contains(std::string(nameOf(context_.nameOfFile(file)))))
    known->second = Conclusion::inconclusive(
        Unverifiable::Absent, context_.nameOfFile(file),
        "is absent, and git never had it, so it is generated or the docs are of a later release; "
        "build it first, or check out that release");
  return known->second;
}

/// The same mix-up can leave a namesake without a page, so that the docs never mention it.
bool Proof::mayBeAnOutsiders(const Edit& edit) const {
  if (edit.change != Change::Removed || edit.spelling.empty())
    return false;
  if (!outsiders_) {
    outsiders_.emplace();
    for (const std::string& source : context_.tree.listSources(context_.root).files) {
      const std::string path = joinPath(context_.root, source);
      const std::span<const DocFileId> inputs = context_.inputsNamed(path);
      const auto isIt = [&](DocFileId input) { return context_.today.files[input].path == path; };
      if (!inputs.empty() && std::ranges::none_of(inputs, isIt) && isCFamilySource(path))
        outsiders_->emplace(nameOf(path), path);
    }
  }
  const std::string name(nameOf(context_.nameOfFile(edit.file)));
  for (auto [outsider, end] = outsiders_->equal_range(name); outsider != end; ++outsider)
    if (spellsInclude(outsider->second, edit.spelling, context_))
      return true;
  return false;
}

std::optional<Conclusion> Proof::doubtAbout(const Edit& edit, const Comparison& comparison) const {
  if (context_.published.isGone(edit.file))
    return doubtAboutLoss(edit.file);
  if (edit.change == Change::NewFile || edit.change == Change::Leftover)
    return std::nullopt;
  const std::vector<std::string>& tagFiles = context_.today.unreadTagFiles;
  if ((!tagFiles.empty() || context_.setup.settings.tagFilesUnknown) &&
      (edit.change == Change::Relinked || ((edit.change == Change::Changed || !edit.isProven) &&
                                           linksIntoOtherDocs(comparison.graph))))
    return Conclusion::inconclusive(
        Unverifiable::AbsentTagFile,
        tagFiles.empty() ? "that TAGFILES names" : shortenPath(tagFiles.front(), context_.root));
  if (comparison.isConfirmed)
    return std::nullopt;

  const Settings& settings = context_.setup.settings;
  const std::string name = context_.nameOfFile(edit.file);
  if (matchesDoxygenPattern(settings.filteredPatterns, joinPath(context_.root, name), settings))
    return Conclusion::inconclusive(Unverifiable::Filtered);
  const bool isAboutItsList = edit.change == Change::Changed
                                  ? !context_.published.hasList(edit.file)
                                  : edit.change != Change::Renamed && edit.change != Change::Absent;
  if (!context_.setup.hasDoxyfile() && (mayBeMixedUp(edit, context_) || mayBeAnOutsiders(edit) ||
                                        isUnexplained(edit, comparison, context_)))
    return Conclusion::inconclusive(Unverifiable::UnknownSettings);
  if (!context_.today.release.listsEachFileAlone && edit.change == Change::Changed &&
      isUnexplained(edit, comparison, context_))
    return Conclusion::inconclusive(Unverifiable::UnknownOrder);
  if (isAboutItsList &&
      (context_.isUnchanged(edit.file) ||
       (!context_.setup.hasDoxyfile() &&
        wasThereAlready(edit, context_.today, context_.published, context_.listings))))
    return Conclusion::inconclusive(Unverifiable::UnchangedFile, name);
  return std::nullopt;
}

} // namespace incmap::inline freshness
