add_library(incmap_config STATIC
  ComponentReader.cpp
  Config.cpp
  Fields.cpp
  PolicyReader.cpp
  Yaml.cpp)
target_link_libraries(incmap_config PUBLIC incmap_isolation incmap_doxygen incmap_latent)
