#include "scan/Recorder.h"

#include "scan/ClangCompat.h"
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
struct Tape {
  FileCache& files;
  const Setup& setup;
  SourceFile* source = nullptr;
  Recording recording = {};

  const PathEntry& entryAt(llvm::StringRef path) const {
    return files.probe(*setup.directory, path);
  }

  /// Null for the buffer of predefined macros.
  SourceFile* fileAt(const clang::SourceManager& sources, clang::SourceLocation at) const {
    const clang::OptionalFileEntryRef file = sources.getFileEntryRefForID(sources.getFileID(at));
    return file ? entryAt(file->getName()).file : nullptr;
  }

  void giveUp(std::string_view path, unsigned line, std::string cause) {
    recording.remarks.push_back(
        {RemarkKind::Unchecked, std::move(cause), files.nameInGraph(path), line});
  }
};

/// Shows the cache every path that Clang tries, and keeps Clang from opening what would hang it.
class WatchedFileSystem final : public llvm::vfs::ProxyFileSystem {
public:
  explicit WatchedFileSystem(Tape& tape)
      : ProxyFileSystem(llvm::vfs::createPhysicalFileSystem().release()), tape_(tape) {}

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
    const PathEntry& entry = tape_.entryAt(path);
    std::string refusal;
    if (entry.kind == PathKind::Special)
      refusal = "it is a FIFO or a device, and only regular files can be included";
    else if (entry.kind == PathKind::Loop)
      refusal = "its path runs into a symlink loop; mend the link";
    else if (entry.file != nullptr)
      refusal = tape_.files.outline(*entry.file).refusal;
    if (!refusal.empty())
      tape_.giveUp(withoutDots(joinPath(tape_.setup.directory->realPath, path)), 0, refusal);
    return refusal.empty() && entry.kind != PathKind::Absent;
  }

  Tape& tape_;
};

class Recorder final : public compat::IncludeCallbacks {
public:
  Recorder(clang::Preprocessor& preprocessor, Tape& tape)
      : preprocessor_(preprocessor), tape_(tape) {}

  void If(clang::SourceLocation /*at*/, clang::SourceRange /*range*/,
          ConditionValueKind /*value*/) override {
    expansions_ = 0;
  }

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& /*definition*/,
                    clang::SourceRange /*range*/, const clang::MacroArgs* /*args*/) override {
    if (++expansions_ == limits::macroExpansions)
      tape_.giveUp(tape_.source->path, 0,
                   fmt::format("it runs over the limit of {} macro expansions in a row",
                               limits::macroExpansions));
    if (expansions_ >= limits::macroExpansions) // Starves the expansion.
      name.getIdentifierInfo()->setHasMacroDefinition(false);
  }

protected:
  void onInclude(clang::SourceLocation hash, llvm::StringRef spelling, bool angled,
                 clang::OptionalFileEntryRef target) override {
    expansions_ = 0;
    std::vector<RecordedInclude>& includes = tape_.recording.includes;
    if (includes.size() >= limits::includesPerUnit) {
      if (!std::exchange(overLimit_, true))
        tape_.giveUp(tape_.source->path, 0,
                     fmt::format("it takes over the limit of {} includes; add include guards",
                                 limits::includesPerUnit));
      if (target) // Clang has no way to stop, but it skips a header marked like this.
        preprocessor_.getHeaderSearchInfo().MarkFileIncludeOnce(*target);
      return;
    }
    const clang::SourceManager& sources = preprocessor_.getSourceManager();
    SourceFile* includer = tape_.fileAt(sources, hash);
    includes.push_back({includer != nullptr ? includer : tape_.source,
                        target ? tape_.entryAt(target->getName()).file : nullptr,
                        tape_.files.symbols().intern(spelling),
                        includer != nullptr ? sources.getSpellingLineNumber(hash) : 0, angled});
  }

private:
  clang::Preprocessor& preprocessor_;
  Tape& tape_;
  bool overLimit_ = false;
  unsigned expansions_ = 0;
};

class ErrorListener final : public clang::DiagnosticConsumer {
public:
  explicit ErrorListener(Tape& tape) : tape_(tape) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& error) override {
    if (level < clang::DiagnosticsEngine::Error)
      return;
    SourceFile* file = nullptr;
    unsigned line = 0;
    if (error.hasSourceManager() && error.getLocation().isValid()) {
      const clang::SourceManager& sources = error.getSourceManager();
      file = tape_.fileAt(sources, sources.getExpansionLoc(error.getLocation()));
      line = sources.getExpansionLineNumber(error.getLocation());
    }
    const std::string& path = (file != nullptr ? file : tape_.source)->path;
    if (error.getID() == clang::diag::err_pp_include_too_deep) {
      tape_.giveUp(path, line,
                   fmt::format("includes are nested deeper than the limit of {}; break the cycle "
                               "with an include guard",
                               limits::includeDepth));
    } else if (losesIncludes(error.getID())) {
      llvm::SmallString<128> message;
      error.FormatDiagnostic(message);
      tape_.giveUp(path, line, "it does not compile: " + message.str().str());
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
    for (const Directive& directive : tape_.files.outline(file).directives)
      if (directive.line <= line && directive.kind != DirectiveKind::DocCommand)
        last = &directive;
    if (last != nullptr)
      tape_.recording.faults.emplace_back(&file, last);
  }

  Tape& tape_;
};

class RecordAction final : public clang::PreprocessOnlyAction {
public:
  RecordAction(Tape& tape, ErrorListener& errors) : tape_(tape), errors_(errors) {}

protected:
  bool BeginSourceFileAction(clang::CompilerInstance& instance) override {
    clang::Preprocessor& preprocessor = instance.getPreprocessor();
    instance.getDiagnostics().setFatalsAsError(true);
    preprocessor.SetSuppressIncludeNotFoundError(true);
    preprocessor.addPPCallbacks(std::make_unique<Recorder>(preprocessor, tape_));
    errors_.preprocessor = &preprocessor;
    return true;
  }

private:
  Tape& tape_;
  ErrorListener& errors_;
};

class RecordActionFactory final : public clang::tooling::FrontendActionFactory {
public:
  RecordActionFactory(Tape& tape, ErrorListener& errors) : tape_(tape), errors_(errors) {}

  std::unique_ptr<clang::FrontendAction> create() override {
    return std::make_unique<RecordAction>(tape_, errors_);
  }

private:
  Tape& tape_;
  ErrorListener& errors_;
};

} // namespace

Recording recordUnit(const std::string& source, const Setup& setup, FileCache& files) {
  Tape tape{files, setup, files.probe(source).file};
  auto invocation = std::make_shared<clang::CompilerInvocation>(*setup.invocation);
  auto& inputs = invocation->getFrontendOpts().Inputs;
  inputs = {clang::FrontendInputFile(source, inputs.front().getKind())};

  // One FileManager per unit: it caches relative paths as spelled, whatever the directory.
  const auto fileSystem = llvm::makeIntrusiveRefCnt<WatchedFileSystem>(tape);
  const bool entered = !fileSystem->setCurrentWorkingDirectory(setup.directory->realPath);
  const auto fileManager =
      llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), fileSystem);
  ErrorListener errors(tape);
  if (entered)
    RecordActionFactory(tape, errors)
        .runInvocation(std::move(invocation), fileManager.get(),
                       std::make_shared<clang::PCHContainerOperations>(), &errors);
  if (errors.preprocessor == nullptr && tape.recording.remarks.empty())
    tape.giveUp(tape.source->path, 0, "Clang could not start on it; check that it is readable");
  return std::move(tape.recording);
}

} // namespace incmap
