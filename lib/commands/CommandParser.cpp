#include "commands/CommandParser.h"

#include "commands/Environment.h"
#include "commands/Remap.h"
#include "commands/ResponseFiles.h"
#include "commands/compiler/Apple.h"
#include "commands/flags/FrontDrivers.h"
#include "support/Collections.h"
#include "support/Glob.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/files/SourceTree.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>

namespace incmap::inline commands {
namespace {

/// Empty if it is nothing that a C compiler preprocesses.
std::string languageOf(std::string_view stated, std::string_view file, bool isCxxDriver) {
  if (stated.ends_with("-header") || stated.ends_with("-module"))
    stated = stated.substr(0, stated.find('-', stated.starts_with("objective-") ? 10 : 0));
  if (isOneOf(stated, {"cuda", "cu", "hip"}))
    return "c++";
  if (isOneOf(stated, {"c", "c++", "objective-c", "objective-c++", "assembler-with-cpp", "cl"}))
    return std::string(stated);
  if (!stated.empty() && stated != "none")
    return "";
  const std::string_view extension = extensionOf(file);
  if (extension == "S" || extension == "sx")
    return "assembler-with-cpp";
  if (isOneOf(extension, {"m", "mm", "M"}))
    return extension == "m" ? "objective-c" : "objective-c++";
  if (extension == "c" || extension == "h")
    return isCxxDriver ? "c++" : "c";
  if (extension == "cl")
    return "cl";
  return isCFamilyFile(file) || isOneOf(extension, {"mpp", "mxx"}) ? "c++" : "";
}

/// The value of the last argument that starts with `flag`.
std::string_view lastValueOf(const Words& arguments, std::string_view flag) {
  for (const std::string& argument : llvm::reverse(arguments))
    if (argument.starts_with(flag))
      return std::string_view(argument).substr(flag.size());
  return "";
}

bool isCxxDriver(const CompilerCall& call) {
  const std::string name = programName(call.compiler);
  if (const std::string_view mode = lastValueOf(call.arguments, "--driver-mode="); !mode.empty())
    return mode == "g++";
  return contains(name, "++") || contains(name, "cxx") || name == "icpx" ||
         (name == "zig" && !call.arguments.empty() && call.arguments.front() == "c++");
}

/// The argument that names what is compiled; null if none does. That is `file`, except that tools
/// for Bazel give each header the command of a source that includes it.
const std::string* findSource(const Words& arguments, const std::string& file) {
  const std::string* other = nullptr;
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (namesFile(arguments[i], file) && !isValueAt(arguments, i))
      return &arguments[i];
    if (!arguments[i].starts_with('-') && isCFamilySource(arguments[i]) && !isValueAt(arguments, i))
      other = &arguments[i];
  }
  return isCFamilySource(file) ? nullptr : other;
}

bool namesOutput(std::string_view flag) {
  return flag.starts_with("/Fo") ||
         ((flag.starts_with("-Wp,-MD,") || flag.starts_with("-Wp,-MMD,")) &&
          std::ranges::count(flag, ',') == 2);
}

/// Takes out the names of the source and of the outputs, which differ from unit to unit.
void dropFileNames(Words& arguments, const std::string* source) {
  std::vector<bool> isDropped(arguments.size() + 1);
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (&arguments[i] == source) {
      arguments[i] = sourceMarker;
    } else if (isOneOf(arguments[i], {"-o", "-MF", "-MT", "-MQ"}) && !isValueAt(arguments, i)) {
      isDropped[i] = isDropped[i + 1] = true;
      ++i;
    } else {
      isDropped[i] = namesOutput(arguments[i]) && !isValueAt(arguments, i);
    }
  }
  std::erase_if(arguments, [&](const std::string& argument) {
    return isDropped[static_cast<size_t>(&argument - arguments.data())];
  });
}

/// Clang's -working-directory acts as a `cd`.
void addWorkingDirectory(CompilerCall& call) {
  constexpr std::string_view flag = "-working-directory";
  const Words& arguments = call.arguments;
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (!arguments[i].starts_with(flag) || isValueAt(arguments, i))
      continue;
    const std::string joined = arguments[i].substr(flag.size());
    if (!joined.empty())
      call.folders.push_back(joined.substr(joined.starts_with('=') ? 1 : 0));
    else if (i + 1 < arguments.size())
      call.folders.push_back(arguments[++i]);
  }
}

void editFlags(Words& arguments, const CommandEdits& edits) {
  if (edits.addFlags.empty() && edits.removeFlags.empty())
    return;
  Words kept;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const std::string& flag = arguments[i];
    const bool takesValue = i + 1 < arguments.size() && takesSeparateValue(flag);
    const std::string value = takesValue ? arguments[++i] : "";
    if (flag != sourceMarker && (matchesAnyName(edits.removeFlags, flag) ||
                                 matchesAnyName(edits.removeFlags, flag + value)))
      continue;
    kept.push_back(flag);
    if (takesValue)
      kept.push_back(value);
  }
  kept.insert(std::ranges::find(kept, "--"), edits.addFlags.begin(), edits.addFlags.end());
  if (!lastValueOf(edits.addFlags, "-x").empty() || llvm::is_contained(edits.addFlags, "-x"))
    kept.emplace_back(sourceMarker); // An added -x is meant for the source, wherever that stood.
  arguments = std::move(kept);
}

void readAsHostCode(Flags& flags, bool isHip) {
  flags.preprocessor.insert(flags.preprocessor.begin(), isHip ? "-D__HIPCC__" : "-D__CUDACC__");
  flags.remarks.push_back({RemarkKind::Note, "GPU sources are read as host C++; includes that "
                                             "only device code takes count as not compiled"});
  flags.doubts.push_back(
      {"the version of CUDA is not known", "", {"cudacc_ver"}, /*endsWithQuery=*/false});
}

std::string dialectKeyOf(const CompileOptions& options) {
  const Compiler& compiler = options.compiler;
  const Flags& flags = options.flags;
  std::string key = fmt::format("{}\n{}\n{} {} {} {} {} {}\n{}", compiler.name, compiler.path,
                                static_cast<int>(compiler.family), static_cast<int>(compiler.host),
                                compiler.clMode, compiler.target, compiler.version, flags.language,
                                join(flags.forQuery, "\n"));
  for (const Words& flag : flags.dialect)
    key.append("\n").append(join(flag, "\n"));
  return key;
}

void computeHash(CompileOptions& options) {
  const Flags& flags = options.flags;
  std::string identity = fmt::format("{}\n{}\n{}\n{}", options.dialectKey, options.directory,
                                     join(flags.preprocessor, "\n"), join(flags.overlays, "\n"));
  for (const Remark& remark : flags.remarks)
    identity += remark.text;
  for (const Doubt& doubt : flags.doubts)
    identity += doubt.cause + join(doubt.macros, " ");
  options.hash = llvm::xxHash64(identity);
}

CompileOptions refusedOptions(const Remark& reason) {
  CompileOptions options;
  options.scannable = false;
  options.flags.remarks.push_back(reason);
  options.hash = llvm::xxHash64(fmt::format("{}:{}:{}", reason.file, reason.line, reason.text));
  return options;
}

} // namespace

SharedOptions unscannable(const Remark& reason) {
  return std::make_shared<CompileOptions>(refusedOptions(reason));
}

ParsedEntry CommandParser::parse(const DatabaseEntry& entry) {
  Command command{findCompilerCall(entry.arguments, entry.file), entry.directory, entry.file};
  CompilerCall& call = command.call;
  const bool fromWindows = entry.fromWindows || isWindowsPath(call.compiler) ||
                           lowerCase(call.compiler).ends_with(".exe");
  command.host = fromWindows ? Host::Windows : Host::Local;
  addWorkingDirectory(call);
  for (const std::string& folder : call.folders)
    command.directory = locate(command.directory, folder, fromWindows, edits_);

  const std::string* source = findSource(call.arguments, entry.file);
  const bool isAsWritten =
      source != nullptr && (*source == entry.file || !namesFile(*source, entry.file));
  if (isAsWritten)
    command.file = *source;
  ParsedEntry parsed{
      locate(isAsWritten ? command.directory : entry.directory, command.file, fromWindows, edits_),
      {}};
  // The source is relative to where the compiler runs, but some tools write it as the entry has it.
  if (!call.folders.empty() && tree_.isAbsent(parsed.source))
    parsed.source = locate(entry.directory, command.file, fromWindows, edits_);
  dropFileNames(call.arguments, source);
  command.appleSystem = appleSystemOf(call);

  Shared& shared = sharedBy(command);
  std::call_once(shared.made, [&] { shared.options = makeOptions(std::move(command)); });
  parsed.options = shared.options;
  return parsed;
}

CommandParser::Shared& CommandParser::sharedBy(const Command& command) {
  const CompilerCall& call = command.call;
  std::string key = llvm::join(call.arguments, "\n");
  fmt::format_to(std::back_inserter(key), "\n{}\n{}\n{}\n{}\n{}", call.compiler, command.directory,
                 extensionOf(command.file), static_cast<int>(command.host), command.appleSystem);
  for (const auto& [name, value] : call.environment)
    key.append("\n").append(name).append("=").append(value);
  const std::scoped_lock guard(lock_);
  return parsed_[key];
}

const Compiler& CommandParser::identify(const Command& command) {
  const std::string& name = command.call.compiler;
  const bool isRelative = contains(name, "/") && !isAbsolute(name);
  const std::scoped_lock guard(lock_);
  const auto [known, isNew] = compilers_.try_emplace(fmt::format(
      "{}\n{}\n{}", name, static_cast<int>(command.host), isRelative ? command.directory : ""));
  if (isNew)
    known->second = identifyCompiler(name, command.host, command.directory, buildFolder_, tree_);
  return known->second;
}

std::vector<SharedOptions> CommandParser::makeOptions(Command command) {
  CompilerCall& call = command.call;
  call.compiler = remapped(call.compiler, edits_);
  const std::string program = programName(call.compiler);
  if (program.empty())
    return {unscannable({RemarkKind::Unchecked,
                         "its command runs no compiler; have the build write the database again"})};
  if (llvm::is_contained(call.arguments, "-cc1") || llvm::is_contained(call.arguments, "-cc1as") ||
      program.starts_with("cc1"))
    return {unscannable({RemarkKind::Skipped, "it is a compiler's internal -cc1 command"})};
  if (identify(command).family == Family::OtherLanguage)
    return {unscannable({RemarkKind::Skipped, program + " is not a C or C++ compiler"})};
  if (!tree_.isFolder(command.directory))
    return {unscannable({RemarkKind::Unchecked, "its \"directory\" does not exist; configure the "
                                                "build again, or use --remap"})};

  if (identify(command).clMode)
    addArgumentsOfEnvironment(call);
  Expansion expansion = expandResponseFiles(std::move(call.arguments), identify(command),
                                            command.directory, edits_, tree_);
  call.arguments = std::move(expansion.arguments);
  command.remarks = std::move(expansion.remarks);
  command.language =
      translateFrontDriver(call, command.file, command.host, command.directory, tree_);
  editFlags(call.arguments, edits_);

  const std::string appleSystem = identify(command).clMode ? "" : appleSystemOf(call);
  if (!appleSystem.empty() && command.host == Host::Local)
    command.host = Host::Apple;
  Words architectures = appleSystem.empty() ? Words() : architecturesOf(call.arguments);
  if (architectures.empty())
    architectures.emplace_back();

  std::vector<SharedOptions> options;
  for (const std::string& architecture : architectures) {
    Compiler compiler = identify(command);
    if (!architecture.empty()) {
      compiler.target = architecture + "-" + appleSystem;
    } else if (!appleSystem.empty() && compiler.target.empty() &&
               statedTarget(call.arguments).empty()) {
      compiler.target = "arm64-" + appleSystem;
      compiler.doubts.push_back(
          {"the command names no architecture and is taken for arm64",
           "name it with --add-flag=--target=x86_64-" + appleSystem + " or the like",
           {"arm", "aarch", "x86", "amd64", "sse", "avx"}});
    }
    options.push_back(std::make_shared<CompileOptions>(makeOptions(
        command, argumentsForArchitecture(call.arguments, architecture), std::move(compiler))));
  }
  return options;
}

CompileOptions CommandParser::makeOptions(const Command& command, const Words& arguments,
                                          Compiler compiler) const {
  if (const std::string_view mode = lastValueOf(arguments, "--driver-mode="); !mode.empty())
    compiler.clMode = mode == "cl";
  else if (compiler.family == Family::Unknown)
    compiler.clMode =
        llvm::is_contained(arguments, "/c") || llvm::is_contained(arguments, "/nologo");

  CompileOptions options;
  options.directory = command.directory;
  options.compiler = std::move(compiler);
  Flags& flags = options.flags;
  flags = selectFlags(arguments,
                      {options.compiler, options.directory, command.call.environment, tree_});
  llvm::append_range(flags.remarks, command.remarks);
  llvm::append_range(flags.doubts, options.compiler.doubts);
  const std::string stated = command.language.empty() ? flags.language : command.language;
  const std::string_view extension = extensionOf(command.file);
  if (isOneOf(stated, {"cuda", "hip"}) || isOneOf(extension, {"cu", "hip"}))
    readAsHostCode(flags, stated == "hip" || (stated != "cuda" && extension == "hip"));
  flags.language = languageOf(stated, command.file, isCxxDriver(command.call));
  if (flags.language.empty())
    return refusedOptions(
        {RemarkKind::Skipped, extension.empty()
                                  ? "a file without an extension is not preprocessed as C"
                                  : fmt::format("a .{} file is not preprocessed as C", extension)});
  addFoldersOfEnvironment(options, command.call.environment, edits_);
  options.dialectKey = dialectKeyOf(options);
  computeHash(options);
  return options;
}

} // namespace incmap::inline commands
