// InputReader.h - A source file as Doxygen reads it: decoded, lexed, and with its comments read.
#pragma once

#include "doxygen/model/comments/CommentCommands.h"
#include "doxygen/model/comments/FileComments.h"
#include "source/FileCache.h"

namespace incmap::inline doxygen {

struct ReadFile {
  const LexedFile* lexed = nullptr;
  std::vector<CommentCommand> commands;
  Documentation documentation;
  /// Ranges of lines, first and last, whose directives Doxygen's lexer may miss.
  std::vector<std::pair<unsigned, unsigned>> doubtfulLines;

  bool mayMiss(unsigned line) const;
};

/// Shared, thread-safe. Each file is read once.
class InputReader {
public:
  InputReader(const Settings& settings, FileCache& files)
      : settings_(settings), files_(files), comments_(settings) {}

  const ReadFile& read(SourceFile& file);
  /// A Markdown page has no directives, only documentation. Throws InputError.
  Documentation readMarkdown(const std::string& path) const;

private:
  struct Slot {
    std::once_flag once;
    LexedFile decoded; // If the file is not in UTF-8.
    ReadFile read;
  };

  void fill(Slot& slot, SourceFile& file);

  const Settings& settings_;
  FileCache& files_;
  FileCommentReader comments_;
  std::mutex lock_;
  std::unordered_map<const SourceFile*, Slot> slots_;
};

} // namespace incmap::inline doxygen
