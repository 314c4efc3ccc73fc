#include "freshness/refresh/Plan.h"

#include "doxygen/config/PageNames.h"
#include "doxygen/output/HtmlFolder.h"
#include "freshness/refresh/Authorship.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringSet.h>

namespace incmap::inline freshness {
namespace {

template <typename Paths>
std::vector<std::string> thoseWithReferences(const Paths& paths) {
  std::vector<std::string> some;
  std::ranges::copy_if(paths, std::back_inserter(some), mayHoldReferences);
  return some;
}

class RefreshPlanner {
public:
  RefreshPlanner(const std::string& oldFolder, const std::string& newFolder, const SourceTree& tree,
                 const Workers& workers)
      : old_(oldFolder), new_(newFolder), tree_(tree), workers_(workers) {
    question_.folder = oldFolder;
  }

  RefreshPlan run(const References& newReferences) && {
    walk("");
    compareWithNew();
    for (const FileReference& reference : newReferences)
      if (leftovers_.contains(reference.target))
        question_.stillLinked.insert(reference.target);
    readOldReferences(newReferences);
    const PathSet doxygens = findDoxygensFiles(question_, tree_, workers_);
    for (const std::string& path : question_.candidates)
      if (leftovers_.contains(path))
        (doxygens.contains(path) ? removed_ : kept_).insert(path);
      else if (!doxygens.contains(path))
        plan_.replaced.push_back(path);
    keepWhatIsNeeded(newReferences);
    plan_.removed.assign(removed_.begin(), removed_.end());
    listKept();
    sortUnique(plan_.replaced);
    return std::move(plan_);
  }

private:
  bool holdsOtherDocs(const std::string& below) const {
    return !below.empty() && isHtmlFolder(joinPath(old_, below), tree_);
  }

  /// Enters only the folders in which Doxygen writes, and follows no link.
  void walk(const std::string& below) {
    const FolderListing listing = tree_.listFolder(joinPath(old_, below));
    if (listing.error)
      fail(joinPath(old_, below), "cannot read the folder: {}; check its permissions",
           listing.error.message());
    if (listing.entries.empty() && tree_.isAbsent(joinPath(new_, below)))
      kept_.insert(below);
    const bool isOtherDocs = holdsOtherDocs(below);
    for (const FolderEntry& entry : listing.entries) {
      const std::string path = joinPath(below, entry.name);
      const PathKind kind = entry.isSymlink ? PathKind::Special : entry.kind;
      const PathKind newKind = tree_.kindOf(joinPath(new_, path));
      const bool isGone = newKind == PathKind::Absent;
      if (isGone && entry.isSymlink)
        links_.push_back(path);
      if (!isGone && newKind != kind)
        plan_.replaced.push_back(path);
      else if (kind == PathKind::Folder &&
               (!isGone ||
                ((path == "search" || isOutputSubfolder(path)) && !holdsOtherDocs(path))))
        walk(path);
      else if (!isGone)
        inBoth_.push_back(path);
      else
        (kind == PathKind::File && !isOtherDocs ? leftovers_ : kept_).insert(path);
    }
  }

  void compareWithNew() {
    enum class Likeness : uint8_t { None, SamePage, SameBytes };
    std::vector<Likeness> likeness(inBoth_.size());
    workers_.run("comparing files", inBoth_.size(), [&](size_t index, unsigned) {
      const auto before = readIfPossible(joinPath(old_, inBoth_[index]), tree_);
      const auto after = readIfPossible(joinPath(new_, inBoth_[index]), tree_);
      if (!before || !after)
        return;
      if (before->view() == after->view())
        likeness[index] = Likeness::SameBytes;
      else if (hasDoxygensMark(*before) &&
               (stemOf(inBoth_[index]) == "index" ||
                between(*before, "<title>", "</title>") == between(*after, "<title>", "</title>")))
        likeness[index] = Likeness::SamePage;
    });

    question_.candidates = leftovers_;
    for (size_t index = 0; index < inBoth_.size(); ++index) {
      (likeness[index] == Likeness::None ? question_.candidates : question_.known)
          .insert(inBoth_[index]);
      if (likeness[index] == Likeness::SameBytes)
        unchanged_.push_back(inBoth_[index]);
    }
    sortUnique(unchanged_);
    plan_.written = without(tree_.listTree(new_).files, unchanged_);
  }

  /// Most pages are unchanged, and have been read in the new folder.
  void readOldReferences(const References& newReferences) {
    std::vector<std::string> files = without(thoseWithReferences(question_.known), unchanged_);
    std::ranges::copy_if(question_.candidates, std::back_inserter(files), isText);
    question_.references = readReferences(
        old_, files,
        [&](const FileReference& reference) {
          return reference.isDrawn() ||
                 (!reference.isShown() && question_.candidates.contains(reference.target));
        },
        tree_, workers_);
    for (const FileReference& reference : newReferences)
      if (reference.isDrawn() && std::ranges::binary_search(unchanged_, reference.from))
        question_.references.push_back(reference);
    for (const FileReference& reference : question_.references)
      if ((reference.use == Use::Formula || reference.use == Use::Diagram) &&
          tree_.isFile(joinPath(old_, reference.target)))
        plan_.oldDrawings.push_back(reference);
  }

  /// Spares reading the archives and videos that a site may offer.
  static bool isText(std::string_view path) {
    return contains(extensionOf(path), "htm") ||
           isOneOf(extensionOf(path), {"php", "md", "css", "js"});
  }

  /// A link to the page of a deleted file does not keep that page. Any other reference keeps a
  /// file.
  void keepWhatIsNeeded(References references) {
    std::vector<std::string> unread;
    for (const std::string& path : kept_)
      if (!tree_.isFolder(joinPath(old_, path)))
        unread.push_back(path);
      else if (!nameOf(path).starts_with('.') && !holdsOtherDocs(path) && !removed_.empty())
        listPagesBelow(path, unread);
    for (const std::string& link : links_)
      references.push_back(
          {link, shortenPath(tree_.resolvedPath(joinPath(old_, link)), old_), Use::Shown});
    do {
      for (const FileReference& reference : references)
        if ((reference.isShown() || !isText(reference.target)) &&
            removed_.erase(reference.target) > 0) {
          kept_.insert(reference.target);
          unread.push_back(reference.target);
        }
      std::erase_if(unread, [&](const std::string& path) {
        return removed_.empty() || !(isText(path) || extensionOf(path) == "svg");
      });
      references = readReferences(
          old_, std::exchange(unread, {}),
          [&](const FileReference& reference) { return removed_.contains(reference.target); },
          tree_, workers_);
    } while (!references.empty());
  }

  void listPagesBelow(const std::string& folder, std::vector<std::string>& pages) const {
    const TreeListing listing =
        tree_.listTree(joinPath(old_, folder), [&](const std::string& below) {
          return !holdsOtherDocs(joinPath(folder, below));
        });
    for (const std::string& file : listing.files)
      pages.push_back(joinPath(folder, file));
  }

  /// A folder that loses nothing and gains nothing stands for all that is in it.
  void listKept() {
    PathSet changing;
    for (const std::string& path : removed_)
      for (std::string_view folder = parentOf(path); !folder.empty(); folder = parentOf(folder))
        changing.emplace(folder);
    for (std::string_view path : kept_) {
      while (!parentOf(path).empty() && !changing.contains(parentOf(path)) &&
             tree_.isAbsent(joinPath(new_, parentOf(path))))
        path = parentOf(path);
      plan_.kept.emplace_back(path);
    }
    sortUnique(plan_.kept);
  }

  const std::string& old_;
  const std::string& new_;
  const SourceTree& tree_;
  const Workers& workers_;
  std::vector<std::string> inBoth_;
  std::vector<std::string> unchanged_;
  std::vector<std::string> links_;
  PathSet leftovers_; // The plain files that only the old folder has, where Doxygen writes.
  PathSet removed_;
  PathSet kept_;
  AuthorshipQuestion question_;
  RefreshPlan plan_;
};

} // namespace

References readNewReferences(const std::string& folder, const SourceTree& tree,
                             const Workers& workers) {
  const std::vector<std::string> files = thoseWithReferences(tree.listTree(folder).files);
  llvm::StringSet<> present;
  present.insert(files.begin(), files.end());
  return readReferences(
      folder, files,
      [&](const FileReference& reference) { return !present.contains(reference.target); }, tree,
      workers);
}

RefreshPlan planRefresh(const std::string& oldFolder, const std::string& newFolder,
                        const References& newReferences, const SourceTree& tree,
                        const Workers& workers) {
  return RefreshPlanner(oldFolder, newFolder, tree, workers).run(newReferences);
}

} // namespace incmap::inline freshness
