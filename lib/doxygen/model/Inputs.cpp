#include "doxygen/model/Inputs.h"

#include "support/Collections.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Glob.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>
#include <pugixml.hpp>

#include <algorithm>
#include <unordered_set>

namespace incmap {
namespace {

bool isCppByDefault(std::string_view extension, DoxygenVersion version) {
  return isOneOf(extension, {"c", "cc", "cxx", "cpp", "c++", "ii", "ixx", "ipp", "i++", "inl",
                             "h", "hh", "hxx", "hpp", "h++", "m",  "mm",  "idl", "ddl", "odl"}) ||
         (version.atLeast(9, 8) && isOneOf(extension, {"cxxm", "cppm", "ccm", "c++m"}));
}

/// Of Doxygen's default FILE_PATTERNS, those that a C or C++ file might include or be described in.
bool matchesDefaultPatterns(std::string_view name, const Settings& settings) {
  const std::string extension =
      settings.naming.caseSensitive ? std::string(extensionOf(name)) : lowerCase(extensionOf(name));
  return isCppByDefault(extension, settings.version()) || isOneOf(extension, {"inc", "dox"});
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
  explicit InputLister(const Settings& settings) : settings_(settings) {}

  std::vector<std::string> run() && {
    for (const std::string& input : settings_.input) {
      const size_t first = inputs_.size();
      visited_.clear();
      if (isFolder(input))
        walk(input);
      else if (isFile(input) && !isExcluded(input))
        add(input);
      std::sort(
          inputs_.begin() + static_cast<long>(first), inputs_.end(),
          [&](const auto& a, const auto& b) { return isParsedBefore(a, b, settings_.version()); });
    }
    return std::move(inputs_);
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
    const std::string folder = resolvedPath(linkOrFolder);
    if (!visited_.insert(folder).second)
      return;
    for (const FolderEntry& entry : listFolder(folder)) {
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
  std::vector<std::string> inputs_;
  std::unordered_set<std::string> taken_;
  std::unordered_set<std::string> visited_;
};

void nameNamesakes(IncludeLists& model, const std::vector<uint32_t>& namesakes,
                   const std::function<bool(const std::string&)>& isPublished) {
  std::string_view common = parentOf(model.files[namesakes.front()].path);
  for (const uint32_t file : namesakes)
    while (!isUnder(model.files[file].path, common))
      common = parentOf(common);

  const auto isInCommon = [&](uint32_t file) { return parentOf(model.files[file].path) == common; };
  if (namesakes.size() > 1 && std::ranges::all_of(namesakes, isInCommon)) // Util.h beside util.h.
    common = parentOf(common);

  std::map<std::string_view, unsigned> perFolder;
  for (const uint32_t file : namesakes)
    ++perFolder[parentOf(model.files[file].path)];
  for (const uint32_t file : namesakes)
    model.files[file].hasTwin = perFolder[parentOf(model.files[file].path)] > 1;

  const auto rename = [&](std::string_view baseName) {
    bool published = false;
    for (const uint32_t index : namesakes) {
      InputFile& file = model.files[index];
      const std::string below = shortenPath(file.path, common);
      file.uniqueName = joinPath(parentOf(below), baseName);
      file.page = pageNameOf(file.uniqueName, model.settings.naming);
      published |= isPublished(file.page);
    }
    return published;
  };
  std::vector<std::string_view> spellings;
  for (const uint32_t file : namesakes)
    if (!has(spellings, nameOf(model.files[file].path)))
      spellings.push_back(nameOf(model.files[file].path));
  // Before 1.9.2 folders were listed in order, so it is the first.
  if (!model.settings.version().atLeast(9, 2) || std::ranges::none_of(spellings, rename))
    rename(spellings.front());
}

void addTagFile(const std::string& path, IncludeLists& model) {
  std::string text = readText(path, limits::databaseBytes);
  pugi::xml_document document;
  if (!document.load_buffer_inplace(text.data(), text.size()) || !document.child("tagfile"))
    fail(path, "is not a Doxygen tag file");
  std::map<std::string_view, uint32_t> byFileName;
  std::vector<std::pair<uint32_t, pugi::xml_node>> compounds;
  for (const pugi::xml_node compound : document.child("tagfile").children("compound")) {
    if (std::string_view(compound.attribute("kind").value()) != "file")
      continue;
    InputFile& file = model.files.emplace_back();
    file.uniqueName = compound.child_value("name");
    file.displayPath = compound.child_value("path") + file.uniqueName;
    file.page = stemOf(compound.child_value("filename"));
    file.documented = true;
    file.drawsGraph = {false, false};
    compounds.emplace_back(static_cast<uint32_t>(model.files.size() - 1), compound);
    byFileName[compound.child_value("filename")] = compounds.back().first;
  }
  // Doxygen matches these ids against file names, which fails once those have an extension.
  for (const auto& [file, compound] : compounds)
    for (const pugi::xml_node include : compound.children("includes"))
      if (const auto found = byFileName.find(include.attribute("id").value());
          found != byFileName.end())
        model.files[file].includes.push_back({found->second, include.child_value()});
}

} // namespace

std::vector<std::string> listInputs(const Settings& settings) {
  return InputLister(settings).run();
}

bool isParsedBefore(std::string_view a, std::string_view b, DoxygenVersion version) {
  // Before 1.9.2 each folder is sorted by itself, as if a slash came before all other characters.
  const auto rank = [&](char c) {
    if (c == '/' && !version.atLeast(9, 2))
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
  file.parsedAsC = isProse || isCppByDefault(extension, settings.version());
  // Old releases do, at least in a header that some file includes.
  file.maybeParsed = !file.parsedAsC && !settings.version().atLeast(8, 19) && isCFamilyFile(path);
  file.parsedAsC |= file.maybeParsed;
  if (const auto mapped = settings.languageByExtension.find(extension);
      mapped != settings.languageByExtension.end())
    file.parsedAsC = isOneOf(mapped->second, {"c", "c++", "objective-c", "idl"});
  file.documented = settings.extractsAll && settings.showsFiles;
  file.listed = !isProse && (settings.browsesSource || isListedHeader(path, settings));
  file.excludedAsSymbol =
      std::ranges::any_of(settings.excludedSymbols, [&](const std::string& pattern) {
        return matchesSymbolPattern(pattern, nameOf(path));
      });
  file.drawsGraph = {settings.drawsIncludes, settings.drawsIncludedBy};
  return file;
}

void namePages(IncludeLists& model, const std::function<bool(const std::string&)>& isPublished) {
  std::map<std::string, std::vector<uint32_t>> byName;
  for (uint32_t file = 0; file < model.files.size(); ++file) {
    const std::string_view name = nameOf(model.files[file].path);
    byName[model.settings.naming.caseSensitive ? std::string(name) : lowerCase(name)].push_back(
        file);
  }
  for (const auto& [name, namesakes] : byName)
    nameNamesakes(model, namesakes, isPublished);
}

Diagnostics addTagFiles(IncludeLists& model) {
  Diagnostics problems;
  for (const std::string& path : model.settings.tagFiles) {
    try {
      addTagFile(path, model);
    } catch (const InputError& error) {
      problems.push_back(
          {Severity::Note,
           fmt::format("links into these docs count as unlinked names; the tag file {}",
                       isFile(path) ? error.what() : "does not exist"),
           path});
    }
  }
  return problems;
}

} // namespace incmap
