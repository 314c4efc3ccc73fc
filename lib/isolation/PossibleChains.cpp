#include "isolation/PossibleChains.h"

#include "support/Collections.h"
#include "support/Path.h"

#include <llvm/ADT/DenseSet.h>

#include <algorithm>
#include <optional>

namespace incmap::inline isolation {
namespace {

bool isSameDirective(const Include& a, const Include& b) {
  return a.file == b.file && a.line == b.line && (!a.forced() || a.target == b.target);
}

/// The includes of one query's chains, ready to be narrowed to each of its crossings.
class WrittenChains {
public:
  WrittenChains(const Reach& reach, const IncludeGraph& graph)
      : reach_(reach), query_(reach.query), graph_(graph), ways_(reach.written, graph, query_),
        staysOut_(static_cast<bool>(query_.isForeign)) {
    for (const IncludeId id : reach.written) {
      const Include& include = graph.includes[id];
      if (query_.isEditable(include))
        continue;
      if (query_.isEntry(include))
        foreignEntries_.push_back(id);
      else
        staysOut_ = staysOut_ && query_.isForeign(include.target);
    }
  }

  /// Those of the chains that cross at the directive. Sorted.
  std::vector<IncludeId> crossingAt(const Include& directive) const {
    std::vector<IncludeId> includes = foreignEntries_;
    for (const Include& include : graph_.includesOf(directive.file))
      if (isSameDirective(include, directive) && query_.isEntry(include) &&
          std::ranges::binary_search(reach_.written, graph_.idOf(include)))
        includes.push_back(graph_.idOf(include));
    llvm::DenseSet<FileId> seen;
    for (size_t next = 0; next < includes.size(); ++next) {
      const FileId file = graph_.includes[includes[next]].file;
      if (!seen.insert(file).second)
        continue;
      const bool isWayOut = staysOut_ && query_.isForeign(file);
      for (const IncludeId id : ways_.into(file))
        if (const Include& include = graph_.includes[id];
            !isWayOut || !query_.isEditable(include) || isSameDirective(include, directive))
          includes.push_back(id);
    }
    sortUnique(includes);
    return chainsWithin(includes, graph_, query_);
  }

private:
  const Reach& reach_;
  const Query& query_;
  const IncludeGraph& graph_;
  WaysBack ways_;
  std::vector<IncludeId> foreignEntries_;
  bool
      staysOut_; // No chain comes back into the project, so its other ways out are other crossings.
};

/// Examines one latent crossing.
class Examiner {
public:
  Examiner(Crossing& crossing, std::vector<IncludeId> usable, const Query& query,
           const IncludeGraph& graph, ChainJudge& judge)
      : crossing_(crossing), query_(query), graph_(graph), judge_(judge),
        usable_(std::move(usable)) {
    ends_ = {crossing.chain.back()};
    std::ranges::copy_if(usable_, std::back_inserter(ends_), [&](IncludeId id) {
      return id != crossing.chain.back() && query_.isEntry(graph.includes[id]);
    });
  }

  /// Returns false if no start can reach it.
  bool examine() {
    constexpr size_t mostToTry = 16; // Of the starts that are possible.
    std::vector<FileId> starts{graph_.includes[crossing_.chain.front()].file};
    std::ranges::copy_if(
        WaysBack(usable_, graph_, query_).filesLeadingTo(graph_.includes[crossing_.directive].file),
        std::back_inserter(starts),
        [&](FileId file) { return file != starts.front() && query_.isStart(file); });

    size_t possible = 0;
    std::vector<FileId> impossible;
    for (const FileId start : starts) {
      if (possible == mostToTry)
        break;
      if (examineStart(start))
        ++possible;
      else
        impossible.push_back(start);
    }
    sortUnique(impossible);
    crossing_.sources = without(crossing_.sources, impossible);
    return possible > 0;
  }

private:
  bool examineStart(FileId start) {
    const auto mayUse = [&](IncludeId id) { return std::ranges::binary_search(usable_, id); };
    return std::ranges::any_of(ends_, [&](IncludeId end) {
      ChainQuestion question{start, end, mayUse};
      if (judge_.isImpossible(question))
        return false;
      if (crossing_.witness.flags)
        return true;
      const Chain shortest = shortestChain(start, end);
      question.shortest = shortest;
      ChainAnswer answer = judge_.explain(question);
      if (answer.chain.empty() || !crossesHere(answer.chain))
        answer = {{std::nullopt, answer.witness.dependsOn}, shortest};
      // The first answer stands, unless a later one has flags.
      if (!answer.chain.empty() && (!std::exchange(isAnswered_, true) || answer.witness.flags)) {
        crossing_.directive = crossingOf(answer.chain, graph_, query_);
        crossing_.chain = std::move(answer.chain);
        crossing_.witness = std::move(answer.witness);
      }
      return true;
    });
  }

  bool crossesHere(const Chain& chain) const {
    return isSameDirective(graph_.includes[crossingOf(chain, graph_, query_)],
                           graph_.includes[crossing_.directive]);
  }

  /// Empty if there is none, as through third-party headers only the nearest end has one.
  Chain shortestChain(FileId start, IncludeId end) const {
    if (start == graph_.includes[crossing_.chain.front()].file && end == crossing_.chain.back())
      return crossing_.chain;
    Query fromStart = query_;
    fromStart.isStart = [&](FileId file) { return file == start; };
    for (Chain& chain : shortestChains(graph_, fromStart, usable_))
      if (chain.back() == end && crossesHere(chain))
        return std::move(chain);
    return {};
  }

  Crossing& crossing_;
  const Query& query_;
  const IncludeGraph& graph_;
  ChainJudge& judge_;
  std::vector<IncludeId> usable_; // Sorted.
  std::vector<IncludeId> ends_;
  bool isAnswered_ = false;
};

/// A guess holds only with a search path that leads there.
void addSearchFolders(Crossing& crossing, const IncludeGraph& graph) {
  for (const IncludeId id : crossing.chain) {
    const Include& include = graph.includes[id];
    if (!crossing.witness.flags || !include.guessed || include.imported)
      continue;
    const std::string& path = graph.pathOf(include.target);
    if (!endsWithPath(path, include.spelling.text()))
      continue;
    const std::string folder =
        withoutDots(path.substr(0, path.size() - include.spelling.text().size()));
    if (std::string flag = "-I" + (folder.empty() ? "." : folder);
        !llvm::is_contained(*crossing.witness.flags, flag))
      crossing.witness.flags->push_back(std::move(flag));
  }
}

} // namespace

bool keepPossible(std::vector<Crossing>& crossings, Reach& reach, const IncludeGraph& graph,
                  ChainJudge& judge) {
  std::vector<Crossing> kept;
  std::vector<IncludeId> impossible;
  std::optional<WrittenChains> written;
  const auto isPossible = [&](Crossing& crossing) {
    if (!written)
      written.emplace(reach, graph);
    return Examiner(crossing, written->crossingAt(graph.includes[crossing.directive]), reach.query,
                    graph, judge)
        .examine();
  };
  for (Crossing& crossing : crossings) {
    if (!crossing.compiled && judge.isUnconditional(crossing.chain)) {
      crossing.witness.flags.emplace();
    } else if (!crossing.compiled && !isPossible(crossing)) {
      const Include& directive = graph.includes[crossing.directive];
      for (const Include& include : graph.includesOf(directive.file))
        if (isSameDirective(include, directive) &&
            (reach.query.isEntry(include) || graph.idOf(include) == crossing.directive))
          impossible.push_back(graph.idOf(include));
      continue;
    }
    if (!crossing.compiled)
      crossing.isInEveryBuild = judge.isInEveryBuild(crossing.chain);
    addSearchFolders(crossing, graph);
    kept.push_back(std::move(crossing));
  }
  crossings = std::move(kept);
  if (impossible.empty())
    return false;
  sortUnique(impossible);
  reach.written = chainsWithin(without(reach.written, impossible), graph, reach.query);
  return true;
}

} // namespace incmap::inline isolation
