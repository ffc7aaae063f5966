# `cmake --install`: the program, the headers, the libraries, and the files for find_package(hopcube).

include(CMakePackageConfigHelpers)

get_target_property(modules hopcube INTERFACE_LINK_LIBRARIES)
install(TARGETS hopcube_cli)
install(TARGETS hopcube ${modules} EXPORT hopcube)
install(DIRECTORY include/hopcube TYPE INCLUDE)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hopcube)
install(EXPORT hopcube NAMESPACE hopcube:: FILE hopcubeTargets.cmake DESTINATION ${config_folder})
configure_file(cmake/hopcubeConfig.cmake.in hopcubeConfig.cmake @ONLY)
write_basic_package_version_file(hopcubeConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/hopcubeConfig.cmake
              ${PROJECT_BINARY_DIR}/hopcubeConfigVersion.cmake DESTINATION ${config_folder})
