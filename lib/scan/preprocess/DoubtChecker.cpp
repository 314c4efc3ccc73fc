#include "scan/preprocess/DoubtChecker.h"

#include "scan/preprocess/HeaderLookup.h"
#include "source/Blocks.h"
#include "source/Tokens.h"
#include "support/Collections.h"
#include "support/Limits.h"
#include "support/Text.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

namespace incmap::inline scan {
namespace {

using Kind = DirectiveKind;
using Names = DoubtChecker::Names;

bool covers(const Doubt& doubt, std::string_view macro) {
  return std::ranges::any_of(doubt.macros, [&](const std::string& part) {
    if (!part.empty())
      return llvm::StringRef(macro).contains_insensitive(part);
    // The language or a flag decides these, and not the compiler.
    return !isOneOf(macro, {"__cplusplus", "__STDC__", "__STDC_VERSION__", "__OBJC__",
                            "__ASSEMBLER__", "__has_include", "__has_include_next", "__VA_ARGS__",
                            "__VA_OPT__", "__FILE__", "__LINE__", "__COUNTER__", "_OPENMP"});
  });
}

/// The predefined macro that a value goes back to.
struct Origin {
  PooledString macro;
  const Doubt* doubt = nullptr; // Null if the value is certain.
};

class DoubtTracer {
public:
  DoubtTracer(const PreprocessorConfig& config, UnitIncludes& found, FileCache& files)
      : config_(config), found_(found), files_(files), lookup_(files) {}

  std::optional<Remark> run(const std::vector<const Names*>& unit) && {
    for (const Names* names : unit)
      for (const PooledString name : names->reserved)
        for (const Doubt& doubt : config_.doubts)
          if (covers(doubt, name.text()) && !llvm::is_contained(config_.statedMacros, name.text()))
            doubtful_.try_emplace(name.id(), Origin{name, &doubt});
    if (doubtful_.empty())
      return std::nullopt;
    // A reserved name that the project defines is a header guard, or else a stand-in for an
    // operator.
    for (const Names* names : unit)
      for (const Directive& directive : files_.lexed(*names->file).directives)
        if (directive.kind == Kind::Define && !directive.name.text().starts_with("__has_"))
          doubtful_.erase(directive.name.id());

    size_t known = 0;
    for (unsigned round = 0; doubtful_.size() > known; ++round) {
      if (round == limits::nesting)
        return Remark{RemarkKind::Unchecked,
                      fmt::format("its macros depend on the compiler's own through over the limit "
                                  "of {} steps; name the compiler with --query-driver",
                                  limits::nesting),
                      files_.nameInGraph(unit.front()->file->path)};
      known = doubtful_.size();
      for (const Names* names : unit)
        if (std::optional<Remark> remark = walk(*names))
          return remark;
    }
    return std::nullopt;
  }

private:
  /// Takes every branch, as the real compiler may take others than Clang did.
  std::optional<Remark> walk(const Names& names) {
    const LexedFile& lexed = files_.lexed(*names.file);
    std::vector<Origin> origins(lexed.directives.size());
    const auto indexOf = [&](const Directive* each) {
      return static_cast<size_t>(each - lexed.directives.data());
    };
    std::optional<Remark> remark;
    forEachDirective(lexed, [&](const Directive& directive, std::span<const Block> open) {
      Origin& origin = origins[indexOf(&directive)];
      if (open.size() > 1 && directive.opensCondition())
        origin = origins[indexOf(open.rbegin()[1].back())];
      else if (!open.empty() && !directive.opensCondition())
        origin = origins[indexOf(open.back().rbegin()[directive.startsLaterBranch() ? 1 : 0])];
      for (const PooledString name : names.byDirective[indexOf(&directive)])
        if (origin.doubt == nullptr)
          origin = doubtful_.lookup(name.id());
      if (origin.doubt == nullptr || remark)
        return;
      if (directive.kind == Kind::Define || directive.kind == Kind::Undef)
        doubtful_.try_emplace(directive.name.id(), origin);
      else if (mayNameProjectFile(directive, *names.file))
        remark = remarkOn(origin, *names.file, directive.line);
    });
    return remark;
  }

  bool mayNameProjectFile(const Directive& directive, const SourceFile& file) {
    if (!directive.isInclude() && directive.kind != Kind::ModuleImport)
      return false;
    if (!directive.angled)
      return true;
    found_.tested.emplace_back(&file, directive.name);
    lookup_.use(config_.searchFolders, config_.searchPath.firstAngled, config_.access.rules);
    const SourceFile* found = lookup_.find(directive.name, true, *config_.access.directory).file();
    return found != nullptr && found->inProject;
  }

  Remark remarkOn(const Origin& origin, const SourceFile& file, unsigned line) const {
    const Doubt& doubt = *origin.doubt;
    return {RemarkKind::Unchecked,
            fmt::format("this include depends on {0}, and {1}; {2}{3}state the macro with "
                        "--add-flag=-D{0}=VALUE or --add-flag=-U{0}",
                        origin.macro.text(), doubt.cause, doubt.remedy,
                        doubt.remedy.empty() ? "" : ", or "),
            files_.nameInGraph(file.path), line};
  }

  const PreprocessorConfig& config_;
  UnitIncludes& found_;
  FileCache& files_;
  HeaderLookup lookup_;
  llvm::DenseMap<uint32_t, Origin> doubtful_; // By name.
};

} // namespace

std::optional<Remark> DoubtChecker::check(SourceFile& source, UnitIncludes& found,
                                          const PreprocessorConfig& config) {
  if (config.doubts.empty())
    return std::nullopt;
  std::vector<const Names*> unit{&namesIn(source)};
  llvm::DenseSet<const SourceFile*> seen{&source};
  for (const RecordedInclude& include : found.includes)
    if (include.target != nullptr && include.target->inProject &&
        seen.insert(include.target).second)
      unit.push_back(&namesIn(*include.target));
  return DoubtTracer(config, found, files_).run(unit);
}

const Names& DoubtChecker::namesIn(SourceFile& file) {
  const std::vector<Directive>& directives = files_.lexed(file).directives;
  const std::scoped_lock lock(lock_);
  Names& names = names_[&file];
  if (std::exchange(names.file, &file) != nullptr)
    return names;

  llvm::DenseSet<uint32_t> listed;
  for (const Directive& directive : directives) {
    std::vector<PooledString>& read = names.byDirective.emplace_back();
    std::string_view text = directive.opensCondition() || directive.startsLaterBranch()
                                ? operandOf(directive)
                                : directive.text.text();
    if (directive.kind == Kind::Define) // Its text starts with its name.
      text.remove_prefix(std::min(text.size(), directive.name.text().size()));
    for (const std::string_view name : macrosNamedIn(text)) {
      read.push_back(files_.strings().intern(name));
      if (isReservedMacro(name) && listed.insert(read.back().id()).second)
        names.reserved.push_back(read.back());
    }
  }
  return names;
}

} // namespace incmap::inline scan
