#include "source/ClangInvocation.h"

#include "source/ClangCompat.h"

#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace incmap::inline source {

void disableSideEffects(clang::CompilerInvocation& invocation) {
  invocation.getDependencyOutputOpts() = clang::DependencyOutputOptions();
  clang::FrontendOptions& frontend = invocation.getFrontendOpts();
  frontend.DisableFree = false;
  frontend.Plugins.clear();
  frontend.AddPluginActions.clear();
  frontend.StatsFile.clear();
  frontend.ShowStats = false;
  frontend.ModuleFiles.clear();
  frontend.ModuleMapFiles.clear();
  frontend.ASTMergeFiles.clear();
  frontend.CodeCompletionAt = {};
  invocation.getHeaderSearchOpts().Verbose = false;
  clang::DiagnosticOptions& diagnostics = invocation.getDiagnosticOpts();
  diagnostics.IgnoreWarnings = true;
  diagnostics.ErrorLimit = 0;
  diagnostics.ShowCarets = false;
  diagnostics.VerifyDiagnostics = false;
  diagnostics.DiagnosticSerializationFile.clear();
  diagnostics.DiagnosticLogFile.clear();
  invocation.getPreprocessorOpts().ImplicitPCHInclude.clear();
  invocation.getPreprocessorOpts().ChainedIncludes.clear();
  invocation.getPreprocessorOpts().DisablePragmaDebugCrash = true;
}

std::shared_ptr<const clang::CompilerInvocation> neutralInvocation() {
  clang::IgnoringDiagConsumer ignoring;
  const compat::DriverDiagnostics diagnostics(ignoring);
  auto invocation = std::make_shared<clang::CompilerInvocation>();
  clang::CompilerInvocation::CreateFromArgs(*invocation, {"-x", "c++", "-std=gnu++17"},
                                            *diagnostics.engine);
  disableSideEffects(*invocation);
  return invocation;
}

const std::string& neutralPredefines() {
  static const std::string text = [] {
    clang::IgnoringDiagConsumer ignoring;
    auto invocation = std::make_shared<clang::CompilerInvocation>(*neutralInvocation());
    return "#define __GNUC__ 4\n" + compat::makePreprocessor(std::move(invocation),
                                                             new llvm::vfs::InMemoryFileSystem,
                                                             ignoring)
                                        ->getPreprocessor()
                                        .getPredefines();
  }();
  return text;
}

bool clangKnowsTarget(const std::string& target) {
  clang::IgnoringDiagConsumer ignoring;
  const compat::DriverDiagnostics diagnostics(ignoring);
  auto invocation = std::make_shared<clang::CompilerInvocation>();
  clang::CompilerInvocation::CreateFromArgs(*invocation, {"-triple", target.c_str()},
                                            *diagnostics.engine);
  return compat::makePreprocessor(std::move(invocation), new llvm::vfs::InMemoryFileSystem,
                                  ignoring) != nullptr;
}

std::string clangVersion() {
  return clang::getClangFullVersion();
}

} // namespace incmap::inline source
