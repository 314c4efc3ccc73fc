#include "scan/store/CommandCache.h"

#include "scan/store/CacheFile.h"
#include "scan/store/PackedFields.h"
#include "scan/store/WatchedTree.h"
#include "support/Limits.h"
#include "support/Text.h"
#include "support/process/Process.h"

#include <llvm/ADT/MapVector.h>

#include <set>

namespace incmap::inline scan {

namespace {

void packCommands(const std::vector<CompileCommand>& commands, Packer& out) {
  llvm::MapVector<const CompileOptions*, size_t> numbers;
  std::set<std::string> programs;
  for (const CompileCommand& command : commands) {
    numbers.insert({command.options.get(), numbers.size()});
    if (const std::string& name = command.options->compiler.name; !contains(name, "/"))
      programs.insert(name);
  }
  out.list(programs, [&](const std::string& name) {
    out.text(name);
    out.text(findProgram(name).value_or(""));
  });
  out.list(numbers, [&](const auto& each) { out.value(*each.first); });
  out.list(commands, [&](const CompileCommand& command) {
    const auto& [source, build, entry, options] = command;
    out.text(source);
    out.text(build);
    out.number(entry);
    out.number(numbers.lookup(options.get()));
  });
}

/// Empty if a compiler's name now leads elsewhere.
std::vector<CompileCommand> unpackCommands(Unpacker& in) {
  bool hasSamePrograms = true;
  in.list([&] {
    const std::string path = findProgram(in.string()).value_or("");
    hasSamePrograms &= path == in.text();
  });
  if (!hasSamePrograms)
    return {};
  std::vector<std::shared_ptr<CompileOptions>> options;
  in.list([&] { options.push_back(std::make_shared<CompileOptions>(in.value<CompileOptions>())); });
  std::vector<CompileCommand> commands;
  in.list([&] {
    commands.push_back({in.string(), in.string(), in.number<uint32_t>(), options[in.number()]});
  });
  return commands;
}

} // namespace

std::vector<CompileCommand> loadCommandsThrough(const std::string& cacheFolder,
                                                const std::vector<std::string>& buildPaths,
                                                const CommandEdits& edits, const std::string& root,
                                                const SourceTree& tree, const Workers& workers) {
  if (cacheFolder.empty())
    return loadCommands(buildPaths, edits, root, tree, workers);
  Packer request;
  request.text(root);
  request.list(buildPaths, [&](const std::string& path) { request.text(tree.absolutePath(path)); });
  CacheFile file(cacheFolder, "commands " + request.bytes());
  const auto& [added, removed, remaps] = edits;
  request.value(added);
  request.value(removed);
  request.list(remaps, [&](const auto& remap) { request.text(remap.first + '\0' + remap.second); });
  request.text(tree.trust().describe());

  if (const std::string_view content = file.read(); !content.empty())
    if (Unpacker in(content); in.text() == request.bytes() && givesSameAnswers(tree, in))
      if (std::vector<CompileCommand> commands = unpackCommands(in); !commands.empty())
        return commands;

  const WatchedTree watched(tree);
  std::vector<CompileCommand> loaded =
      loadCommands(buildPaths, edits, root, watched.tree(), workers);
  // The flags of cl.exe may name a variable of our own environment.
  if (std::ranges::any_of(
          loaded, [](const CompileCommand& command) { return command.options->compiler.clMode; }))
    return loaded;
  Packer out;
  out.text(request.bytes());
  watched.packAnswers(out);
  packCommands(loaded, out);
  if (out.bytes().size() < limits::cacheBytes / 4) // It must not crowd out the scan.
    file.write(out.bytes());
  return loaded;
}

} // namespace incmap::inline scan
