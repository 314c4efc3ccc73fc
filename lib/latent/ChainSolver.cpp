#include "latent/ChainSolver.h"

#include "graph/Search.h"
#include "latent/FlagSolver.h"
#include "latent/Implications.h"
#include "latent/SymbolicWalk.h"
#include "support/Collections.h"
#include "support/Path.h"

#include <algorithm>

namespace incmap::inline latent {
namespace {

constexpr size_t mostTermsKept = 250'000;

Formula formulaOf(const WalkResult& walk, IncludeId id) {
  const auto taken = walk.taken.find(id);
  return taken != walk.taken.end() ? taken->second : walk.compiles.terms().truth(false);
}

Formula formulaOfAll(const WalkResult& walk, std::span<const IncludeId> chain) {
  Formula all = walk.compiles.terms().truth(true);
  for (const IncludeId id : chain)
    all = both(all, formulaOf(walk, id));
  return all;
}

/// That the end is taken, and that includes which count lead there from the start.
Formula goalOf(const WalkResult& walk, const ChainQuestion& question, const IncludeGraph& graph) {
  const Include& end = graph.includes[question.end];
  const auto counts = [&](const auto& taken) {
    const Include& include = graph.includes[taken.first];
    return question.mayUse(taken.first) || (include.file == end.file && include.line == end.line);
  };
  if (std::ranges::all_of(walk.taken, counts))
    return formulaOf(walk, question.end);

  Terms& terms = walk.compiles.terms();
  std::multimap<FileId, IncludeId> leadingTo;
  for (const auto& [id, formula] : walk.taken)
    if (question.mayUse(id))
      leadingTo.emplace(graph.includes[id].target, id);
  // A file on a cycle counts as reached until it is known when, which can only keep a chain.
  std::map<FileId, Formula> reached{{question.start, terms.truth(true)}};
  const std::function<Formula(FileId)> isReached = [&](FileId file) {
    const auto [known, isNew] = reached.try_emplace(file, terms.truth(true));
    if (!isNew)
      return known->second;
    Formula any = terms.truth(false);
    for (auto [step, last] = leadingTo.equal_range(file); step != last; ++step)
      any = either(
          any, both(formulaOf(walk, step->second), isReached(graph.includes[step->second].file)));
    return known->second = any;
  };
  return both(formulaOf(walk, question.end), isReached(end.file));
}

/// A shortest chain of those that the model takes; empty if it has none.
std::vector<IncludeId> chainIn(const Model& model, const WalkResult& walk,
                               const ChainQuestion& question, const IncludeGraph& graph) {
  std::map<FileId, IncludeId> cameBy{{question.start, noId}};
  reachable(graph, {question.start}, [&](const Include& include) {
    const IncludeId id = graph.idOf(include);
    return walk.taken.contains(id) && question.mayUse(id) && model.holds(formulaOf(walk, id)) &&
           cameBy.try_emplace(include.target, id).second;
  });
  std::vector<IncludeId> chain;
  if (cameBy.contains(graph.includes[question.end].file))
    for (IncludeId id = question.end; id != noId; id = cameBy[graph.includes[id].file])
      chain.insert(chain.begin(), id);
  return chain;
}

class ChainSolver final : public ChainJudge {
public:
  ChainSolver(const IncludeGraph& graph, FileCache& files, ProjectLayout layout)
      : graph_(graph), index_(graph, files, std::move(layout)) {}

  bool isUnconditional(std::span<const IncludeId> chain) override {
    const auto hasNoCondition = [&](IncludeId id) {
      return graph_.includes[id].condition.isAlways() && !graph_.includes[id].forced();
    };
    if (!std::ranges::all_of(chain, hasNoCondition))
      return false;
    index_.add(graph_.includes[chain.front()].file);
    return std::ranges::all_of(chain, [&](IncludeId id) { return isPlainIn(graph_.includes[id]); });
  }

  bool isInEveryBuild(std::span<const IncludeId> chain) override {
    const FileId start = graph_.includes[chain.front()].file;
    index_.add(start);
    std::vector<Condition> conditions;
    for (const IncludeId id : chain) {
      const Include& include = graph_.includes[id];
      if (index_[include.file].isWrittenByBuild ||
          (include.guessed && index_.mayLeadToOtherComponent(include)))
        return false;
      conditions.push_back(include.condition);
    }
    const Condition all = Condition::allOf(conditions);
    const Condition assumed = index_.layout().assumptionOf(start);
    return all.isAlways() || (!assumed.empty() && implications_.implies(assumed, all));
  }

  bool isImpossible(const ChainQuestion& question) override {
    if (solver().context().size() > mostTermsKept) {
      walks_.clear();
      solver_ = std::make_unique<FlagSolver>(&steps_);
    }
    const WalkResult* walk = walkOfAnyBuild(question);
    return walk != nullptr &&
           solver().isImpossible(both(goalOf(*walk, question, graph_), provisoOf(*walk)));
  }

  ChainAnswer explain(const ChainQuestion& question) override {
    if (!canAnswer(question))
      return {};
    if (const std::optional<WalkResult> walk = walker_.walk(
            {question.start, question.end, WalkMode::FlagsOnly}, solver().context(), steps_)) {
      FlagProblem problem = problemOf(*walk, question);
      if (std::vector<IncludeId> chain = chooseChain(*walk, question, problem); !chain.empty())
        if (std::optional<std::vector<std::string>> flags = solver().findFlags(problem))
          return {{std::move(flags), {}}, std::move(chain)};
    }
    const WalkResult* walk = walkOfAnyBuild(question);
    if (walk == nullptr)
      return {};
    FlagProblem problem = problemOf(*walk, question);
    ChainAnswer answer{{}, chooseChain(*walk, question, problem)};
    for (const std::string& symbol : symbolsIn(problem.goal))
      if (!descriptionOf(symbol).empty())
        answer.witness.dependsOn.emplace_back(descriptionOf(symbol));
    sortUnique(answer.witness.dependsOn);
    return answer;
  }

private:
  /// The graph leaves a header guard out of conditions, but another file may define its macro.
  bool isPlainIn(const Include& include) {
    const SourceIndex::Entry& file = index_[include.file];
    if (file.lexed == nullptr)
      return true;
    const std::vector<Directive>& all = file.lexed->directives;
    const auto directive = std::ranges::lower_bound(all, include.line, {}, &Directive::line);
    if ((file.hasErrors && !file.isOpaque) || (directive != all.end() && !directive->name))
      return false;
    if (!file.guard.isSure)
      return file.guard.branch == nullptr;
    return index_.filesConcerning(file.guard.branch[1].name.str()).size() <= 1;
  }

  FlagSolver& solver() { return *solver_; }
  /// Past the budget, the remaining chains are kept unexamined.
  bool canAnswer(const ChainQuestion& question) {
    const Include& end = graph_.includes[question.end];
    return !tooCostly_.contains({end.file, end.line}) && steps_ <= stepsInAll &&
           !index_.isDispatched(end) && std::ranges::none_of(index_.dispatched(), question.mayUse);
  }

  /// Null if it was given up.
  const WalkResult* walkOfAnyBuild(const ChainQuestion& question) {
    if (!canAnswer(question))
      return nullptr;
    const Include& end = graph_.includes[question.end];
    const auto [known, isNew] = walks_.try_emplace({question.start, end.file, end.line});
    std::optional<WalkResult>& walk = known->second;
    const size_t stepsBefore = steps_;
    if (isNew)
      walk = walker_.walk({question.start, question.end}, solver().context(), steps_);
    steps_ += walk ? walk->taken.size() : 0; // For the goal.
    if (!walk && steps_ - stepsBefore > stepsPerWalk)
      tooCostly_.emplace(end.file, end.line);
    return walk ? &*walk : nullptr;
  }

  /// A header may derive the macro that is assumed, so it holds at the end too. But where the
  /// sources leave no way for it to hold, they know better.
  Formula provisoOf(const WalkResult& walk) {
    Formula proviso = walk.compiles;
    for (const auto& [when, holds] : walk.assumptions)
      if (!solver().isImpossible(both(walk.assumptions.front().second, holds)))
        proviso = both(proviso, either(negation(when), holds));
    return proviso;
  }

  FlagProblem problemOf(const WalkResult& walk, const ChainQuestion& question) {
    return {goalOf(walk, question, graph_), provisoOf(walk),
            extensionOf(graph_.pathOf(question.start)) != "c", walk.headerMacros};
  }

  /// Narrows the goal to the chain that it returns. That is empty if it finds none.
  std::vector<IncludeId> chooseChain(const WalkResult& walk, const ChainQuestion& question,
                                     FlagProblem& problem) {
    std::vector<IncludeId> chain(question.shortest.begin(), question.shortest.end());
    if (chain.empty() || solver().isImpossible(both(formulaOfAll(walk, chain), problem.proviso))) {
      const std::optional<Model> model = solver().solve(problem);
      chain = model ? chainIn(*model, walk, question, graph_) : std::vector<IncludeId>();
    }
    if (!chain.empty())
      problem.goal = formulaOfAll(walk, chain);
    return chain;
  }

  const IncludeGraph& graph_;
  SourceIndex index_;
  SymbolicWalks walker_{index_};
  size_t steps_ = 0;
  std::unique_ptr<FlagSolver> solver_ = std::make_unique<FlagSolver>(&steps_);
  std::map<std::tuple<FileId, FileId, unsigned>, std::optional<WalkResult>> walks_;
  std::set<std::pair<FileId, unsigned>> tooCostly_; // Other starts would fare no better there.
  Implications implications_;
};

} // namespace

std::unique_ptr<ChainJudge> makeChainSolver(const IncludeGraph& graph, FileCache& files,
                                            ProjectLayout layout) {
  return std::make_unique<ChainSolver>(graph, files, std::move(layout));
}

} // namespace incmap::inline latent
