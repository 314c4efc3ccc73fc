#include "scan/commands/CommandParser.h"

#include "support/Collections.h"
#include "support/Error.h"
#include "support/Glob.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/SourceTree.h"
#include "support/Text.h"

#include <llvm/Support/xxhash.h>

#include <algorithm>

namespace incmap {
namespace {

/// How many words, such as `env X=1 ccache`, come before the compiler.
size_t launcherLength(const std::vector<std::string>& words) {
  size_t at = 0;
  const auto isSetting = [](std::string_view word) {
    return contains(word, "=") &&
           std::ranges::all_of(word.substr(0, word.find('=')), isWordCharacter);
  };
  while (at + 1 < words.size()) {
    const std::string name = programName(words[at]);
    if (name == "cmake" && words[at + 1] == "-E") {
      at += 2;
    } else if (name == "cd" && at + 3 < words.size() && words[at + 2] == "&&") {
      at += 3;
    } else if (isOneOf(name, {"env", "nice", "time", "nohup", "xcrun"})) {
      for (++at; at + 1 < words.size() && words[at].starts_with('-');)
        at += isOneOf(words[at], {"-u", "-n", "--unset", "-sdk", "--sdk"}) ? 2U : 1U;
    } else if (isSetting(words[at]) ||
               (isOneOf(name, {"ccache", "sccache", "icecc", "icerun", "distcc", "buildcache",
                               "gomacc", "pump", "cachepot"}) &&
                !words[at + 1].starts_with('-'))) {
      ++at;
    } else {
      break;
    }
  }
  return std::min(at, words.size() - 1);
}

bool isOtherLanguagesTool(std::string_view name) {
  return isOneOf(name, {"nasm", "yasm", "as", "ml", "ml64", "armasm", "rc", "llvm-rc", "rustc",
                        "valac", "swiftc", "ifort", "ifx", "ldc2", "gdc", "dmd", "cython"}) ||
         contains(name, "fortran") || name.starts_with("flang") || name.ends_with("windres") ||
         name.ends_with("-as");
}

/// Empty if Clang has no preprocessor for it.
std::string languageOf(std::string_view stated, std::string_view file, std::string_view program) {
  if (stated.ends_with("-header") || stated.ends_with("-module"))
    stated = stated.substr(0, stated.rfind('-'));
  if (isOneOf(stated, {"cuda", "cu", "hip"}))
    return "c++";
  if (isOneOf(stated, {"c", "c++", "objective-c", "objective-c++", "assembler-with-cpp", "cl"}))
    return std::string(stated);
  if (!stated.empty() && stated != "none")
    return "";
  const std::string_view extension = extensionOf(file);
  if (extension == "S" || extension == "sx")
    return "assembler-with-cpp";
  if (extension == "m" || extension == "mm")
    return extension == "m" ? "objective-c" : "objective-c++";
  if (extension == "c" || extension == "h")
    return contains(program, "++") || contains(program, "cxx") ? "c++" : "c";
  return isCFamilyFile(file) ? "c++" : "";
}

/// llvm::cl::ExpansionContext would read a file of any size or kind, any number of times, and
/// cannot remap the name of a file that another one names.
class ResponseFiles {
public:
  ResponseFiles(const std::string& directory, const CommandEdits& edits, bool windowsRules,
                const SourceTree& tree)
      : directory_(directory), edits_(edits), tree_(tree), windowsRules_(windowsRules) {}

  void expand(const std::vector<std::string>& arguments) {
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (arguments[i].starts_with('@'))
        read(arguments[i].substr(1));
      else if (arguments[i] == "--options-file" && i + 1 < arguments.size()) // nvcc's spelling.
        read(arguments[++i]);
      else
        expanded.push_back(remapped(arguments[i], edits_));
    }
  }

  std::vector<std::string> expanded;
  std::vector<Remark> remarks;

private:
  void read(const std::string& name) {
    const std::string path = joinPath(directory_, remapped(name, edits_));
    if (name.ends_with(".modmap") &&
        tree_.isAbsent(path)) // CMake writes these only while building.
      return;
    try {
      if (++filesRead_ > limits::nesting)
        fail(path, "over the limit of {} response files; check whether it names itself",
             limits::nesting);
      expand(splitArguments(tree_.readText(path, limits::settingsBytes), windowsRules_));
    } catch (const InputError& error) {
      remarks.push_back(
          {RemarkKind::Unchecked, fmt::format("response file {}: {}", nameOf(name), error.what())});
    }
  }

  const std::string& directory_;
  const CommandEdits& edits_;
  const SourceTree& tree_;
  bool windowsRules_;
  unsigned filesRead_ = 0;
};

void removeFlags(std::vector<std::string>& arguments, const std::vector<std::string>& patterns) {
  std::vector<std::string> kept;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const std::string& flag = arguments[i];
    const bool takesValue = i + 1 < arguments.size() &&
                            isOneOf(flag, {"-D", "-U", "-I", "-isystem", "-iquote", "-idirafter",
                                           "-include", "-imacros", "-x", "-target", "--sysroot"});
    const std::string value = takesValue ? arguments[++i] : "";
    if (matchesAnyName(patterns, flag) || matchesAnyName(patterns, flag + value))
      continue;
    kept.push_back(flag);
    if (takesValue)
      kept.push_back(value);
  }
  arguments = std::move(kept);
}

CompileOptions refusedOptions(const Remark& reason) {
  CompileOptions options;
  options.scannable = false;
  options.flags.remarks.push_back(reason);
  options.hash = llvm::xxHash64(fmt::format("{}:{}:{}", reason.file, reason.line, reason.text));
  return options;
}

} // namespace

std::shared_ptr<const CompileOptions> unscannable(const Remark& reason) {
  return std::make_shared<CompileOptions>(refusedOptions(reason));
}

std::string remapped(const std::string& text, const CommandEdits& edits) {
  for (const auto& [from, to] : edits.remaps) {
    const bool fromWindows = from.size() > 1 && from[1] == ':';
    const std::string subject = fromWindows ? replaceAll(text, "\\", "/") : text;
    const size_t at = subject.find(fromWindows ? replaceAll(from, "\\", "/") : from);
    if (at == std::string::npos)
      continue;
    const std::string_view before = std::string_view(subject).substr(0, at);
    const std::string_view after = std::string_view(subject).substr(at + from.size());
    const bool startsPath = before.empty() || isOneOf(before, {"@", "/I", "/FI", "/external:I"}) ||
                            (before.starts_with('-') && !contains(before, "/"));
    if (startsPath && (after.empty() || after[0] == '/' || after[0] == '"'))
      return std::string(before).append(to).append(after);
  }
  return text;
}

std::shared_ptr<const CompileOptions> CommandParser::parse(const DatabaseEntry& entry) {
  const std::vector<std::string>& all = entry.arguments;
  std::vector<std::string> arguments;
  for (size_t i = launcherLength(all); i < all.size(); ++i) {
    const bool isValue = !arguments.empty() && (arguments.back().starts_with("-X") ||
                                                isOneOf(arguments.back(), {"-include", "/FI"}));
    if (!arguments.empty() && !isValue && isOneOf(all[i], {"-o", "-MF", "-MT", "-MQ"}))
      ++i;
    else if (!arguments.empty() && !isValue && all[i] == entry.file) // Keeps only its language.
      arguments.push_back("source." + std::string(extensionOf(entry.file)));
    else
      arguments.push_back(all[i]);
  }
  std::string key = join(arguments, "\n");
  key.append("\n").append(entry.directory).append("\n").append(extensionOf(entry.file));
  std::shared_ptr<const CompileOptions>& options = parsed_[key];
  if (!options)
    options = std::make_shared<CompileOptions>(makeOptions(std::move(arguments), entry));
  return options;
}

CompileOptions CommandParser::makeOptions(std::vector<std::string> arguments,
                                          const DatabaseEntry& entry) const {
  CompileOptions options;
  options.directory = entry.directory;
  options.buildFolder = buildFolder_;
  options.compiler = remapped(arguments.front(), edits_);
  arguments.erase(arguments.begin());
  const std::string program = programName(options.compiler);
  if (llvm::is_contained(arguments, "-cc1") || llvm::is_contained(arguments, "-cc1as") ||
      program.starts_with("cc1"))
    return refusedOptions({RemarkKind::Skipped, "it is a compiler's internal -cc1 command"});
  if (isOtherLanguagesTool(program))
    return refusedOptions({RemarkKind::Skipped, program + " is not a C or C++ compiler"});
  if (!tree_.isFolder(entry.directory))
    return refusedOptions({RemarkKind::Unchecked, "its \"directory\" does not exist; configure the "
                                                  "build again, or use --remap"});
  options.clMode = isOneOf(program, {"cl", "icx-cl", "icl"}) || program.starts_with("clang-cl") ||
                   llvm::is_contained(arguments, "--driver-mode=cl");

  ResponseFiles responses(entry.directory, edits_, options.clMode, tree_);
  responses.expand(arguments);
  arguments = program == "nvcc" ? translateNvccArguments(responses.expanded) : responses.expanded;
  removeFlags(arguments, edits_.removeFlags);
  arguments.insert(std::ranges::find(arguments, "--"), edits_.addFlags.begin(),
                   edits_.addFlags.end());

  Flags& flags = options.flags;
  flags = selectFlags(arguments, options.clMode, entry.directory, tree_);
  llvm::append_range(flags.remarks, responses.remarks);
  if (isOneOf(flags.language, {"cuda", "hip"}) || extensionOf(entry.file) == "cu") {
    const bool isHip = flags.language == "hip";
    flags.preprocessor.insert(flags.preprocessor.begin(), isHip ? "-D__HIPCC__" : "-D__CUDACC__");
    flags.remarks.push_back({RemarkKind::Note, "GPU sources are read as host C++; includes that "
                                               "only device code takes count as not compiled"});
  }
  flags.language = languageOf(flags.language, entry.file, program);
  if (flags.language.empty()) {
    const std::string extension = lowerCase(extensionOf(entry.file));
    const bool hasNoIncludes = isOneOf(extension, {"s", "asm", "i", "rc", "ll", "bc", "pcm", "o"});
    return refusedOptions(
        hasNoIncludes
            ? Remark{RemarkKind::Skipped, "a ." + extension + " file is not preprocessed as C"}
            : Remark{RemarkKind::Unchecked, "its language is not one that Clang preprocesses; if "
                                            "it is C or C++, say so with --add-flag=-xc++"});
  }

  options.dialectKey = fmt::format("{}\n{}\n{}\n{}\n{}", options.compiler, buildFolder_,
                                   options.clMode, flags.language, join(flags.dialect, "\n"));
  std::string identity = options.dialectKey + options.directory + join(flags.preprocessor, "\n");
  for (const Remark& remark : flags.remarks)
    identity += remark.text;
  options.hash = llvm::xxHash64(identity);
  return options;
}

} // namespace incmap
