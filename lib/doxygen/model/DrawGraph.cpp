#include "doxygen/model/DrawGraph.h"

#include <llvm/ADT/DenseMap.h>

#include <algorithm>
#include <unordered_map>

namespace incmap::inline doxygen {

bool Drawing::isCut() const {
  return std::ranges::any_of(nodes, &DrawnNode::cut);
}

GraphDrawer::GraphDrawer(const IncludeLists& lists) : lists_(lists) {
  const size_t files = lists.files.size();
  auto& [includes, includers] = neighbours_;
  includes.resize(files);
  includers.resize(files);
  std::unordered_map<std::string_view, uint32_t> names;
  for (const DocFileId file : lists.files.ids()) {
    const InputFile& includer = lists.files[file];
    std::vector<Step>& steps = includes[file.index()];
    linkedPages_.add(includer.linkedPage());
    for (const ListEntry& entry : includer.includes) {
      const DocFileId target = entry.target();
      const uint32_t node =
          target != noId ? target.index()
                         : names.try_emplace(entry.spelling, files + names.size()).first->second;
      if (std::ranges::find(steps, node, &Step::node) != steps.end())
        continue;
      if (!lists.drops(target))
        steps.push_back({node, entry.spelling});
      if (target != noId && !lists.drops(file) && !includer.isExternal() && !entry.isOneWay &&
          (includers[node].empty() || includers[node].back().node != file.index()))
        includers[node].push_back({file.index(), includer.displayPath, entry.metAt});
    }
  }
  includes.resize(files + names.size());
  for (std::vector<Step>& steps : includers) {
    if (lists.release.sortsIncluders)
      std::ranges::stable_sort(steps, {}, &Step::label);
    else if (!lists.release.listsEachFileAlone)
      std::ranges::stable_sort(steps, {}, &Step::metAt);
  }
}

const std::vector<GraphDrawer::Step>& GraphDrawer::stepsFrom(uint32_t node,
                                                             Direction direction) const {
  static const std::vector<Step> none;
  return node < neighbours_[direction].size() ? neighbours_[direction][node] : none;
}

size_t GraphDrawer::degree(DocFileId file, Direction direction) const {
  return stepsFrom(file.index(), direction).size();
}

bool GraphDrawer::draws(DocFileId file, Direction direction, GraphLimits limits) const {
  const InputFile& root = lists_.files[file];
  const size_t neighbours = degree(file, direction);
  return root.documented && root.drawsGraph[direction] && neighbours > 0 &&
         neighbours < limits.maxNodes;
}

Drawing GraphDrawer::draw(DocFileId root, Direction direction, GraphLimits limits,
                          const Amendments& amendments) const {
  const auto stepsOf = [&](uint32_t node) -> const std::vector<Step>& {
    const auto amended = amendments.find(DocFileId(node));
    return amended != amendments.end() ? amended->second : stepsFrom(node, direction);
  };
  // Doxygen measures depth on a depth-first walk: a shortcut found later lowers the depth of the
  // node that it leads to, but not of that node's children.
  llvm::DenseMap<uint32_t, size_t> depths;
  if (limits.maxDepth != 0) {
    depths[root.index()] = 0;
    for (std::vector<std::pair<uint32_t, size_t>> path{{root.index(), 0}}; !path.empty();) {
      const std::vector<Step>& steps = stepsOf(path.back().first);
      if (path.back().second == steps.size()) {
        path.pop_back();
        continue;
      }
      const uint32_t child = steps[path.back().second++].node;
      const auto [depth, isNew] = depths.try_emplace(child, path.size());
      depth->second = std::min(depth->second, path.size());
      if (isNew)
        path.emplace_back(child, 0);
    }
  }

  Drawing drawing;
  std::vector<uint32_t> admitted;
  llvm::DenseMap<uint32_t, NodeIndex> indices;
  const auto admit = [&](const Step& step) {
    const DocFileId file = step.node < lists_.files.size() ? DocFileId(step.node) : noId;
    admitted.push_back(step.node);
    drawing.nodes.push_back({file, file != noId ? std::string_view(linkedPages_[file]) : "",
                             step.label, false, step.node});
    return indices[step.node] = static_cast<NodeIndex>(admitted.size() - 1);
  };
  admit({root.index(), lists_.files[root].displayPath});
  for (NodeIndex parent = 0; parent < admitted.size(); ++parent) { // Breadth first.
    for (const Step& step : stepsOf(admitted[parent])) {
      if (const auto known = indices.find(step.node); known != indices.end())
        drawing.edges.emplace_back(parent, known->second);
      else if (admitted.size() < limits.maxNodes && depths.lookup(step.node) <= limits.maxDepth)
        drawing.edges.emplace_back(parent, admit(step));
      else
        drawing.nodes[parent].cut = true;
    }
  }
  return drawing;
}

} // namespace incmap::inline doxygen
