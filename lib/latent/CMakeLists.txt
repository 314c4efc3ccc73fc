add_library(incmap_latent STATIC
  ArithmeticSolver.cpp
  ChainSolver.cpp
  ConcealingJudge.cpp
  FlagSolver.cpp
  Formulas.cpp
  Implications.cpp
  LogicSolver.cpp
  MacroState.cpp
  SourceIndex.cpp
  SymbolicWalk.cpp
  Terms.cpp
  WalkScope.cpp)
target_link_libraries(incmap_latent PUBLIC incmap_scan PRIVATE incmap_clang incmap_z3)
