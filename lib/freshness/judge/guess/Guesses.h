// Guesses.h - The edits behind a graph whose difference nothing proven explains.
//
// A guess must not swallow what it does not explain, or a baseline that accepts it would hide later
// edits. So a graph shares the guess of a smaller graph within it only if that accounts for the
// nodes that it gained or lost.
#pragma once

#include "freshness/compare/LineUp.h"
#include "freshness/judge/Drawn.h"

namespace incmap::inline freshness {

class Guesser {
public:
  /// `all` are the graphs that differ.
  Guesser(const std::vector<Drawn>& all, const DocsContext& context);

  /// Graphs must come smallest first. The result has at least one edit.
  LineUp guess(const Drawn& drawn);
  /// For a graph with proven edits: likely ones of unlinked names, which nothing can prove.
  LineUp guessBeside(const Drawn& drawn, std::span<const Edit* const> proven) const;

private:
  struct Guess {
    DocFileId root = noId;
    long surplus = 0; // Today's nodes less the map's.
    LineUp lineUp;
  };

  LineUp lineUpOf(const Drawn& drawn, std::span<const Edit* const> proven = {}) const;
  std::optional<LineUp> inherit(const Drawn& drawn) const;
  DocFileId findUnchangedSuspect(const Drawn& drawn) const;

  const DocsContext& context_;
  std::set<DocFileId> cleared_; // Their own include graphs do not differ.
  std::vector<Guess> guesses_;
};

} // namespace incmap::inline freshness
