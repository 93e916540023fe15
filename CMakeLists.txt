# Builds the C library with cargo, for `cmake --install`, `add_subdirectory` and `FetchContent`.
# Each gives the targets likewise::likewise (shared) and likewise::static.
cmake_minimum_required(VERSION 3.22)

file(STRINGS Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(likewise VERSION ${version} LANGUAGES C
        DESCRIPTION "Learns a program from a few examples, and fills a column with it")

set(LIKEWISE_FEATURES "default" CACHE STRING "The cargo features to build, such as sheet")
set(LIKEWISE_PROFILE "" CACHE STRING
    "The cargo profile: release, small or dev. By default, small for sheet alone, or else release")
set(LIKEWISE_RUST_TARGET "" CACHE STRING "The Rust target triple, when cross-compiling")
set(LIKEWISE_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
option(LIKEWISE_INSTALL "Install the libraries, headers and packages" ${PROJECT_IS_TOP_LEVEL})

include(ffi/cmake/build.cmake)

set(LIKEWISE_INCLUDE_DIR "${PROJECT_SOURCE_DIR}/include")
set(LIKEWISE_LIBRARY_DIR "${staging}")
set(LIKEWISE_RUNTIME_DIR "${staging}")
configure_file(ffi/cmake/targets.cmake.in likewise-targets.cmake @ONLY)
include("${PROJECT_BINARY_DIR}/likewise-targets.cmake")
add_dependencies(likewise::likewise likewise_build)
add_dependencies(likewise::static likewise_build)

if(LIKEWISE_INSTALL)
    include(ffi/cmake/install.cmake)
endif()
