#include "scan/uncompiled/Digests.h"

#include "scan/store/PackedFields.h"
#include "source/Expansion.h"
#include "source/IncludeConditions.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

namespace incmap::inline scan {

namespace {

std::vector<Digest::HeaderMacro> headerMacrosOf(const LexedFile& lexed) {
  std::vector<Digest::HeaderMacro> macros;
  for (const Directive& define : lexed.directives) {
    if (define.kind != DirectiveKind::Define)
      continue;
    const std::string_view body =
        llvm::StringRef(define.text.text()).drop_front(define.name.text().size()).trim(" \t\\\r\n");
    if (isHeaderName(body))
      macros.push_back({define.name.text(), body});
  }
  return macros;
}

std::string packDigest(const LexedFile& lexed, std::string_view path) {
  Digest digest{lexed.refusal, {}, headerMacrosOf(lexed)};
  const std::vector<GuardedInclude> includes = includesOf(lexed, path);
  for (const auto& [directive, condition, disabled] : includes)
    digest.lines.push_back({.kind = directive->kind,
                            .line = directive->line,
                            .angled = directive->angled,
                            .importsHeader = directive->importsHeader,
                            .disabled = disabled,
                            .isComputed = !directive->name,
                            .spelling = operandOf(*directive),
                            .condition = condition.text()});
  Packer out;
  out.value(digest);
  return out.bytes();
}

} // namespace

bool Digests::hasIncludes(std::string_view path, SourceFile& file, FileCache& files) {
  const std::string key = fmt::format("{}/.", path); // Apart from its digest.
  std::optional<std::string_view> answer = records_.find(key, file, files);
  try {
    if (!answer && files.tree().status(file.path).size <= limits::settingsBytes) {
      const FileContent bytes = files.bytes(file);
      const bool isText =
          !llvm::is_contained(std::string_view(bytes), '\0') && contains(bytes, "include");
      answer = records_.add(key, FileCache::knownVersion(file),
                            isText && !of(path, file, files).lines.empty() ? "y" : "n");
    }
  } catch (const InputError&) {
    return true; // So that it is named as unreadable.
  }
  return answer == "y";
}

Digest Digests::of(std::string_view path, SourceFile& file, FileCache& files) {
  ++used_;
  std::optional<std::string_view> packed = records_.find(path, file, files);
  if (!packed) {
    ++lexed_;
    files.withLexed(file, [&](const LexedFile& lexed) {
      // Why a file was refused may pass, so that is never kept.
      packed =
          records_.add(path, lexed.refusal.empty() ? FileCache::knownVersion(file) : FileVersion(),
                       packDigest(lexed, path));
    });
  }
  return Unpacker(packed.value_or("")).value<Digest>();
}

} // namespace incmap::inline scan
