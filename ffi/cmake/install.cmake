# Installs the libraries, the headers, a pkg-config file and a CMake package. Both packages find
# the rest from where they lie, so the prefix can be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/likewise")
set(runtime_folder "${CMAKE_INSTALL_LIBDIR}")
if(WIN32)
    set(runtime_folder "${CMAKE_INSTALL_BINDIR}")
endif()
configure_package_config_file(ffi/cmake/likewise-config.cmake.in likewise-config.cmake
    INSTALL_DESTINATION "${package_folder}"
    PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR runtime_folder)
write_basic_package_version_file(likewise-config-version.cmake COMPATIBILITY SameMajorVersion)

file(RELATIVE_PATH include_from_library
    "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(TRANSFORM system_libraries PREPEND -l OUTPUT_VARIABLE system_flags)
list(JOIN system_flags " " system_flags)
configure_file(ffi/cmake/likewise.pc.in likewise.pc @ONLY)

install(DIRECTORY include/ TYPE INCLUDE)
install(PROGRAMS "${staging}/${shared}" DESTINATION "${runtime_folder}")
install(FILES "${staging}/${linked}" "${staging}/${static}" TYPE LIB)
install(FILES "${PROJECT_BINARY_DIR}/likewise.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES "${PROJECT_BINARY_DIR}/likewise-config.cmake"
              "${PROJECT_BINARY_DIR}/likewise-config-version.cmake"
              "${PROJECT_BINARY_DIR}/likewise-targets.cmake"
        DESTINATION "${package_folder}")
