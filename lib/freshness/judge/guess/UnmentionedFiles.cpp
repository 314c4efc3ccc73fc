#include "freshness/judge/guess/UnmentionedFiles.h"

#include "doxygen/model/Inputs.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline freshness {
namespace {

bool mayHaveIncludes(std::string_view path, const Settings& settings) {
  const Language language = languageOf(path, settings);
  return isCFamilyFile(path) ||
         (!isProse(path) && (language == Language::C || language == Language::Preprocessed));
}

/// Whether the file spells the name with angle brackets, and so hardly means the one beside it.
bool isAngled(const LexedFile* lexed, std::string_view spelling) {
  return lexed != nullptr &&
         std::ranges::any_of(lexed->directives, [&](const Directive& directive) {
           return directive.angled && directive.name.text() == spelling;
         });
}

/// What the docs' own files show of where inputs lie, and of which ones get a page or a listing.
/// Paths are relative to the root.
struct Inputs {
  std::set<std::string, std::less<>> files;
  std::map<std::string, const InputFile*, std::less<>>
      ambiguous; // Each may be only a namesake of an input.
  std::set<std::string, std::less<>> folders;
  std::set<std::string, std::less<>> foldersOnTheWay;
  std::set<std::string, std::less<>> extensions;
  std::set<std::string, std::less<>> outsiders; // Paths, or the ends of paths.
  bool areAllListed = false;

  explicit Inputs(const DocsContext& context) {
    for (const DocFileId id : context.published.facts.ids()) {
      const InputFile& file = context.published.lists.files[id];
      const std::string name = shortenPath(file.path, context.root);
      noteOutsiders(id, context);
      if (!mayHaveIncludes(name, context.setup.settings) || isAbsolute(name))
        continue;
      if (file.isAmbiguous && !file.hasCaseTwin) {
        ambiguous[name] = &file;
        continue;
      }
      files.insert(name);
      folders.emplace(parentOf(name));
      for (std::string_view folder = parentOf(name); !folder.empty(); folder = parentOf(folder))
        foldersOnTheWay.emplace(folder);
      extensions.emplace(extensionOf(name));
      areAllListed |= isCFamilySource(name) && context.docs.listings.contains(file.page);
    }
  }

  /// A file that the docs' own lists name without a link was there already, and was no input.
  /// If an input has that name, Doxygen may only have failed to choose.
  void noteOutsiders(DocFileId includer, const DocsContext& context) {
    if (!context.published.hasList(includer))
      return;
    const InputFile& file = context.published.lists.files[includer];
    for (const ListEntry& entry : file.includes) {
      if (entry.target() != noId || !context.inputsNamed(entry.spelling).empty())
        continue;
      const bool hasFolder = contains(entry.spelling, "/");
      if (hasFolder || !isAngled(context.listings.today(file.path), entry.spelling))
        outsiders.insert(
            shortenPath(withoutDots(joinPath(parentOf(file.path), entry.spelling)), context.root));
      if (hasFolder)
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

std::vector<std::string> findFilesNear(const Inputs& inputs, const DocsContext& context) {
  const Settings& settings = context.setup.settings;
  const auto isBelowTopFolder = [&](const std::string& path) {
    return inputs.folders.contains("") ||
           inputs.foldersOnTheWay.contains(path.substr(0, path.find('/')));
  };
  const auto enter = [&](const std::string& folder) {
    return isBelowTopFolder(folder) &&
           !isOneOf(nameOf(folder), {"CMakeFiles", "meson-private", "node_modules"});
  };
  std::map<std::string, std::vector<std::string>> byFolder;
  std::set<std::string> withOutsiders;
  for (const std::string& file : context.tree.listTree(context.root, enter).files)
    if ((inputs.folders.contains(parentOf(file)) || isBelowTopFolder(file)) &&
        !inputs.files.contains(file) && mayHaveIncludes(file, settings) &&
        (inputs.extensions.contains(extensionOf(file)) || matchesDefaultPatterns(file, settings))) {
      const std::string folder(inputs.unknownFolderOf(file));
      if (inputs.isOutsider(file))
        withOutsiders.insert(folder);
      else
        byFolder[folder].push_back(file);
    }

  std::vector<std::string> near;
  for (const auto& [folder, files] : byFolder)
    if (inputs.folders.contains(folder) || !withOutsiders.contains(folder))
      llvm::append_range(near, files);
  return near;
}

} // namespace

std::vector<UnmentionedFile> findUnmentionedFiles(const DocsContext& context,
                                                  const PageRules& pages) {
  const Inputs inputs(context);
  std::vector<UnmentionedFile> found;
  std::map<std::string, std::vector<UnmentionedFile>> rivalsByPage;
  for (const std::string& file : findFilesNear(inputs, context)) {
    const bool hasPage = pages.wouldHavePage(joinPath(context.root, file));
    if (const auto rival = inputs.ambiguous.find(file);
        rival != inputs.ambiguous.end() && !rival->second->isHeir)
      rivalsByPage[rival->second->page].push_back({file, hasPage, true});
    else if (hasPage || inputs.areAllListed || isListedHeader(file, context.setup.settings))
      found.push_back({file, hasPage});
  }
  for (const auto& [page, rivals] : rivalsByPage)
    if (rivals.size() > 1)
      llvm::append_range(found, rivals);
  return found;
}

} // namespace incmap::inline freshness
