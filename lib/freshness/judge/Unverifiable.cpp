#include "freshness/judge/Unverifiable.h"

#include <fmt/format.h>

namespace incmap {

std::string describe(Unverifiable why, std::string_view file, std::string_view detail) {
  switch (why) {
  case Unverifiable::Damaged:
    return std::string(detail);
  case Unverifiable::NumberedWithoutPages:
    return "with SHORT_NAMES only the pages tell which file a link means; give the whole html "
           "folder";
  case Unverifiable::NotC:
    return "it is not a C or C++ file";
  case Unverifiable::Unreadable:
    return fmt::format("{} was not read: {}", file, detail);
  case Unverifiable::DiffersOnlyInCase:
    return fmt::format("Doxygen mixes up {} and a file beside it that differs only in case; rename "
                       "one, or set CASE_SENSE_NAMES = YES",
                       file);
  case Unverifiable::SeveralSubjects:
    return "several files could be its subject; name the Doxyfile, or a narrower --root";
  case Unverifiable::UnknownFiles:
    return "the docs do not tell which files on disk its nodes are; name the Doxyfile";
  case Unverifiable::UnknownSettings:
    return "it was drawn with settings that the docs do not reveal; name the Doxyfile";
  case Unverifiable::OtherRelease:
    return fmt::format("it is current if Doxygen {} drew it, and only the pages state the version; "
                       "give the whole html folder",
                       detail);
  case Unverifiable::Filtered:
    return "it differs from the unfiltered sources, and incmap never runs the Doxyfile's filter";
  }
  return "";
}

} // namespace incmap
