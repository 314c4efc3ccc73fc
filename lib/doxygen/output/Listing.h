// Listing.h - Recovers a source file's text from the listing that Doxygen published of it.
//
// A listing (*_source.html) is the only record of what a file said when the docs were drawn. By
// default it lacks the doc comments, and a directive that shares its line with one can be lost. So
// equal directives prove that a file is unchanged, but unequal ones prove little by themselves.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace incmap::inline doxygen {

/// Empty if the page is cut off, or is no listing.
std::optional<std::string> readListing(std::string_view html);

/// The line of the source that the listing's first directive had. Empty if it has none.
std::optional<unsigned> lineOfFirstDirective(std::string_view html);

} // namespace incmap::inline doxygen
