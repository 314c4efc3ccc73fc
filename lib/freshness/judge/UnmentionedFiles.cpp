#include "freshness/judge/UnmentionedFiles.h"

#include "doxygen/model/Inputs.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap {
namespace {

bool mentionsFileCommand(const std::string& path, const SourceTree& tree) {
  try {
    const FileContent text = tree.readText(path, limits::sourceBytes);
    return contains(text, "\\file") || contains(text, "@file");
  } catch (const InputError&) {
    return true;
  }
}

/// What the docs' own files show of where inputs lie, and of which ones get a page or a listing.
/// Paths are relative to the root.
struct Inputs {
  std::set<std::string, std::less<>> files;
  std::set<std::string, std::less<>> folders;
  std::set<std::string, std::less<>> foldersOnTheWay;
  std::set<std::string, std::less<>> extensions;
  std::set<std::string, std::less<>> outsiders; // Paths, or the ends of paths.
  bool areAllListed = false;
  bool areAllDocumented = false;

  explicit Inputs(const DocsContext& context) {
    for (const DocFileId id : context.published.facts.ids()) {
      const InputFile& file = context.published.lists.files[id];
      const std::string name = shortenPath(file.path, context.root);
      noteOutsiders(id, context);
      if (!isCFamilyFile(name) || isAbsolute(name))
        continue;
      files.insert(name);
      if (file.isAmbiguous) // It may be only a namesake of an input.
        continue;
      folders.emplace(parentOf(name));
      for (std::string_view folder = parentOf(name); !folder.empty(); folder = parentOf(folder))
        foldersOnTheWay.emplace(folder);
      extensions.emplace(extensionOf(name));
      areAllListed |= isCFamilySource(name) && context.docs.listings.contains(file.page);
      areAllDocumented = areAllDocumented || (file.documented && !context.published.isGone(id) &&
                                              !mentionsFileCommand(file.path, context.tree));
    }
  }

  /// A file that the docs' own lists name without a link was there already, and was no input.
  void noteOutsiders(DocFileId includer, const DocsContext& context) {
    if (!context.published.hasList(includer))
      return;
    const InputFile& file = context.published.lists.files[includer];
    for (const ListEntry& entry : file.includes) {
      if (entry.target() != noId)
        continue;
      outsiders.insert(
          shortenPath(withoutDots(joinPath(parentOf(file.path), entry.spelling)), context.root));
      if (contains(entry.spelling, "/"))
        outsiders.insert(entry.spelling);
    }
  }

  bool isOutsider(std::string_view file) const {
    for (std::string_view tail = file; contains(tail, "/"); tail.remove_prefix(tail.find('/') + 1))
      if (outsiders.contains(tail))
        return true;
    return outsiders.contains(file);
  }

  /// The outermost folder round the file that leads to no input; its own, if that leads to one.
  std::string_view unknownFolderOf(std::string_view file) const {
    std::string_view folder = parentOf(file);
    while (!foldersOnTheWay.contains(folder) && contains(folder, "/") &&
           !foldersOnTheWay.contains(parentOf(folder)))
      folder = parentOf(folder);
    return folder;
  }
};

} // namespace

std::vector<UnmentionedFile> findUnmentionedFiles(const DocsContext& context) {
  constexpr size_t mostInNewFolder = 2;
  const Settings& settings = context.setup.settings;
  const Inputs inputs(context);
  std::map<std::string, std::vector<std::string>> byFolder;
  for (const std::string& file : context.tree.listSources(context.root).files) {
    const bool isNear = inputs.folders.contains(parentOf(file)) ||
                        inputs.foldersOnTheWay.contains(file.substr(0, file.find('/')));
    if (isNear && !inputs.files.contains(file) && !inputs.isOutsider(file) &&
        (inputs.extensions.contains(extensionOf(file)) || matchesDefaultPatterns(file, settings)))
      byFolder[std::string(inputs.unknownFolderOf(file))].push_back(file);
  }

  std::vector<UnmentionedFile> found;
  for (const auto& [folder, files] : byFolder) {
    if (!inputs.folders.contains(folder) && files.size() > mostInNewFolder)
      continue;
    for (const std::string& file : files) {
      const bool hasPage = inputs.areAllDocumented ||
                           mentionsFileCommand(joinPath(context.root, file), context.tree);
      if (hasPage || inputs.areAllListed || isListedHeader(file, settings))
        found.push_back({file, hasPage});
    }
  }
  return found;
}

} // namespace incmap
