add_library(thresher_run STATIC
    checkpoint_store.cpp journal.cpp line_socket.cpp process_table.cpp
    supervisor/connection.cpp supervisor/process_tree.cpp supervisor/recorder.cpp supervisor/ring_reader.cpp
    supervisor/run_control.cpp supervisor/supervisor.cpp)
target_link_libraries(thresher_run PUBLIC thresher_base)

add_executable(thresher-supervisor supervisor/main.cpp)
target_link_libraries(thresher-supervisor PRIVATE thresher_run)
# One starts for every run, and loading the C++ library would take longer than all else that it does.
target_link_options(thresher-supervisor PRIVATE -static-libstdc++ -static-libgcc)

add_library(thresher_agent STATIC
    agent.cpp daemon.cpp devices.cpp linux_machine.cpp snapshot_cache.cpp supervised_run.cpp)
target_link_libraries(thresher_agent PUBLIC thresher_run thresher_common PRIVATE PkgConfig::LibArchive ${CMAKE_DL_LIBS})

add_executable(thresher-agentd main.cpp)
target_link_libraries(thresher-agentd PRIVATE thresher_agent CLI11::CLI11)
