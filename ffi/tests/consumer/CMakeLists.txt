# A host that takes Likewise from an installed package, or from the git URL in LIKEWISE_URL.
cmake_minimum_required(VERSION 3.22)
project(consumer C CXX)

if(LIKEWISE_URL)
    include(FetchContent)
    FetchContent_Declare(likewise GIT_REPOSITORY ${LIKEWISE_URL} GIT_TAG ${LIKEWISE_TAG})
    FetchContent_MakeAvailable(likewise)
else()
    find_package(likewise 0.1 REQUIRED)
endif()

add_executable(fill ${EXAMPLES}/c/fill.c)
target_link_libraries(fill likewise::likewise)

add_executable(sheet ${EXAMPLES}/cpp/sheet.cpp)
target_compile_features(sheet PRIVATE cxx_std_17)
target_link_libraries(sheet likewise::static)
