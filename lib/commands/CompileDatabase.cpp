#include "commands/CompileDatabase.h"

#include "commands/Remap.h"
#include "commands/Shell.h"
#include "support/Error.h"
#include "support/Json.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/files/SourceTree.h"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

namespace incmap::inline commands {
namespace {

constexpr std::string_view remedy =
    "have the build write it again (CMake: -DCMAKE_EXPORT_COMPILE_COMMANDS=ON)";
constexpr std::string_view blanks = " \t\r\n";

/// Splits as the shell would, or as Windows would if the entry or its program looks like its own.
std::vector<std::string> splitCommand(std::string_view command, bool fromWindows) {
  command = trimmed(command);
  const std::string_view program = command.starts_with('"') ? between(command, "\"", "\"")
                                                            : command.substr(0, command.find(' '));
  if (fromWindows || lowerCase(program).ends_with(".exe") || contains(program, ":\\"))
    return splitArguments(command, /*windowsRules=*/true);
  return splitShellWords(command);
}

void readFields(const llvm::json::Object& object, DatabaseEntry& entry) {
  entry.directory = restoreBytes(object.getString("directory").value_or(""));
  entry.file = restoreBytes(object.getString("file").value_or(""));
  entry.fromWindows = isWindowsPath(entry.directory) || isWindowsPath(entry.file);
  if (const llvm::json::Array* arguments = object.getArray("arguments")) {
    for (const llvm::json::Value& argument : *arguments) {
      if (const auto text = argument.getAsString())
        entry.arguments.push_back(restoreBytes(*text));
      else
        entry.defect = "an item of its \"arguments\" is not a string";
    }
  } else if (const auto command = object.getString("command")) {
    entry.arguments = splitCommand(restoreBytes(*command), entry.fromWindows);
  }
  if (entry.file.empty())
    entry.defect = "the entry has no \"file\"";
  else if (entry.arguments.empty())
    entry.defect = R"(the entry has no "command" or "arguments")";
  else if (entry.directory.empty())
    entry.defect = "its \"directory\" is empty";
}

} // namespace

std::string findDatabase(const std::string& buildPath, const SourceTree& tree) {
  const std::string path =
      tree.isFolder(buildPath) ? joinPath(buildPath, "compile_commands.json") : buildPath;
  if (tree.isAbsent(path))
    fail(path, "no such file; name a compile_commands.json or its folder with -p (CMake writes one "
               "with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON)");
  return path;
}

Database::Database(std::string_view text, std::string path) : path_(std::move(path)) {
  try {
    findEntries(text);
  } catch (const InputError& error) {
    defect_ = error;
  }
}

void Database::findEntries(std::string_view text) {
  size_t at = text.find_first_not_of(blanks);
  if (at == std::string_view::npos)
    fail(path_, "is empty; {}", remedy);
  if (text[at] != '[')
    failAt(path_, lineAt(text, at), "is not a JSON array of compile commands; {}", remedy);

  unsigned line = 1;
  size_t counted = 0;
  for (++at; (at = text.find_first_not_of(" \t\r\n,", at)) != std::string_view::npos;) {
    if (text[at] == ']')
      break;
    line += lineAt(text.substr(counted), at - counted) - 1;
    counted = at;
    const bool nests = text[at] == '{' || text[at] == '[';
    at = nests ? endOfJsonValue(text, at, path_) : text.find_first_of(",]{", at);
    if (at == std::string_view::npos)
      break;
    entries_.push_back({line, text.substr(counted, at - counted)});
  }
  if (at == std::string_view::npos)
    failAt(path_, line, "is cut off: the JSON array never closes; {}", remedy);
  if (const size_t extra = text.find_first_not_of(blanks, at + 1); extra != std::string_view::npos)
    failAt(path_, lineAt(text, extra),
           "has text after the JSON array; give several databases one -p each");
  if (entries_.empty())
    fail(path_, "holds no compile commands; {}", remedy);
}

DatabaseEntry Database::entry(size_t index) const {
  DatabaseEntry entry;
  entry.line = entries_[index].line;
  llvm::Expected<llvm::json::Value> value = llvm::json::parse(escapeBytes(entries_[index].json));
  if (!value)
    failAt(path_, entry.line, "the entry that starts here is not valid JSON ({}); {}",
           llvm::toString(value.takeError()), remedy);
  if (const llvm::json::Object* object = value->getAsObject())
    readFields(*object, entry);
  else
    entry.defect = "the entry is not a JSON object";
  return entry;
}

void Database::requireWhole() const {
  if (defect_)
    throw InputError(*defect_);
}

std::vector<std::string> splitArguments(std::string_view text, bool windowsRules) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char*, 64> words;
  if (windowsRules)
    llvm::cl::TokenizeWindowsCommandLine(text, saver, words);
  else
    llvm::cl::TokenizeGNUCommandLine(text, saver, words);
  return {words.begin(), words.end()};
}

} // namespace incmap::inline commands
