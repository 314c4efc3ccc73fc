// OpenFile.h - Content that is already in memory, as a file that a virtual file system has opened.
#pragma once

#include "support/files/Encoding.h"

#include <llvm/Support/VirtualFileSystem.h>

namespace incmap {

class OpenFile final : public llvm::vfs::File {
public:
  OpenFile(const llvm::vfs::Status& status, FileContent content)
      : status_(llvm::vfs::Status::copyWithNewSize(status, content.view().size())),
        content_(std::move(content)) {}

  llvm::ErrorOr<llvm::vfs::Status> status() override { return status_; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine& name,
                                                               int64_t /*size*/,
                                                               bool /*endsInZero*/,
                                                               bool /*isVolatile*/) override {
    return llvm::MemoryBuffer::getMemBufferCopy(content_.view(), name);
  }
  std::error_code close() override { return {}; }

private:
  llvm::vfs::Status status_;
  FileContent content_;
};

} // namespace incmap
