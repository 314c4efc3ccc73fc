// Encoding.h - From a file's bytes to its text.
//
// Bytes stay bytes. File names in a source, a Doxyfile or a map must equal the names on disk, so
// nothing is guessed and nothing is converted, unless a byte-order mark says that the file is
// UTF-16. Text may therefore be invalid UTF-8; each writer repairs that once, on output.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace llvm {
class MemoryBuffer;
}

namespace incmap {

/// The content of a file, which a zero byte follows in memory. Copies share it.
class FileContent {
public:
  FileContent() = default;
  explicit FileContent(std::unique_ptr<llvm::MemoryBuffer> buffer);
  explicit FileContent(std::string_view copied);

  std::string_view view() const { return view_; }
  std::string str() const { return std::string(view_); }
  operator std::string_view() const { return view_; }

private:
  friend FileContent decodeText(FileContent bytes, const std::string& path);

  std::shared_ptr<llvm::MemoryBuffer> buffer_;
  std::string_view view_ = "";
};

/// Drops a byte-order mark, and turns marked UTF-16 into UTF-8. Throws InputError, naming `path`,
/// for UTF-16 that is damaged or has no mark.
FileContent decodeText(FileContent bytes, const std::string& path);
bool hasUtf16Mark(std::string_view bytes);

/// For text whose encoding a setting states, by a name that iconv knows. Empty if the name is
/// unknown or the bytes do not fit it.
std::optional<std::string> toUtf8(std::string_view bytes, const std::string& encoding);

/// LLVM's JSON and YAML parsers take only UTF-8. This lets other bytes through them, each as a
/// private-use character, and restoreBytes undoes that in the strings that were parsed.
std::string escapeBytes(std::string_view text);
std::string restoreBytes(std::string_view text);

} // namespace incmap
