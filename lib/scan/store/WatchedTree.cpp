#include "scan/store/WatchedTree.h"

#include "support/Error.h"
#include "support/Limits.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/Support/VirtualFileSystem.h>
#include <llvm/Support/xxhash.h>

#include <map>
#include <mutex>

namespace incmap::inline scan {
namespace {

namespace vfs = llvm::vfs;

enum class Question : uint8_t { Kind, RealPath, Content, Listing };

/// As a hash.
uint64_t answerTo(Question question, const std::string& path, const SourceTree& tree) {
  if (question == Question::Kind) {
    const PathStatus status = tree.status(path);
    // A file that is over some limit is refused for its size, without being read.
    return llvm::xxHash64(fmt::format("{} {} {}", static_cast<int>(status.kind),
                                      status.error.value(),
                                      status.size > limits::settingsBytes ? status.size : 0));
  }
  if (question == Question::RealPath)
    return llvm::xxHash64(tree.realPath(path).value_or(""));
  if (question == Question::Listing) {
    const FolderListing listing = tree.listFolder(path);
    std::string names = std::to_string(listing.error.value());
    for (const FolderEntry& entry : listing.entries)
      names.append("/").append(entry.name);
    return llvm::xxHash64(names);
  }
  try {
    return llvm::xxHash64(tree.readBytes(path, limits::databaseBytes).view());
  } catch (const InputError& error) {
    return ~llvm::xxHash64(error.what());
  }
}

} // namespace

/// Takes each answer before the asker gets its own, so a change between the two shows next time.
class WatchedTree::Watcher final : public vfs::ProxyFileSystem {
public:
  explicit Watcher(const SourceTree& tree) : ProxyFileSystem(tree.fileSystem()), tree_(tree) {}

  llvm::ErrorOr<vfs::Status> status(const llvm::Twine& path) override {
    note(Question::Kind, path);
    return ProxyFileSystem::status(path);
  }
  llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const llvm::Twine& path) override {
    note(Question::Content, path);
    return ProxyFileSystem::openFileForRead(path);
  }
  // NOLINTNEXTLINE(readability-identifier-naming): LLVM's name.
  vfs::directory_iterator dir_begin(const llvm::Twine& path, std::error_code& error) override {
    note(Question::Listing, path);
    return ProxyFileSystem::dir_begin(path, error);
  }
#if LLVM_VERSION_MAJOR >= 19
  std::error_code getRealPath(const llvm::Twine& path, llvm::SmallVectorImpl<char>& real) override {
#else
  std::error_code getRealPath(const llvm::Twine& path,
                              llvm::SmallVectorImpl<char>& real) const override {
#endif
    note(Question::RealPath, path);
    return ProxyFileSystem::getRealPath(path, real);
  }

  void pack(Packer& out) const {
    out.list(answers_, [&](const auto& each) {
      out.number(static_cast<uint64_t>(each.first.first));
      out.text(each.first.second);
      out.word(each.second);
    });
  }

private:
  void note(Question question, const llvm::Twine& path) const {
    const std::scoped_lock guard(lock_);
    if (const auto [known, isNew] = answers_.try_emplace({question, path.str()}); isNew)
      known->second = answerTo(question, known->first.second, tree_);
  }

  SourceTree tree_;
  mutable std::mutex lock_;
  mutable std::map<std::pair<Question, std::string>, uint64_t> answers_;
};

WatchedTree::WatchedTree(const SourceTree& tree)
    : watcher_(new Watcher(tree)), tree_(tree.through(SourceTree::FileSystem(watcher_), {})) {}

void WatchedTree::packAnswers(Packer& out) const {
  watcher_->pack(out);
}

bool givesSameAnswers(const SourceTree& tree, Unpacker& in) {
  for (auto left = in.number<size_t>(); left > 0; --left) {
    const auto question = in.number<Question>();
    const std::string path = in.string();
    if (in.word() != answerTo(question, path, tree))
      return false;
  }
  return true;
}

} // namespace incmap::inline scan
