#include "freshness/explain/Causes.h"

#include "freshness/explain/Excerpts.h"
#include "freshness/explain/NodeDifferences.h"
#include "support/Collections.h"
#include "support/Text.h"

namespace incmap {
namespace {

Cause causeOf(const Edit& edit, const Subject& subject, const DocsContext& context) {
  return {.file = edit.file != noId ? context.nameOfFile(edit.file) : subject.file,
          .line = edit.line,
          .change = edit.change,
          .spelling = edit.spelling,
          .target = edit.target != noId ? context.nameOfFile(edit.target) : "",
          .isLikely = !edit.isProven,
          .firstSeenIn = subject.file};
}

std::string describe(const Parting& parting, const DocsContext& context) {
  const std::string header = context.nameOfFile(parting.under);
  return parting.after == parting.under
             ? fmt::format("the map's order parts from today's under {}", header)
             : fmt::format("the map's order parts from today's under {}, after {}", header,
                           context.nameOfFile(parting.after));
}

} // namespace

Explanation explain(const std::vector<Difference>& differences, const DocsContext& context) {
  Explanation explanation;
  std::map<std::tuple<std::string, Change, std::string>, size_t> indices;
  for (const Difference& difference : differences) {
    const Subject& subject = difference.comparison->subject;
    GraphExplanation& graph = explanation.graphs[difference.comparison];
    if (difference.comparison->conclusion.kind == Conclusion::Kind::Different) {
      graph.nodes = findNodeDifference(difference, context);
      graph.place = difference.parting ? describe(*difference.parting, context) : "";
    }
    std::vector<size_t>& causes = graph.causes;
    for (const Edit& edit : difference.edits) {
      Cause cause = causeOf(edit, subject, context);
      const auto [known, isFirst] = indices.try_emplace(
          {cause.file, cause.change, cause.included()}, explanation.causes.size());
      causes.push_back(known->second);
      if (!isFirst) {
        explanation.causes[known->second].isLikely &= cause.isLikely;
        continue;
      }
      if (subject.root != noId)
        cause.excerpt = makeExcerpt(difference, cause, context);
      explanation.causes.push_back(std::move(cause));
    }
    sortUnique(causes);
    assert(!causes.empty());
  }
  return explanation;
}

} // namespace incmap
