// ClangCompat.h - Every difference between the versions of Clang that incmap builds with.
#pragma once

#include <clang/Basic/Version.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/ExternalPreprocessorSource.h>
#include <clang/Lex/PPCallbacks.h>
#include <clang/Tooling/Inclusions/StandardLibrary.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Option/OptTable.h>

#if CLANG_VERSION_MAJOR >= 22
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Options/Options.h>
#else
#include <clang/Driver/Options.h>
#endif

namespace incmap::inline source::compat {

#if CLANG_VERSION_MAJOR >= 22
namespace options = clang::options;
using clang::getDriverOptTable;
#else
namespace options = clang::driver::options;
using clang::driver::getDriverOptTable;
#endif

/// Whose spellings to take: those of clang, of clang-cl or of `clang -cc1`.
enum class OptionSet : uint8_t { Driver, Cl, Frontend };

inline llvm::opt::InputArgList parseArguments(llvm::ArrayRef<const char*> arguments,
                                              OptionSet set) {
  const bool clMode = set == OptionSet::Cl;
  unsigned missingIndex = 0;
  unsigned missingCount = 0;
#if CLANG_VERSION_MAJOR >= 18
  const unsigned visible = set == OptionSet::Frontend ? unsigned{options::CC1Option}
                           : clMode                   ? unsigned{options::CLOption}
                                                      : unsigned{options::ClangOption};
  return getDriverOptTable().ParseArgs(arguments, missingIndex, missingCount,
                                       llvm::opt::Visibility(visible));
#else
  if (set == OptionSet::Frontend)
    return getDriverOptTable().ParseArgs(arguments, missingIndex, missingCount, options::CC1Option);
  return getDriverOptTable().ParseArgs(
      arguments, missingIndex, missingCount,
      clMode ? options::CLOption | options::CLDXCOption | options::CoreOption : 0,
      options::NoDriverOption | options::FlangOnlyOption |
          (clMode ? 0 : options::CLOption | options::DXCOption | options::CLDXCOption));
#endif
}

/// A diagnostics engine for the driver, which runs before there is a compiler instance.
class DriverDiagnostics {
public:
  explicit DriverDiagnostics(clang::DiagnosticConsumer& consumer)
#if CLANG_VERSION_MAJOR >= 21
      : engine(new clang::DiagnosticsEngine(new clang::DiagnosticIDs, options_, &consumer, false)) {
#else
      : engine(new clang::DiagnosticsEngine(new clang::DiagnosticIDs, new clang::DiagnosticOptions,
                                            &consumer, false)) {
#endif
    engine->setIgnoreAllWarnings(true);
  }

private:
#if CLANG_VERSION_MAJOR >= 21
  clang::DiagnosticOptions options_;
#endif

public:
  llvm::IntrusiveRefCntPtr<clang::DiagnosticsEngine> engine;
};

/// An instance with a preprocessor that has not started. Null if the target is unusable.
inline std::unique_ptr<clang::CompilerInstance>
makePreprocessor(std::shared_ptr<clang::CompilerInvocation> invocation,
                 llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> fileSystem,
                 clang::DiagnosticConsumer& consumer) {
#if CLANG_VERSION_MAJOR >= 22
  auto instance = std::make_unique<clang::CompilerInstance>(std::move(invocation));
  instance->createVirtualFileSystem(std::move(fileSystem), &consumer);
  instance->createDiagnostics(&consumer, false);
  instance->createFileManager();
  instance->createSourceManager();
#else
  auto instance = std::make_unique<clang::CompilerInstance>();
  instance->setInvocation(std::move(invocation));
  instance->createDiagnostics(&consumer, false);
  instance->createSourceManager(*instance->createFileManager(std::move(fileSystem)));
#endif
  instance->getDiagnostics().setFatalsAsError(true);
  if (!instance->createTarget())
    return nullptr;
  instance->createPreprocessor(clang::TU_Complete);
  return instance;
}

inline bool lexesRawStrings(const clang::LangOptions& language) {
#if CLANG_VERSION_MAJOR >= 19
  return language.RawStringLiterals;
#else
  return language.CPlusPlus11;
#endif
}

/// The headers that the standard names for `name` in a scope such as "std::", as "<a> <b>".
inline std::string standardHeadersOf(llvm::StringRef scope, llvm::StringRef name,
                                     [[maybe_unused]] bool isCpp) {
  namespace stdlib = clang::tooling::stdlib;
#if CLANG_VERSION_MAJOR >= 17
  const auto symbol =
      stdlib::Symbol::named(scope, name, isCpp ? stdlib::Lang::CXX : stdlib::Lang::C);
#else
  const auto symbol = stdlib::Symbol::named(scope, name);
#endif
  std::string names;
  if (symbol)
    for (const stdlib::Header& header : symbol->headers())
      names += (names.empty() ? "" : " ") + header.name().str();
  return names;
}

/// The using-declaration through which a UsingType names its type. A template, so that this header
/// needs none of the syntax tree's.
template <typename UsingType>
auto* shadowOf(const UsingType& type) {
#if CLANG_VERSION_MAJOR >= 22
  return type.getDecl();
#else
  return type.getFoundDecl();
#endif
}

/// PPCallbacks with one signature for InclusionDirective.
class IncludeCallbacks : public clang::PPCallbacks {
protected:
  virtual void onInclude(clang::SourceLocation hash, llvm::StringRef spelling, bool angled,
                         clang::OptionalFileEntryRef target) = 0;

public:
  void InclusionDirective(clang::SourceLocation hash, const clang::Token& /*keyword*/,
                          llvm::StringRef spelling, bool angled, clang::CharSourceRange /*range*/,
                          clang::OptionalFileEntryRef target, llvm::StringRef /*searchPath*/,
                          llvm::StringRef /*relativePath*/, const clang::Module* /*module*/,
#if CLANG_VERSION_MAJOR >= 19
                          bool /*moduleImported*/,
#endif
                          clang::SrcMgr::CharacteristicKind /*kind*/) final {
    onInclude(hash, spelling, angled, target);
  }
};

/// The hook through which precompiled headers supply a macro when it is first needed.
class LazyMacroSource : public clang::ExternalPreprocessorSource {
protected:
  virtual void onLookup(clang::IdentifierInfo& identifier) = 0;

public:
#if CLANG_VERSION_MAJOR >= 19
  void updateOutOfDateIdentifier(const clang::IdentifierInfo& identifier) final {
    onLookup(const_cast<clang::IdentifierInfo&>(identifier));
  }
  clang::IdentifierInfo* GetIdentifier(uint64_t /*id*/) final { return nullptr; }
#else
  void updateOutOfDateIdentifier(clang::IdentifierInfo& identifier) final { onLookup(identifier); }
  clang::IdentifierInfo* GetIdentifier(unsigned /*id*/) final { return nullptr; }
#endif
  void ReadDefinedMacros() final {}
  clang::Module* getModule(unsigned /*id*/) final { return nullptr; }
};

} // namespace incmap::inline source::compat
