#include "commands/CompileCommands.h"

#include "commands/CommandParser.h"
#include "commands/Remap.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/files/SourceTree.h"

#include <algorithm>
#include <atomic>
#include <set>
#include <span>

namespace incmap::inline commands {
namespace {

/// The prefix that, replaced by the root, leads to a file there.
std::string otherCheckoutOf(const std::string& source, const std::string& root,
                            const SourceTree& tree) {
  for (size_t slash = source.find('/', 1); slash != std::string::npos;
       slash = source.find('/', slash + 1))
    if (tree.isFile(joinPath(root, std::string_view(source).substr(slash + 1))))
      return source.substr(0, slash);
  return "";
}

/// Scanning another checkout's files would check the wrong tree and might pass.
void refuseOtherCheckout(std::span<const CompileCommand> commands, const std::string& database,
                         const std::string& root, const SourceTree& tree) {
  if (std::ranges::any_of(commands, [&](const CompileCommand& command) {
        const std::optional<std::string> real = tree.realPath(command.source);
        return real && isUnder(*real, root) && tree.isFile(*real);
      }))
    return;
  for (const CompileCommand& command : commands) {
    const std::string other = otherCheckoutOf(command.source, root, tree);
    if (!other.empty())
      fail(database, "was written for a checkout at {0}, but the root is {1}; use --remap {0}={1}",
           other, root);
  }
}

/// `real` is the database's real path.
std::vector<ParsedEntry> parseEntries(const std::string& path, const std::string& real,
                                      const CommandEdits& edits, const std::string& root,
                                      const SourceTree& tree, const Workers& workers) {
  const FileContent text = tree.readText(path, limits::databaseBytes);
  const Database database(text, path);
  const std::string folder(parentOf(real));
  CommandParser parser(edits, folder, tree);
  std::vector<ParsedEntry> parsed(database.size());
  std::atomic<bool> anyUsable = false;
  workers.run("reading commands", parsed.size(), [&](size_t index, unsigned) {
    DatabaseEntry entry = database.entry(index);
    entry.directory = locate(folder, entry.directory, entry.fromWindows, edits);
    if (entry.defect.empty()) {
      parsed[index] = parser.parse(entry);
      anyUsable = true;
      return;
    }
    parsed[index] = {
        entry.file.empty() ? real : locate(entry.directory, entry.file, entry.fromWindows, edits),
        {unscannable({RemarkKind::Unchecked,
                      entry.defect + "; have the build write the database again",
                      relativePath(real, root), entry.line})}};
  });
  database.requireWhole();
  if (!anyUsable)
    fail(path, "has no usable entry (of the first: {}); have the build write it again",
         database.entry(0).defect);
  return parsed;
}

} // namespace

PathRules CompileOptions::pathRules() const {
  if (compiler.host == Host::Local)
    return PathRules::Exact;
  return compiler.host == Host::Windows ? PathRules::Windows : PathRules::AnyCase;
}

std::vector<CompileCommand> loadCommands(const std::vector<std::string>& buildPaths,
                                         const CommandEdits& edits, const std::string& root,
                                         const SourceTree& tree, const Workers& workers) {
  std::vector<CompileCommand> commands;
  std::set<std::string> loaded;
  for (const std::string& buildPath : buildPaths) {
    const std::string database = findDatabase(buildPath, tree);
    const std::string real = tree.resolvedPath(database);
    if (!loaded.insert(real).second)
      continue;
    const std::string build = relativePath(
        nameOf(real) == "compile_commands.json" ? parentOf(real) : std::string_view(real), root);

    const size_t first = commands.size();
    std::set<std::pair<uint64_t, std::string_view>> seen;
    uint32_t entry = 0;
    for (const ParsedEntry& parsed : parseEntries(database, real, edits, root, tree, workers)) {
      ++entry;
      for (const SharedOptions& options : parsed.options)
        if (seen.emplace(options->hash, parsed.source).second)
          commands.push_back({parsed.source, build, entry, options});
    }
    refuseOtherCheckout(std::span(commands).subspan(first), database, root, tree);
  }
  return commands;
}

} // namespace incmap::inline commands
