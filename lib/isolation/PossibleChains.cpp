#include "isolation/PossibleChains.h"

#include "support/Collections.h"
#include "support/Path.h"

#include <algorithm>

namespace incmap::inline isolation {
namespace {

bool isSameDirective(const Include& a, const Include& b) {
  return a.file == b.file && a.line == b.line && (!a.forced() || a.target == b.target);
}

/// Examines one latent crossing.
class Examiner {
public:
  Examiner(Crossing& crossing, const Reach& reach, const IncludeGraph& graph, ChainJudge& judge)
      : crossing_(crossing), query_(reach.query), graph_(graph), judge_(judge) {
    const Include& directive = graph.includes[crossing.directive];
    // The project's other ways out are other crossings, unless a chain can come back in.
    const bool staysOut =
        query_.isForeign && std::ranges::none_of(reach.written, [&](IncludeId id) {
          const Include& include = graph.includes[id];
          return !query_.isEditable(include) && !query_.isEntry(include) &&
                 !query_.isForeign(include.target);
        });
    std::ranges::copy_if(reach.written, std::back_inserter(usable_), [&](IncludeId id) {
      const Include& include = graph.includes[id];
      const bool leadsOut =
          query_.isEntry(include) || (staysOut && query_.isForeign(include.target));
      return !leadsOut || !query_.isEditable(include) || isSameDirective(include, directive);
    });
    usable_ = chainsWithin(usable_, graph, query_);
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
        filesLeadingTo(graph_.includes[crossing_.directive].file, usable_, graph_, query_),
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
  for (Crossing& crossing : crossings) {
    if (!crossing.compiled && judge.isUnconditional(crossing.chain)) {
      crossing.witness.flags.emplace();
    } else if (!crossing.compiled && !Examiner(crossing, reach, graph, judge).examine()) {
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
