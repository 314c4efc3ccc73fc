#include "harness/MemoryTree.h"

#include "support/Path.h"

#include <llvm/Support/VirtualFileSystem.h>

#include <algorithm>

namespace incmap::test {
namespace {

namespace vfs = llvm::vfs;

class WithUnreadablePaths final : public vfs::ProxyFileSystem {
public:
  WithUnreadablePaths(SourceTree::FileSystem files, std::vector<std::string> paths)
      : ProxyFileSystem(std::move(files)), paths_(std::move(paths)) {}

  llvm::ErrorOr<vfs::Status> status(const llvm::Twine& path) override {
    if (isUnreadable(std::string(parentOf(path.str()))))
      return denied();
    return ProxyFileSystem::status(path);
  }

  llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const llvm::Twine& path) override {
    if (isUnreadable(path.str()))
      return denied();
    return ProxyFileSystem::openFileForRead(path);
  }

  // NOLINTNEXTLINE(readability-identifier-naming): LLVM's name.
  vfs::directory_iterator dir_begin(const llvm::Twine& path, std::error_code& error) override {
    if (!isUnreadable(path.str()))
      return ProxyFileSystem::dir_begin(path, error);
    error = denied();
    return {};
  }

private:
  static std::error_code denied() { return std::make_error_code(std::errc::permission_denied); }

  bool isUnreadable(const std::string& path) const {
    return std::ranges::any_of(
        paths_, [&](const std::string& each) { return isUnder(path, joinPath(memoryRoot, each)); });
  }

  std::vector<std::string> paths_;
};

} // namespace

SourceTree treeOf(const Files& files, const std::vector<std::string>& unreadable) {
  const auto memory = llvm::makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  memory->addFile(memoryRoot, 0, llvm::MemoryBuffer::getMemBuffer(""), std::nullopt, std::nullopt,
                  llvm::sys::fs::file_type::directory_file);
  EXPECT_FALSE(memory->setCurrentWorkingDirectory(memoryRoot));
  for (const auto& [path, text] : files)
    EXPECT_TRUE(memory->addFile(path, 0, llvm::MemoryBuffer::getMemBufferCopy(text))) << path;
  return {llvm::makeIntrusiveRefCnt<WithUnreadablePaths>(memory, unreadable), memoryRoot};
}

} // namespace incmap::test
