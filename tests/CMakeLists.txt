find_package(Qt6 6.8 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)
find_package(benchmark REQUIRED)

set(suites
    common/config common/link common/series
    searcher/policy searcher/scheduler searcher/searcher searcher/worked_examples
    agentd/supervisor agentd/transfer trainer/trainer
    gui/master gui/metrics gui/retention gui/snapshot gui/window)

add_executable(thresher-tests main.cpp)
foreach(suite IN LISTS suites)
    get_filename_component(name ${suite} NAME)
    target_sources(thresher-tests PRIVATE ${suite}_test.cpp)
    add_test(NAME ${name} COMMAND thresher-tests ${name})
endforeach()
set_target_properties(thresher-tests PROPERTIES AUTOMOC ON UNITY_BUILD_BATCH_SIZE 8)
# Optimising test code takes far longer than running it.
target_compile_options(thresher-tests PRIVATE -O0 -U_FORTIFY_SOURCE)
target_compile_definitions(thresher-tests PRIVATE THRESHER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(thresher-tests
    PRIVATE thresher_window thresher_agent thresher_trainer_parts Qt6::Test rapidcheck)
add_dependencies(thresher-tests programs)

# Helpers for tests/e2e, and the benchmark, stay out of build/bin.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_executable(core_worker trainer/core_worker.cpp)
target_link_libraries(core_worker PRIVATE Thresher::Core)

add_executable(awkward_model trainer/awkward_model.cpp)
target_link_libraries(awkward_model PRIVATE Thresher::Trainer)

add_library(nvidia-ml SHARED agentd/fake_nvml.cpp)
target_include_directories(nvidia-ml SYSTEM PRIVATE ${NVML_INCLUDE_DIR})
target_link_libraries(nvidia-ml PRIVATE nlohmann_json::nlohmann_json)
set_target_properties(nvidia-ml PROPERTIES SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY fake_nvml)

add_library(over_quota SHARED agentd/over_quota.cpp)

add_executable(bench_metrics bench/bench_metrics.cpp)
target_link_libraries(bench_metrics PRIVATE thresher_master benchmark::benchmark)
