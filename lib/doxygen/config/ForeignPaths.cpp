#include "doxygen/config/ForeignPaths.h"

#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline doxygen {
namespace {

std::string withSlashes(std::string_view path) {
  std::string slashed = replaceAll(path, "\\", "/");
  while (slashed.size() > 1 && slashed.ends_with('/'))
    slashed.pop_back();
  return slashed;
}

std::vector<std::string> absoluteInputs(const Doxyfile& doxyfile) {
  std::vector<std::string> paths;
  for (const std::string& value : doxyfile.list("INPUT"))
    if (isAbsoluteAnywhere(value) && value != "/")
      paths.push_back(withSlashes(value));
  return paths;
}

/// A folder outside the root that exists may be a real input, such as a dependency's headers.
bool isOtherCheckout(const std::string& folder, const Doxyfile& doxyfile, const SourceTree& tree) {
  const std::string inRoot = shortenPath(tree.resolvedPath(doxyfile.path), doxyfile.root);
  return tree.isAbsent(folder) || std::ranges::all_of(doxyfile.list("INPUT"), isAbsoluteAnywhere) ||
         (!isAbsolute(inRoot) && tree.isFile(joinPath(folder, inRoot)));
}

} // namespace

bool isAbsoluteAnywhere(std::string_view path) {
  return path.starts_with('/') || (path.size() > 2 && isOneOf(path.substr(1, 2), {":/", ":\\"}));
}

std::string findFormerRoot(const std::vector<std::string>& paths, const std::string& root,
                           const SourceTree& tree) {
  std::map<std::string, size_t> votes; // A folder sorts before those in it, and so wins a tie.
  for (const std::string& written : paths) {
    const std::string path = withSlashes(written);
    for (size_t slash = path.find('/', 1); slash != std::string::npos;
         slash = path.find('/', slash + 1))
      if (!tree.isAbsent(joinPath(root, path.substr(slash + 1))))
        ++votes[path.substr(0, slash)];
  }
  const auto best =
      std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
  return best != votes.end() ? best->first : "";
}

std::string movedPath(std::string_view path, std::string_view formerRoot, const std::string& root) {
  const std::string slashed = withSlashes(path);
  return !formerRoot.empty() && isUnder(slashed, formerRoot)
             ? root + slashed.substr(formerRoot.size())
             : std::string(path);
}

Doxyfile movedOntoRoot(Doxyfile doxyfile, const SourceTree& tree) {
  const std::string& root = doxyfile.root;
  const std::vector<std::string> inputs = absoluteInputs(doxyfile);
  const auto isHere = [&](const std::string& input) {
    const std::optional<std::string> real = tree.realPath(input);
    return isUnder(input, root) || (real && (isUnder(*real, root) || isUnder(root, *real)));
  };
  if (inputs.empty() || std::ranges::any_of(inputs, isHere))
    return doxyfile;

  std::string former = findFormerRoot(inputs, root, tree);
  if (former.empty() && doxyfile.list("INPUT").size() == 1) // That one input was the root.
    former = inputs.front();
  if (former.empty() || !isOtherCheckout(former, doxyfile, tree))
    return doxyfile;
  for (auto& [key, values] : doxyfile.values) {
    for (std::string& value : values) {
      if (std::string moved = movedPath(value, former, root); moved != value) {
        value = std::move(moved);
        doxyfile.rewritten.insert(key);
      }
    }
  }
  doxyfile.formerRoot = former;
  return doxyfile;
}

} // namespace incmap::inline doxygen
