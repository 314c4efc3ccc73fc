#include "graph/Dispatchers.h"

#include <algorithm>
#include <set>

namespace incmap::inline graph {

std::vector<IncludeId> findDispatched(const IncludeGraph& graph) {
  std::vector<IncludeId> dispatched;
  for (auto first = graph.includes.begin(); first != graph.includes.end();) {
    const auto last = std::find_if(first, graph.includes.end(), [&](const Include& include) {
      return include.file != first->file || include.line != first->line;
    });
    const std::span<const Include> variants(std::exchange(first, last), last);
    if (variants.size() <= mostTargetsWithoutDispatch || variants.front().forced())
      continue;
    std::set<std::string_view> spellings;
    for (const Include& variant : variants)
      if (variant.compiled)
        spellings.insert(variant.spelling.text());
    if (spellings.size() > mostTargetsWithoutDispatch)
      for (const Include& variant : variants)
        dispatched.push_back(graph.idOf(variant));
  }
  return dispatched;
}

} // namespace incmap::inline graph
