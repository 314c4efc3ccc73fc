#include "project/BuildEdits.h"

#include "support/Collections.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace incmap::inline project {
namespace {

bool mayShapeBuild(const GitFile& file, const ProjectSpec& project) {
  const auto holdsIt = [&](const std::string& docs) { return isUnder(file.path, docs); };
  const std::string_view name = nameOf(file.path);
  return file.kind == GitKind::File && !file.isLeftOut && !isCFamilyFile(name) &&
         !isDocumentOrMedia(name) &&
         !isOneOf(name, {configName, baselineName, ".gitignore", ".gitattributes", ".gitmodules",
                         ".clang-format", ".clang-tidy", ".mailmap"}) &&
         name != nameOf(project.configPath) && std::ranges::none_of(project.config.docs, holdsIt);
}

struct BuildText {
  std::vector<std::string_view> settings;
  std::vector<std::pair<size_t, std::string_view>> files; // Each after so many settings.
};

BuildText wordsOf(std::string_view text, bool isTemplate) {
  BuildText words;
  for (const std::string_view line : split(text, '\n')) {
    // In a template, or in a header that a script writes, such a line is a directive.
    const llvm::StringRef start = trimmed(line);
    const std::string_view first =
        start.drop_front(start.empty() ? 0 : 1).ltrim().take_while(isWordCharacter);
    if (start.take_front() == "#" && !isTemplate &&
        !isOneOf(first, {"include", "define", "undef", "if", "ifdef", "ifndef", "elif", "else",
                         "endif", "cmakedefine"}))
      continue;
    llvm::SmallVector<llvm::StringRef> parts;
    llvm::SplitString(line, parts, " \t\r\\,'\"()[]<>");
    for (const llvm::StringRef word : parts) {
      if (!isTemplate && start.take_front() != "#" && isCFamilySource(word) &&
          word.find_first_of("*?=") == llvm::StringRef::npos)
        words.files.emplace_back(words.settings.size(), word);
      else
        words.settings.emplace_back(word);
    }
  }
  return words;
}

} // namespace

void addBuildEdit(const std::string& file, std::string_view before, std::string_view after,
                  BuildEdits& edits) {
  const bool isTemplate = isCFamilyFile(stemOf(file)) || isCFamilyFile(stemOf(stemOf(file)));
  BuildText old = wordsOf(before, isTemplate);
  BuildText now = wordsOf(after, isTemplate);
  const bool changesSettings = old.settings != now.settings;
  sortUnique(old.files);
  sortUnique(now.files);
  if (!changesSettings && old.files == now.files)
    return;
  edits.files.push_back(file);
  edits.changesSettings |= changesSettings;
  for (const auto& names : {without(old.files, now.files), without(now.files, old.files)})
    for (const auto& [place, name] : names)
      edits.namedFiles.emplace(nameOf(name));
  std::ranges::sort(old.settings);
  std::ranges::sort(now.settings);
  for (const std::string_view word : without(now.settings, old.settings))
    edits.newWords.emplace(word);
}

BuildEdits findBuildEdits(const std::vector<GitFile>& before, const ProjectSpec& project,
                          GitView& git) {
  BuildEdits edits;
  const auto compare = [&](const std::string& path, const GitFile* old) {
    const std::string name = shortenPath(path, project.root);
    try {
      const FileContent then = old != nullptr ? old->repository->read(*old) : FileContent();
      const FileContent now = project.tree.isFile(path)
                                  ? project.tree.readBytes(path, limits::settingsBytes)
                                  : FileContent();
      if (!llvm::is_contained(std::string_view(then), '\0') &&
          !llvm::is_contained(std::string_view(now), '\0'))
        addBuildEdit(name, then, now, edits);
    } catch (const InputError&) { // It is too large, or not in this clone.
      edits.files.push_back(name);
      edits.changesSettings = true;
    }
  };
  const std::vector<GitFile> known = git.listFiles();
  for (const GitFile& file : before)
    if (const GitFile* now = findIn(known, file.path);
        mayShapeBuild(file, project) && (now == nullptr || !now->isLeftOut) && !git.has(file))
      compare(file.path, &file);
  for (const GitFile& file : known)
    if (!file.object.empty() && findIn(before, file.path) == nullptr &&
        mayShapeBuild(file, project))
      compare(file.path, nullptr);
  return edits;
}

std::string commitOfBuild(const ProjectSpec& project, GitView& git) {
  try {
    if (git.findRepository() == nullptr)
      return "";
    const GitRepository& repository = *git.findRepository();
    // Most checkouts are clean, which git tells much sooner than it lists a commit.
    std::vector<std::string> edited = repository.listTouched();
    const std::string staged =
        repository.ask({"diff-index", "--cached", "--name-only", "-z", "HEAD"});
    for (const std::string_view path : recordsOf(staged))
      edited.push_back(joinPath(repository.top(), path));
    if (project.given.rev.empty() && std::ranges::none_of(edited, [&](const std::string& path) {
          return mayShapeBuild({path, GitKind::File}, project);
        }))
      return git.head();
    // With --rev, the build is still the one that was configured from the working tree.
    const std::vector<GitFile> checkedOut = repository.listCommit(repository.requireCommit("HEAD"));
    std::vector<std::string> files = findBuildEdits(checkedOut, project, git).files;
    std::erase_if(files,
                  [](const std::string& file) { // Configuring writes it, even if git tracks it.
                    return nameOf(file) == "compile_commands.json";
                  });
    return files.empty() ? git.head() : std::string(editedBuild);
  } catch (const InputError&) {
    return "";
  }
}

} // namespace incmap::inline project
