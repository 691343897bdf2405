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
set(CMAKE_UNITY_BUILD_BATCH_SIZE 10)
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

# Makes the library `thresher_common_os` of all sources under the folder `common/os`. Its compiler sees the rooms that it
# USES, those that they use, and no other: each room offers a tree of its own, which holds only a link to its folder.
# LINKS and PRIVATE_LINKS are other libraries. Files that stand ALONE are in no batch, and EXCEPT ones are left out.
function(add_room room)
    cmake_parse_arguments(PARSE_ARGV 1 ROOM "" "" "USES;LINKS;PRIVATE_LINKS;ALONE;EXCEPT")
    set(folder ${PROJECT_SOURCE_DIR}/${room})
    string(REPLACE "/" "_" target thresher_${room})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    list(TRANSFORM ROOM_EXCEPT PREPEND ${folder}/)
    list(REMOVE_ITEM sources ${ROOM_EXCEPT})
    add_library(${target} STATIC ${sources})

    set(tree ${PROJECT_BINARY_DIR}/rooms/${target})
    cmake_path(GET room PARENT_PATH parent)
    file(MAKE_DIRECTORY ${tree}/${parent})
    file(CREATE_LINK ${folder} ${tree}/${room} SYMBOLIC)
    target_include_directories(${target} PUBLIC ${tree})

    list(TRANSFORM ROOM_USES REPLACE "/" "_")
    list(TRANSFORM ROOM_USES PREPEND thresher_)
    target_link_libraries(${target} PUBLIC ${ROOM_USES} ${ROOM_LINKS} PRIVATE ${ROOM_PRIVATE_LINKS})
    foreach(file IN LISTS ROOM_ALONE)
        set_source_files_properties(${folder}/${file} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endforeach()
endfunction()

# docs/architecture.md says which room may use which, and .ci/rooms.py checks it.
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
        thresher-webhook translations)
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
