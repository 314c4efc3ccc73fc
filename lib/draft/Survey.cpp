#include "draft/Survey.h"

#include "draft/Vocabulary.h"
#include "graph/Search.h"
#include "scan/uncompiled/Uncompiled.h"
#include "source/IncludeConditions.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

namespace incmap::inline draft {
namespace {

/// With no search path, a bare <name> is taken for a system header. But a file of that name in an
/// include/ folder is there to be found this way.
void resolvePublicNames(IncludeGraph& graph, const std::vector<FileId>& files) {
  std::map<std::string_view, std::vector<FileId>> byName;
  for (const FileId file : files)
    if (namesPublicHeaders(nameOf(parentOf(graph.pathOf(file)))))
      byName[nameOf(graph.pathOf(file))].push_back(file);
  for (Include& include : graph.includes)
    if (const auto found = byName.find(include.spelling.text());
        include.target == noId && found != byName.end() && found->second.size() == 1)
      include.target = found->second.front();
}

bool lacksEnding(std::string_view path) {
  return extensionOf(path).empty();
}

/// A file without an ending is a header if it includes or is included.
FileSet headersAndSources(const IncludeGraph& graph) {
  FileSet found;
  for (const File& file : graph.files)
    found.add(file.inProject() && !lacksEnding(file.path));
  for (const Include& include : graph.includes)
    for (const FileId file : {include.file, include.target})
      if (file != noId && graph.files[file].inProject())
        found[file] = true;
  return found;
}

} // namespace

Survey::Survey(const std::string& root, const std::vector<std::string>& builds,
               const SourceTree& tree, const Workers& workers)
    : tree_(tree), root_(root) {
  FileCache files(tree, root);
  Digests digests;
  for (const std::string& path : files.sources(workers).others)
    if (lacksEnding(path))
      graph_.files.add({path});
  unread = addUncompiledIncludes(graph_, {}, digests, files, workers);
  for (const std::string& build : builds) {
    const std::string path = tree.resolvedPath(build);
    const std::string folder = tree.isFile(path) ? std::string(parentOf(path)) : path;
    if (folder != root && isUnder(folder, root))
      buildFolders.push_back(shortenPath(folder, root));
  }

  const FileSet found = headersAndSources(graph_);
  FileSet surveyed = found;
  std::erase_if(unread, [&](const Diagnostic& each) {
    const std::optional<FileId> file = graph_.find(each.file);
    return file && !surveyed[*file];
  });
  clients_ = FileSet(graph_.files.size());
  for (const FileId file : graph_.files.ids()) {
    const std::string& path = pathOf(file);
    const std::vector<std::string_view> names = split(parentOf(path), '/');
    if (!surveyed[file] ||
        std::ranges::any_of(buildFolders, [&](const auto& each) { return isUnder(path, each); })) {
      surveyed[file] = false;
    } else if (const auto name = std::ranges::find_if(names, namesIgnoredCode);
               name != names.end()) {
      ignored.push_back(fmt::format("**/{}/**", *name));
      surveyed[file] = false;
    }
    clients_[file] = std::ranges::any_of(names, namesClientCode);
  }
  sortUnique(ignored);
  ignoreTestFiles(surveyed);
  for (const FileId file : graph_.files.ids())
    if (surveyed[file])
      addFile(file);
  for (const FileId file : graph_.files.ids()) {
    std::string_view outermost;
    for (std::string_view folder = parentOf(pathOf(file));
         found[file] && !folders_.contains(std::string(folder)); folder = parentOf(folder))
      outermost = folder;
    if (!outermost.empty() && !namesIgnoredCode(nameOf(outermost)))
      folders_[std::string(parentOf(outermost))].emptied.emplace(nameOf(outermost));
  }

  resolvePublicNames(graph_, at("").files);
  includes_ = includers_ = IdVector<FileId, std::vector<const Include*>>(graph_.files.size());
  for (const FileId file : at("").files) {
    for (const std::string_view header : foreignHeadersOf(file))
      foreign_[header] += isClient(file) ? 0U : 1U;
    for (const Include& include : graph_.includesOf(file)) {
      if (include.target != noId && surveyed[include.target] && !include.disabled) {
        includes_[file].push_back(&include);
        includers_[include.target].push_back(&include);
      }
    }
  }
  for (const auto& [path, folder] : folders_)
    if (std::ranges::any_of(split(path, '/'), namesPublicHeaders))
      publicFolders_.push_back(path);
}

/// A name alone makes no test: LowerTypeTests.cpp has a header that the rest of its project uses.
void Survey::ignoreTestFiles(FileSet& surveyed) {
  std::set<std::string_view> used;
  for (const Include& include : graph_.includes)
    if (include.target != noId && surveyed[include.file] && !isClient(include.file) &&
        testPatternOf(pathOf(include.file)).empty())
      used.insert(stemOf(pathOf(include.target)));
  struct Matches {
    std::vector<FileId> tests;
    std::vector<FileId> others;
  };
  std::map<std::string, Matches> byPattern;
  for (const FileId file : graph_.files.ids())
    if (const std::string pattern = testPatternOf(pathOf(file)); surveyed[file] && !pattern.empty())
      (used.contains(stemOf(pathOf(file))) ? byPattern[pattern].others : byPattern[pattern].tests)
          .push_back(file);
  for (const auto& [pattern, matches] : byPattern) {
    if (matches.tests.size() <= 4 * matches.others.size())
      continue;
    ignored.push_back("**/" + pattern);
    for (const FileId file : matches.others)
      ignored.push_back("!" + pathOf(file));
    for (const FileId file : matches.tests)
      surveyed[file] = false;
  }
}

FileSet Survey::reachedFrom(const std::vector<FileId>& starts) const {
  const auto isSurveyed = [&](const Include& include) {
    return std::ranges::binary_search(includes_[include.file], &include);
  };
  return asSet(graph_, reachable(graph_, starts, isSurveyed));
}

void Survey::addFile(FileId file) {
  const std::string& path = pathOf(file);
  const bool isListed = isCFamilyFile(path) && !path.starts_with('.') && !contains(path, "/.");
  std::string folder;
  folders_[folder].files.push_back(file);
  for (const std::string_view name : split(parentOf(path), '/')) {
    if (name.empty())
      return;
    folders_[folder].children.emplace(name);
    folder = joinPath(folder, name);
    folders_[folder].files.push_back(file);
    folders_[folder].fitsGroup |= isListed;
  }
}

std::vector<std::string_view> Survey::foreignHeadersOf(FileId file) const {
  std::vector<std::string_view> headers;
  for (const Include& include : graph_.includesOf(file))
    if (include.target == noId && !include.disabled)
      headers.push_back(include.spelling.text());
  sortUnique(headers);
  return headers;
}

std::string Survey::textOfSource(FileId file) const {
  if (!isCFamilySource(pathOf(file)))
    return "";
  try {
    return std::string(tree_.readText(joinPath(root_, pathOf(file)), limits::sourceBytes));
  } catch (const InputError&) {
    return "";
  }
}

bool Survey::isProgram(FileId file) const {
  const std::string text = textOfSource(file);
  return std::ranges::any_of(
      std::array{"int main(", "int main (", "auto main(", "\nmain(", "\nmain ("},
      [&](std::string_view start) { return contains(text, start); });
}

Condition Survey::wrapperOf(FileId file) const {
  const std::string text = textOfSource(file);
  StringPool strings;
  const std::vector<Directive> all = lexFile(text, strings).directives;
  const std::vector<std::string_view> lines = split(text, '\n');
  const auto hasCode = [&](size_t first, size_t last) {
    return std::ranges::any_of(std::span(all).subspan(first + 1, last - first),
                               [](const Directive& each) { return each.before.hasCall; });
  };
  if (all.empty() ||
      std::ranges::any_of(llvm::drop_begin(lines, std::min<size_t>(all.back().line, lines.size())),
                          [](std::string_view line) { return contains(line, "{"); }))
    return {};
  std::vector<std::string> tests;
  for (size_t index = 0; index < all.size(); ++index) {
    if (all[index].before.hasCall)
      return {};
    const size_t first = index;
    while (index < all.size() && (all[index].opensCondition() || all[index].startsLaterBranch()) &&
           all[index].nextBranch > index)
      index = all[index].nextBranch;
    if (index >= all.size() || (index != first && hasCode(all[first].nextBranch, index)))
      return {};
    if (!hasCode(first, index))
      continue;
    const Condition test = testOf(all[first]);
    for (const Condition& each :
         test.kind() == Condition::Kind::Any ? test.operands() : std::span(&test, 1))
      tests.push_back(each.text());
  }
  sortUnique(tests);
  return tests.empty() ? Condition() : Condition::parse(join(tests, " || "));
}

} // namespace incmap::inline draft
