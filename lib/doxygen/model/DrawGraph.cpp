#include "doxygen/model/DrawGraph.h"

#include <llvm/ADT/DenseMap.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace incmap {

bool Drawing::isCut() const {
  return std::ranges::any_of(nodes, &DrawnNode::cut);
}

GraphDrawer::GraphDrawer(const IncludeLists& model) : model_(model) {
  const auto files = static_cast<uint32_t>(model.files.size());
  auto& [includes, includers] = neighbours_;
  includes.resize(files);
  includers.resize(files);
  std::unordered_map<std::string_view, uint32_t> names;
  for (uint32_t file = 0; file < files; ++file) {
    const InputFile& includer = model.files[file];
    linkedPages_.push_back(includer.linkedPage());
    for (const PredictedInclude& link : includer.includes) {
      const uint32_t node =
          link.target != noId
              ? link.target
              : names.try_emplace(link.spelling, files + static_cast<uint32_t>(names.size()))
                    .first->second;
      if (std::ranges::find(includes[file], node, &Step::node) != includes[file].end())
        continue;
      if (!model.drops(link.target))
        includes[file].push_back({node, link.spelling});
      if (link.target != noId && !model.drops(file) && !includer.isExternal() &&
          (includers[node].empty() || includers[node].back().node != file))
        includers[node].push_back({file, includer.displayPath, link.metAt});
    }
  }
  includes.resize(files + names.size());
  for (std::vector<Step>& steps : includers) {
    if (model.settings.version().atLeast(9, 2))
      std::ranges::stable_sort(steps, {}, &Step::label);
    else if (!model.settings.version().atLeast(8, 19))
      std::ranges::stable_sort(steps, {}, &Step::metAt);
  }
}

const std::vector<GraphDrawer::Step>& GraphDrawer::stepsFrom(uint32_t node,
                                                             Direction direction) const {
  return neighbours_[static_cast<size_t>(direction)][node];
}

size_t GraphDrawer::degree(uint32_t file, Direction direction) const {
  return stepsFrom(file, direction).size();
}

bool GraphDrawer::draws(uint32_t file, Direction direction, GraphLimits limits) const {
  const InputFile& root = model_.files[file];
  const size_t neighbours = degree(file, direction);
  return root.documented && root.drawsGraph[static_cast<size_t>(direction)] && neighbours > 0 &&
         neighbours < limits.maxNodes;
}

Drawing GraphDrawer::draw(uint32_t root, Direction direction, GraphLimits limits) const {
  // Doxygen measures depth on a depth-first walk: a shortcut found later lowers the depth of the
  // node that it leads to, but not of that node's children.
  llvm::DenseMap<uint32_t, size_t> depths;
  if (limits.maxDepth != 0) {
    depths[root] = 0;
    for (std::vector<std::pair<uint32_t, size_t>> path{{root, 0}}; !path.empty();) {
      const std::vector<Step>& steps = stepsFrom(path.back().first, direction);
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
  llvm::DenseMap<uint32_t, uint32_t> indices;
  const auto admit = [&](const Step& step) {
    const bool isFile = step.node < model_.files.size();
    indices[step.node] = static_cast<uint32_t>(admitted.size());
    admitted.push_back(step.node);
    drawing.nodes.push_back({isFile ? step.node : noId,
                             isFile ? std::string_view(linkedPages_[step.node]) : "", step.label});
    return static_cast<uint32_t>(admitted.size() - 1);
  };
  admit({root, model_.files[root].displayPath});
  for (uint32_t parent = 0; parent < admitted.size(); ++parent) { // Breadth first.
    for (const Step& step : stepsFrom(admitted[parent], direction)) {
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

} // namespace incmap
