#include "config/Config.h"

#include "config/PolicyReader.h"
#include "support/Error.h"
#include "support/Json.h"
#include "support/Path.h"
#include "support/Text.h"

namespace incmap::inline config {
namespace {

constexpr unsigned formatVersion = 2; // 2 has `!` patterns, which a reader of 1 takes for names.

/// Before the keys are checked, as a later version may have others.
void checkVersion(const YamlNode& top, const Fields& fields) {
  const YamlNode* node = top.find("version");
  if (node == nullptr)
    return;
  const unsigned version = parseNumber(fields.text(node)).value_or(0);
  if (version == 0 || version > formatVersion)
    failAt(fields.path(), node->line, "version '{}' is not one that this incmap reads; {}",
           node->text, version > formatVersion ? "upgrade incmap" : "write version: 2");
}

/// Such bytes are kept as they are, so a pattern that has them matches no name that is UTF-8.
void warnOfOtherBytes(const YamlNode& node, const std::string& path, Diagnostics& warnings) {
  if (!llvm::json::isUTF8(node.key + node.text))
    warnings.push_back(
        {Severity::Warning, "this line is not UTF-8; save the file as UTF-8", path, node.line});
  for (const YamlNode& item : node.items)
    warnOfOtherBytes(item, path, warnings);
}

} // namespace

std::pair<std::string, std::string> makeRemap(std::string_view from, std::string_view to,
                                              const std::string& base, const SourceTree& tree) {
  while (from.size() > 1 && (from.ends_with('/') || from.ends_with('\\')))
    from.remove_suffix(1);
  return {std::string(from), tree.resolvedPath(joinPath(base, to))};
}

Config parseConfig(std::string_view text, const std::string& path, const std::string& root,
                   const SourceTree& tree) {
  const Fields fields(path);
  const YamlNode top = parseYaml(text, path);
  if (top.kind == YamlNode::Kind::Null)
    fail(path, "is empty; delete it and run incmap init, or see docs/configuration.md");
  checkVersion(top, fields);
  fields.expectKeys(top, {"version", "build", "docs", "doxyfile", "flags", "remap", "divergences",
                          "ignore", "latent", "unbuilt", "unassigned", "fixed", "stale", "worse",
                          "components", "sets", "rules"});
  Config config;
  for (const std::string& build : fields.texts(top.find("build")))
    config.builds.push_back(joinPath(root, build));
  for (const std::string& docs : fields.texts(top.find("docs")))
    config.docs.push_back(joinPath(root, docs));
  if (const std::string doxyfile = fields.text(top.find("doxyfile")); !doxyfile.empty())
    config.doxyfile = joinPath(root, doxyfile);
  if (const YamlNode* flags = top.find("flags")) {
    fields.expectKeys(*flags, {"add", "remove"});
    config.commands.addFlags = fields.texts(flags->find("add"));
    config.commands.removeFlags = fields.texts(flags->find("remove"));
  }
  if (const YamlNode* remap = top.find("remap")) {
    if (remap->kind == YamlNode::Kind::Text || remap->kind == YamlNode::Kind::List)
      failAt(path, remap->line, "write remap as {{ /old/prefix: new/prefix }}");
    for (const YamlNode& entry : remap->items)
      if (!entry.key.empty())
        config.commands.remaps.push_back(makeRemap(entry.key, fields.text(&entry), root, tree));
  }
  if (const YamlNode* divergences = top.find("divergences"))
    config.failOnDivergence = fields.choice(*divergences, {"note", "error"}) == 1;
  Severities& severities = config.severities;
  severities.unassigned = fields.reporting(top.find("unassigned"), severities.unassigned);
  severities.fixed = fields.reporting(top.find("fixed"), severities.fixed);
  severities.stale = fields.reporting(top.find("stale"), severities.stale);
  severities.diagrams = severities.stale;
  severities.worse = fields.reporting(top.find("worse"), severities.worse);
  config.statesStale = top.find("stale") != nullptr;
  warnOfOtherBytes(top, path, config.warnings);
  config.policy = readPolicy(top, fields, root, config.warnings, tree);
  return config;
}

} // namespace incmap::inline config
