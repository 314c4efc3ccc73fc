#include "scan/store/CommandCache.h"

#include "scan/store/CacheFile.h"
#include "scan/store/WatchedTree.h"
#include "support/Limits.h"
#include "support/Text.h"
#include "support/process/Process.h"

#include <llvm/ADT/MapVector.h>

#include <set>

namespace incmap {
namespace {

/// The bindings stop compiling when a struct gains a field, so none can be left out of the cache.
template <typename Struct>
auto fieldsOf(Struct& value) {
  using Type = std::remove_const_t<Struct>;
  if constexpr (std::is_same_v<Type, CommandEdits>) {
    auto& [a, b, c] = value;
    return std::tie(a, b, c);
  } else if constexpr (std::is_same_v<Type, Remark> || std::is_same_v<Type, Doubt>) {
    auto& [a, b, c, d] = value;
    return std::tie(a, b, c, d);
  } else if constexpr (std::is_same_v<Type, CompileOptions>) {
    auto& [a, b, c, d, e, f] = value;
    return std::tie(a, b, c, d, e, f);
  } else if constexpr (std::is_same_v<Type, Compiler> || std::is_same_v<Type, Flags>) {
    auto& [a, b, c, d, e, f, g, h, i] = value;
    return std::tie(a, b, c, d, e, f, g, h, i);
  } else {
    return std::tie(value.first, value.second);
  }
}

template <typename T>
void packValue(const T& value, Packer& out) {
  if constexpr (std::is_scalar_v<T>)
    out.number(static_cast<uint64_t>(value));
  else if constexpr (std::is_same_v<T, std::string>)
    out.text(value);
  else if constexpr (std::ranges::range<T>)
    out.list(value, [&](const auto& item) { packValue(item, out); });
  else
    std::apply([&](const auto&... field) { (packValue(field, out), ...); }, fieldsOf(value));
}

template <typename T>
void unpackValue(T& value, Unpacker& in) {
  if constexpr (std::is_scalar_v<T>) {
    value = in.number<T>();
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = in.string();
  } else if constexpr (std::ranges::range<T>) {
    value.resize(in.number<size_t>());
    for (auto& item : value)
      unpackValue(item, in);
  } else {
    std::apply([&](auto&... field) { (unpackValue(field, in), ...); }, fieldsOf(value));
  }
}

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
  out.list(numbers, [&](const auto& each) { packValue(*each.first, out); });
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
  in.list([&] { unpackValue(*options.emplace_back(std::make_shared<CompileOptions>()), in); });
  std::vector<CompileCommand> commands;
  in.list(commands, [&] {
    return CompileCommand{in.string(), in.string(), in.number<uint32_t>(), options[in.number()]};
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
  packValue(edits, request);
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

} // namespace incmap
