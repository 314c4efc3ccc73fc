#include "change/Renames.h"

#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <set>

namespace incmap::inline change {
namespace {

constexpr double leastLikeness = 0.5;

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

std::vector<Pairing> likelyPairings(const std::vector<Candidate>& deleted,
                                    const std::vector<Candidate>& added) {
  const bool triesAll = deleted.size() * added.size() <= limits::renamePairs;
  std::multimap<std::string, const Candidate*> byKey;
  const auto keysOf = [&](const Candidate& file) {
    return triesAll ? std::vector<std::string>{""}
                    : std::vector{std::string(nameOf(file.name)), fmt::format("/{}", file.sum)};
  };
  for (const Candidate& file : added)
    for (const std::string& key : keysOf(file))
      byKey.emplace(key, &file);
  std::vector<Pairing> pairings;
  for (const Candidate& before : deleted)
    for (const std::string& key : keysOf(before))
      for (const auto& [unused, after] : llvm::make_range(byKey.equal_range(key)))
        if (const double likeness = likenessOf(before, *after); likeness >= leastLikeness)
          pairings.push_back({likeness, nameOf(before.name) == nameOf(after->name),
                              sharedEnds(before.name, after->name), &before, after});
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

Renames findRenames(const LoneFiles& deleted, const LoneFiles& added) {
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
  std::vector<Pairing> pairings = likelyPairings(before, after);
  std::ranges::stable_sort(pairings, std::greater(), [](const Pairing& each) {
    return std::tuple(each.keepsName, each.likeness, each.sharedPath);
  });
  std::set<const Candidate*> paired;
  for (const Pairing& each : pairings) {
    if (paired.contains(each.before) || paired.contains(each.after))
      continue;
    paired.insert({each.before, each.after});
    renames.add(each.before->name, each.after->name);
  }
  return renames;
}

} // namespace incmap::inline change
