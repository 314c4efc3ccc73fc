#include "scan/preprocess/FullPreprocessor.h"

#include "source/ClangCompat.h"
#include "source/ExpansionGuard.h"
#include "support/Collections.h"
#include "support/Limits.h"

#include <clang/Frontend/FrontendActions.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/LexDiagnostic.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Tooling/Tooling.h>
#include <fmt/format.h>

#include <map>
#include <optional>

namespace incmap::inline scan {
namespace {

/// The state of one unit, shared by the pieces that Clang calls.
struct UnitState {
  FileCache& files;
  const PreprocessorConfig& config;
  SourceFile* source = nullptr;
  llvm::IntrusiveRefCntPtr<WatchedFileSystem> fileSystem;
  UnitIncludes found = {};
  std::optional<ExpansionGuard> guard = {};

  SourceFile* fileOf(clang::OptionalFileEntryRef file) const {
    return file ? fileSystem->fileAt(file->getName(), file->getUniqueID()) : nullptr;
  }

  /// Null for the buffer of predefined macros.
  SourceFile* fileAt(const clang::SourceManager& sources, clang::SourceLocation at) const {
    return fileOf(sources.getFileEntryRefForID(sources.getFileID(at)));
  }

  bool hasStopped() const { return guard && guard->hasStopped(); }

  void giveUp(std::string_view path, unsigned line, std::string cause) {
    found.remarks.push_back(
        {RemarkKind::Unchecked, std::move(cause), files.nameInGraph(path), line});
  }
};

/// Clang's preprocessor does not report imports, and each release treats them differently. So this
/// takes those of every file that Clang enters, less those in the lines that it skips.
class ImportRecorder final : public clang::PPCallbacks {
public:
  ImportRecorder(const clang::SourceManager& sources, UnitState& unit)
      : sources_(sources), unit_(unit) {}

  void FileChanged(clang::SourceLocation at, FileChangeReason reason,
                   clang::SrcMgr::CharacteristicKind /*kind*/, clang::FileID /*left*/) override {
    // A line marker enters a file too, but in the middle of another.
    if (reason != EnterFile || unit_.hasStopped() || sources_.getFileOffset(at) != 0)
      return;
    if (SourceFile* file = unit_.fileAt(sources_, at))
      for (const Directive& directive : unit_.files.lexed(*file).directives)
        if (directive.concernsModules())
          reached_.emplace(sources_.getFileID(at), RecordedImport{file, &directive});
  }

  void SourceRangeSkipped(clang::SourceRange range, clang::SourceLocation /*endif*/) override {
    for (auto [at, end] = reached_.equal_range(sources_.getFileID(range.getBegin())); at != end;) {
      const unsigned line = at->second.directive->line;
      const bool isSkipped = line > sources_.getSpellingLineNumber(range.getBegin()) &&
                             line < sources_.getSpellingLineNumber(range.getEnd());
      at = isSkipped ? reached_.erase(at) : std::next(at);
    }
  }

  void EndOfMainFile() override {
    for (const auto& [file, import] : reached_)
      unit_.found.imports.push_back(import);
  }

private:
  const clang::SourceManager& sources_;
  UnitState& unit_;
  std::multimap<clang::FileID, RecordedImport> reached_;
};

class IncludeRecorder final : public compat::IncludeCallbacks {
public:
  IncludeRecorder(clang::Preprocessor& preprocessor, UnitState& unit)
      : preprocessor_(preprocessor), unit_(unit) {}

protected:
  void onInclude(clang::SourceLocation hash, llvm::StringRef spelling, bool angled,
                 clang::OptionalFileEntryRef target) override {
    if (unit_.hasStopped())
      return;
    std::vector<RecordedInclude>& includes = unit_.found.includes;
    if (includes.size() >= limits::includesPerUnit) {
      if (!std::exchange(overLimit_, true))
        unit_.giveUp(unit_.source->path, 0,
                     fmt::format("it takes over the limit of {} includes; add include guards",
                                 limits::includesPerUnit));
      if (target) // Clang has no way to stop, but it skips a header marked like this.
        preprocessor_.getHeaderSearchInfo().MarkFileIncludeOnce(*target);
      return;
    }
    const clang::SourceManager& sources = preprocessor_.getSourceManager();
    SourceFile* includer = unit_.fileAt(sources, hash);
    includes.push_back({includer != nullptr ? includer : unit_.source, unit_.fileOf(target),
                        unit_.files.strings().intern(spelling),
                        includer != nullptr ? sources.getSpellingLineNumber(hash) : 0, angled});
  }

private:
  clang::Preprocessor& preprocessor_;
  UnitState& unit_;
  bool overLimit_ = false;
};

class ErrorListener final : public clang::DiagnosticConsumer {
public:
  explicit ErrorListener(UnitState& unit) : unit_(unit) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& error) override {
    if (level < clang::DiagnosticsEngine::Error || unit_.hasStopped())
      return;
    SourceFile* file = nullptr;
    unsigned line = 0;
    if (error.hasSourceManager() && error.getLocation().isValid()) {
      const clang::SourceManager& sources = error.getSourceManager();
      file = unit_.fileAt(sources, sources.getExpansionLoc(error.getLocation()));
      line = sources.getExpansionLineNumber(error.getLocation());
    }
    const std::string& path = (file != nullptr ? file : unit_.source)->path;
    if (error.getID() == clang::diag::err_pp_include_too_deep) {
      unit_.giveUp(path, line,
                   fmt::format("includes are nested deeper than the limit of {}; break the cycle "
                               "with an include guard",
                               limits::includeDepth));
    } else if (losesIncludes(error.getID())) {
      llvm::SmallString<128> message;
      error.FormatDiagnostic(message);
      unit_.giveUp(path, line, "it does not compile: " + message.str().str());
    } else if (file != nullptr && file->inProject && preprocessor != nullptr &&
               (preprocessor->isParsingIfOrElifDirective() || isDirectiveError(error.getID()))) {
      blameDirective(*file, line);
    }
  }

  const clang::Preprocessor* preprocessor = nullptr;

private:
  static bool losesIncludes(unsigned id) {
    namespace diag = clang::diag;
    return id == diag::err_cannot_open_file || id == diag::err_unsupported_bom ||
           id == diag::err_file_modified || id == diag::err_pp_unterminated_conditional ||
           id == diag::err_pp_endif_without_if || id == diag::pp_err_else_without_if ||
           id == diag::pp_err_elif_without_if || id == diag::pp_err_else_after_else ||
           id == diag::pp_err_elif_after_else;
  }

  static bool isDirectiveError(unsigned id) {
    namespace diag = clang::diag;
    return id == diag::err_pp_hash_error || id == diag::err_pp_expects_filename ||
           id == diag::err_pp_empty_filename;
  }

  void blameDirective(SourceFile& file, unsigned line) {
    const Directive* last = nullptr;
    for (const Directive& directive : unit_.files.lexed(file).directives)
      if (directive.line <= line)
        last = &directive;
    if (last != nullptr)
      unit_.found.faults.emplace_back(&file, last);
  }

  UnitState& unit_;
};

class RecordAction final : public clang::PreprocessOnlyAction {
public:
  RecordAction(UnitState& unit, ErrorListener& errors) : unit_(unit), errors_(errors) {}

protected:
  bool BeginSourceFileAction(clang::CompilerInstance& instance) override {
    clang::Preprocessor& preprocessor = instance.getPreprocessor();
    instance.getDiagnostics().setFatalsAsError(true);
    preprocessor.SetSuppressIncludeNotFoundError(true);
    preprocessor.addPPCallbacks(std::make_unique<IncludeRecorder>(preprocessor, unit_));
    if (unit_.config.hasImports)
      preprocessor.addPPCallbacks(
          std::make_unique<ImportRecorder>(instance.getSourceManager(), unit_));
    // Has Clang take a backslash in a header's name for a slash. The macros are already chosen.
    if (unit_.config.access.rules == PathRules::Windows)
      instance.getLangOpts().MicrosoftExt = true;
    // Last, so that it is told of each include before the recorder is.
    unit_.guard.emplace(preprocessor, ExpansionGuard::Scope::Unit,
                        [this, &sources = instance.getSourceManager()](clang::SourceLocation at,
                                                                       std::string cause) {
                          const SourceFile* file = unit_.fileAt(sources, at);
                          unit_.giveUp((file != nullptr ? file : unit_.source)->path,
                                       file != nullptr ? sources.getSpellingLineNumber(at) : 0,
                                       std::move(cause));
                        });
    errors_.preprocessor = &preprocessor;
    return true;
  }

private:
  UnitState& unit_;
  ErrorListener& errors_;
};

class RecordActionFactory final : public clang::tooling::FrontendActionFactory {
public:
  RecordActionFactory(UnitState& unit, ErrorListener& errors) : unit_(unit), errors_(errors) {}

  std::unique_ptr<clang::FrontendAction> create() override {
    return std::make_unique<RecordAction>(unit_, errors_);
  }

private:
  UnitState& unit_;
  ErrorListener& errors_;
};

} // namespace

UnitIncludes preprocessFully(const std::string& source, const PreprocessorConfig& config,
                             FileCache& files) {
  UnitState unit{files, config, files.probe(source, config.access.rules).file,
                 llvm::makeIntrusiveRefCnt<WatchedFileSystem>(files, config.access)};
  auto invocation = std::make_shared<clang::CompilerInvocation>(*config.invocation);
  auto& inputs = invocation->getFrontendOpts().Inputs;
  inputs = {clang::FrontendInputFile(source, inputs.front().getKind())};

  // One FileManager per unit: it caches relative paths as spelled, whatever the directory.
  const auto fileManager = llvm::makeIntrusiveRefCnt<clang::FileManager>(
      clang::FileSystemOptions(), unit.fileSystem->withOverlays());
  ErrorListener errors(unit);
  RecordActionFactory(unit, errors)
      .runInvocation(std::move(invocation), fileManager.get(),
                     std::make_shared<clang::PCHContainerOperations>(), &errors);
  llvm::append_range(unit.found.remarks, unit.fileSystem->refusals);
  unit.found.soughtByClang = unit.fileSystem->soughtNames();
  if (errors.preprocessor == nullptr && unit.found.remarks.empty())
    unit.giveUp(unit.source->path, 0, "Clang could not start on it; check that it is readable");
  return std::move(unit.found);
}

} // namespace incmap::inline scan
