#include "commands/ResponseFiles.h"

#include "commands/CompileDatabase.h"
#include "commands/Remap.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

namespace incmap::inline commands {
namespace {

class Expander {
public:
  Expander(const Compiler& compiler, const CommandEdits& edits, const SourceTree& tree)
      : compiler_(compiler), edits_(edits), tree_(tree) {}

  Expansion run(Words arguments, const std::string& directory) && {
    expansion_.arguments.reserve(arguments.size());
    expand(std::move(arguments), directory, /*inConfig=*/false);
    // The command line overrides them.
    expansion_.arguments.insert(expansion_.arguments.begin(), fromConfig_.begin(),
                                fromConfig_.end());
    return std::move(expansion_);
  }

private:
  void expand(Words arguments, const std::string& folder, bool inConfig) {
    for (size_t i = 0; i < arguments.size(); ++i) {
      std::string& argument = arguments[i];
      const std::string_view name = std::string_view(argument).substr(0, argument.find('='));
      const bool isConfig = name == "--config" && compiler_.family != Family::Gcc;
      if (argument.starts_with('@'))
        read(argument.substr(1), folder, inConfig);
      else if (!isConfig && !isOneOf(name, {"--options-file", "-optf"}))
        (inConfig ? fromConfig_ : expansion_.arguments)
            .push_back(remapped(std::move(argument), edits_));
      else if (name != argument)
        readNamed(argument.substr(name.size() + 1), folder, isConfig);
      else if (i + 1 < arguments.size())
        readNamed(arguments[++i], folder, isConfig);
    }
  }

  /// Clang seeks a configuration file with a bare name beside its own program.
  void readNamed(const std::string& name, const std::string& folder, bool isConfig) {
    const std::string beside(parentOf(tree_.resolvedPath(compiler_.path)));
    const bool isBeside = isConfig && !contains(name, "/") && tree_.isFile(joinPath(beside, name));
    read(name, isBeside ? beside : folder, isConfig);
  }

  void read(const std::string& name, const std::string& folder, bool isConfig) {
    const std::string path = locate(folder, name, compiler_.host == Host::Windows, edits_);
    if (name.ends_with(".modmap") && tree_.isAbsent(path)) // CMake writes these while building.
      return;
    try {
      if (++filesRead_ > limits::nesting)
        fail(path, "over the limit of {} response files; check whether it names itself",
             limits::nesting);
      const FileContent text = tree_.readText(path, limits::settingsBytes);
      const std::string home(parentOf(path));
      expand(isConfig ? splitConfig(text, home) : splitArguments(text, compiler_.clMode),
             isConfig ? home : folder, isConfig);
    } catch (const InputError& error) {
      expansion_.remarks.push_back(
          {RemarkKind::Unchecked, fmt::format("response file {}: {}", nameOf(path), error.what())});
    }
  }

  static Words splitConfig(std::string_view text, const std::string& home) {
    llvm::BumpPtrAllocator memory;
    llvm::StringSaver saver(memory);
    llvm::SmallVector<const char*, 64> tokens;
    llvm::cl::tokenizeConfigFile(text, saver, tokens);
    Words words;
    for (const char* token : tokens)
      words.push_back(replaceAll(token, "<CFGDIR>", home));
    return words;
  }

  const Compiler& compiler_;
  const CommandEdits& edits_;
  const SourceTree& tree_;
  Expansion expansion_;
  Words fromConfig_;
  unsigned filesRead_ = 0;
};

} // namespace

Expansion expandResponseFiles(Words arguments, const Compiler& compiler,
                              const std::string& directory, const CommandEdits& edits,
                              const SourceTree& tree) {
  return Expander(compiler, edits, tree).run(std::move(arguments), directory);
}

} // namespace incmap::inline commands
