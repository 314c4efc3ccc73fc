#include "freshness/judge/Drawn.h"

namespace incmap::inline freshness {

Drawn::Drawn(const Comparison& differing, const DocsContext& context) : comparison(&differing) {
  const DocFileId root = subject().root;
  if (root == noId)
    return;
  before = now = {root};
  if (!context.published.isGone(root))
    drawing = context.drawers.now.draw(
        root, subject().direction, subject().isPage ? GraphLimits::oneLevel() : context.limits());
  for (const DrawnNode& node : drawing.nodes)
    now.insert(node.file);
  if (differing.graph != nullptr)
    for (const DocFileId file : context.published.filesIn(*differing.graph, root))
      before.insert(file);
  else if (differing.conclusion.kind == Conclusion::Kind::Different)
    for (const ListEntry& entry : context.published.lists.files[root].includes)
      before.insert(entry.target());
  now.erase(noId);
  before.erase(noId);
}

} // namespace incmap::inline freshness
