#include "scan/Setup.h"

#include "scan/ClangCompat.h"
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

/// A second lock on the door that selectFlags keeps shut: nothing is written or loaded.
void makeHarmless(clang::CompilerInvocation& invocation) {
  invocation.getDependencyOutputOpts() = clang::DependencyOutputOptions();
  clang::FrontendOptions& frontend = invocation.getFrontendOpts();
  frontend.DisableFree = false;
  frontend.Plugins.clear();
  frontend.AddPluginActions.clear();
  frontend.StatsFile.clear();
  clang::DiagnosticOptions& diagnostics = invocation.getDiagnosticOpts();
  diagnostics.IgnoreWarnings = true;
  diagnostics.ErrorLimit = 0;
  diagnostics.ShowCarets = false;
  diagnostics.DiagnosticSerializationFile.clear();
  diagnostics.DiagnosticLogFile.clear();
  invocation.getPreprocessorOpts().ImplicitPCHInclude.clear();
  invocation.getPreprocessorOpts().DisablePragmaDebugCrash = true;
}

struct Attempt {
  clang::TextDiagnosticBuffer diagnostics;
  std::shared_ptr<clang::CompilerInvocation> invocation;
  std::unique_ptr<clang::CompilerInstance> instance;

  std::string firstError() const {
    return diagnostics.err_begin() == diagnostics.err_end() ? "" : diagnostics.err_begin()->second;
  }
};

std::unique_ptr<Attempt> runDriver(const std::vector<std::string>& arguments,
                                   const std::string& directory) {
  std::vector<const char*> pointers{"/usr/bin/clang", "--no-default-config", "-fsyntax-only"};
  for (const std::string& argument : arguments)
    pointers.push_back(argument.c_str());

  auto attempt = std::make_unique<Attempt>();
  const compat::DriverDiagnostics diagnostics(attempt->diagnostics);
  clang::CreateInvocationOptions options;
  options.Diags = diagnostics.engine;
  options.VFS = llvm::vfs::createPhysicalFileSystem().release();
  options.RecoverOnError = true;
  if (options.VFS->setCurrentWorkingDirectory(directory))
    return attempt;
  attempt->invocation = clang::createInvocation(pointers, options);
  if (attempt->invocation) {
    makeHarmless(*attempt->invocation);
    attempt->instance =
        compat::makePreprocessor(std::make_shared<clang::CompilerInvocation>(*attempt->invocation),
                                 options.VFS, attempt->diagnostics);
  }
  return attempt;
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

std::vector<std::string> argumentsFor(const Recipe& recipe, const std::vector<std::string>& dialect,
                                      const Disguise& disguise) {
  std::vector<std::string> arguments = disguise.before;
  append(arguments, dialect);
  append(arguments, recipe.flags.preprocessor);
  append(arguments, disguise.after);
  if (recipe.clMode)
    arguments.emplace_back(recipe.flags.language == "c" ? "/TC" : "/TP");
  else
    arguments.push_back("-x" + recipe.flags.language);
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

void describe(clang::CompilerInstance& instance, FileCache& files, Setup& setup) {
  const clang::Preprocessor& preprocessor = instance.getPreprocessor();
  const clang::LangOptions& language = instance.getLangOpts();
  setup.predefines = outlineOf(preprocessor.getPredefines(), files.symbols());
  setup.foreignSyntax = foreignSyntaxOf(language);
  setup.replayable = !language.MSVCCompat && !language.AsmPreprocessor && setup.predefines.complete;
  for (const auto& identifier : preprocessor.getIdentifierTable())
    if (identifier.second->hasMacroDefinition())
      setup.builtinMacros.push_back(files.symbols().intern(identifier.first()));

  // The driver drops folders that do not exist; the cache must notice when one appears.
  for (const auto& entry : instance.getHeaderSearchOpts().UserEntries)
    files.probe(*setup.directory, entry.Path);

  std::string identity = preprocessor.getPredefines();
  const clang::HeaderSearch& search = preprocessor.getHeaderSearchInfo();
  for (auto folder = search.search_dir_begin(); folder != search.angled_dir_begin(); ++folder)
    ++setup.searchPath.firstAngled;
  for (const clang::DirectoryLookup& folder : search.search_dir_range()) {
    setup.replayable &= folder.isNormalDir();
    const PathEntry& entry = files.probe(*setup.directory, folder.getName());
    setup.searchFolders.push_back(&entry);
    setup.searchPath.folders.push_back(files.nameInGraph(entry.realPath));
    identity += entry.realPath;
  }
  setup.fingerprint = llvm::xxHash64(identity);
}

} // namespace

Setup makeSetup(const Recipe& recipe, const Disguise& disguise, FileCache& files) {
  Setup setup;
  setup.remarks = disguise.remarks;
  setup.directory = &files.probe(recipe.directory);
  std::vector<std::string> dialect = recipe.flags.dialect;
  std::unique_ptr<Attempt> attempt;
  for (;;) {
    attempt = runDriver(argumentsFor(recipe, dialect, disguise), recipe.directory);
    const std::optional<std::string> flag = removeBlamedFlag(dialect, attempt->firstError());
    if (!flag)
      break;
    setup.remarks.push_back({RemarkKind::DroppedFlag, *flag});
  }
  const std::string error = attempt->firstError();
  if (!attempt->instance) {
    setup.remarks.push_back({RemarkKind::Unchecked, "Clang cannot use its flags (" + error +
                                                        "); drop the cause with --remove-flag"});
    return setup;
  }
  if (!error.empty())
    setup.remarks.push_back({RemarkKind::Warning, "Clang objects to the flags: " + error});
  describe(*attempt->instance, files, setup);
  setup.invocation = attempt->invocation;
  return setup;
}

std::shared_ptr<const clang::CompilerInvocation> neutralInvocation() {
  clang::IgnoringDiagConsumer ignoring;
  const compat::DriverDiagnostics diagnostics(ignoring);
  auto invocation = std::make_shared<clang::CompilerInvocation>();
  clang::CompilerInvocation::CreateFromArgs(*invocation, {"-x", "c++", "-std=gnu++17"},
                                            *diagnostics.engine);
  makeHarmless(*invocation);
  return invocation;
}

std::string clangVersion() {
  return clang::getClangFullVersion();
}

} // namespace incmap
