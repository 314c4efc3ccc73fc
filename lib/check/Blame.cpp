// --blame: gives change/Blame.h the means to check a commit, and puts its answers in the report.
#include "change/Blame.h"

#include "change/ReviewRules.h"
#include "check/Examine.h"
#include "check/Rules.h"
#include "freshness/Freshness.h"
#include "project/PastState.h"
#include "support/Collections.h"
#include "support/Error.h"

namespace incmap::inline check {
namespace {

class Blaming {
public:
  explicit Blaming(const CheckContext& context)
      : context_(context), project_(context.project), git_(context.services.git),
        blamer_(git_.repository(), project_.root, git_.head(),
                PastState(project_, context.today, git_, {.commit = git_.head()}).toToday()) {}

  void blameViolations(IsolationFindings& isolation, const IncludeGraph& graph) {
    const Policy& policy = project_.config.policy;
    const Baseline cycles = withCyclesOf(isolation, {});
    const auto digests = std::make_shared<Digests>();
    const auto check = [&](const std::string& commit, const Renames& toToday) {
      const PastState state(
          project_, context_.today, git_,
          {.commit = commit, .cacheName = "blame", .toToday = toToday, .digests = digests});
      PastFindings past = checkPastRules(project_, policy, state, cycles, context_.services);
      IsolationFindings& found = past.isolation;
      llvm::append_range(found.violations, found.unreported);
      return Extents(past.graph, policy, past.ownership, toToday, found.violations).all();
    };
    const std::vector<std::string> commits = blamer_.blame(
        Extents(graph, policy, assignOwners(graph, policy), {}, isolation.violations).all(), check);
    for (size_t index = 0; index < commits.size(); ++index) {
      Provenance& provenance = isolation.violations[index].provenance;
      provenance.commit = describe(commits[index]);
      provenance.isUncommitted = commits[index].empty();
    }
  }

  void blameDocs(DocsFindings& findings, const std::vector<PublishedDocs>& sets,
                 Diagnostics& diagnostics) {
    std::map<CauseKey, std::string> commits;
    for (size_t set = 0; set < sets.size(); ++set) {
      DocsBasis& basis = findings.bases[set];
      DocsBlame found =
          blamer_.blame(basis.doxyfile, [&](const std::string& commit, const Renames& toToday) {
            return checkDocsAt(commit, toToday, sets[set]);
          });
      commits.merge(found.commits);
      basis.matchedCommit = describe(found.matchedCommit);
      diagnostics.push_back({Severity::Note, describeMatch(found), basis.docs});
    }
    for (Cause& cause : findings.causes) {
      const auto found = commits.find(keyOfCause(cause));
      cause.provenance.isUncommitted = found == commits.end();
      cause.provenance.commit = describe(found != commits.end() ? found->second : "");
    }
  }

private:
  PastCauses checkDocsAt(const std::string& commit, const Renames& toToday,
                         const PublishedDocs& docs) {
    const PastState past(project_, context_.today, git_,
                         {.commit = commit, .docs = PastDocs::Todays, .toToday = toToday});
    PastCauses state;
    try {
      const DocsFindings findings = checkDocs(
          {docs}, {.doxyfile = project_.config.doxyfile, .findNeverTracked = neverTracked_},
          nullptr, *past.state().files, context_.services.workers);
      for (const Cause& cause : findings.causes)
        state.causes.emplace(keyOfCause(cause, toToday), cause);
      for (const GraphVerdict& graph : findings.graphs)
        if (graph.verdict == Verdict::Unverified)
          state.unverified.emplace(toToday.after(graph.file), Change::Changed, graph.path);
    } catch (const InputError&) {
      state.isUsable = false;
    }
    return state;
  }

  std::string describeMatch(const DocsBlame& found) {
    std::string text = "these docs match no commit among the first parents";
    if (const std::optional<Commit> commit = describe(found.matchedCommit))
      text = "the newest commit that these docs match is " + toString(*commit);
    if (const std::optional<Commit> commit = describe(found.nearlyMatchedCommit);
        commit && commit->hash != found.matchedCommit)
      text += "; apart from graphs that cannot be verified, they match " + toString(*commit);
    return text;
  }

  std::optional<Commit> describe(const std::string& commit) {
    if (commit.empty())
      return std::nullopt;
    const auto known = commits_.find(commit);
    return known != commits_.end() ? known->second
                                   : commits_[commit] = describeCommit(commit, git_.repository());
  }

  const CheckContext& context_;
  const ProjectSpec& project_;
  GitView& git_;
  Blamer blamer_;
  const FindNeverTracked neverTracked_ = neverTrackedIn(context_);
  std::map<std::string, Commit> commits_;
};

} // namespace

Report withBlame(Report report, const std::vector<PublishedDocs>& docs,
                 const CheckContext& context) {
  Blaming blaming(context);
  if (report.isolation)
    blaming.blameViolations(*report.isolation, report.graph);
  if (report.docs)
    blaming.blameDocs(*report.docs, docs, report.diagnostics);
  return report;
}

} // namespace incmap::inline check
