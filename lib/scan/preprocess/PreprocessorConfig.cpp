#include "scan/preprocess/PreprocessorConfig.h"

#include "commands/flags/DroppedFlags.h"
#include "source/ClangCompat.h"
#include "source/ClangInvocation.h"
#include "support/Collections.h"
#include "support/Text.h"

#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Support/VirtualFileSystem.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>

namespace incmap::inline scan {
namespace {

struct FirstError final : clang::DiagnosticConsumer {
  std::string message;
  Words subjects; // The flags and values that the message quotes.

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override {
    if (level < clang::DiagnosticsEngine::Error || !message.empty())
      return;
    llvm::SmallString<128> text;
    diagnostic.FormatDiagnostic(text);
    message = text.str();
    for (unsigned index = 0; index < diagnostic.getNumArgs(); ++index)
      if (diagnostic.getArgKind(index) == clang::DiagnosticsEngine::ak_std_string)
        subjects.push_back(diagnostic.getArgStdStr(index));
      else if (diagnostic.getArgKind(index) == clang::DiagnosticsEngine::ak_c_string)
        subjects.emplace_back(diagnostic.getArgCStr(index));
  }
};

struct DriverRun {
  FirstError error;
  std::shared_ptr<clang::CompilerInvocation> invocation;
  std::unique_ptr<clang::CompilerInstance> instance;
  std::vector<Remark> refusals; // Of items of the search path.
  std::vector<NameKey> sought;
};

std::unique_ptr<DriverRun> runDriver(const std::vector<std::string>& arguments,
                                     const FileAccess& access, FileCache& files) {
  std::vector<const char*> pointers{"/usr/bin/clang", "--no-default-config", "-fsyntax-only"};
  for (const std::string& argument : arguments)
    pointers.push_back(argument.c_str());

  auto driver = std::make_unique<DriverRun>();
  const compat::DriverDiagnostics diagnostics(driver->error);
  clang::CreateInvocationOptions options;
  options.Diags = diagnostics.engine;
  const auto watched = llvm::makeIntrusiveRefCnt<WatchedFileSystem>(files, access);
  options.VFS = watched->withOverlays();
  options.RecoverOnError = true;

  driver->invocation = clang::createInvocation(pointers, options);
  if (driver->invocation) {
    disableSideEffects(*driver->invocation);
    watched->refusals.clear(); // The driver looks in many places that have no bearing on the build.
    driver->instance =
        compat::makePreprocessor(std::make_shared<clang::CompilerInvocation>(*driver->invocation),
                                 options.VFS, driver->error);
    driver->refusals = std::move(watched->refusals);
  }
  driver->sought = watched->soughtNames();
  return driver;
}

/// Whether the error is about this flag, as for a -march value that only GCC knows.
bool isBlamed(const Words& flag, const FirstError& error) {
  if (flag.front().starts_with("--target") || flag.front() == "-target")
    return false;
  return std::ranges::any_of(flag, [&](std::string word) {
    word = replaceAll(word, "/clang:", "");
    const size_t equals = word.find('=');
    return std::ranges::any_of(error.subjects, [&](const std::string& subject) {
      return equals == std::string::npos ? subject == word || subject.starts_with(word + " ")
                                         : subject.starts_with(word.substr(0, equals + 1)) ||
                                               subject == word.substr(equals + 1);
    });
  });
}

/// For a GPU target, the driver would run a program to learn what "native" means.
bool probesForGpu(const Words& flag, const std::vector<Words>& dialect, const Compiler& compiler) {
  const auto namesGpu = [](const std::string& word) {
    return contains(word, "amdgcn") || contains(word, "nvptx") || contains(word, "r600");
  };
  return flag.back().ends_with("=native") &&
         (namesGpu(compiler.target) ||
          std::ranges::any_of(dialect, [&](const Words& other) { return namesGpu(other.back()); }));
}

/// Sorts the doubts that remain into those that always count and those that may.
void settleDoubts(std::vector<Doubt> doubts, bool queried, PreprocessorConfig& config) {
  for (Doubt& doubt : doubts) {
    if (queried && doubt.endsWithQuery)
      continue;
    if (doubt.macros.empty())
      config.remarks.push_back({RemarkKind::Unchecked, doubt.cause + "; " + doubt.remedy});
    else
      config.doubts.push_back(std::move(doubt));
  }
}

std::vector<std::string> argumentsFor(const CompileOptions& options,
                                      const std::vector<Words>& dialect,
                                      const ToolchainFlags& toolchain) {
  std::vector<std::string> arguments = toolchain.before;
  for (const Words& flag : dialect)
    llvm::append_range(arguments, flag);
  llvm::append_range(arguments, options.flags.preprocessor);
  llvm::append_range(arguments, toolchain.after);
  if (options.compiler.clMode)
    arguments.emplace_back(options.flags.language == "c" ? "/TC" : "/TP");
  else
    arguments.push_back("-x" + options.flags.language);
  arguments.emplace_back("source");
  return arguments;
}

SyntaxSet foreignSyntaxOf(const clang::LangOptions& language) {
  SyntaxSet foreign;
  for (const auto& [syntax, differs] :
       {std::pair<Syntax, bool>{Syntax::Trigraph, language.Trigraphs},
        {Syntax::Digraph, !language.Digraphs},
        {Syntax::RawString, !compat::lexesRawStrings(language)},
        {Syntax::DigitSeparator, !language.CPlusPlus14}})
    foreign[static_cast<size_t>(syntax)] = differs;
  return foreign;
}

void describe(clang::CompilerInstance& instance, FileCache& files, PreprocessorConfig& config) {
  const clang::Preprocessor& preprocessor = instance.getPreprocessor();
  const clang::LangOptions& language = instance.getLangOpts();
  config.predefines = lexFile(preprocessor.getPredefines(), files.strings());
  config.foreignSyntax = foreignSyntaxOf(language);
  if (language.MSVCCompat)
    config.obstacle = "MSVC's order of lookup";
  else if (language.AsmPreprocessor)
    config.obstacle = "assembly";
  else if (!config.access.overlays.empty())
    config.obstacle = "an overlay of files";
  else if (config.predefines.obstacle)
    config.obstacle = config.predefines.obstacle->what;
  config.hasImports = language.CPlusPlus;
  for (const auto& identifier : preprocessor.getIdentifierTable())
    if (identifier.second->hasMacroDefinition())
      config.builtinMacros.push_back(files.strings().intern(identifier.first()));

  std::string identity = preprocessor.getPredefines();
  const clang::HeaderSearch& search = preprocessor.getHeaderSearchInfo();
  for (auto folder = search.search_dir_begin(); folder != search.angled_dir_begin(); ++folder)
    ++config.searchPath.firstAngled;
  config.hasAngledUserFolders =
      std::ranges::any_of(instance.getHeaderSearchOpts().UserEntries, [](const auto& entry) {
        return entry.Group > clang::frontend::Quoted && entry.Group < clang::frontend::System;
      });
  for (const clang::DirectoryLookup& folder : search.search_dir_range()) {
    if (!folder.isNormalDir())
      config.obstacle = "a framework or a header map";
    const PathEntry& entry =
        files.probe(*config.access.directory, folder.getName(), config.access.rules);
    if (entry.realPath.empty()) { // It exists only in an overlay.
      config.searchPath.firstAngled -=
          config.searchFolders.size() < config.searchPath.firstAngled ? 1U : 0U;
      continue;
    }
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
  config.statedMacros = options.flags.statedMacros;
  config.access = {.directory = &files.probe(options.directory),
                   .rules = options.pathRules(),
                   .readsUtf16 = options.compiler.family == Family::Msvc,
                   .overlays = options.flags.overlays};
  std::vector<Doubt> doubts = options.flags.doubts;
  std::vector<Words> dialect = options.flags.dialect;
  std::unique_ptr<DriverRun> driver;
  for (;;) {
    auto unusable = std::ranges::find_if(
        dialect, [&](const Words& flag) { return probesForGpu(flag, dialect, options.compiler); });
    if (unusable == dialect.end()) {
      driver = runDriver(argumentsFor(options, dialect, toolchain), config.access, files);
      if (driver->error.message.empty())
        break;
      unusable = std::ranges::find_if(
          dialect, [&](const Words& flag) { return isBlamed(flag, driver->error); });
    }
    if (unusable == dialect.end())
      break;
    config.remarks.push_back({RemarkKind::DroppedFlag, join(*unusable, " ")});
    if (std::optional<Doubt> doubt = doubtAboutDropped(unusable->front(), options.compiler))
      doubts.push_back(std::move(*doubt));
    dialect.erase(unusable);
  }
  config.sought = std::move(driver->sought);
  llvm::append_range(config.sought, keysOfPath(options.directory));
  llvm::append_range(doubts, toolchain.doubts);
  config.query = toolchain.query;
  config.restartsIncludeNext =
      options.compiler.family == Family::Gcc || options.compiler.family == Family::Unknown;
  settleDoubts(std::move(doubts), !toolchain.query.empty(), config);
  const std::string& error = driver->error.message;
  if (!driver->instance) {
    config.remarks.push_back(
        {RemarkKind::Unchecked, "Clang cannot use its flags (" + error +
                                    "); drop the cause with --remove-flag, or name a target that "
                                    "Clang has with --add-flag=--target=TARGET"});
    return config;
  }
  if (!error.empty())
    config.remarks.push_back({RemarkKind::Warning, "Clang objects to the flags: " + error});
  llvm::append_range(config.remarks, driver->refusals);
  describe(*driver->instance, files, config);
  config.invocation = driver->invocation;
  return config;
}

} // namespace incmap::inline scan
