// Recipes.h - Understands one command line: launchers, response files, compiler and language.
#pragma once

#include "scan/Commands.h"
#include "scan/Database.h"

#include <unordered_map>

namespace incmap {

/// Hands out one Recipe for all entries of a database that differ only in their file names.
class RecipeBook {
public:
  RecipeBook(const CommandOptions& options, std::string buildFolder)
      : options_(options), buildFolder_(std::move(buildFolder)) {}

  /// `entry.directory` is absolute.
  std::shared_ptr<const Recipe> recipeFor(const DatabaseEntry& entry);

private:
  Recipe makeRecipe(std::vector<std::string> arguments, const DatabaseEntry& entry) const;

  const CommandOptions& options_;
  std::string buildFolder_;
  std::unordered_map<std::string, std::shared_ptr<const Recipe>> recipes_;
};

std::shared_ptr<const Recipe> unscannable(const Remark& reason);

/// Rewrites a path, or the path within a flag such as -I/old/include.
std::string remapped(const std::string& text, const CommandOptions& options);

} // namespace incmap
