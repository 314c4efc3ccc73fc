#include "scan/uncompiled/Digests.h"

#include "scan/unseen/LateGuard.h"
#include "source/IncludeConditions.h"
#include "support/Packing.h"
#include "support/Path.h"
#include "support/Text.h"

namespace incmap {
namespace {

std::vector<Digest::HeaderMacro> headerMacrosOf(const LexedFile& lexed) {
  std::vector<Digest::HeaderMacro> macros;
  for (const Directive& define : lexed.directives) {
    if (define.kind != DirectiveKind::Define)
      continue;
    const std::string_view body =
        llvm::StringRef(define.text.text()).drop_front(define.name.text().size()).trim(" \t\\\r\n");
    if (body.size() > 2 && isOneOf(std::string{body.front(), body.back()}, {"<>", "\"\""}))
      macros.push_back({define.name.text(), body});
  }
  return macros;
}

std::string packDigest(const LexedFile& lexed, std::string_view path) {
  const std::optional<std::vector<GuardedInclude>> corrected =
      includesWithoutLateGuard(lexed, path);
  Packer out;
  out.text(lexed.refusal);
  out.number(corrected ? 1 : 0);
  out.list(corrected ? *corrected : includesOf(lexed, /*withModules=*/true),
           [&](const GuardedInclude& guarded) {
             const Directive& directive = *guarded.directive;
             out.flags(
                 {directive.angled, directive.importsHeader, guarded.disabled, !directive.name});
             out.number(static_cast<uint64_t>(directive.kind));
             out.number(directive.line);
             out.text((directive.name ? directive.name : directive.text).text());
             out.text(guarded.condition.text());
           });
  out.list(headerMacrosOf(lexed), [&](const Digest::HeaderMacro& macro) {
    out.text(macro.name);
    out.text(macro.header);
  });
  return out.bytes();
}

Digest unpackDigest(std::string_view packed) {
  Unpacker in(packed);
  Digest digest{in.text(), in.number<bool>(), {}, {}};
  in.list(digest.lines, [&]() -> Digest::Line {
    const auto [angled, importsHeader, disabled, isComputed] = in.flags<4>();
    return {in.number<DirectiveKind>(),
            in.number<unsigned>(),
            angled,
            importsHeader,
            disabled,
            isComputed,
            in.text(),
            in.text()};
  });
  in.list(digest.headerMacros, [&] { return Digest::HeaderMacro{in.text(), in.text()}; });
  return digest;
}

} // namespace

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
  return unpackDigest(packed.value_or(""));
}

} // namespace incmap
