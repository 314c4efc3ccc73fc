// Unverifiable.h - Every reason for which a graph or page can be neither passed nor failed.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace incmap::inline freshness {

enum class Unverifiable : uint8_t {
  Damaged, // Its own file is; `detail` says how.
  NumberedWithoutPages,
  NotC,
  Unreadable,        // `file` is, and `detail` says why.
  DiffersOnlyInCase, // `file` does, from one beside it.
  SeveralSubjects,
  UnknownFiles,
  UnknownSettings,
  OtherRelease, // It is current under the release that `detail` names.
  Filtered,
  Absent,         // `file` is, as it may be from any clone; `detail` says why.
  AbsentTagFile,  // That is `file`.
  UnchangedFile,  // `file` is as its listing shows it.
  UnknownInclude, // `file` has gained or lost the one that `detail` names.
  UnknownOrder,
  MayBeMissing,
  SwappedNames,    // `file` includes `detail`, which is nowhere.
  UnmentionedFile, // That is `file`, as it is for the next four.
  LostNamesake,
  NewCapitals,
  UnheededComment,
  LostComment,
};

/// The reason and its remedy, for the user.
std::string describe(Unverifiable why, std::string_view file = "", std::string_view detail = "");

} // namespace incmap::inline freshness
