#include "doxygen/config/Release.h"

#include "support/Text.h"

#include <array>

namespace incmap::inline doxygen {

std::span<const Behaviour> behaviours() {
  static constexpr auto table = std::to_array<Behaviour>({
      {{1, 8, 15}, &Release::mapsShowUnlinkedNodes},
      {{1, 8, 16}, &Release::escapesBrackets},
      {{1, 8, 18}, &Release::findsFileBesideComment},
      {{1, 8, 19}, &Release::escapesHash},
      {{1, 8, 19}, &Release::listsEachFileAlone},
      {{1, 8, 19}, &Release::mergesSpellingsOfOneFile},
      {{1, 8, 19}, &Release::parsesOnlyKnownExtensions},
      {{1, 8, 20}, &Release::remembersOwnMacros},
      {{1, 9, 2}, &Release::definesMacrosWithoutBody},
      {{1, 9, 2}, &Release::knowsBinaryLiterals},
      {{1, 9, 2}, &Release::knowsLex},
      {{1, 9, 2}, &Release::listsFoldersUnsorted},
      {{1, 9, 2}, &Release::overlooksSymlinks, {{1, 9, 5}}},
      {{1, 9, 2}, &Release::takesBackslashForSlash},
      {{1, 9, 2}, &Release::losesByteAfterUnicode},
      {{1, 9, 2}, &Release::sortsIncluders},
      {{1, 9, 2}, &Release::sortsInputsByWholePath},
      {{1, 9, 2}, &Release::sortsNamesakes},
      {{1, 9, 3}, &Release::closesJavadocCode},
      {{1, 9, 3}, &Release::knowsWordsInConditions},
      {{1, 9, 4}, &Release::namesFilesByLink, {{1, 9, 5}}},
      {{1, 9, 5}, &Release::limitsExpansionInDirectives},
      {{1, 9, 7}, &Release::escapesQuotes},
      {{1, 9, 7}, &Release::listsEveryIncludedFile},
      {{1, 9, 7}, &Release::mapsShowEdges},
      {{1, 9, 8}, &Release::hasGraphCommands},
      {{1, 9, 8}, &Release::knowsModules},
      {{1, 9, 8}, &Release::recallsInHashOrder},
      {{1, 10, 0}, &Release::opensTheLinkedFile},
      {{1, 11, 0}, &Release::opensUniqueInput},
      {{1, 11, 0}, &Release::sortsNamesakesIgnoringCase},
      {{1, 13, 0}, &Release::honoursPragmaOnce},
      {{1, 13, 0}, &Release::keepsBracesInHeaders},
      {{1, 13, 0}, &Release::redefinesMacros},
      {{1, 14, 0}, &Release::protectsPredefinedMacros},
      {{1, 15, 0}, &Release::knowsDigitSeparators},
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
    this->*behaviour.flag =
        version >= behaviour.since && (!behaviour.until || version < *behaviour.until);
}

std::optional<DoxygenVersion> DoxygenVersion::parse(std::string_view text) {
  const auto parts = split(text.substr(0, text.find_first_not_of("0123456789.")), '.');
  if (parts.size() < 3 || !parseNumber(parts[0]))
    return std::nullopt;
  return DoxygenVersion{parseNumber(parts[0]).value_or(1), parseNumber(parts[1]).value_or(0),
                        parseNumber(parts[2]).value_or(0)};
}

std::string DoxygenVersion::str() const {
  return fmt::format("{}.{}.{}", major, minor, patch);
}

} // namespace incmap::inline doxygen
