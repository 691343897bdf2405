find_package(Qt6 6.8 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)
find_package(benchmark REQUIRED)
find_program(FENCE_PYTHON python3 REQUIRED)

function(add_fenced_test name target)
    add_test(NAME ${name} COMMAND ${FENCE_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/fence $<TARGET_FILE:${target}> ${ARGN})
    set(seconds 300)
    if(THRESHER_SANITIZERS)
        set(seconds 1200)
    endif()
    set_tests_properties(${name} PROPERTIES TIMEOUT ${seconds})
endfunction()

# Tests may see every room.
include_directories(${PROJECT_SOURCE_DIR})

# Each NAME_test.cpp is a suite, in the folder of the room that it tests.
file(GLOB_RECURSE suites CONFIGURE_DEPENDS *_test.cpp)
add_executable(thresher-tests support/main.cpp ${suites})
foreach(suite IN LISTS suites)
    string(REGEX REPLACE ".*/(.*)_test.cpp" "\\1" name ${suite})
    add_fenced_test(${name} thresher-tests ${name})
endforeach()
add_fenced_test(tour_at_200 thresher-tests tour)
set_tests_properties(tour_at_200 PROPERTIES ENVIRONMENT QT_SCALE_FACTOR=2)
set_target_properties(thresher-tests PROPERTIES AUTOMOC ON UNITY_BUILD_BATCH_SIZE 8)
# Optimising test code takes far longer than running it.
target_compile_options(thresher-tests PRIVATE -O0 -U_FORTIFY_SOURCE)
# A failed check throws, so that it also ends a test from within a helper.
target_compile_definitions(thresher-tests PRIVATE THRESHER_SOURCE_DIR="${PROJECT_SOURCE_DIR}" QTEST_THROW_ON_FAIL)
target_link_libraries(thresher-tests
    PRIVATE thresher_gui_cli thresher_gui_window thresher_agentd_batch thresher_agentd_supervisor
    thresher_searcher_analysis thresher_trainer_parts $<LINK_ONLY:simulated_lab> Qt6::Test rapidcheck)
add_dependencies(thresher-tests programs)

# Helpers for tests/e2e, and the benchmark, stay out of build/bin.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_executable(core_worker trainer/core_worker.cpp)
target_link_libraries(core_worker PRIVATE Thresher::Core)

if(TARGET Thresher::Trainer)
    add_executable(awkward_model trainer/awkward_model.cpp)
    target_link_libraries(awkward_model PRIVATE Thresher::Trainer)
endif()

add_library(nvidia-ml SHARED agentd/fake_nvml.cpp)
target_include_directories(nvidia-ml SYSTEM PRIVATE ${NVML_INCLUDE_DIR})
target_link_libraries(nvidia-ml PRIVATE nlohmann_json::nlohmann_json)
set_target_properties(nvidia-ml PROPERTIES SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY fake_nvml)

foreach(fault over_quota read_only)
    add_library(${fault} SHARED agentd/${fault}.cpp)
    # They are loaded into Python and the shell too.
    target_compile_options(${fault} PRIVATE -fno-sanitize=all)
    target_link_options(${fault} PRIVATE -fno-sanitize=all)
endforeach()

add_library(simulated_lab STATIC
    simulation/fake_files.cpp simulation/fake_host.cpp simulation/fake_run.cpp simulation/fake_runs.cpp
    simulation/lab.cpp simulation/referee.cpp)
target_link_libraries(simulated_lab PUBLIC thresher_gui_master_services thresher_agentd_core thresher_agentd_supervisor)
target_compile_options(simulated_lab PUBLIC -O1)

add_executable(simulate simulation/simulate.cpp simulation/workspace_copy.cpp)
target_link_libraries(simulate PRIVATE simulated_lab CLI11::CLI11)
add_fenced_test(simulation simulate --labs 400)

foreach(program bench_isolation bench_crowd)
    add_executable(${program} bench/${program}.cpp)
    target_link_libraries(${program} PRIVATE simulated_lab)
endforeach()

add_executable(bench_samplers bench/bench_samplers.cpp)
target_link_libraries(bench_samplers PRIVATE thresher_searcher_analysis)

add_executable(bench_reporter bench/bench_reporter.cpp)
target_link_libraries(bench_reporter PRIVATE Thresher::Core)

add_executable(bench_chart bench/bench_chart.cpp)
target_link_libraries(bench_chart PRIVATE thresher_gui_master_server thresher_gui_client)

add_executable(bench_metrics bench/bench_metrics.cpp)
target_link_libraries(bench_metrics PRIVATE thresher_gui_master_server thresher_gui_client benchmark::benchmark)

foreach(program bench_images bench_trials bench_window)
    add_executable(${program} bench/${program}.cpp)
    target_link_libraries(${program} PRIVATE thresher_gui_window)
    target_compile_options(${program} PRIVATE -O1)
    # The window looks for the other programs, and for its data, beside its own.
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endforeach()

if(THRESHER_SANITIZERS STREQUAL "thread")
    add_library(tsan_qt OBJECT support/tsan_qt.cpp)
    target_link_libraries(tsan_qt PRIVATE Qt6::Core)
    target_compile_options(tsan_qt PRIVATE -fno-sanitize=thread -O2)
    file(STRINGS support/tsan_qt.cpp wrapped REGEX "\"_ZN")
    list(TRANSFORM wrapped REPLACE ".*\"(_ZN.*)\".*" "LINKER:--wrap=\\1")
    target_link_options(tsan_qt INTERFACE ${wrapped})
    foreach(program thresher-tests thresher-gui)
        target_link_libraries(${program} PRIVATE tsan_qt)
    endforeach()
endif()
