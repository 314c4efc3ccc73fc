#include "doxygen/model/Inputs.h"

#include "support/Collections.h"
#include "support/Glob.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

#include <algorithm>
#include <unordered_set>

namespace incmap {
namespace {

bool isCppByDefault(std::string_view extension, const Release& release) {
  return isOneOf(extension, {"c", "cc", "cxx", "cpp", "c++", "ii", "ixx", "ipp", "i++", "inl",
                             "h", "hh", "hxx", "hpp", "h++", "m",  "mm",  "idl", "ddl", "odl"}) ||
         (release.knowsModules && isOneOf(extension, {"cxxm", "cppm", "ccm", "c++m"}));
}

/// Of Doxygen's default FILE_PATTERNS, those that a C or C++ file might include or be described in.
bool matchesDefaultPatterns(std::string_view name, const Settings& settings) {
  const std::string extension =
      settings.naming.caseSensitive ? std::string(extensionOf(name)) : lowerCase(extensionOf(name));
  return isCppByDefault(extension, settings.release()) || isOneOf(extension, {"inc", "dox"});
}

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
    return {std::move(inputs_), std::move(unreadable_)};
  }

private:
  bool isExcluded(const std::string& file) const {
    return std::ranges::any_of(settings_.exclude, [&](const std::string& excluded) {
      return settings_.recursive ? isUnder(file, excluded)
                                 : file == excluded || parentOf(file) == excluded;
    });
  }

  void add(const std::string& path) {
    if (taken_.insert(path).second)
      inputs_.push_back(path);
  }

  void walk(const std::string& linkOrFolder) {
    const std::string folder = tree_.resolvedPath(linkOrFolder);
    if (!visited_.insert(folder).second)
      return;
    const FolderListing listing = tree_.listFolder(folder);
    if (listing.error)
      unreadable_.push_back({folder, listing.error});
    for (const FolderEntry& entry : listing.entries) {
      const std::string path = joinPath(folder, entry.name);
      if (entry.isSymlink && settings_.excludeSymlinks)
        continue;
      const bool wanted =
          entry.kind == PathKind::Folder
              ? settings_.recursive && entry.name[0] != '.'
              : entry.kind == PathKind::File &&
                    (settings_.filePatterns.empty()
                         ? matchesDefaultPatterns(entry.name, settings_)
                         : matchesDoxygenPattern(settings_.filePatterns, path, settings_));
      if (!wanted || isExcluded(path) ||
          matchesDoxygenPattern(settings_.excludePatterns, path, settings_))
        continue;
      if (entry.kind == PathKind::Folder)
        walk(path);
      else
        add(path);
    }
  }

  const Settings& settings_;
  const SourceTree& tree_;
  std::vector<std::string> inputs_;
  std::vector<UnreadableFolder> unreadable_;
  std::unordered_set<std::string> taken_;
  std::unordered_set<std::string> visited_;
};

void nameNamesakes(IncludeLists& lists, const NamingScheme& naming,
                   const std::vector<DocFileId>& namesakes,
                   const std::function<bool(const std::string&)>& isPublished) {
  std::string_view common = parentOf(lists.files[namesakes.front()].path);
  for (const DocFileId file : namesakes)
    while (!isUnder(lists.files[file].path, common))
      common = parentOf(common);

  const auto isInCommon = [&](DocFileId file) {
    return parentOf(lists.files[file].path) == common;
  };
  if (namesakes.size() > 1 && std::ranges::all_of(namesakes, isInCommon)) // Util.h beside util.h.
    common = parentOf(common);

  std::map<std::string_view, unsigned> perFolder;
  for (const DocFileId file : namesakes)
    ++perFolder[parentOf(lists.files[file].path)];
  for (const DocFileId file : namesakes)
    lists.files[file].hasCaseTwin = perFolder[parentOf(lists.files[file].path)] > 1;

  const auto rename = [&](std::string_view baseName) {
    bool published = false;
    for (const DocFileId index : namesakes) {
      InputFile& file = lists.files[index];
      const std::string below = shortenPath(file.path, common);
      file.uniqueName = joinPath(parentOf(below), baseName);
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
  const auto [inA, inB] = std::ranges::mismatch(a, b, {}, rank, rank);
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
  const std::string extension = lowerCase(extensionOf(path));
  const bool isProse = isOneOf(extension, {"dox", "txt", "doc"});
  // Doxygen takes .inc for PHP, and does not parse an extension that it does not know.
  file.parsedAsC = isProse || isCppByDefault(extension, settings.release());
  // Old releases do, at least in a header that some file includes.
  file.mayNotBeParsed =
      !file.parsedAsC && !settings.release().parsesOnlyKnownExtensions && isCFamilyFile(path);
  file.parsedAsC |= file.mayNotBeParsed;
  if (const auto mapped = settings.languageByExtension.find(extension);
      mapped != settings.languageByExtension.end())
    file.parsedAsC = isOneOf(mapped->second, {"c", "c++", "objective-c", "idl"});
  file.documented = settings.extractsAll && settings.showsFiles;
  file.listed = !isProse && (settings.browsesSource || isListedHeader(path, settings));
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
  for (const DocFileId file : lists.files.ids()) {
    const std::string_view name = nameOf(lists.files[file].path);
    byName[naming.caseSensitive ? std::string(name) : lowerCase(name)].push_back(file);
  }
  for (const auto& [name, namesakes] : byName)
    nameNamesakes(lists, naming, namesakes, isPublished);
}

} // namespace incmap
