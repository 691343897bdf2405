add_library(thresher_searcher STATIC
    bracket.cpp plan.cpp preview.cpp searcher.cpp space.cpp
    policy/failure_streak.cpp policy/placement.cpp policy/retention.cpp policy/run_outcome.cpp policy/scheduler.cpp)
target_link_libraries(thresher_searcher PUBLIC thresher_common)
