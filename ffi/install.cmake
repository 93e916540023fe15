# Configures, builds and installs the C library in one command:
#
#     cmake -DPREFIX=/usr/local -P ffi/install.cmake
#
# Any -DLIKEWISE_… option of CMakeLists.txt may come before -P too.
cmake_minimum_required(VERSION 3.22)

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH source)
if(PREFIX)
    cmake_path(ABSOLUTE_PATH PREFIX)
    set(options "-DCMAKE_INSTALL_PREFIX=${PREFIX}")
endif()
get_cmake_property(names CACHE_VARIABLES)
list(FILTER names INCLUDE REGEX "^LIKEWISE_")
foreach(name IN LISTS names)
    list(APPEND options "-D${name}=${${name}}")
endforeach()

# An earlier run's options must not carry over.
file(REMOVE "${source}/build/CMakeCache.txt")
execute_process(COMMAND "${CMAKE_COMMAND}" -S "${source}" -B "${source}/build" ${options}
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${CMAKE_COMMAND}" --build "${source}/build" --target install
                COMMAND_ERROR_IS_FATAL ANY)
