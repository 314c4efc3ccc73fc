#include "scan/preprocess/FullPreprocessor.h"

#include "source/ClangCompat.h"
#include "support/Limits.h"
#include "support/Path.h"

#include <clang/Frontend/FrontendActions.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/LexDiagnostic.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Tooling/Tooling.h>
#include <fmt/format.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace incmap {
namespace {

/// The state of one unit, shared by the pieces that Clang calls.
struct UnitState {
  FileCache& files;
  const PreprocessorConfig& config;
  SourceFile* source = nullptr;
  UnitIncludes found = {};

  const PathEntry& entryAt(llvm::StringRef path) const {
    return files.probe(*config.directory, path);
  }

  /// Null for the buffer of predefined macros.
  SourceFile* fileAt(const clang::SourceManager& sources, clang::SourceLocation at) const {
    const clang::OptionalFileEntryRef file = sources.getFileEntryRefForID(sources.getFileID(at));
    return file ? entryAt(file->getName()).file : nullptr;
  }

  void giveUp(std::string_view path, unsigned line, std::string cause) {
    found.remarks.push_back(
        {RemarkKind::Unchecked, std::move(cause), files.nameInGraph(path), line});
  }
};

/// Shows the cache every path that Clang tries, and keeps Clang from opening what would hang it.
class WatchedFileSystem final : public llvm::vfs::ProxyFileSystem {
public:
  explicit WatchedFileSystem(UnitState& unit)
      : ProxyFileSystem(unit.files.tree().fileSystemIn(unit.config.directory->realPath)),
        unit_(unit) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override {
    if (!admit(path.str()))
      return std::make_error_code(std::errc::no_such_file_or_directory);
    return ProxyFileSystem::status(path);
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine& path) override {
    if (!admit(path.str()))
      return std::make_error_code(std::errc::no_such_file_or_directory);
    return ProxyFileSystem::openFileForRead(path);
  }

private:
  bool admit(const std::string& path) {
    const PathEntry& entry = unit_.entryAt(path);
    std::string refusal;
    if (entry.kind == PathKind::Special)
      refusal = "it is a FIFO or a device, and only regular files can be included";
    else if (entry.kind == PathKind::Loop)
      refusal = "its path runs into a symlink loop; mend the link";
    else if (entry.kind == PathKind::Unreadable)
      refusal = "a folder on its path cannot be searched; check its permissions";
    else if (entry.file != nullptr)
      refusal = unit_.files.lexed(*entry.file).refusal;
    if (!refusal.empty())
      unit_.giveUp(withoutDots(joinPath(unit_.config.directory->realPath, path)), 0, refusal);
    return refusal.empty() && entry.kind != PathKind::Absent;
  }

  UnitState& unit_;
};

class IncludeRecorder final : public compat::IncludeCallbacks {
public:
  IncludeRecorder(clang::Preprocessor& preprocessor, UnitState& unit)
      : preprocessor_(preprocessor), unit_(unit) {}

  void If(clang::SourceLocation /*at*/, clang::SourceRange /*range*/,
          ConditionValueKind /*value*/) override {
    expansions_ = 0;
  }

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& /*definition*/,
                    clang::SourceRange /*range*/, const clang::MacroArgs* /*args*/) override {
    if (++expansions_ == limits::macroExpansions)
      unit_.giveUp(unit_.source->path, 0,
                   fmt::format("it runs over the limit of {} macro expansions in a row",
                               limits::macroExpansions));
    if (expansions_ >= limits::macroExpansions) // Starves the expansion.
      name.getIdentifierInfo()->setHasMacroDefinition(false);
  }

protected:
  void onInclude(clang::SourceLocation hash, llvm::StringRef spelling, bool angled,
                 clang::OptionalFileEntryRef target) override {
    expansions_ = 0;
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
    includes.push_back({includer != nullptr ? includer : unit_.source,
                        target ? unit_.entryAt(target->getName()).file : nullptr,
                        unit_.files.strings().intern(spelling),
                        includer != nullptr ? sources.getSpellingLineNumber(hash) : 0, angled});
  }

private:
  clang::Preprocessor& preprocessor_;
  UnitState& unit_;
  bool overLimit_ = false;
  unsigned expansions_ = 0;
};

class ErrorListener final : public clang::DiagnosticConsumer {
public:
  explicit ErrorListener(UnitState& unit) : unit_(unit) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& error) override {
    if (level < clang::DiagnosticsEngine::Error)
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
  UnitState unit{files, config, files.probe(source).file};
  auto invocation = std::make_shared<clang::CompilerInvocation>(*config.invocation);
  auto& inputs = invocation->getFrontendOpts().Inputs;
  inputs = {clang::FrontendInputFile(source, inputs.front().getKind())};

  // One FileManager per unit: it caches relative paths as spelled, whatever the directory.
  const auto fileSystem = llvm::makeIntrusiveRefCnt<WatchedFileSystem>(unit);

  const auto fileManager =
      llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), fileSystem);
  ErrorListener errors(unit);
  RecordActionFactory(unit, errors)
      .runInvocation(std::move(invocation), fileManager.get(),
                     std::make_shared<clang::PCHContainerOperations>(), &errors);
  if (errors.preprocessor == nullptr && unit.found.remarks.empty())
    unit.giveUp(unit.source->path, 0, "Clang could not start on it; check that it is readable");
  return std::move(unit.found);
}

} // namespace incmap
