#include "config/Yaml.h"

#include "support/Error.h"
#include "support/Limits.h"
#include "support/Text.h"
#include "support/files/Encoding.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/YAMLParser.h>

#include <algorithm>
#include <set>

namespace incmap::inline config {
namespace {

namespace yaml = llvm::yaml;

class TreeBuilder {
public:
  TreeBuilder(const std::string& text, const std::string& path) : text_(text), path_(path) {
    sources_.setDiagHandler(
        [](const llvm::SMDiagnostic& error, void* self) {
          auto& first = static_cast<TreeBuilder*>(self)->firstError_;
          if (first.second.empty())
            first = {static_cast<unsigned>(error.getLineNo()), error.getMessage().str()};
        },
        this);
  }

  YamlNode run() {
    yaml::Stream stream(text_, sources_);
    yaml::document_iterator document = stream.begin();
    YamlNode tree = build(document->getRoot(), 0);
    if (++document != stream.end() && !stream.failed())
      fail(path_, "has text after its first YAML document; check the indentation, and remove any "
                  "second ---");
    throwSyntaxError();
    return tree;
  }

private:
  void throwSyntaxError() const {
    if (!firstError_.second.empty())
      failAt(path_, firstError_.first,
             "is not valid YAML: {}; indent with spaces, and quote patterns that start with * or !",
             lowerCase(firstError_.second.substr(0, 1)) + firstError_.second.substr(1));
  }

  YamlNode build(yaml::Node* node, unsigned depth) {
    throwSyntaxError();
    YamlNode built;
    if (node == nullptr)
      return built;
    if (const llvm::SMLoc start = node->getSourceRange().Start;
        sources_.FindBufferContainingLoc(start) != 0)
      line_ = sources_.FindLineNumber(start);
    built.line = line_;
    built.hasTag = !node->getRawTag().empty();
    if (depth > limits::nesting)
      failAt(path_, line_, "is nested deeper than the limit of {}; check that it is the right file",
             limits::nesting);

    if (auto* scalar = llvm::dyn_cast<yaml::ScalarNode>(node)) {
      llvm::SmallString<64> storage;
      built.kind = YamlNode::Kind::Text;
      built.text = restoreBytes(scalar->getValue(storage));
      built.isPlainNull =
          !built.hasTag && isOneOf(scalar->getRawValue().rtrim(), {"~", "null", "Null", "NULL"});
    } else if (auto* block = llvm::dyn_cast<yaml::BlockScalarNode>(node)) {
      built.kind = YamlNode::Kind::Text;
      built.text = restoreBytes(trimmed(block->getValue()));
    } else if (auto* list = llvm::dyn_cast<yaml::SequenceNode>(node)) {
      built.kind = YamlNode::Kind::List;
      for (yaml::Node& item : *list)
        built.items.push_back(build(&item, depth + 1));
    } else if (auto* map = llvm::dyn_cast<yaml::MappingNode>(node)) {
      built.kind = YamlNode::Kind::Map;
      addEntries(*map, built, depth + 1);
    } else if (llvm::isa<yaml::AliasNode>(node)) {
      failAt(path_, line_,
             "YAML reads a leading * as an alias, which incmap does not support; put the pattern "
             "in quotes");
    }
    throwSyntaxError();
    return built;
  }

  void addEntries(yaml::MappingNode& map, YamlNode& built, unsigned depth) {
    std::set<std::string> keys;
    for (yaml::KeyValueNode& entry : map) {
      const YamlNode key = build(entry.getKey(), depth);
      if (key.kind != YamlNode::Kind::Text)
        failAt(path_, key.line, "expected a name before the colon");
      if (!keys.insert(key.text).second)
        failAt(path_, key.line, "'{}' is given twice; keep one", key.text);
      YamlNode& value = built.items.emplace_back(build(entry.getValue(), depth));
      if (value
              .isPlainNull) // As a key, or in a list, it is a name: a backend is often called null.
        value = {};
      value.key = key.text;
      value.line = key.line;
    }
  }

  const std::string& text_;
  const std::string& path_;
  llvm::SourceMgr sources_;
  std::pair<unsigned, std::string> firstError_;
  unsigned line_ = 1;
};

} // namespace

const YamlNode* YamlNode::find(std::string_view name) const {
  const auto found = std::ranges::find(items, name, &YamlNode::key);
  return found != items.end() ? &*found : nullptr;
}

YamlNode parseYaml(std::string_view text, const std::string& path) {
  return TreeBuilder(escapeBytes(text), path).run();
}

} // namespace incmap::inline config
