#include "scan/preprocess/PreprocessorConfig.h"

#include "source/ClangCompat.h"
#include "source/ClangInvocation.h"
#include "support/Collections.h"
#include "support/Text.h"

#include <clang/Frontend/TextDiagnosticBuffer.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Support/VirtualFileSystem.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>

namespace incmap {
namespace {

struct DriverRun {
  clang::TextDiagnosticBuffer diagnostics;
  std::shared_ptr<clang::CompilerInvocation> invocation;
  std::unique_ptr<clang::CompilerInstance> instance;

  std::string firstError() const {
    return diagnostics.err_begin() == diagnostics.err_end() ? "" : diagnostics.err_begin()->second;
  }
};

std::unique_ptr<DriverRun> runDriver(const std::vector<std::string>& arguments,
                                     const std::string& directory, const SourceTree& tree) {
  std::vector<const char*> pointers{"/usr/bin/clang", "--no-default-config", "-fsyntax-only"};
  for (const std::string& argument : arguments)
    pointers.push_back(argument.c_str());

  auto driver = std::make_unique<DriverRun>();
  const compat::DriverDiagnostics diagnostics(driver->diagnostics);
  clang::CreateInvocationOptions options;
  options.Diags = diagnostics.engine;
  options.VFS = tree.fileSystemIn(directory);
  options.RecoverOnError = true;

  driver->invocation = clang::createInvocation(pointers, options);
  if (driver->invocation) {
    disableSideEffects(*driver->invocation);
    driver->instance =
        compat::makePreprocessor(std::make_shared<clang::CompilerInvocation>(*driver->invocation),
                                 options.VFS, driver->diagnostics);
  }
  return driver;
}

/// Removes the flag that an error is about, such as a -march value that only GCC knows.
std::optional<std::string> removeBlamedFlag(std::vector<std::string>& flags,
                                            const std::string& error) {
  const auto blamed = std::ranges::find_if(flags, [&](const std::string& flag) {
    const size_t equals = flag.find('=');
    if (equals == std::string::npos)
      return contains(error, "'" + flag + "'");
    return !flag.starts_with("--target") && (contains(error, "'" + flag.substr(0, equals + 1)) ||
                                             contains(error, "'" + flag.substr(equals + 1) + "'"));
  });
  if (blamed == flags.end())
    return std::nullopt;
  std::string flag = std::move(*blamed);
  flags.erase(blamed);
  return flag;
}

std::vector<std::string> argumentsFor(const CompileOptions& options,
                                      const std::vector<std::string>& dialect,
                                      const ToolchainFlags& toolchain) {
  std::vector<std::string> arguments = toolchain.before;
  llvm::append_range(arguments, dialect);
  llvm::append_range(arguments, options.flags.preprocessor);
  llvm::append_range(arguments, toolchain.after);
  if (options.clMode)
    arguments.emplace_back(options.flags.language == "c" ? "/TC" : "/TP");
  else
    arguments.push_back("-x" + options.flags.language);
  arguments.emplace_back("source");
  return arguments;
}

uint8_t foreignSyntaxOf(const clang::LangOptions& language) {
  const bool separators = language.CPlusPlus14;
  return static_cast<uint8_t>((language.Trigraphs ? Syntax::trigraphs : 0) |
                              (language.Digraphs ? 0 : Syntax::digraphs) |
                              (compat::lexesRawStrings(language) ? 0 : Syntax::rawStrings) |
                              (separators ? 0 : Syntax::digitSeparators));
}

void describe(clang::CompilerInstance& instance, FileCache& files, PreprocessorConfig& config) {
  const clang::Preprocessor& preprocessor = instance.getPreprocessor();
  const clang::LangOptions& language = instance.getLangOpts();
  config.predefines = lexFile(preprocessor.getPredefines(), files.strings());
  config.foreignSyntax = foreignSyntaxOf(language);
  config.allowsFastPath =
      !language.MSVCCompat && !language.AsmPreprocessor && config.predefines.complete;
  for (const auto& identifier : preprocessor.getIdentifierTable())
    if (identifier.second->hasMacroDefinition())
      config.builtinMacros.push_back(files.strings().intern(identifier.first()));

  // The driver drops folders that do not exist; the cache must notice when one appears.
  for (const auto& entry : instance.getHeaderSearchOpts().UserEntries)
    files.probe(*config.directory, entry.Path);

  std::string identity = preprocessor.getPredefines();
  const clang::HeaderSearch& search = preprocessor.getHeaderSearchInfo();
  for (auto folder = search.search_dir_begin(); folder != search.angled_dir_begin(); ++folder)
    ++config.searchPath.firstAngled;
  for (const clang::DirectoryLookup& folder : search.search_dir_range()) {
    config.allowsFastPath &= folder.isNormalDir();
    const PathEntry& entry = files.probe(*config.directory, folder.getName());
    config.searchFolders.push_back(&entry);
    config.searchPath.folders.push_back(files.nameInGraph(entry.realPath));
    identity += entry.realPath;
  }
  config.fingerprint = llvm::xxHash64(identity);
}

} // namespace

PreprocessorConfig configurePreprocessor(const CompileOptions& options,
                                         const ToolchainFlags& toolchain, FileCache& files) {
  PreprocessorConfig config;
  config.remarks = toolchain.remarks;
  config.directory = &files.probe(options.directory);
  std::vector<std::string> dialect = options.flags.dialect;
  std::unique_ptr<DriverRun> driver;
  for (;;) {
    driver = runDriver(argumentsFor(options, dialect, toolchain), options.directory, files.tree());
    const std::optional<std::string> flag = removeBlamedFlag(dialect, driver->firstError());
    if (!flag)
      break;
    config.remarks.push_back({RemarkKind::DroppedFlag, *flag});
  }
  const std::string error = driver->firstError();
  if (!driver->instance) {
    config.remarks.push_back({RemarkKind::Unchecked, "Clang cannot use its flags (" + error +
                                                         "); drop the cause with --remove-flag"});
    return config;
  }
  if (!error.empty())
    config.remarks.push_back({RemarkKind::Warning, "Clang objects to the flags: " + error});
  describe(*driver->instance, files, config);
  config.invocation = driver->invocation;
  return config;
}

} // namespace incmap
