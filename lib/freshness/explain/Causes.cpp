#include "freshness/explain/Causes.h"

#include "freshness/explain/NodeDifferences.h"
#include "freshness/explain/Pictures.h"
#include "support/Collections.h"
#include "support/Text.h"

#include <llvm/Support/xxhash.h>

namespace incmap::inline freshness {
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

/// Does not depend on the order of the includes.
std::string digestOf(const Drawing& drawing, const DocsContext& context) {
  const auto nameAt = [&](NodeIndex index) {
    const DrawnNode& node = drawing.nodes[index];
    return node.file != noId ? context.nameOfFile(node.file) : std::string(node.label);
  };
  std::vector<std::string> edges;
  edges.reserve(drawing.edges.size());
  for (const auto& [from, to] : drawing.edges)
    edges.push_back(nameAt(from) + '\n' + nameAt(to));
  sortUnique(edges);
  return fmt::format("{:016x}", llvm::xxHash64(join(edges, "\n")));
}

std::string describe(const Parting& parting, const DocsContext& context) {
  const std::string header = context.nameOfFile(parting.under);
  return parting.after == parting.under
             ? fmt::format("the map's order parts from today's under {}", header)
             : fmt::format("the map's order parts from today's under {}, after {}", header,
                           context.nameOfFile(parting.after));
}

} // namespace

Explanation explain(const std::vector<Difference>& differences, const DocsContext& context,
                    bool withPictures) {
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
    std::vector<Cause> own;
    for (const Edit& edit : difference.edits) {
      const Cause& cause = own.emplace_back(causeOf(edit, subject, context));
      const auto [known, isFirst] = indices.try_emplace(
          {cause.file, cause.change, cause.included()}, explanation.causes.size());
      causes.push_back(known->second);
      if (isFirst)
        explanation.causes.push_back(cause);
      Cause& merged = explanation.causes[known->second];
      merged.isLikely &= cause.isLikely;
      if (isFirst && cause.included().empty() &&
          llvm::is_contained({Change::Changed, Change::Added, Change::Removed}, cause.change))
        merged.digest = digestOf(difference.now, context);
    }
    if (withPictures)
      graph.picture = makePicture(difference, graph.nodes, own, context);
    sortUnique(causes);
    assert(!causes.empty());
  }
  return explanation;
}

} // namespace incmap::inline freshness
