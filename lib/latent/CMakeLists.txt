add_library(incmap_latent STATIC
  ChainSolver.cpp
  ConcealingJudge.cpp
  FlagSolver.cpp
  Formulas.cpp
  Implications.cpp
  MacroState.cpp
  SourceIndex.cpp
  SymbolicWalk.cpp
  WalkScope.cpp)
target_link_libraries(incmap_latent PUBLIC incmap_scan PRIVATE incmap_clang incmap_z3)
