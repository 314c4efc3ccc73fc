#include "cut/compiler/RealCompiler.h"

#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/process/ChildProcess.h"
#include "support/process/Process.h"

#include <llvm/Support/Regex.h>

#include <algorithm>

namespace incmap::inline cut {
namespace {

constexpr unsigned secondsToCompile = 600;
constexpr size_t bytesToCompile = 8192 * limits::mebibyte;

/// A compiler reads `@name` as a file of further flags, even as the value of a flag.
bool isPlainValue(std::string_view value) {
  return !value.empty() && !value.starts_with('@') && !value.starts_with('-');
}

/// Reads what GCC and Clang print under -H.
class OutputReader {
public:
  OutputReader(const ScratchTree& tree, const std::string& directory, FileCache& files)
      : tree_(tree), directory_(tree.pathOf(directory)), files_(files) {}

  void read(llvm::StringRef line) {
    if (llvm::StringRef name = line.ltrim('.'); name != line && name.consume_front(" ")) {
      if (const SourceFile* file = fileAt(name)) {
        found.read.push_back(file);
        if (!isUnder(joinPath(directory_, name), tree_.folder()))
          found.bypassed.push_back(file);
      }
      return;
    }
    // The nearest place is the last before the error. Clang has its own in the notes after it.
    static const llvm::Regex located("^( *(In file included )?from )?([^:]+):([0-9]+)[:,]");
    llvm::SmallVector<llvm::StringRef, 5> parts;
    if ((found.error.empty() || found.place.file == nullptr) && located.match(line, &parts))
      if (const SourceFile* file = fileAt(parts[3]); file != nullptr && file->inProject)
        found.place = {file, parseNumber(parts[4]).value_or(0)};
    if (found.error.empty())
      found.error = replaceAll(line.split(" error: ").second, tree_.folder(), "");
  }

  Compilation found;

private:
  const SourceFile* fileAt(std::string_view name) {
    const std::string path = joinPath(directory_, name);
    return files_.probe(isUnder(path, tree_.folder()) ? path.substr(tree_.folder().size()) : path)
        .file;
  }

  const ScratchTree& tree_;
  std::string directory_;
  FileCache& files_;
};

} // namespace

std::optional<Words> flagsForCompiler(const Flags& flags,
                                      llvm::function_ref<std::string(const std::string&)> mapped) {
  Words words = flags.forQuery;
  static const llvm::Regex plainWarning("^-(w|W[-+=a-zA-Z0-9]+)$");
  std::ranges::copy_if(flags.warnings, std::back_inserter(words),
                       [](const std::string& flag) { return plainWarning.match(flag); });
  Words given = flags.preprocessor;
  std::erase(given, "-Xclang");
  for (auto word = given.begin(); word != given.end(); ++word) {
    static const Words known{"-D", "-U",       "-include", "-imacros",
                             "-I", "-isystem", "-iquote",  "-idirafter"};
    const auto flag = std::ranges::find_if(
        known, [&](const std::string& each) { return word->starts_with(each); });
    if (flag == known.end() || (*word == *flag && word + 1 == given.end()))
      return std::nullopt;
    std::string value = *word == *flag ? *++word : word->substr(flag->size());
    if (!isPlainValue(value))
      return std::nullopt;
    const bool isMacro = *flag == "-D" || *flag == "-U";
    // A forced header that is not in the working folder is sought on the search path.
    if (std::string place = isMacro ? "" : mapped(value); !place.empty())
      value = std::move(place);
    else if (!isMacro && *flag != "-include" && *flag != "-imacros")
      continue;
    words.insert(words.end(), {*flag, std::move(value)});
  }
  return words;
}

Compilation compileIn(const ScratchTree& tree, const std::string& program,
                      const CompileOptions& options, const std::string& source, FileCache& files) {
  const PathEntry& directory = files.probe(options.directory);
  std::optional<Words> command = flagsForCompiler(options.flags, [&](const std::string& path) {
    const std::string& real = files.probe(directory, path).realPath;
    return real.empty() ? "" : tree.pathOf(real);
  });
  if (!command || !isPlainValue(nameOf(source)) || !options.flags.overlays.empty())
    return {"its command has a flag or a name that incmap does not pass on", {}, {}, {}};
  const std::string path =
      tree.pathOf(joinPath(files.probe(source).folder->realPath, nameOf(source)));
  const bool isHeader = !isCFamilySource(source);
  command->insert(command->begin(), program);
  command->insert(command->end(),
                  {"-fsyntax-only", "-H", "-x", options.flags.language, isHeader ? "-" : path});

  ChildProcess child(
      std::move(*command),
      {.folder = tree.pathOf(directory.realPath),
       .environment = {{"PATH=" + join(programFolders(files.tree().trust().checkout()), ":"),
                        "LC_ALL=C", "TMPDIR=" + tree.folder()}},
       .input = isHeader ? "#include \"" + path + "\"\n" : "",
       .mergesErrors = true,
       .diesWithThread = true,
       .timeoutSeconds = secondsToCompile,
       .memoryBytes = bytesToCompile});
  OutputReader reader(tree, directory.realPath, files);
  while (const std::optional<std::string> line = child.readLine())
    reader.read(*line);
  Compilation found = std::move(reader.found);
  if (const int status = child.finish(); status == 0)
    found.error.clear();
  else if (found.error.empty())
    found.error = fmt::format("it ended with status {}", status);
  return found;
}

} // namespace incmap::inline cut
