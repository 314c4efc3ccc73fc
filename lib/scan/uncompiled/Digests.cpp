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
             out.number(static_cast<uint64_t>(directive.kind));
             out.number(directive.line);
             for (const bool flag :
                  {directive.angled, directive.importsHeader, guarded.disabled, !directive.name})
               out.number(flag ? 1 : 0);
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
  in.list([&] {
    digest.lines.push_back({in.number<DirectiveKind>(), in.number<unsigned>(), in.number<bool>(),
                            in.number<bool>(), in.number<bool>(), in.number<bool>(), in.text(),
                            in.text()});
  });
  in.list([&] { digest.headerMacros.push_back({in.text(), in.text()}); });
  return digest;
}

} // namespace

Digests::Digests(std::string cacheFolder, const std::string& name) {
  if (cacheFolder.empty())
    return;
  const std::string_view content = file_.emplace(std::move(cacheFolder), "digests " + name).read();
  if (content.empty())
    return;
  Unpacker in(content);
  in.list([&] {
    Entry& entry = entries_[in.text()];
    entry = {{in.number(), in.number()}, in.text()};
  });
}

Digest Digests::of(const std::string& path, SourceFile& file, FileCache& files) {
  std::unique_lock guard(lock_);
  Entry& entry = entries_[path]; // No other thread asks for this path.
  guard.unlock();
  const bool holds =
      entry.version.hash != 0 && files.hash(file, entry.version) == entry.version.hash;
  std::string packed;
  if (!holds)
    files.withLexed(file, [&](const LexedFile& lexed) { packed = packDigest(lexed, path); });

  guard.lock();
  if (!holds) {
    entry.packed = packed_.emplace_back(std::move(packed));
    ++lexed_;
  }
  // Why a file was refused may pass, so that is never kept.
  const bool isRefused = !Unpacker(entry.packed).text().empty();
  const FileVersion version = isRefused ? FileVersion() : FileCache::knownVersion(file);
  hasLearned_ |= version != entry.version;
  entry.version = version;
  entry.isUsed = true;
  ++used_;
  guard.unlock();
  return unpackDigest(entry.packed);
}

std::string Digests::store(FileCache& files) {
  if (!file_ || !std::exchange(hasLearned_, false))
    return "";
  // Another command may read files that this one did not.
  std::vector<const llvm::StringMapEntry<Entry>*> kept;
  for (const llvm::StringMapEntry<Entry>& each : entries_)
    if (each.second.isUsed || files.tree().isFile(joinPath(files.root(), each.first())))
      kept.push_back(&each);
  Packer out;
  out.list(kept, [&](const llvm::StringMapEntry<Entry>* each) {
    out.text(each->first());
    out.number(each->second.version.hash);
    out.number(each->second.version.stamp);
    out.text(each->second.packed);
  });
  return file_->write(out.bytes());
}

} // namespace incmap
