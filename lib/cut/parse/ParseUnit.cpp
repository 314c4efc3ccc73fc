#include "cut/parse/ParseUnit.h"

#include "cut/parse/Shelter.h"
#include "cut/parse/Symbols.h"
#include "scan/preprocess/FullPreprocessor.h"
#include "source/ClangCompat.h"
#include "support/Glob.h"
#include "support/Path.h"
#include "support/Text.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Decl.h>
#include <clang/AST/DeclGroup.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Sema/Sema.h>
#include <clang/Tooling/Tooling.h>

namespace incmap::inline cut {
namespace {

/// Clang's <stdatomic.h> gives way to any other further along the search path, but it cannot parse
/// the uses of GCC's.
class WithoutGccAtomics final : public llvm::vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override {
    if (isHidden(path.str()))
      return std::make_error_code(std::errc::no_such_file_or_directory);
    return ProxyFileSystem::status(path);
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine& path) override {
    if (isHidden(path.str()))
      return std::make_error_code(std::errc::no_such_file_or_directory);
    return ProxyFileSystem::openFileForRead(path);
  }

private:
  static bool isHidden(const std::string& path) {
    return matchesName("*/lib*/gcc*/include/stdatomic.h", path);
  }
};

/// The first name or type that a diagnostic is about.
std::string subjectOf(const clang::Diagnostic& diagnostic) {
  using Engine = clang::DiagnosticsEngine;
  for (unsigned index = 0; index < diagnostic.getNumArgs(); ++index) {
    if (!llvm::is_contained({Engine::ak_identifierinfo, Engine::ak_qualtype,
                             Engine::ak_declarationname, Engine::ak_nameddecl},
                            diagnostic.getArgKind(index)))
      continue;
    const std::string format = fmt::format("%{}", index);
    llvm::SmallString<64> quoted;
    diagnostic.FormatDiagnostic(format.data(), format.data() + format.size(), quoted);
    return std::string(between(quoted.str(), "'", "'"));
  }
  return "";
}

class ComplaintRecorder final : public clang::DiagnosticConsumer {
public:
  explicit ComplaintRecorder(Recording& recording) : recording_(recording) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override {
    if (recording_.hasStopped())
      return;
    const llvm::StringRef option =
        diagnostic.getDiags()->getDiagnosticIDs()->getWarningOptionForDiag(diagnostic.getID());
    if (isOneOf(option, {"unknown-attributes", "ignored-attributes"})) {
      if (diagnostic.getLocation().isValid())
        recording_.noteIgnoredAttribute(diagnostic.getLocation());
      return;
    }
    std::vector<Complaint>& complaints = recording_.facts.complaints;
    llvm::SmallString<128> message;
    diagnostic.FormatDiagnostic(message);
    constexpr size_t longest = 2000; // It may quote whatever a macro or a template has made.
    const Place place =
        recording_.sources != nullptr ? recording_.placeOf(diagnostic.getLocation()) : Place();
    if (level != clang::DiagnosticsEngine::Note) {
      // What a flag can turn off, another compiler may well accept.
      const bool isError = level >= clang::DiagnosticsEngine::Error && option.empty();
      complaints.push_back({isError,
                            diagnostic.getID(),
                            shortened(message.str(), longest),
                            {recording_.facts.watchedPlace(place)},
                            {},
                            subjectOf(diagnostic)});
      startsInSystem_ = !recording_.facts.isWatched(place.file);
    } else if (complaints.empty()) {
      return;
    } else if (!isPointOfInstantiation(diagnostic.getLocation())) {
      complaints.back().notes.push_back(place);
    } else if (recording_.facts.isWatched(place.file)) {
      if (std::exchange(startsInSystem_, false))
        complaints.back().places.clear();
      complaints.back().places.push_back(place);
    }
  }

  const clang::CompilerInstance* instance = nullptr;

private:
  /// Whether the code there asked for a template that Clang is now working on.
  bool isPointOfInstantiation(clang::SourceLocation location) const {
    return instance != nullptr && instance->hasSema() &&
           std::ranges::count(instance->getSema().CodeSynthesisContexts, location,
                              &clang::Sema::CodeSynthesisContext::PointOfInstantiation) > 0;
  }

  Recording& recording_;
  bool startsInSystem_ = false;
};

class TreeRecorder final : public clang::ASTConsumer {
public:
  TreeRecorder(Recording& recording, bool& finished) : recording_(recording), finished_(finished) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    handedOver_.insert(handedOver_.end(), group.begin(), group.end());
    return true;
  }

  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl* variable) override {
    handedOver_.push_back(variable);
  }

  void HandleTranslationUnit(clang::ASTContext& context) override {
    if (recording_.hasStopped())
      return;
    Symbols symbols(context, recording_);
    recordNames(symbols);
    if (recording_.facts.firstError() == nullptr)
      recordMeaning(symbols, handedOver_);
    finished_ = true;
  }

private:
  Recording& recording_;
  bool& finished_;
  std::vector<const clang::Decl*> handedOver_;
};

/// The state of one parse, shared by the pieces that Clang calls.
struct Parse {
  const ParseSetup& setup;
  FileCache& files;
  Recording& recording;
  ComplaintRecorder& complaints;
  bool finished = false;
};

class ParseAction final : public clang::ASTFrontendAction {
public:
  explicit ParseAction(Parse& parse) : parse_(parse) {}

protected:
  /// With these, Clang only checks which headers a file may include. It builds no module.
  bool BeginInvocation(clang::CompilerInstance& instance) override {
    clang::LangOptions& language = instance.getLangOpts();
    for (llvm::StringRef flag : parse_.setup.layering) {
      if (flag.consume_front("-fmodule-name="))
        language.ModuleName = language.CurrentModule = flag;
      else if (flag.consume_front("-fmodule-map-file="))
        instance.getFrontendOpts().ModuleMapFiles.push_back(flag.str());
      else
        language.ModulesDeclUse = true;
      if (flag == "-fmodules-strict-decluse")
        language.ModulesStrictDeclUse = true;
    }
    // Otherwise its `#pragma once` would not count.
    language.IsHeaderFile = !isCFamilySource(instance.getFrontendOpts().Inputs.front().getFile());
    return true;
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& instance,
                                                        llvm::StringRef /*file*/) override {
    parse_.recording.sources = &instance.getSourceManager();
    parse_.complaints.instance = &instance;
    // A header that now arrives by another route keeps its __FILE__.
    recordPreprocessing(instance.getPreprocessor(), parse_.recording, parse_.setup.macros,
                        parse_.files, [&instance](llvm::StringRef name, const SourceFile& file) {
                          instance.getLangOpts().MacroPrefixMap[name.str()] = file.path;
                        });
    instance.getLangOpts().SpellChecking = false; // A guess would hide what a lost name was.
    constexpr unsigned mostBrackets = 65'000;     // GCC has no limit, and Clang counts in 16 bits.
    instance.getLangOpts().BracketDepth = mostBrackets;
    if (parse_.setup.config.access.rules == PathRules::Windows) // For backslashes, as in the scan.
      instance.getLangOpts().MicrosoftExt = true;
    return std::make_unique<TreeRecorder>(parse_.recording, parse_.finished);
  }

private:
  Parse& parse_;
};

class ParseActionFactory final : public clang::tooling::FrontendActionFactory {
public:
  explicit ParseActionFactory(Parse& parse) : parse_(parse) {}

  std::unique_ptr<clang::FrontendAction> create() override {
    return std::make_unique<ParseAction>(parse_);
  }

private:
  Parse& parse_;
};

std::shared_ptr<clang::CompilerInvocation>
invocationFor(const std::string& source, const ParseSetup& setup, const EditedFiles& edits) {
  auto invocation = std::make_shared<clang::CompilerInvocation>(*setup.config.invocation);
  auto& inputs = invocation->getFrontendOpts().Inputs;
  inputs = {clang::FrontendInputFile(source, inputs.front().getKind())};
  invocation->getDiagnosticOpts().IgnoreWarnings = false;
  invocation->getDiagnosticOpts().Warnings = setup.warnings;
  invocation->getDiagnosticOpts().Warnings.insert(
      invocation->getDiagnosticOpts().Warnings.end(),
      {"no-unknown-warning-option", "unknown-attributes", "ignored-attributes"});
  clang::PreprocessorOptions& preprocessor = invocation->getPreprocessorOpts();
  preprocessor.SourceDateEpoch = 0; // Both parses must see one __TIME__.
  for (const auto& [file, edit] : edits)
    preprocessor.addRemappedFile(file->path,
                                 llvm::MemoryBuffer::getMemBuffer(edit.forParsing).release());
  return invocation;
}

bool isCOrCpp(const clang::CompilerInvocation& invocation) {
  const clang::Language language =
      invocation.getFrontendOpts().Inputs.front().getKind().getLanguage();
  return language == clang::Language::C || language == clang::Language::CXX;
}

} // namespace

UnitMeaning parseUnit(const std::string& source, const ParseSetup& setup, const EditedFiles& edits,
                      FileCache& files) {
  UnitMeaning facts;
  facts.source = files.probe(source, setup.config.access.rules).file;
  for (const auto& [file, edit] : edits)
    for (const unsigned line : edit.editedLines)
      facts.edited.insert({file, line});
  const auto giveUp = [&](std::string cause) {
    facts.complaints.push_back({true, 0, std::move(cause), {{facts.source, 0}}, {}});
  };
  if (!setup.config.invocation || !isCOrCpp(*setup.config.invocation)) {
    giveUp(setup.config.invocation ? "it is neither C nor C++" : "Clang cannot use its flags");
    return facts;
  }
  // The scan may have read only directives. The parser has a guard too, but it can take hours over
  // the code that macros yield before they reach a limit.
  if (edits.empty() && setup.asBuilt.invocation) {
    for (Remark& remark : preprocessFully(source, setup.asBuilt, files).remarks) {
      if (remark.kind != RemarkKind::Unchecked)
        continue;
      giveUp(std::move(remark.text));
      facts.complaints.back().places = {
          {files.probe(joinPath(files.root(), remark.file)).file, remark.line}};
      return facts;
    }
  }

  const auto fileSystem = llvm::makeIntrusiveRefCnt<WatchedFileSystem>(files, setup.config.access);
  const auto fileManager = llvm::makeIntrusiveRefCnt<clang::FileManager>(
      clang::FileSystemOptions(),
      llvm::makeIntrusiveRefCnt<WithoutGccAtomics>(fileSystem->withOverlays()));
  Recording recording(facts, edits, *fileSystem, files.strings());
  ComplaintRecorder complaints(recording);
  Parse parse{setup, files, recording, complaints};
  // Code without its headers is just where Clang's recovery from errors is least tried.
  std::optional<std::string> failure = runSheltered([&] {
    ParseActionFactory(parse).runInvocation(invocationFor(source, setup, edits), fileManager.get(),
                                            std::make_shared<clang::PCHContainerOperations>(),
                                            &complaints);
  });
  for (const Remark& refusal : fileSystem->refusals)
    giveUp(refusal.file + ": " + refusal.text);
  if (failure)
    giveUp(std::move(*failure));
  else if (!parse.finished && facts.firstError() == nullptr)
    giveUp("Clang could not start on it");
  return facts;
}

} // namespace incmap::inline cut
