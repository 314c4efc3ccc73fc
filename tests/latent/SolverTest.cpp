// The two solvers against each other, and the work that awkward shapes take.
#include "harness/MemoryProject.h"

#include "latent/FlagSolver.h"
#include "latent/MacroState.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace incmap::test {
namespace {

const std::vector<uint64_t> awkwardNumbers{0,         1, 2, 7, 64, INT64_MAX, uint64_t{1} << 63U,
                                           UINT64_MAX};

/// Over a few flags, and two numbers that are compared with constants.
Formula randomFormula(Terms& terms, std::mt19937& random, unsigned depth) {
  if (depth > 0) {
    const Formula first = randomFormula(terms, random, depth - 1);
    const Formula second = randomFormula(terms, random, depth - 1);
    return (depth % 2 == 0 ? both : either)(first, second);
  }
  const MacroVariables macro(terms, random() % 2 == 0 ? "A" : "B");
  const Term constant = terms.number(awkwardNumbers[random() % awkwardNumbers.size()]);
  const Operator kind =
      std::array{Operator::Equal, Operator::Less, Operator::SignedLess}[random() % 3];
  const Formula atom = std::array{macro.isDefined,
                                  macro.isUnsigned,
                                  macro.takesArguments,
                                  macro.isDefined,
                                  combine(kind, macro.bits, constant),
                                  combine(kind, constant, PpNumber::of(macro).bits)}[random() % 6];
  return random() % 2 == 0 ? atom : negation(atom);
}

TEST(LogicSolver, AgreesWithZ3FromOneQuestionToTheNext) {
  Terms terms;
  size_t steps = 0;
  ArithmeticSolver z3(steps);
  for (unsigned seed = 0; seed < 8; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    LogicSolver logic(steps);
    std::vector<Formula> formulas;
    // The hardest questions are those on the edge of the impossible.
    for (size_t impossible = 0; impossible < 4;) {
      formulas.push_back(randomFormula(terms, random, 4));
      const Solution found = logic.solve(formulas);
      ASSERT_EQ(found.isImpossible, z3.solve(formulas).isImpossible);
      if (found.isImpossible) {
        formulas.pop_back();
        ++impossible;
      } else {
        ASSERT_TRUE(std::ranges::all_of(formulas, [&](const Formula& each) {
          return found.model && found.model->holds(each);
        }));
      }
    }
  }
}

TEST(Terms, HaveOneValueAsConstantsAsBoundsAndInZ3) {
  Terms terms;
  size_t steps = 0;
  ArithmeticSolver z3(steps);
  const Term open = MacroVariables(terms, "A").bits;
  Formula anyDiffers = terms.truth(false);
  for (auto index = static_cast<uint8_t>(Operator::Equal);
       index <= static_cast<uint8_t>(Operator::SignedShiftRight); ++index) {
    const auto kind = static_cast<Operator>(index);
    if (kind >= Operator::Constant && kind <= Operator::Choice)
      continue;
    for (const uint64_t a : awkwardNumbers) {
      Model model;
      model.set(open, a);
      for (const uint64_t b : awkwardNumbers) {
        const Term first = terms.number(a);
        const Term second = terms.number(b);
        const Term folded = combine(kind, first, second);
        EXPECT_EQ(model.termOf(combine(kind, open, second)), folded) << +index;
        EXPECT_EQ(model.termOf(combine(kind, second, open)), combine(kind, second, first))
            << +index;
        const Term written = terms.make(kind, {first.code(), second.code()});
        anyDiffers = either(anyDiffers, folded.isNumber()
                                            ? negation(combine(Operator::Equal, written, folded))
                                            : choose(folded, negation(written), written));
      }
    }
  }
  EXPECT_TRUE(z3.solve({&anyDiffers, 1}).isImpossible);
}

/// A solver that has spent some of its budget, and macros that nothing has set.
struct OpenMacros {
  Formula holds(const std::string& text) { return macros.holds(Condition::parse(text), ""); }
  Rows flagsFor(const Formula& goal) {
    return solver.findFlags({goal, goal.terms().truth(true)}).value_or(Rows{"none"});
  }

  size_t steps = 0;
  FlagSolver solver{&steps};
  MacroState macros{solver.context(), WalkMode::AnyBuild, {[](const std::string&) {}, {}}};
};

TEST(FlagSolver, TakesStepsInProportionToAnElifChain) {
  const auto stepsFor = [](size_t length) {
    OpenMacros open;
    Formula goal = open.holds("defined(LAST)");
    for (size_t branch = 0; branch < length; ++branch)
      goal = both(goal, open.holds(fmt::format("!defined(CHIP{})", branch)));
    EXPECT_THAT(open.flagsFor(goal), SizeIs(length + 1));
    return open.steps;
  };
  EXPECT_LT(stepsFor(300), 15 * stepsFor(30));
}

TEST(FlagSolver, TakesStepsInProportionToATableOfChips) {
  const auto stepsFor = [](size_t chips) {
    OpenMacros open;
    Formula goal = open.holds("0");
    for (size_t chip = chips; chip > 0; --chip)
      goal = either(goal, open.holds(fmt::format("CHIP == {}", 2 * chip)));
    EXPECT_THAT(open.flagsFor(both(goal, open.holds("CHIP > 20"))), ElementsAre("-DCHIP=22"));
    EXPECT_TRUE(open.solver.isImpossible(both(goal, open.holds("CHIP == 21"))));
    return open.steps;
  };
  EXPECT_LT(stepsFor(300), 15 * stepsFor(30));
}

TEST(FlagSolver, CountsArithmeticAndGivesItUpFirst) {
  OpenMacros open;
  EXPECT_TRUE(open.solver.isImpossible(open.holds("N + M == 3 && M + N == 4")));
  const size_t forSums = std::exchange(open.steps, 0);
  EXPECT_TRUE(open.solver.isImpossible(open.holds("N * 2 == 7")));
  EXPECT_GT(std::min(forSums, open.steps), 10'000U);

  open.steps = (stepsInAll / 2) + 1;
  EXPECT_FALSE(open.solver.isImpossible(open.holds("N * 2 == 9")));
  EXPECT_TRUE(open.solver.isImpossible(open.holds("N == 3 && N * N == 8")));
  EXPECT_TRUE(open.solver.isImpossible(open.holds("N == -1 && N * N == 8")));
  EXPECT_TRUE(open.solver.isImpossible(open.holds("N > 3 && N < 2")));

  open.steps = stepsInAll + 1;
  EXPECT_FALSE(open.solver.isImpossible(open.holds("N > 4 && N < 2")));
  EXPECT_THAT(open.flagsFor(open.holds("N > 4")), ElementsAre("none"));
}

TEST(ChainSolver, KeepsAndNamesAChainThatItCutsShort) {
  // Each header includes the next twice, so the walk would enter the last a million times.
  MemoryProject project{{{".incmap.yaml", configWith()},
                         {"a/a.cpp", "#include \"h0.h\"\n#if X && !X\n" + leakOfB + "#endif\n"},
                         {"h20.h", "#undef X\n"},
                         {"b/b.h", ""},
                         {"b/b.cpp", ""}},
                        {"g++ -I. -c b/b.cpp"}};
  for (int level = 0; level < 20; ++level)
    project.files[fmt::format("h{}.h", level)] =
        fmt::format("#include \"h{0}.h\"\n#include \"h{0}.h\"\n", level + 1);
  EXPECT_THAT(project.run("check").out, HasSubstr("it could not be ruled out"));
}

} // namespace
} // namespace incmap::test
