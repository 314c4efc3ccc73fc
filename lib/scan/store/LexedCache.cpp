#include "scan/store/LexedCache.h"

#include "support/Packing.h"

namespace incmap {
namespace {

void packDirective(const Directive& directive, Packer& out) {
  out.number(static_cast<uint64_t>(directive.kind));
  out.flags({directive.angled, directive.plain, directive.importsHeader, directive.before.hasCall,
             directive.before.hasDocComment});
  out.number(directive.line);
  out.number(directive.nextBranch);
  out.text(directive.name.text());
  out.text(directive.text.text());
  out.number(static_cast<uint16_t>(directive.before.braces));
  out.number(static_cast<uint64_t>(directive.trailer));
}

Directive unpackDirective(Unpacker& in, StringPool& strings) {
  const auto kind = in.number<DirectiveKind>();
  const auto [angled, plain, importsHeader, hasCall, hasDocComment] = in.flags<5>();
  return {.kind = kind,
          .angled = angled,
          .plain = plain,
          .importsHeader = importsHeader,
          .line = in.number<unsigned>(),
          .nextBranch = in.number<uint32_t>(),
          .name = strings.intern(in.text()),
          .text = strings.intern(in.text()),
          .before = {in.number<int16_t>(), hasCall, hasDocComment},
          .trailer = in.number<Trailer>()};
}

} // namespace

std::string packLexed(const LexedFile& lexed) {
  Packer out;
  out.list(lexed.directives, [&](const Directive& directive) { packDirective(directive, out); });
  out.list(lexed.comments, [&](const Comment& comment) {
    for (const uint32_t field : {comment.offset, comment.size, comment.directivesBefore})
      out.number(field);
  });
  out.number(lexed.syntax.to_ulong());
  for (const unsigned line : lexed.syntaxLines)
    out.number(line);
  out.flags({lexed.obstacle.has_value(), lexed.hasLineMarkers});
  if (lexed.obstacle) {
    out.text(lexed.obstacle->what);
    out.number(lexed.obstacle->line);
  }
  out.text(lexed.refusal);
  return out.bytes();
}

LexedFile unpackLexed(std::string_view bytes, StringPool& strings) {
  Unpacker in(bytes);
  LexedFile lexed;
  in.list(lexed.directives, [&] { return unpackDirective(in, strings); });
  in.list(lexed.comments, [&] {
    return Comment{in.number<uint32_t>(), in.number<uint32_t>(), in.number<uint32_t>()};
  });
  lexed.syntax = in.number();
  for (unsigned& line : lexed.syntaxLines)
    line = in.number<unsigned>();
  const auto [hasObstacle, hasLineMarkers] = in.flags<2>();
  if (hasObstacle)
    lexed.obstacle = Obstacle{strings.intern(in.text()).text(), in.number<unsigned>()};
  lexed.hasLineMarkers = hasLineMarkers;
  lexed.refusal = in.text();
  return lexed;
}

std::optional<LexedFile> LexedCache::find(SourceFile& file, FileCache& files) {
  const std::optional<std::string_view> bytes =
      records_.find(files.nameInGraph(file.path), file, files);
  return bytes ? std::optional(unpackLexed(*bytes, files.strings())) : std::nullopt;
}

void LexedCache::add(const SourceFile& file, const LexedFile& lexed, const FileCache& files) {
  records_.add(files.nameInGraph(file.path), FileCache::knownVersion(file), packLexed(lexed));
}

} // namespace incmap
