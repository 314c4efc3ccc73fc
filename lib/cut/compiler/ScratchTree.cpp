#include "cut/compiler/ScratchTree.h"

#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/Support/FileSystem.h>

#include <fstream>

namespace incmap::inline cut {
namespace {

void requireWritten(bool isWritten, const std::string& path) {
  if (!isWritten)
    fail(path, "cannot be written for the compiler's check; free some space, or set TMPDIR");
}

} // namespace

// Every folder is made before any link, so nothing is ever written through one.
ScratchTree::ScratchTree(const IncludeGraph& graph, FileCache& files, const EditedFiles& edits)
    : graph_(graph), files_(files), edits_(edits) {
  const auto probed = files.probedPaths();
  for (const bool makesLinks : {false, true})
    for (const auto& [name, entry] : probed) {
      const std::string path = pathOf(std::string(name));
      const bool isLink = name != entry->realPath;
      if (entry->realPath.empty() || path == name || isLink != makesLinks)
        continue;
      requireWritten(!llvm::sys::fs::create_directories(
                         isLink || entry->file != nullptr ? parentOf(path) : path) &&
                         (!isLink || !llvm::sys::fs::create_link(pathOf(entry->realPath), path)),
                     path);
    }
}

std::string ScratchTree::pathOf(const std::string& path) const {
  const bool isSystems = isUnder(path, "/usr") && !isUnder(path, "/usr/src") &&
                         !isUnder(path, files_.root()) && !isUnder(files_.root(), path);
  return isSystems ? path : folder() + path;
}

void ScratchTree::add(const SourceFile& file) {
  const std::string path = pathOf(file.path);
  if (path == file.path)
    return;
  added_.get(file.path, [&] {
    const auto edit = edits_.find(&file);
    std::string text = edit != edits_.end() ? edit->second.forParsing
                                            : files_.bytes(*files_.probe(file.path).file).str();
    // Unity builds and precompiled headers name files by their whole paths.
    for (const Include& include :
         graph_.includesOf(graph_.find(files_.nameInGraph(file.path)).value_or(noId)))
      if (const std::string name = include.spelling.str(); isAbsolute(name))
        text = replaceAll(text, (include.angled ? "<" : "\"") + name,
                          (include.angled ? "<" : "\"") + pathOf(name));
    requireWritten(!llvm::sys::fs::create_directories(parentOf(path)) &&
                       (std::ofstream(path, std::ios::binary) << text << std::flush).good(),
                   path);
    return true;
  });
}

} // namespace incmap::inline cut
