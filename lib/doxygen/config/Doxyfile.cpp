#include "doxygen/config/Doxyfile.h"

#include "support/Collections.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/files/SourceTree.h"

#include <algorithm>
#include <cstdlib>

namespace incmap::inline doxygen {
namespace {

/// A `#` outside quotes starts a comment, even within a word. It runs to the end of the statement,
/// over any lines that continue it.
std::string_view withoutComment(std::string_view value) {
  bool quoted = false;
  for (size_t i = 0; i < value.size(); ++i) {
    if (value[i] == '\\')
      ++i;
    else if (value[i] == '"')
      quoted = !quoted;
    else if (value[i] == '#' && !quoted)
      return value.substr(0, i);
  }
  return value;
}

std::vector<std::string> splitValue(std::string_view value, bool atCommas) {
  std::vector<std::string> words;
  std::string word;
  const auto endWord = [&] {
    if (!word.empty())
      words.push_back(std::exchange(word, {}));
  };
  bool quoted = false;
  for (size_t i = 0; i < value.size(); ++i) {
    const char c = value[i];
    if (c == '\\' && value.substr(i + 1).starts_with('"')) {
      word += value[++i];
    } else if (c == '"') {
      quoted = !quoted;
    } else if (!quoted && (c == ' ' || c == '\t' || (atCommas && c == ','))) {
      endWord();
    } else {
      word += c;
    }
  }
  endWord();
  return words;
}

bool isSourceFolder(std::string_view name) {
  return isOneOf(name, {"CMAKE_CURRENT_SOURCE_DIR", "CMAKE_CURRENT_LIST_DIR", "srcdir"});
}

bool isTopFolder(std::string_view name) {
  return isOneOf(name, {"CMAKE_SOURCE_DIR", "PROJECT_SOURCE_DIR", "top_srcdir", "abs_top_srcdir"});
}

class Parser {
public:
  Parser(Doxyfile& doxyfile, const SourceTree& tree) : doxyfile_(doxyfile), tree_(tree) {}

  void parse(std::string_view text, const std::string& path) {
    open_.push_back(tree_.resolvedPath(path));
    const std::string unixText = replaceAll(replaceAll(text, "\r\n", "\n"), "\r", "\n");
    const std::vector<std::string_view> lines = split(unixText, '\n');
    for (size_t next = 0; next < lines.size();) {
      const auto line = static_cast<unsigned>(next + 1);
      std::string statement(trimmed(lines[next++]));
      if (statement.starts_with('#'))
        continue;
      while (statement.ends_with('\\') && next < lines.size()) {
        statement.back() = ' ';
        statement += trimmed(lines[next++]);
      }
      assign(statement, path, line);
    }
    open_.pop_back();
  }

private:
  void assign(std::string_view statement, const std::string& path, unsigned line) {
    const size_t equals = statement.find('=');
    if (equals == std::string_view::npos || equals == 0)
      return;
    const bool appends = statement[equals - 1] == '+';
    const std::string key(trimmed(statement.substr(0, appends ? equals - 1 : equals)));
    if (key.empty() || !std::ranges::all_of(key, [](char c) {
          return c == '@' || (isWordCharacter(c) && (c < 'a' || c > 'z'));
        }))
      return;
    if (!appends)
      for (auto* keys : {&doxyfile_.doubtful, &doxyfile_.unfilled, &doxyfile_.appended})
        keys->erase(key);
    else if (!doxyfile_.values.contains(key))
      doxyfile_.appended.insert(key);
    const std::string_view value = withoutComment(statement.substr(equals + 1));
    mayHoldSecret_ = false;
    std::vector<std::string> words = splitValue(expand(value, key, path), key != "PREDEFINED");
    if (key == "@INCLUDE") {
      include(join(words, " "), trimmed(value), path, line);
      return;
    }
    if (mayHoldSecret_ && isOneOf(key, {"INPUT", "INCLUDE_PATH", "TAGFILES"}))
      unfillAbsent(words, splitValue(value, true));
    std::vector<std::string>& values = doxyfile_.values[key];
    if (!appends)
      values.clear();
    llvm::append_range(values, words);
  }

  bool exists(std::string_view path) const {
    return !tree_.isAbsent(joinPath(doxyfile_.runFolder, replaceAll(path, "\\", "/")));
  }

  /// Messages name the paths that lead nowhere. As written, such a path leads nowhere just as well.
  void unfillAbsent(std::vector<std::string>& paths,
                    const std::vector<std::string>& written) const {
    for (size_t index = 0; index < paths.size(); ++index)
      if (!exists(split(paths[index], '=').front()) && !llvm::is_contained(written, paths[index]))
        paths[index] = paths.size() == written.size() ? written[index] : "$(...)";
  }

  std::string expand(std::string_view value, const std::string& key, const std::string& path) {
    std::string expanded;
    while (!value.empty()) {
      const bool isVariable = value.starts_with("$(") || value.starts_with("${");
      const size_t start = isVariable ? 2 : 1;
      size_t end = start;
      while ((isVariable || value[0] == '@') && end < value.size() && isWordCharacter(value[end]))
        ++end;
      if (end == start || !isOneOf(value.substr(end, 1), {")", "}", "@"}) ||
          isVariable == (value[end] == '@')) {
        expanded += value[0];
        value.remove_prefix(1);
        continue;
      }
      const std::string name(value.substr(start, end - start));
      expanded += value.starts_with("$(") ? variable(name, key) : placeholder(name, key, path);
      value.remove_prefix(end + 1);
    }
    return expanded;
  }

  std::string variable(const std::string& name, const std::string& key) {
    if (name == "PWD")
      return doxyfile_.runFolder;
    if (const char* setting = std::getenv(name.c_str())) { // NOLINT(concurrency-mt-unsafe)
      doxyfile_.withVariables.insert(key);
      doxyfile_.variables[name] = setting;
      mayHoldSecret_ |= !exists(setting);
      return setting;
    }
    if (isSourceFolder(name) || isTopFolder(name))
      return placeholder(name, key, doxyfile_.path);
    doxyfile_.doubtful.insert(key);
    return "";
  }

  /// The nearest folder whose build file names the template, or else that has a build file at all.
  std::string folderThatConfigures(const std::string& path) const {
    const std::string own(parentOf(tree_.absolutePath(path)));
    std::string nearest;
    for (std::string_view folder = own; isUnder(folder, doxyfile_.root) && folder != "/";
         folder = parentOf(folder)) {
      for (const char* name : {"CMakeLists.txt", "Makefile.am", "Makefile.in"}) {
        const std::string build = joinPath(folder, name);
        if (!tree_.isFile(build) || !tree_.isTrusted(build))
          continue;
        if (contains(tree_.readBytes(build, limits::sourceBytes), nameOf(path)))
          return std::string(folder);
        nearest = nearest.empty() ? folder : nearest;
      }
    }
    // Autoconf gives each file that it makes the folder of that file's template.
    return nearest.empty() || tree_.isFile(joinPath(doxyfile_.root, "configure.ac")) ? own
                                                                                     : nearest;
  }

  std::string placeholder(const std::string& name, const std::string& key,
                          const std::string& path) {
    doxyfile_.rewritten.insert(key);
    if (isSourceFolder(name))
      return relativePath(folderThatConfigures(path), doxyfile_.runFolder);
    if (isTopFolder(name))
      return relativePath(doxyfile_.root, doxyfile_.runFolder);
    doxyfile_.doubtful.insert(key);
    doxyfile_.unfilled.insert(key);
    return "";
  }

  void include(const std::string& name, std::string_view written, const std::string& path,
               unsigned line) {
    std::vector<std::string> folders = doxyfile_.list("@INCLUDE_PATH");
    folders.emplace_back();
    for (const std::string& folder : folders) {
      const std::string found = joinPath(joinPath(doxyfile_.runFolder, folder), name);
      if (tree_.isAbsent(found))
        continue;
      if (llvm::is_contained(open_, tree_.resolvedPath(found)))
        failAt(path, line, "@INCLUDE = {} makes the Doxyfile include itself; remove the cycle",
               written);
      if (!tree_.isTrusted(found) || !tree_.isFile(found))
        failAt(path, line,
               "@INCLUDE = {} is no file in the checkout; if it is one that holds no secret, allow "
               "it with --trust",
               written);
      if (++filesIncluded_ > limits::nesting)
        failAt(path, line, "over the limit of {} @INCLUDE files; merge some", limits::nesting);
      parse(tree_.readText(found, limits::settingsBytes), found);
      return;
    }
    throw IncludeNotFound(
        path, line,
        fmt::format(
            "@INCLUDE = {} was not found; Doxygen seeks it from the folder it runs in, and along "
            "@INCLUDE_PATH",
            written));
  }

  Doxyfile& doxyfile_;
  const SourceTree& tree_;
  std::vector<std::string> open_;
  unsigned filesIncluded_ = 0;
  bool mayHoldSecret_ = false; // Whether the statement in hand has a variable that is no path.
};

} // namespace

std::vector<std::string> Doxyfile::list(std::string_view key) const {
  const auto found = values.find(key);
  return found == values.end() ? std::vector<std::string>() : found->second;
}

std::string Doxyfile::text(std::string_view key) const {
  return join(list(key), " ");
}

bool Doxyfile::flag(std::string_view key, bool fallback) const {
  const std::string value = lowerCase(text(key));
  if (isOneOf(value, {"yes", "true", "1", "all"}))
    return true;
  return !isOneOf(value, {"no", "false", "0", "none"}) && fallback;
}

unsigned Doxyfile::number(std::string_view key, unsigned fallback) const {
  return parseNumber(text(key)).value_or(fallback);
}

bool Doxyfile::isTemplate() const {
  return std::ranges::any_of(unfilled, [](const std::string& key) {
    return !isOneOf(key, {"OUTPUT_DIRECTORY", "HTML_OUTPUT"});
  });
}

Doxyfile parseDoxyfile(std::string_view text, const std::string& path, const std::string& runFolder,
                       const std::string& root, const SourceTree& tree) {
  Doxyfile doxyfile{.path = path,
                    .runFolder = runFolder,
                    .root = root,
                    .writtenFor18 = text.starts_with("# Doxyfile 1.8")};
  Parser(doxyfile, tree).parse(text, path);
  if (doxyfile.values.empty())
    fail(path, "sets nothing, so it is not a Doxyfile; name the file that Doxygen was run with");
  return doxyfile;
}

Doxyfile readDoxyfile(const std::string& path, const std::string& runFolder,
                      const std::string& root, const SourceTree& tree) {
  return parseDoxyfile(tree.readText(path, limits::settingsBytes), path, runFolder, root, tree);
}

} // namespace incmap::inline doxygen
