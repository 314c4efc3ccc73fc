#include "support/files/Encoding.h"

#include "support/Error.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/MemoryBuffer.h>

#include <iconv.h>

namespace incmap {
namespace {

/// In UTF-8, U+10FE00 to U+10FEFF are this, then two bytes that carry the low eight bits.
constexpr std::string_view escapeLead = "\xF4\x8F";

bool isEscape(std::string_view text) {
  return text.size() >= 4 && text.starts_with(escapeLead) && (text[2] & 0xFC) == 0xB8;
}

} // namespace

FileContent::FileContent(std::unique_ptr<llvm::MemoryBuffer> buffer)
    : buffer_(std::move(buffer)), view_(buffer_->getBuffer()) {}

FileContent::FileContent(std::string_view copied)
    : FileContent(llvm::MemoryBuffer::getMemBufferCopy(copied)) {}

bool hasUtf16Mark(std::string_view bytes) {
  return llvm::hasUTF16ByteOrderMark({bytes.data(), bytes.size()});
}

FileContent decodeText(FileContent bytes, const std::string& path) {
  const std::string_view view = bytes;
  if (hasUtf16Mark(view)) {
    std::string text;
    if (!llvm::convertUTF16ToUTF8String({view.data(), view.size()}, text))
      fail(path, "is damaged UTF-16; save it again as UTF-8");
    return FileContent(text);
  }
  if (view.size() >= 2 && (view[0] == 0) != (view[1] == 0))
    fail(path,
         "starts with a zero byte, as UTF-16 without a byte-order mark does; save it as UTF-8");
  if (view.starts_with("\xEF\xBB\xBF"))
    bytes.view_.remove_prefix(3);
  return bytes;
}

std::optional<std::string> toUtf8(std::string_view bytes, const std::string& encoding) {
  const iconv_t converter = ::iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1)
    return std::nullopt;
  std::string input(bytes);
  std::string text(4 * input.size(), '\0');
  char* from = input.data();
  char* to = text.data();
  size_t unread = input.size();
  size_t room = text.size();
  ::iconv(converter, &from, &unread, &to, &room);
  ::iconv_close(converter);
  text.resize(text.size() - room);
  return unread == 0 ? std::optional(std::move(text)) : std::nullopt;
}

std::string escapeBytes(std::string_view text) {
  std::string escaped;
  for (size_t valid = 0; !llvm::json::isUTF8(text, &valid); text.remove_prefix(valid + 1)) {
    const auto byte = static_cast<unsigned char>(text[valid]);
    escaped.append(text.substr(0, valid)).append(escapeLead);
    escaped += {static_cast<char>(0xB8 | byte >> 6), static_cast<char>(0x80 | (byte & 0x3F))};
  }
  return escaped.append(text);
}

std::string restoreBytes(std::string_view text) {
  std::string bytes;
  for (size_t at = text.find(escapeLead); at != std::string_view::npos;
       at = text.find(escapeLead)) {
    bytes.append(text.substr(0, at));
    text.remove_prefix(at);
    bytes += isEscape(text) ? static_cast<char>((text[2] & 3) << 6 | (text[3] & 0x3F)) : text[0];
    text.remove_prefix(isEscape(text) ? 4 : 1);
  }
  return bytes.append(text);
}

} // namespace incmap
