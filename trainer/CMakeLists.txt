# This folder also configures on its own, with no Qt or ZeroMQ; see docs/trainer.md.
cmake_minimum_required(VERSION 3.22)
project(ThresherTrainer LANGUAGES CXX)
option(THRESHER_TORCH "Build the libtorch trainer" ON)
option(THRESHER_REQUIRE_NCCL "Fail unless the trainer can use NCCL" OFF)
set(THRESHER_JSON_INCLUDE_DIR "" CACHE PATH "The folder that holds nlohmann/json.hpp, where it is not installed")

if(NOT THRESHER_JSON_INCLUDE_DIR)
    find_package(nlohmann_json 3.10 QUIET)
endif()
if(NOT TARGET nlohmann_json::nlohmann_json)
    if(NOT EXISTS "${THRESHER_JSON_INCLUDE_DIR}/nlohmann/json.hpp")
        message(FATAL_ERROR "The trainer needs nlohmann-json 3.10 or later. Install it, or put its one header at "
            "DIR/nlohmann/json.hpp and pass -DTHRESHER_JSON_INCLUDE_DIR=DIR.")
    endif()
    add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)
    target_include_directories(nlohmann_json::nlohmann_json INTERFACE ${THRESHER_JSON_INCLUDE_DIR})
endif()
find_package(Threads REQUIRED)

add_library(thresher_core STATIC
    core/context.cpp core/printing_backend.cpp core/ring_writer.cpp core/supervisor_backend.cpp core/trial_info.cpp
    core/media_encoding.cpp core/value.cpp
    core/launch/meeting_point.cpp core/launch/rank_marker.cpp core/launch/rank_processes.cpp core/launch/ranks.cpp)
add_library(Thresher::Core ALIAS thresher_core)
target_compile_features(thresher_core PUBLIC cxx_std_20)
# From common/ it takes two headers, which describe the ring.
target_include_directories(thresher_core PUBLIC core/include PRIVATE ${PROJECT_SOURCE_DIR}/..)
target_link_libraries(thresher_core PRIVATE nlohmann_json::nlohmann_json Threads::Threads)

# What needs no libtorch is apart, since a file that includes it takes half a minute to compile.
if(THRESHER_TORCH OR THRESHER_TESTS)
    find_package(ZLIB REQUIRED)
    add_library(thresher_trainer_parts STATIC torch/schedule.cpp torch/totals.cpp torch/train/idx.cpp)
    target_include_directories(thresher_trainer_parts PUBLIC ${PROJECT_SOURCE_DIR}/..)
    target_link_libraries(thresher_trainer_parts PUBLIC thresher_core PRIVATE ZLIB::ZLIB)
endif()

if(THRESHER_TORCH)
    # libtorch holds its profiler already, but its CMake package warns unless a library of that name is found.
    set(kineto_LIBRARY torch CACHE STRING "")
    find_package(Torch REQUIRED)

    add_library(thresher_trainer STATIC torch/trainer.cpp)
    add_library(Thresher::Trainer ALIAS thresher_trainer)
    target_include_directories(thresher_trainer PUBLIC torch/include)
    target_link_libraries(thresher_trainer PUBLIC thresher_core torch PRIVATE thresher_trainer_parts)
    include(torch/c10d.cmake)

    add_executable(thresher-train torch/train/classifier.cpp torch/train/main.cpp)
    target_link_libraries(thresher-train PRIVATE thresher_trainer thresher_trainer_parts nlohmann_json::nlohmann_json)
endif()
