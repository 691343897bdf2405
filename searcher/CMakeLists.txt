find_package(Eigen3 REQUIRED NO_MODULE)
find_path(BOOST_INCLUDE_DIR boost/random/sobol.hpp REQUIRED)

add_library(thresher_searcher STATIC
    bracket.cpp course.cpp curve_table.cpp plan.cpp preview.cpp replay.cpp searcher.cpp space.cpp tournament.cpp
    policy/failure_streak.cpp policy/host_slots.cpp policy/placement.cpp policy/retention.cpp policy/run_outcome.cpp
    policy/direction_watch.cpp policy/questions.cpp policy/scheduler.cpp policy/scoring.cpp samplers/drawer.cpp samplers/encoding.cpp
    samplers/random_draws.cpp)
set_target_properties(thresher_searcher PROPERTIES UNITY_BUILD_BATCH_SIZE 9)

# Apart, so that Eigen is compiled once.
add_library(thresher_models OBJECT
    insight.cpp samplers/fit.cpp samplers/forest.cpp samplers/gaussian_process.cpp samplers/layout.cpp
    samplers/observation.cpp samplers/parzen.cpp samplers/sobol.cpp samplers/surrogate.cpp)
set_target_properties(thresher_models PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(thresher_models SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
target_link_libraries(thresher_models PRIVATE thresher_common Eigen3::Eigen)
target_link_libraries(thresher_searcher PUBLIC thresher_common PRIVATE thresher_models)
