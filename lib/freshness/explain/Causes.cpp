#include "freshness/explain/Causes.h"

#include "freshness/explain/Excerpts.h"
#include "support/Collections.h"

namespace incmap {
namespace {

Cause causeOf(const Edit& edit, const Subject& subject, const DocsContext& context) {
  return {.file = edit.file != noId ? context.nameOfFile(edit.file) : subject.file,
          .line = edit.line,
          .change = edit.change,
          .spelling = edit.spelling,
          .target = edit.target != noId ? context.nameOfFile(edit.target) : ""};
}

} // namespace

Explanation explain(const std::vector<Difference>& differences, const DocsContext& context) {
  Explanation explanation;
  std::map<std::tuple<std::string, Change, std::string>, size_t> indices;
  for (const Difference& difference : differences) {
    const Subject& subject = difference.comparison->subject;
    std::vector<size_t>& causes = explanation.causesOf[difference.comparison];
    for (const Edit& edit : difference.edits) {
      Cause cause = causeOf(edit, subject, context);
      const auto [known, isFirst] = indices.try_emplace(
          {cause.file, cause.change, cause.included()}, explanation.causes.size());
      causes.push_back(known->second);
      if (!isFirst)
        continue;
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
