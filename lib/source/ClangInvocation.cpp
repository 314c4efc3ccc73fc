#include "source/ClangInvocation.h"

#include "source/ClangCompat.h"

#include <clang/Lex/PreprocessorOptions.h>

namespace incmap {

void disableSideEffects(clang::CompilerInvocation& invocation) {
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

std::shared_ptr<const clang::CompilerInvocation> neutralInvocation() {
  clang::IgnoringDiagConsumer ignoring;
  const compat::DriverDiagnostics diagnostics(ignoring);
  auto invocation = std::make_shared<clang::CompilerInvocation>();
  clang::CompilerInvocation::CreateFromArgs(*invocation, {"-x", "c++", "-std=gnu++17"},
                                            *diagnostics.engine);
  disableSideEffects(*invocation);
  return invocation;
}

std::string clangVersion() {
  return clang::getClangFullVersion();
}

} // namespace incmap
