#include "doxygen/model/Inputs.h"

#include "support/Collections.h"
#include "support/Error.h"
#include "support/Glob.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

#include <algorithm>
#include <unordered_set>

namespace incmap::inline doxygen {
namespace {

/// Doxygen tries EXCLUDE_SYMBOLS on file names too, without their folders. A pattern with a `*` is
/// a regular expression. Only the first match counts, and its ends must be those of words.
bool matchesSymbolPattern(llvm::StringRef pattern, llvm::StringRef name) {
  const bool atStart = pattern.consume_front("^");
  const bool atEnd = pattern.consume_back("$");
  const llvm::Regex expression(pattern.contains('*') ? replaceAll(pattern, "*", ".*")
                                                     : llvm::Regex::escape(pattern));
  llvm::SmallVector<llvm::StringRef> found;
  if (!expression.match(name, &found))
    return false;
  const auto start = static_cast<size_t>(found.front().data() - name.data());
  const size_t end = start + found.front().size();
  return (start == 0 || (!atStart && !isWordCharacter(name[start - 1]))) &&
         (end == name.size() || (!atEnd && !isWordCharacter(name[end])));
}

class InputLister {
public:
  InputLister(const Settings& settings, const SourceTree& tree)
      : settings_(settings), tree_(tree) {}

  TreeListing run() && {
    for (const std::string& input : settings_.input) {
      const size_t first = inputs_.size();
      visited_.clear();
      if (isExcludedLink(input))
        continue;
      if (tree_.isFolder(input))
        walk(input);
      else if (tree_.isFile(input) && !isExcluded(input))
        add(input);
      else if (const PathStatus status = tree_.status(input); status.kind == PathKind::Unreadable)
        unreadable_.push_back({input, status.error});
      std::sort(
          inputs_.begin() + static_cast<long>(first), inputs_.end(),
          [&](const auto& a, const auto& b) { return isParsedBefore(a, b, settings_.release()); });
    }
    return {std::move(inputs_), {}, std::move(unreadable_)};
  }

private:
  bool matchesPatterns(const std::string& file) const {
    return (settings_.takesDefaultPatterns && matchesDefaultPatterns(nameOf(file), settings_)) ||
           matchesDoxygenPattern(settings_.filePatterns, file, settings_);
  }

  /// A folder in EXCLUDE stands for the files that it would give as an input.
  bool isExcluded(const std::string& path, bool isFolder = false) const {
    return std::ranges::any_of(settings_.exclude, [&](const std::string& excluded) {
      const bool isInside =
          settings_.recursive ? isUnder(path, excluded) : parentOf(path) == excluded;
      return path == excluded || (isInside && (isFolder || matchesPatterns(path)));
    });
  }

  bool skipsLinks() const {
    return settings_.excludeSymlinks && !settings_.release().overlooksSymlinks;
  }

  bool isExcludedLink(const std::string& input) const {
    return skipsLinks() && tree_.resolvedPath(input) !=
                               joinPath(tree_.resolvedPath(parentOf(input)), nameOf(input));
  }

  void add(const std::string& path) {
    if (taken_.insert(path).second)
      inputs_.push_back(path);
  }

  void walk(const std::string& linkOrFolder) {
    const std::string real = tree_.resolvedPath(linkOrFolder);
    const bool keepsName =
        settings_.release().namesFilesByLink && isUnder(linkOrFolder, settings_.root);
    const std::string& folder = keepsName ? linkOrFolder : real;
    if (llvm::is_contained(open_, real) || !visited_.insert(folder).second)
      return;
    if (visited_.size() > limits::inputFolders)
      fail(folder, "INPUT reaches over the limit of {} folders here; narrow it, or EXCLUDE some",
           limits::inputFolders);
    const FolderListing listing = tree_.listFolder(folder);
    if (listing.error)
      unreadable_.push_back({folder, listing.error});
    open_.push_back(real);
    for (const FolderEntry& entry : listing.entries) {
      const std::string path = joinPath(folder, entry.name);
      const bool isFolder = entry.kind == PathKind::Folder;
      const bool wanted = isFolder ? settings_.recursive && entry.name[0] != '.'
                                   : entry.kind == PathKind::File && matchesPatterns(path);
      if (!wanted || (entry.isSymlink && skipsLinks()) || isExcluded(path, isFolder) ||
          matchesDoxygenPattern(settings_.excludePatterns, path, settings_))
        continue;
      if (isFolder)
        walk(path);
      else
        add(path);
    }
    open_.pop_back();
  }

  const Settings& settings_;
  const SourceTree& tree_;
  std::vector<std::string> inputs_;
  std::vector<UnreadableFolder> unreadable_;
  std::unordered_set<std::string> taken_;
  std::unordered_set<std::string> visited_;
  std::vector<std::string> open_; // The real paths of the folders being walked.
};

/// How much of their paths Doxygen cuts off to name namesakes. It compares only the first and last
/// folder, and cuts at the first one's slash even if the other has none there: lib/a and lib_std/b
/// become a and std/b.
size_t sharedLength(std::vector<std::string> folders, const Release& release) {
  std::ranges::sort(folders, {}, [&](const std::string& folder) {
    return release.sortsNamesakesIgnoringCase ? lowerCase(folder) : folder;
  });
  const std::string& first = folders.front(); // Each ends with a slash.
  const std::string& last = folders.back();
  const auto same = static_cast<size_t>(std::ranges::mismatch(first, last).in1 - first.begin());
  if (first != last && same >= std::min(first.size(), last.size()))
    return same;
  const size_t lastCompared = std::min({same, first.size() - 2, last.size() - 2});
  return first.rfind('/', lastCompared) + 1;
}

void nameNamesakes(IncludeLists& lists, const NamingScheme& naming,
                   const std::vector<DocFileId>& namesakes,
                   const std::function<bool(const std::string&)>& isPublished) {
  const auto folderOf = [&](DocFileId file) {
    const std::string& path = lists.files[file].path;
    return path.substr(0, path.rfind('/') + 1);
  };
  std::vector<std::string> folders;
  std::ranges::transform(namesakes, std::back_inserter(folders), folderOf);
  const size_t shared =
      namesakes.size() > 1 ? sharedLength(folders, naming.release) : folders.front().size();

  std::map<std::string_view, unsigned> perFolder;
  for (const DocFileId file : namesakes)
    ++perFolder[parentOf(lists.files[file].path)];
  for (const DocFileId file : namesakes)
    lists.files[file].hasCaseTwin = perFolder[parentOf(lists.files[file].path)] > 1;

  const auto rename = [&](std::string_view baseName) {
    bool published = false;
    for (const DocFileId index : namesakes) {
      InputFile& file = lists.files[index];
      const std::string folder = folderOf(index);
      file.uniqueName = folder.substr(std::min(shared, folder.size())).append(baseName);
      file.page = pageNameOf(file.uniqueName, naming);
      published |= isPublished(file.page);
    }
    return published;
  };
  std::vector<std::string_view> spellings;
  for (const DocFileId file : namesakes)
    if (!llvm::is_contained(spellings, nameOf(lists.files[file].path)))
      spellings.push_back(nameOf(lists.files[file].path));

  if (!naming.release.listsFoldersUnsorted || std::ranges::none_of(spellings, rename))
    rename(spellings.front());
}

} // namespace

TreeListing listInputs(const Settings& settings, const SourceTree& tree) {
  return InputLister(settings, tree).run();
}

bool isParsedBefore(std::string_view a, std::string_view b, const Release& release) {
  // Sorting each folder by itself is as if a slash came before all other characters.
  const auto rank = [&](char c) {
    if (c == '/' && !release.sortsInputsByWholePath)
      return 0;
    return static_cast<unsigned char>(c) + (c >= 'A' && c <= 'Z' ? 'a' - 'A' : 0);
  };
  const auto [sameInA, sameInB] = std::ranges::mismatch(a, b); // Paths share long beginnings.
  const auto [inA, inB] = std::ranges::mismatch(sameInA, a.end(), sameInB, b.end(), {}, rank, rank);
  if (inA == a.end() && inB == b.end())
    return a < b;
  return inA == a.end() || (inB != b.end() && rank(*inA) < rank(*inB));
}

bool matchesDoxygenPattern(const std::vector<std::string>& patterns, const std::string& path,
                           const Settings& settings) {
  const std::string name(nameOf(path));
  const bool ignoreCase = !settings.naming.caseSensitive;
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    // `*.ext` on the whole path says nothing new, and this runs for every file and pattern.
    if (pattern.starts_with("*.") && pattern.find_first_of("*?[/", 1) == std::string::npos) {
      const llvm::StringRef tail = llvm::StringRef(name).take_back(pattern.size() - 1);
      const llvm::StringRef wanted = llvm::StringRef(pattern).drop_front();
      return ignoreCase ? tail.equals_insensitive(wanted) : tail == wanted;
    }
    return matchesName(pattern, name, ignoreCase) || matchesName(pattern, path, ignoreCase);
  });
}

std::string_view stripFolders(std::string_view path, const std::vector<std::string>& folders) {
  size_t longest = 0;
  for (const std::string& folder : folders) {
    const std::string prefix = folder.ends_with('/') ? folder : folder + "/";
    if (llvm::StringRef(path).take_front(prefix.size()).equals_insensitive(prefix))
      longest = std::max(longest, prefix.size());
  }
  return path.substr(longest);
}

bool isListedHeader(std::string_view name, const Settings& settings) {
  return settings.listsHeaders &&
         isOneOf(lowerCase(extensionOf(name)),
                 {"h", "hh", "hxx", "hpp", "h++", "idl", "ddl", "pidl", "ice"});
}

InputFile describeInput(const std::string& path, const Settings& settings) {
  InputFile file;
  file.path = path;
  file.displayPath =
      settings.fullPathNames ? stripFolders(path, settings.stripFromPath) : nameOf(path);
  file.language = languageOf(path, settings);
  file.parsedAsC = file.language == Language::C || file.language == Language::Preprocessed;
  // Old releases also parse an extension that they do not know, at least if some file includes it.
  file.mayNotBeParsed =
      !file.parsedAsC && !settings.release().parsesOnlyKnownExtensions && isCFamilyFile(path);
  file.parsedAsC |= file.mayNotBeParsed;
  // We do not read the comments of other languages.
  file.mayBeDocumented = file.language == Language::Preprocessed ||
                         (!file.parsedAsC && file.language != Language::Markdown);
  file.documented = settings.extractsAll && settings.showsFiles;
  file.listed = !isProse(path) && (settings.browsesSource || isListedHeader(path, settings));
  file.excludedAsSymbol =
      std::ranges::any_of(settings.excludedSymbols, [&](const std::string& pattern) {
        return matchesSymbolPattern(pattern, nameOf(path));
      });
  file.drawsGraph = settings.drawsGraphs;
  return file;
}

void namePages(IncludeLists& lists, const NamingScheme& naming,
               const std::function<bool(const std::string&)>& isPublished) {
  std::map<std::string, std::vector<DocFileId>> byName;
  for (const DocFileId file : lists.files.ids())
    byName[naming.namesakeKeyOf(lists.files[file].path)].push_back(file);
  for (const auto& [name, namesakes] : byName)
    nameNamesakes(lists, naming, namesakes, isPublished);
}

} // namespace incmap::inline doxygen
