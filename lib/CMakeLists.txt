# One target for each folder, linked only to what it may use. The test "layers" holds the includes
# to the same order, which .incmap.yaml states.
foreach(library support git graph diagram cost source commands scan latent doxygen freshness isolation
    change cut config project check draft report)
  add_subdirectory(${library})
  target_include_directories(incmap_${library} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  incmap_unify(incmap_${library})
endforeach()
