#include "change/Renames.h"

#include "support/Collections.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <span>

namespace incmap::inline change {
namespace {

constexpr double leastLikeness = 0.5;
constexpr size_t leastNeighbours = 32;
constexpr unsigned mostRounds = 8;

struct Candidate {
  std::string name;
  std::vector<uint64_t> pairs; // A hash of each token with the one before it. Sorted.
  uint64_t sum = 0;
};

Candidate candidateOf(const std::string& name, const LoneFiles& files) {
  constexpr uint64_t multiplier = 31;
  Candidate candidate{name, {}};
  FileContent content;
  try {
    content = files.read(name);
  } catch (const InputError&) {
    return candidate; // Whoever needs its text will say so.
  }
  uint64_t previous = 0;
  for (llvm::StringRef rest = llvm::StringRef(content.view()).ltrim(); !rest.empty();) {
    const size_t size = std::max<size_t>(rest.take_while(llvm::isAlnum).size(), 1);
    const uint64_t token = llvm::xxHash64(rest.take_front(size));
    candidate.pairs.push_back(std::exchange(previous, token) * multiplier + token);
    candidate.sum += candidate.pairs.back();
    rest = rest.drop_front(size).ltrim();
  }
  std::ranges::sort(candidate.pairs);
  return candidate;
}

double likenessOf(const Candidate& a, const Candidate& b) {
  if (a.pairs.empty() || b.pairs.empty() || isCFamilySource(a.name) != isCFamilySource(b.name))
    return 0;
  if (a.pairs == b.pairs)
    return 1;
  std::vector<uint64_t> shared;
  std::ranges::set_intersection(a.pairs, b.pairs, std::back_inserter(shared));
  return 2.0 * static_cast<double>(shared.size()) /
         static_cast<double>(a.pairs.size() + b.pairs.size());
}

/// Of equal files, those belong together whose paths start and end alike.
size_t sharedEnds(std::string_view a, std::string_view b) {
  return static_cast<size_t>(
      (std::ranges::mismatch(a, b).in1 - a.begin()) +
      (std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin()));
}

struct Pairing {
  double likeness = 0;
  bool keepsName = false;
  size_t sharedPath = 0;
  const Candidate* before = nullptr;
  const Candidate* after = nullptr;
};

using Candidates = std::vector<const Candidate*>;

/// Files may be paired if they have a key in common: their tokens, or the end of their path. The
/// longer ends tell apart those with one base name.
std::vector<std::string> keysOf(const Candidate& file) {
  std::vector<std::string> keys{file.name, fmt::format("//{}", file.sum),
                                fmt::format("//{}/{}", file.sum, nameOf(file.name))};
  for (size_t at = file.name.find('/'); at != std::string::npos; at = file.name.find('/', at + 1))
    keys.push_back(file.name.substr(at + 1));
  return keys;
}

/// For each deleted file, the places of the added ones to try. Where many share a key, only those
/// are tried that come at about the same place among them, as a move keeps their order.
std::vector<std::vector<size_t>> neighboursOf(const Candidates& deleted, const Candidates& added) {
  llvm::StringMap<std::pair<std::vector<size_t>, std::vector<size_t>>> byKey;
  for (size_t index = 0; index < deleted.size(); ++index)
    for (const std::string& key : keysOf(*deleted[index]))
      byKey[key].first.push_back(index);
  for (size_t index = 0; index < added.size(); ++index)
    for (const std::string& key : keysOf(*added[index]))
      if (const auto group = byKey.find(key); group != byKey.end())
        group->second.second.push_back(index);
  std::vector<std::vector<size_t>> neighbours(deleted.size());
  for (const auto& group : byKey) {
    const auto& [before, after] = group.second;
    const size_t count =
        std::min(after.size(), std::max(leastNeighbours, after.size() / before.size()));
    for (size_t rank = 0; rank < before.size(); ++rank) {
      const size_t middle = (2 * rank + 1) * after.size() / (2 * before.size());
      const size_t first = std::min(middle - std::min(middle, count / 2), after.size() - count);
      llvm::append_range(neighbours[before[rank]], std::span(after).subspan(first, count));
    }
  }
  for (std::vector<size_t>& each : neighbours)
    sortUnique(each);
  return neighbours;
}

/// The likeliest come first.
std::vector<Pairing> likelyPairings(const Candidates& deleted, const Candidates& added,
                                    bool triesAll, size_t& comparisons) {
  std::vector<size_t> all(added.size());
  std::iota(all.begin(), all.end(), 0);
  const std::vector<std::vector<size_t>> neighbours =
      triesAll ? std::vector(deleted.size(), all) : neighboursOf(deleted, added);
  std::vector<Pairing> pairings;
  for (size_t index = 0; index < deleted.size(); ++index) {
    const Candidate* before = deleted[index];
    comparisons += neighbours[index].size();
    for (const size_t place : neighbours[index])
      if (const double likeness = likenessOf(*before, *added[place]); likeness >= leastLikeness)
        pairings.push_back({likeness, nameOf(before->name) == nameOf(added[place]->name),
                            sharedEnds(before->name, added[place]->name), before, added[place]});
  }
  std::ranges::stable_sort(pairings, std::greater(), [](const Pairing& each) {
    return std::tuple(each.keepsName, each.likeness, each.sharedPath);
  });
  return pairings;
}

} // namespace

void Renames::add(const std::string& before, const std::string& after) {
  after_[before] = after;
  before_[after] = before;
}

std::string Renames::after(const std::string& name) const {
  const auto found = after_.find(name);
  return found != after_.end() ? found->second : name;
}

std::string Renames::before(const std::string& name) const {
  const auto found = before_.find(name);
  return found != before_.end() ? found->second : name;
}

Renames Renames::then(const Renames& later) const {
  Renames both;
  for (const auto& [first, second] : after_)
    if (first != later.after(second))
      both.add(first, later.after(second));
  for (const auto& [second, third] : later.after_)
    if (!before_.contains(second) && !after_.contains(second))
      both.add(second, third);
  return both;
}

Renames findRenames(const LoneFiles& deleted, const LoneFiles& added, size_t* comparisons) {
  Renames renames;
  if (deleted.names.empty() || added.names.empty())
    return renames;
  const auto candidatesOf = [](const LoneFiles& files) {
    std::vector<Candidate> all;
    all.reserve(files.names.size());
    for (const std::string& name : files.names)
      all.push_back(candidateOf(name, files));
    return all;
  };
  const std::vector<Candidate> before = candidatesOf(deleted);
  const std::vector<Candidate> after = candidatesOf(added);
  std::set<const Candidate*> paired;
  const auto unpaired = [&](const std::vector<Candidate>& files) {
    Candidates rest;
    for (const Candidate& file : files)
      if (!paired.contains(&file))
        rest.push_back(&file);
    return rest;
  };
  const bool triesAll = before.size() * after.size() <= limits::renamePairs;
  size_t made = 0;
  // Those that are left over have other neighbours in the next round.
  for (unsigned round = 0; round < (triesAll ? 1 : mostRounds); ++round) {
    const size_t earlier = paired.size();
    for (const Pairing& each : likelyPairings(unpaired(before), unpaired(after), triesAll, made)) {
      if (paired.contains(each.before) || paired.contains(each.after))
        continue;
      paired.insert({each.before, each.after});
      renames.add(each.before->name, each.after->name);
    }
    if (paired.size() == earlier)
      break;
  }
  if (comparisons != nullptr)
    *comparisons = made;
  return renames;
}

} // namespace incmap::inline change
