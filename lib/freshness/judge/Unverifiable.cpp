#include "freshness/judge/Unverifiable.h"

#include <fmt/format.h>

namespace incmap::inline freshness {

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
    return fmt::format("Doxygen mixes up {} and a file whose name differs only in case; rename "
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
    return "it differs from the unfiltered sources, and incmap never runs the Doxyfile's filter; "
           "settle it with --doxygen";
  case Unverifiable::Absent:
    return fmt::format("{} {}", file, detail);
  case Unverifiable::AbsentTagFile:
    return fmt::format(
        "its links may come from the tag file {}, which was not read; build that first", file);
  case Unverifiable::UnchangedFile:
    return fmt::format("the includes of {} are those of its listing, yet the docs show other "
                       "includes than incmap expects; a setting or a macro has changed, or Doxygen "
                       "misreads the file; settle it with --doxygen",
                       file);
  case Unverifiable::UnknownInclude:
    return fmt::format("an edit may have changed whether {} includes {}, and the docs do not tell",
                       file, detail);
  case Unverifiable::MayBeMissing:
    return "an edit may have given the file this graph, which the docs lack";
  case Unverifiable::SwappedNames:
    return fmt::format(
        "{} includes {}, which does not exist, and the map does not tell whether its "
        "node is that or a namesake; mend the include, or settle it with --doxygen",
        file, detail);
  case Unverifiable::UnmentionedFile:
    return fmt::format("{} lies among the inputs and the docs lack it, so it is either new or "
                       "excluded; name the Doxyfile",
                       file);
  case Unverifiable::LostNamesake:
    return fmt::format("{} is gone, so includes of that name may lead elsewhere; name the Doxyfile",
                       file);
  case Unverifiable::NewCapitals:
    return fmt::format("{} came or went, and Doxygen may give other capitals to the pages of its "
                       "namesakes; draw the docs again",
                       file);
  case Unverifiable::UnheededComment:
    return fmt::format(
        "{} has a \\file comment and no page, so that is either new or disabled; name the Doxyfile",
        file);
  case Unverifiable::LostComment:
    return fmt::format(
        "{} has a page and no plain \\file comment, so it may have lost one; name the Doxyfile",
        file);
  case Unverifiable::UnknownOrder:
    return "no include has changed, but it has other nodes than incmap expects, which in "
           "Doxygen 1.8 hangs on the order of reading; settle it with --doxygen";
  }
  return "";
}

} // namespace incmap::inline freshness
