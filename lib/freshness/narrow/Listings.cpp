#include "freshness/narrow/Listings.h"

#include "doxygen/output/Listing.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace incmap::inline freshness {
namespace {

/// Also without block comments, which a listing may have lost.
std::string withoutBlanks(std::string_view text) {
  std::string bare;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at, 2) == "/*")
      at = std::min(text.find("*/", at + 2), text.size()) + 1;
    else if (!llvm::isSpace(text[at]))
      bare += text[at];
  }
  return bare;
}

} // namespace

Listings::Listings(const IndexedDocs& docs, FileCache& files) : files_(files) {
  for (const auto& [page, path] : docs.listings)
    slots_[page].path = path;
}

const ListedSource* Listings::find(const std::string& page) const {
  const auto found = slots_.find(page);
  if (found == slots_.end())
    return nullptr;
  Slot& slot = found->second;
  std::call_once(slot.once, [&] {
    try {
      const FileContent html = files_.tree().readText(slot.path, limits::docsFileBytes);
      if (auto text = readListing(html)) {
        LexedFile lexed = lexFile(*text, files_.strings());
        if (!lexed.refusal.empty())
          fail(slot.path, "was not read: {}; run incmap refresh once the source is mended",
               lexed.refusal);
        slot.source = {std::move(*text), std::move(lexed), lineOfFirstDirective(html)};
      }
    } catch (const InputError& error) {
      slot.refusal = fmt::format("{} {}", nameOf(slot.path), error.what());
    }
  });
  return slot.source ? &*slot.source : nullptr;
}

std::map<std::string, std::string> Listings::unread() const {
  std::map<std::string, std::string> all;
  for (const auto& [page, slot] : slots_)
    if (!slot.refusal.empty())
      all[slot.path] = slot.refusal;
  return all;
}

const LexedFile* Listings::today(const std::string& path) const {
  SourceFile* file = path.empty() ? nullptr : files_.probe(path).file;
  return file != nullptr && files_.lexed(*file).refusal.empty() ? &files_.lexed(*file) : nullptr;
}

std::set<std::string_view> Listings::changedMacros(const std::string& page,
                                                   const std::string& path) const {
  const ListedSource* then = find(page);
  const LexedFile* now = then != nullptr ? today(path) : nullptr;
  if (now == nullptr || haveSameDirectives(then->lexed, *now))
    return {};
  std::map<std::string_view, std::array<std::string, 2>> uses; // Then and now.
  for (const LexedFile* lexed : {&then->lexed, now})
    for (const Directive& directive : lexed->directives)
      if (directive.name &&
          (directive.kind == DirectiveKind::Define || directive.kind == DirectiveKind::Undef))
        uses[directive.name.text()][lexed == now ? 1 : 0] +=
            withoutBlanks(directive.text.text()) + '\n';
  std::set<std::string_view> changed;
  for (const auto& [name, texts] : uses)
    if (texts[0] != texts[1])
      changed.insert(name);
  return changed;
}

bool Listings::isUnchanged(const std::string& page, const std::string& path) const {
  const ListedSource* then = find(page);
  const LexedFile* now = then != nullptr ? today(path) : nullptr;
  return now != nullptr && haveSameDirectives(then->lexed, *now);
}

bool Listings::startsAsListed(const std::string& page, const std::string& path) const {
  const ListedSource* then = find(page);
  const LexedFile* now = then != nullptr ? today(path) : nullptr;
  return now != nullptr && !now->directives.empty() &&
         then->firstDirectiveLine == now->directives.front().line;
}

bool haveSameDirectives(const LexedFile& a, const LexedFile& b) {
  return std::ranges::equal(a.directives, b.directives, [](const Directive& x, const Directive& y) {
    return x.kind == y.kind && x.name == y.name && x.angled == y.angled && x.plain == y.plain &&
           (x.text == y.text || withoutBlanks(x.text.text()) == withoutBlanks(y.text.text()));
  });
}

} // namespace incmap::inline freshness
