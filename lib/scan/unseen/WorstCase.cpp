#include "scan/unseen/WorstCase.h"

#include "graph/Dispatchers.h"
#include "graph/Tables.h"
#include "scan/unseen/Namesakes.h"
#include "support/Collections.h"
#include "support/Text.h"

#include <algorithm>
#include <span>
#include <utility>

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>

namespace incmap::inline scan {
namespace {

/// Gives one unit after another its doubtful includes.
class Widener {
public:
  Widener(WorstCase& worst, const std::vector<Guess>& guesses, const SettledMacros* macros)
      : worst_(worst), graph_(worst.graph), macros_(macros), batch_(graph_),
        dispatched_(findDispatched(graph_)) {
    const auto idOf = [&](const Include& include) {
      return graph_.idOf(
          *std::lower_bound(graph_.includes.begin(), graph_.includes.end(), include));
    };
    for (const Guess& guess : guesses) {
      guessesFor_.emplace(idOf(guess.real), idOf(guess.guessed));
      withGuess_[guess.real.file] = true;
    }
  }

  void widenAll() {
    while (batch_.next()) {
      viewsOf_.clear();
      std::vector<ViewId> withGuess;
      for (const ViewId view : batch_.views()) {
        viewsOf_[graph_.views[view].file].push_back(view);
        if (withGuess_[graph_.views[view].file])
          withGuess.push_back(view);
      }
      std::ranges::sort(withGuess);
      for (const UnitId unit : batch_.unitsIn(batch_.wholeBatch())) {
        unit_ = batch_.maskOf(unit);
        widen(graph_.units[unit], withGuess);
      }
    }
  }

private:
  /// All that a unit takes in each file where that is to change.
  using Changes = std::map<FileId, std::vector<IncludeId>>;

  bool reaches(ViewId view) const { return (batch_.reaching(view) & unit_) != 0; }

  /// That of the unit in hand before it is widened; noId if it does not reach the file.
  ViewId viewOf(FileId file) const {
    if (const auto views = viewsOf_.find(file); views != viewsOf_.end())
      for (const ViewId view : views->second)
        if (reaches(view))
          return view;
    return noId;
  }

  llvm::ArrayRef<IncludeId> takenIn(FileId file) const {
    const ViewId view = viewOf(file);
    return view != noId ? llvm::ArrayRef(graph_.views[view].includes) : llvm::ArrayRef<IncludeId>();
  }

  void widen(Unit& unit, const std::vector<ViewId>& withGuess) {
    if (viewOf(unit.source) == noId)
      return;
    Changes changed;
    for (const IncludeId id :
         missesHeader(unit, graph_) ? findDoubtful(unit) : guessesIn(withGuess)) {
      const Include& include = graph_.includes[id];
      const auto [taken, isNew] = changed.try_emplace(include.file);
      if (isNew)
        taken->second = takenIn(include.file);
      taken->second.push_back(id);
      enter(include.target, worst_.doubts.at({include.file, include.line}), changed);
    }
    std::erase_if(unit.unusualViews,
                  [&](ViewId view) { return changed.contains(graph_.views[view].file); });
    for (auto& [file, includes] : changed) {
      View view{file, std::move(includes)};
      sortUnique(view.includes);
      const auto [known, isNew] = views_.try_emplace(view, graph_.views.size());
      if (isNew)
        graph_.views.add(std::move(view));
      unit.unusualViews.push_back(known->second);
    }
  }

  /// The graph has a dispatcher's targets for other units, which say nothing about this one.
  bool isOpenToAnyUnit(const Include& include) const {
    return !include.disabled && !std::ranges::binary_search(dispatched_, graph_.idOf(include));
  }

  std::vector<IncludeId> guessesIn(const std::vector<ViewId>& views) const {
    std::vector<IncludeId> guesses;
    for (const ViewId view : views)
      if (reaches(view))
        for (const IncludeId id : graph_.views[view].includes)
          for (auto [guess, end] = guessesFor_.equal_range(id); guess != end; ++guess)
            guesses.push_back(guess->second);
    return guesses;
  }

  /// The graph keeps few includes of files outside the root, so these have no place in it.
  std::vector<std::string> missedByOutsideFiles(const Unit& unit) const {
    std::vector<std::string> missing;
    for (const RemarkId id : unit.remarks)
      if (graph_.remarks[id].kind == RemarkKind::MissingHeader)
        missing.push_back(graph_.remarks[id].text);
    for (const ViewId view : batch_.views())
      for (const IncludeId id : graph_.views[view].includes)
        if (graph_.includes[id].target == noId && reaches(view))
          std::erase(missing, graph_.includes[id].spelling.text());
    return missing;
  }

  /// Goes in the preprocessor's order, as a header cannot decide a condition that comes before it.
  std::vector<IncludeId> findDoubtful(const Unit& unit) {
    std::vector<std::string> unplaced = missedByOutsideFiles(unit);
    std::vector<std::string> missing;
    std::vector<IncludeId> doubtful;
    std::set<FileId> read{unit.source};
    std::vector<std::span<const Include>> open{graph_.includesOf(unit.source)};
    while (!open.empty()) {
      if (open.back().empty()) {
        open.pop_back();
        continue;
      }
      const Include& include = open.back().front();
      open.back() = open.back().subspan(1);
      const IncludeId id = graph_.idOf(include);
      if (!std::ranges::binary_search(takenIn(include.file), id)) {
        if (mayBeTaken(include, missing, read))
          doubtful.push_back(id);
        continue;
      }
      for (auto [guess, end] = guessesFor_.equal_range(id); guess != end; ++guess)
        doubtful.push_back(guess->second);
      if (include.target == noId) {
        if (!llvm::is_contained(missing, include.spelling.text()))
          missing.push_back(include.spelling.str());
      } else if (read.insert(include.target).second) {
        if (!graph_.files[include.target].inProject())
          llvm::append_range(missing, std::exchange(unplaced, {}));
        open.push_back(graph_.includesOf(include.target));
      }
    }
    return doubtful;
  }

  /// For an include that the unit does not take, in a file that it reads.
  bool mayBeTaken(const Include& include, const std::vector<std::string>& missing,
                  const std::set<FileId>& read) {
    const auto lineOf = [&](IncludeId id) { return graph_.includes[id].line; };
    if (missing.empty() || macros_ == nullptr || !isOpenToAnyUnit(include) ||
        std::ranges::binary_search(takenIn(include.file), include.line, {}, lineOf))
      return false;
    const std::string macro =
        macros_->openMacroOf(include.condition, [&](FileId file) { return read.contains(file); });
    if (!macro.empty())
      worst_.doubts.try_emplace(
          {include.file, include.line},
          DoubtedInclude{
              Gap::UnknownCondition, include.file, include.line,
              fmt::format("{0} may come from a header that the build does not find ({1}); "
                          "generate or install that, or settle the macro with --add-flag=-U{0}",
                          macro, someOf(missing))});
    return !macro.empty();
  }

  /// Nothing tells which branches the unit would take in a file that it did not read: it takes all.
  void enter(FileId first, const DoubtedInclude& doubt, Changes& changed) {
    for (std::vector<FileId> files{first}; !files.empty();) {
      const FileId file = files.back();
      files.pop_back();
      if (file == noId || viewOf(file) != noId || !changed.try_emplace(file).second)
        continue;
      worst_.reachedThrough.try_emplace(file, doubt);
      for (const Include& include : graph_.includesOf(file)) {
        if (isOpenToAnyUnit(include) && !include.forced()) {
          changed[file].push_back(graph_.idOf(include));
          files.push_back(include.target);
        }
      }
    }
  }

  WorstCase& worst_;
  IncludeGraph& graph_;
  const SettledMacros* macros_;
  BatchWalker batch_;
  std::vector<IncludeId> dispatched_;
  std::multimap<IncludeId, IncludeId> guessesFor_;
  FileSet withGuess_ = FileSet(graph_.files.size());
  std::map<View, ViewId> views_;                                 // The new ones.
  llvm::DenseMap<FileId, llvm::SmallVector<ViewId, 2>> viewsOf_; // Those that the batch reaches.
  BatchWalker::Mask unit_ = 0;                                   // The one in hand.
};

} // namespace

std::vector<Guess> guessTargets(const IncludeGraph& graph, const Copies& copies,
                                llvm::function_ref<bool(FileId, FileId)> isBanned) {
  const Namesakes namesakes(graph.projectPaths());
  std::vector<Guess> guesses;
  for (const Include& include : graph.includes) {
    const auto guess = [&](FileId target, Gap gap, std::string reason) {
      Include other = include;
      other.target = target;
      other.compiled = false;
      guesses.push_back(
          {include, std::move(other), {gap, include.file, include.line, std::move(reason)}});
    };
    for (auto [copy, end] = copies.equal_range(include.target); copy != end; ++copy)
      guess(copy->second, Gap::OtherCheckout,
            fmt::format("this opens {}, which seems to be a copy of {}; mend the search path, or "
                        "add the copy to the component of its original",
                        graph.pathOf(include.target), graph.pathOf(copy->second)));
    // Only a search path could choose among several files of that name.
    const bool mayBeAmbiguous =
        !include.disabled && !include.imported &&
        (graph.units.empty() ? !include.angled || contains(include.spelling.text(), "/")
                             : include.condition.isAlways() && !graph.isCompiled(include.file));
    if (include.target != noId || (!include.compiled && !mayBeAmbiguous) ||
        !graph.files[include.file].inProject())
      continue;
    const std::vector<std::string_view> paths =
        namesakes.nearestLoosely(include.spelling.text(), graph.pathOf(include.file));
    const auto isForeign = [&](std::string_view path) {
      return isBanned(include.file, graph.find(path).value_or(include.file));
    };
    if (!include.compiled && !graph.units.empty() &&
        !(std::ranges::all_of(paths, isForeign) &&
          std::ranges::all_of(namesakes.endingIn(include.spelling.text()), isForeign)))
      continue;
    for (const std::string_view path : paths) {
      const std::optional<FileId> target = graph.find(path);
      const std::string candidates = someOf({paths.begin(), paths.end()});
      if (target && include.compiled)
        guess(*target, Gap::UnresolvedInclude,
              fmt::format("the build does not find {}, which may be the project's {}; mend the "
                          "search path, or add to it with --add-flag=-IFOLDER",
                          include.spelling.text(), candidates));
      else if (target)
        guess(
            *target, graph.units.empty() ? Gap::NoBuild : Gap::UnresolvedInclude,
            fmt::format("{} may be the project's {}; name a build that compiles this file with -p",
                        include.spelling.text(), candidates));
    }
  }
  return guesses;
}

WorstCase assumeWorst(const IncludeGraph& graph, const std::vector<Guess>& guesses,
                      const SettledMacros* macros) {
  WorstCase worst;
  worst.graph.includes.reserve(graph.includes.size() + guesses.size()); // So it is copied once.
  worst.graph = graph;
  for (const Guess& guess : guesses) {
    worst.graph.includes.add(guess.guessed);
    worst.doubts.try_emplace({guess.doubt.file, guess.doubt.line}, guess.doubt);
  }
  sortTables(worst.graph);
  Widener(worst, guesses, macros).widenAll();
  return worst;
}

} // namespace incmap::inline scan
