# All but main() is a library, so that tests can run whole commands.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/Main.cpp$")
add_library(incmap_tool STATIC ${sources})
target_include_directories(incmap_tool PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(incmap_tool PRIVATE INCMAP_VERSION="${PROJECT_VERSION}")
target_link_libraries(incmap_tool PUBLIC incmap_config incmap_report PRIVATE CLI11::CLI11)

add_executable(incmap Main.cpp)
target_link_libraries(incmap PRIVATE incmap_tool)
