# The target likewise_build, which leaves the libraries in ${staging} under their final names.

find_program(LIKEWISE_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)

file(STRINGS include/likewise.h abi REGEX "^#define LW_ABI_VERSION")
string(REGEX MATCH "[0-9]+$" abi "${abi}")
file(READ include/likewise.h calls)
string(REGEX MATCHALL "\n(lw_status |void |const char \\*)lw_[a-z0-9_]+\\(" calls "${calls}")
list(FILTER calls EXCLUDE REGEX "lw_host_(free|fault)\\(")
list(TRANSFORM calls REPLACE "^.*(lw_[a-z0-9_]+)\\($" "\\1")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/likewise.h)

if(LIKEWISE_PROFILE)
    set(profile ${LIKEWISE_PROFILE})
elseif(LIKEWISE_FEATURES STREQUAL "sheet")
    set(profile small)
else()
    set(profile release)
endif()
string(REGEX REPLACE "^dev$" "debug" profile_folder "${profile}")
set(built "${LIKEWISE_TARGET_DIR}/${LIKEWISE_RUST_TARGET}/${profile_folder}")
set(staging "${PROJECT_BINARY_DIR}/lib")
file(MAKE_DIRECTORY "${staging}")

set(cargo_options --locked --lib --package likewise-ffi --profile ${profile}
    --no-default-features "--features=${LIKEWISE_FEATURES}" --target-dir "${LIKEWISE_TARGET_DIR}")
if(LIKEWISE_RUST_TARGET)
    list(APPEND cargo_options --target ${LIKEWISE_RUST_TARGET})
    set(rustc_options "-Clinker=${CMAKE_C_COMPILER}")
    if(CMAKE_C_COMPILER_TARGET)
        list(APPEND rustc_options "-Clink-arg=--target=${CMAKE_C_COMPILER_TARGET}")
    endif()
elseif(CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "To cross-compile Likewise, set LIKEWISE_RUST_TARGET to a Rust triple.")
endif()

# Adds a flag for the linker that Rust uses, if a program that is linked with it runs here.
function(link_if_usable flag)
    cmake_path(GET LIKEWISE_CARGO PARENT_PATH tools)
    find_program(LIKEWISE_RUSTC rustc HINTS "${tools}" REQUIRED)
    set(probe "${PROJECT_BINARY_DIR}/probe")
    file(WRITE "${probe}.rs" "fn main() {}")
    execute_process(COMMAND "${LIKEWISE_RUSTC}" "-Clink-arg=${flag}" "${probe}.rs" -o "${probe}"
                    RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
    if(NOT failed)
        execute_process(COMMAND "${probe}" RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
    endif()
    if(NOT failed)
        set(rustc_options ${rustc_options} "-Clink-arg=${flag}" PARENT_SCOPE)
    endif()
endfunction()

if(profile STREQUAL "small")
    list(APPEND cargo_options --config "${PROJECT_SOURCE_DIR}/ffi/small.toml")
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT LIKEWISE_RUST_TARGET)
        list(APPEND cargo_options --features=no-backtraces)
        link_if_usable(-Wl,--icf=all)
        link_if_usable(-Wl,-z,pack-relative-relocs)
    endif()
endif()

# `shared` is the name that the loader looks for, and `linked` the one that the linker does.
set(static "${CMAKE_STATIC_LIBRARY_PREFIX}likewise${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(linked "liblikewise${CMAKE_SHARED_LIBRARY_SUFFIX}")
if(WIN32)
    set(shared likewise.dll)
    set(linked "${CMAKE_IMPORT_LIBRARY_PREFIX}likewise.dll${CMAKE_STATIC_LIBRARY_SUFFIX}")
    set(system_libraries kernel32 ntdll userenv ws2_32 dbghelp)
elseif(APPLE)
    set(shared liblikewise.${abi}.dylib)
    list(APPEND rustc_options "-Clink-arg=-Wl,-install_name,@rpath/${shared}")
    set(system_libraries m)
elseif(ANDROID)
    set(shared ${linked})
    set(system_libraries dl log m)
else()
    set(shared ${linked}.${abi})
    list(APPEND rustc_options "-Clink-arg=-Wl,-soname,${shared}")
    set(system_libraries pthread ${CMAKE_DL_LIBS} m)
endif()

set(copy COMMAND "${CMAKE_COMMAND}" -E copy_if_different)
if(WIN32 OR ANDROID)
    set(stage_shared ${copy} "${built}/${shared}" "${built}/${linked}" "${staging}")
else()
    set(stage_shared ${copy} "${built}/${linked}" "${staging}/${shared}"
        COMMAND "${CMAKE_COMMAND}" -E create_symlink ${shared} "${staging}/${linked}")
endif()

# Cargo's archive exports Rust's runtime, which would clash with that of another Rust library.
# So it is linked into one object, in which only our calls are global.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    list(TRANSFORM calls PREPEND "--undefined=" OUTPUT_VARIABLE roots)
    set(stage_static
        COMMAND "${CMAKE_LINKER}" -r --force-group-allocation ${roots}
                "${built}/${static}" -o likewise.o
        COMMAND "${CMAKE_OBJCOPY}" --wildcard --keep-global-symbol=lw_*
                --remove-section=.llvmbc --remove-section=.llvmcmd likewise.o
        COMMAND "${CMAKE_AR}" rcsD ${static} likewise.o
        ${copy} ${static} "${staging}")
else()
    set(stage_static ${copy} "${built}/${static}" "${staging}")
endif()

add_custom_target(likewise_build ALL
    COMMAND "${LIKEWISE_CARGO}" rustc --manifest-path "${PROJECT_SOURCE_DIR}/Cargo.toml"
            ${cargo_options} -- ${rustc_options}
    ${stage_shared} ${stage_static}
    BYPRODUCTS "${staging}/${shared}" "${staging}/${linked}" "${staging}/${static}"
    USES_TERMINAL VERBATIM)
