include(GNUInstallDirs)

set_target_properties(incmap PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS incmap EXPORT incmap)

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/incmap)
write_basic_package_version_file(incmapConfigVersion.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(EXPORT incmap NAMESPACE incmap:: FILE incmapTargets.cmake DESTINATION ${package_folder})
install(FILES cmake/incmapConfig.cmake ${PROJECT_BINARY_DIR}/incmapConfigVersion.cmake
  DESTINATION ${package_folder})

# incmap writes its own man page and completion, so a cross build that cannot run it goes without.
add_custom_target(incmap_installable ALL)
add_dependencies(incmap_installable incmap)
if(NOT CMAKE_CROSSCOMPILING)
  set(generated ${PROJECT_BINARY_DIR}/share)
  add_custom_command(OUTPUT ${generated}/incmap.1.gz ${generated}/incmap ${generated}/_incmap
           ${generated}/incmap.fish
    COMMAND ${CMAKE_COMMAND} -E make_directory ${generated}
    COMMAND incmap manual | gzip -9n > ${generated}/incmap.1.gz
    COMMAND incmap completion bash > ${generated}/incmap
    COMMAND incmap completion zsh > ${generated}/_incmap
    COMMAND incmap completion fish > ${generated}/incmap.fish
    DEPENDS incmap)
  add_custom_target(incmap_manual DEPENDS ${generated}/incmap.1.gz)
  add_dependencies(incmap_installable incmap_manual)

  install(FILES ${generated}/incmap.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${generated}/incmap DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES ${generated}/incmap.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
  # Under /usr, Debian's zsh looks in a folder of its own.
  install(CODE "set(zsh_folder site-functions)
    if(CMAKE_INSTALL_PREFIX MATCHES \"/usr$\" AND EXISTS /etc/debian_version)
      set(zsh_folder vendor-completions)
    endif()")
  install(FILES ${generated}/_incmap DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/\${zsh_folder})
endif()

install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright) # As Debian names it.
# CLI11 is compiled in, and its licence asks for its notice. The archive gathers its own notices.
find_file(INCMAP_CLI11_NOTICE share/doc/libcli11-dev/copyright PATHS ${CLI11_DIR}/../../.. NO_DEFAULT_PATH)
if(INCMAP_CLI11_NOTICE)
  install(FILES ${INCMAP_CLI11_NOTICE} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME cli11)
endif()
install(DIRECTORY docs compile_commands_samples DESTINATION ${CMAKE_INSTALL_DOCDIR}
  PATTERN build EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The incmap authors")
set(CPACK_PACKAGE_DESCRIPTION "incmap records what a C or C++ build really includes. It reports
Doxygen include graphs that no longer match the sources, and chains of
includes that break the rules between components.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Clang's built-in headers are read at run time, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libclang-common-${LLVM_VERSION_MAJOR}-dev)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "git, graphviz")
include(CPack)
