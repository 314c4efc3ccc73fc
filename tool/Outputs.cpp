#include "tool/Outputs.h"

#include "config/Config.h"
#include "doxygen/config/PageNames.h"
#include "freshness/refresh/Authorship.h"
#include "isolation/Baseline.h"
#include "project/Root.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/files/OutputFile.h"

namespace incmap::inline tool {
namespace {

/// What some command reads, though this one may not.
bool isSourceOrInput(const std::string& real, const SourceTree& disk) {
  if (isCFamilyFile(real) || isOneOf(extensionOf(real), {"def", "S", "s", "asm", "cl"}) ||
      isOneOf(nameOf(real),
              {configName, baselineName, "compile_commands.json", "Doxyfile", "CMakeLists.txt"}) ||
      directionOfGraphName(stemOf(real)))
    return true;
  return contains(extensionOf(real), "htm") && disk.status(real).size <= limits::docsFileBytes &&
         hasDoxygensMark(disk.readBytes(real, limits::docsFileBytes));
}

[[noreturn]] void refuseInput(const std::string& path, const std::string& content) {
  fail(path, "is a source or an input, and {} would replace it; name another file", content);
}

} // namespace

bool isStandardOutput(const std::string& path) {
  return path.empty() || path == "-" || path == "/dev/stdout";
}

void Outputs::claim(const std::string& path, const std::string& content) {
  const bool isRedirected = isStandardOutput(path);
  const std::string absolute = isRedirected ? "/dev/stdout" : disk_.absolutePath(path);
  const PathStatus old = disk_.status(absolute);
  if (!isRedirected)
    requireNoLinkOut(path, disk_);
  if (isStream(absolute) && old.kind != PathKind::File)
    return;
  const std::string real = disk_.realPath(absolute).value_or(
      joinPath(disk_.resolvedPath(parentOf(absolute)), nameOf(absolute)));
  for (const Claim& other : claims_)
    if (other.real == real && other.content != content &&
        !(isStream(absolute) && isStream(other.path)))
      fail(isRedirected ? other.path : path, "would get both {} and {}; give each its own file",
           other.content, content);
  if (!isStream(absolute) && old.kind == PathKind::File && isSourceOrInput(real, disk_))
    refuseInput(path, content);
  claims_.emplace_back(isRedirected ? absolute : path, real, content,
                       isStream(absolute) ? PathStatus() : old);
}

void Outputs::noteRead(const PathStatus& file) {
  for (Claim& claim : claims_)
    if (claim.old.kind == PathKind::File && claim.old.identity == file.identity)
      claim.isInput = true;
}

void Outputs::noteRead(const IncludeGraph& graph, const std::string& root) {
  for (Claim& claim : claims_)
    if (claim.old.kind == PathKind::File && graph.find(shortenPath(claim.real, root)))
      claim.isInput = true;
}

void Outputs::write(const std::string& path, std::string_view text) const {
  for (const Claim& claim : claims_)
    if (claim.isInput)
      refuseInput(claim.path, claim.content);
  requireNoLinkOut(path, disk_);
  writeAtomically(disk_.absolutePath(path), text, path);
}

} // namespace incmap::inline tool
