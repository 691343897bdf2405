cmake_minimum_required(VERSION 3.25)
project(Thresher VERSION 0.1.0 LANGUAGES CXX)

option(THRESHER_GUI "Build the window (needs Qt)" ON)
option(THRESHER_TORCH "Build the libtorch trainer" ON)
option(THRESHER_TESTS "Build the tests and benchmarks (needs Qt)" ON)
option(THRESHER_FUZZ "Build the fuzzers (needs clang)" OFF)
set(THRESHER_SANITIZERS "" CACHE STRING "What follows -fsanitize=")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# Where installed programs find their libraries.
set(CMAKE_BUILD_RPATH "$ORIGIN/../lib/thresher")
# Files are compiled and linted in batches, which takes a third of the time: most of it goes on the libraries' headers.
# So names in unnamed namespaces must differ within a target.
option(CMAKE_UNITY_BUILD "Compile several files at once" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 7)
# Designated initialisers leave out fields on purpose.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
add_compile_definitions(THRESHER_VERSION="${PROJECT_VERSION}")
if(THRESHER_SANITIZERS)
    # Optimising checked code takes several times as long as the tests that it would speed up.
    set(CMAKE_CXX_FLAGS_RELEASE "-Og -g1 -fno-omit-frame-pointer -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS")
    add_compile_options(-fsanitize=${THRESHER_SANITIZERS})
    add_link_options(-fsanitize=${THRESHER_SANITIZERS})
endif()

# libtorch asks for the same later on, which would change every compiler command at the second configuration.
set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 REQUIRED)
pkg_check_modules(LibArchive REQUIRED IMPORTED_TARGET libarchive)

# A folder's target links only what that folder may use; see docs/architecture.md.
add_subdirectory(common)
add_subdirectory(searcher)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_subdirectory(agentd)
    add_subdirectory(trainer)
endif()
add_subdirectory(gui)
add_subdirectory(resources)
if(THRESHER_GUI)
    add_subdirectory(translations)
endif()

add_custom_target(programs)
foreach(target shared_data thresher thresher-agentd thresher-demo thresher-gui thresher-supervisor thresher-train
        translations)
    if(TARGET ${target})
        add_dependencies(programs ${target})
    endif()
endforeach()

if(THRESHER_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(THRESHER_TESTS OR THRESHER_FUZZ)
    add_subdirectory(tests/fuzz)
endif()
