#include "freshness/narrow/FileHistory.h"

#include "freshness/narrow/Branches.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline freshness {
namespace {

class HistoryReader {
public:
  HistoryReader(DocFileId file, const IncludeLists& predicted, const PublishedLists& published,
                const LexedFile& today, const ListedSource* listing)
      : file_(file), predicted_(predicted), published_(published), now_(today), listing_(listing) {
    if (listing != nullptr)
      then_.emplace(listing->lexed);
    for (const BranchTree::Include& include : now_.includes())
      ++usesOfName_[nameOf(include.spelling())];
  }

  FileHistory run(const NameLookup& lookup, const std::set<std::string_view>& changedMacros) && {
    const std::vector<std::optional<bool>> states = branchStates();
    for (const ListEntry& entry : entries_) {
      const BranchTree::Include* include = now_.at(entry.line);
      if (include == nullptr)
        continue;
      const std::optional<bool> state = states[include->branch];
      const bool isTaken =
          !entry.outcomes.mayBeUnlisted() || (state == true && !entry.hasOtherDoubts);
      if (isTaken && entry.outcomes.mayBeUnlisted())
        history_.takenLines.insert(entry.line);
      if (entry.outcomes.mayBeUnlisted() && now_.hangsOn(*include, changedMacros)) {
        Edit& edit = history_.edits.emplace_back(additionOf(entry, file_));
        edit.isProven = edit.showsInGraphs = false;
        continue;
      }
      if (!then_ && entry.outcomes.mayBeUnlisted() && mayHaveBeenEdited(entry, isTaken, state)) {
        Edit& edit = history_.doubts.emplace_back(additionOf(entry, file_));
        edit.change = isPublished(entry) ? Change::Removed : Change::Added;
        edit.isProven = edit.showsInGraphs = false;
      }
      if (!then_ || now_.isAlsoIn(*include, *then_))
        continue;
      if (isTaken ? !isShownByList(entry) : state != false || isPublished(entry))
        noteAddition(entry, isTaken);
    }
    if (then_)
      noteRemovals(*then_, lookup);
    return std::move(history_);
  }

private:
  bool isPublished(const ListEntry& entry) const {
    return published_.findEntry(entry, file_) != nullptr;
  }

  /// Whether the published list would have the entry, had Doxygen taken it.
  bool isShownByList(const ListEntry& entry) const {
    if (source_ == ListSource::Page)
      return true;
    const bool isLinked = entry.target() != noId && predicted_.files[entry.target()].isLinked();
    return source_ == ListSource::Graph
               ? !predicted_.drops(entry.target()) && !entry.outcomes.mayBeLeftOutOfGraphs()
               : source_ == ListSource::NamelessMap && isLinked &&
                     !entry.outcomes.hasSeveralTargets();
  }

  std::vector<std::optional<bool>> branchStates() const {
    std::set<size_t> taken;
    std::set<size_t> skipped;
    for (const ListEntry& entry : entries_) {
      const BranchTree::Include* include = now_.at(entry.line);
      if (include == nullptr || (then_ && !now_.isAlsoIn(*include, *then_)))
        continue;
      if (isPublished(entry) && usesOfName_.at(nameOf(include->spelling())) == 1)
        taken.insert(include->branch);
      else if (then_ && !isPublished(entry) && isShownByList(entry) && !entry.hasOtherDoubts)
        skipped.insert(include->branch);
    }
    return now_.conclude(taken, skipped);
  }

  /// For an entry in doubt, in a file without a listing. Nothing shows that its line is old, so the
  /// published list must have what we expect. Its lack of the entry bears us out only if we know
  /// the macros: otherwise the entry may be new, and taken.
  bool mayHaveBeenEdited(const ListEntry& entry, bool isTaken, std::optional<bool> state) const {
    if (entry.isModuleImport)
      return false;
    const auto hasItsName = [&](const ListEntry& other) {
      return nameOf(other.spelling) == nameOf(entry.spelling);
    };
    if (isPublished(entry))
      return std::ranges::none_of(entries_, [&](const ListEntry& other) {
        return hasItsName(other) && !other.isLikelySkipped;
      });
    const bool mayBeRespelled =
        entry.target() == noId && !entry.isLikelySkipped &&
        std::ranges::any_of(published_.lists.files[file_].includes, hasItsName);
    return isShownByList(entry) && !isTaken && state != false && !mayBeRespelled &&
           (!entry.isLikelySkipped || entry.lacksMacros);
  }

  void noteAddition(const ListEntry& entry, bool isTaken) {
    // A listing can lose a directive, and another spelling may have led to the same file.
    const bool isNewName = !contains(listing_->text, nameOf(entry.spelling));
    Edit& edit = history_.edits.emplace_back(additionOf(entry, file_));
    edit.isProven = isTaken && isNewName && !entry.outcomes.hasSeveralTargets();
    edit.showsInGraphs = edit.isProven && !entry.outcomes.mayBeLeftOutOfGraphs();
  }

  /// A listing does not show whether a \cond comment hid the directive, so none of these is proven.
  void noteRemovals(const BranchTree& then, const NameLookup& lookup) {
    for (const BranchTree::Include& include : then.includes()) {
      if (then.isDisabled(include) || then.isAlsoIn(include, now_))
        continue;
      const ListEntry entry{lookup.link(predicted_.files[file_].path, include.spelling()),
                            std::string(include.spelling())};
      const auto standsForIt = [&](const ListEntry& other) {
        return other.isCertain() && other.namesSameAs(entry) && include.branch == 0;
      };
      const auto masksIt = [&](const ListEntry& other) {
        return other.outcomes.mayBeUnlisted() && other.namesSameAs(entry) && isPublished(other);
      };
      const bool goesUnseen = (source_ <= ListSource::NamelessMap && !isShownByList(entry)) ||
                              std::ranges::any_of(entries_, masksIt);
      if (goesUnseen && std::ranges::none_of(entries_, standsForIt))
        history_.edits.push_back({.file = file_,
                                  .change = Change::Removed,
                                  .target = entry.target(),
                                  .spelling = entry.spelling,
                                  .showsInGraphs = false,
                                  .isProven = false,
                                  .wasConditional = include.branch != 0});
    }
  }

  const DocFileId file_;
  const IncludeLists& predicted_;
  const PublishedLists& published_;
  const std::vector<ListEntry>& entries_ = predicted_.files[file_].includes;
  const ListSource source_ = published_.facts[file_].source;
  const BranchTree now_;
  const ListedSource* listing_;
  std::optional<BranchTree> then_;
  std::map<std::string_view, unsigned> usesOfName_;
  FileHistory history_;
};

} // namespace

FileHistory historyOf(DocFileId file, const IncludeLists& predicted,
                      const PublishedLists& published, const Listings& listings,
                      const NameLookup& lookup, const std::set<std::string_view>& changedMacros) {
  const InputFile& input = predicted.files[file];
  const PublishedFile& facts = published.facts[file];
  const bool hasDoubts = std::ranges::any_of(
      input.includes, [](const ListEntry& entry) { return entry.outcomes.mayBeUnlisted(); });
  if (!input.parsedAsC || input.isAmbiguous || input.hasCaseTwin || !facts.isNamed ||
      !input.mistakenForIt.empty() || lookup.holderOf(file) != file ||
      (!hasDoubts && facts.source >= ListSource::Graph))
    return {};
  const LexedFile* today = listings.today(input.path);
  const ListedSource* listing =
      today != nullptr ? listings.find(published.lists.files[file].page) : nullptr;
  if (today == nullptr ||
      (changedMacros.empty() && listing != nullptr && haveSameDirectives(listing->lexed, *today)))
    return {};
  return HistoryReader(file, predicted, published, *today, listing).run(lookup, changedMacros);
}

bool wasThereAlready(const Edit& edit, const IncludeLists& today, const PublishedLists& published,
                     const Listings& listings) {
  if (edit.change != Change::Added || edit.line == 0)
    return false;
  const ListedSource* listing = listings.find(published.lists.files[edit.file].page);
  const LexedFile* lexed = listings.today(today.files[edit.file].path);
  if (listing == nullptr || lexed == nullptr)
    return false;
  const BranchTree now(*lexed);
  const BranchTree::Include* include = now.at(edit.line);
  return include != nullptr && include->branch == 0 &&
         now.isAlsoIn(*include, BranchTree(listing->lexed));
}

} // namespace incmap::inline freshness
