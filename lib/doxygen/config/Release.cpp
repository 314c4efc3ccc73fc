#include "doxygen/config/Release.h"

#include <fmt/format.h>

#include <array>

namespace incmap {

std::span<const Behaviour> behaviours() {
  static constexpr auto table = std::to_array<Behaviour>({
      {{1, 8, 15}, &Release::mapsShowUnlinkedNodes},
      {{1, 8, 16}, &Release::escapesBrackets},
      {{1, 8, 18}, &Release::findsFileBesideComment},
      {{1, 8, 19}, &Release::escapesHash},
      {{1, 8, 19}, &Release::listsEachFileAlone},
      {{1, 8, 19}, &Release::mergesSpellingsOfOneFile},
      {{1, 8, 19}, &Release::parsesOnlyKnownExtensions},
      {{1, 9, 2}, &Release::listsFoldersUnsorted},
      {{1, 9, 2}, &Release::losesByteAfterUnicode},
      {{1, 9, 2}, &Release::sortsIncluders},
      {{1, 9, 2}, &Release::sortsInputsByWholePath},
      {{1, 9, 3}, &Release::closesJavadocCode},
      {{1, 9, 3}, &Release::takesTrueForOne},
      {{1, 9, 7}, &Release::escapesQuotes},
      {{1, 9, 7}, &Release::listsEveryIncludedFile},
      {{1, 9, 7}, &Release::mapsShowEdges},
      {{1, 9, 8}, &Release::hasGraphCommands},
      {{1, 9, 8}, &Release::knowsModules},
      {{1, 10, 0}, &Release::opensTheLinkedFile},
      {{1, 11, 0}, &Release::opensUniqueInput},
      {{1, 13, 0}, &Release::honoursPragmaOnce},
      {{1, 13, 0}, &Release::redefinesMacros},
      {{1, 14, 0}, &Release::protectsPredefinedMacros},
      {{1, 17, 0}, &Release::prefersExactFolder},
  });
  return table;
}

std::span<const DoxygenVersion> typicalVersions() {
  static constexpr auto versions = std::to_array<DoxygenVersion>({{1, 9, 4},
                                                                  {1, 9, 1},
                                                                  {1, 8, 17},
                                                                  {1, 8, 13},
                                                                  {1, 9, 7},
                                                                  {1, 10, 0},
                                                                  {1, 13, 2},
                                                                  {1, 18, 0}});
  return versions;
}

Release::Release(DoxygenVersion number) : version(number) {
  for (const Behaviour& behaviour : behaviours())
    this->*behaviour.flag = version >= behaviour.since;
}

std::string DoxygenVersion::str() const {
  return fmt::format("{}.{}.{}", major, minor, patch);
}

} // namespace incmap
