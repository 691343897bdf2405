pkg_check_modules(SQLite REQUIRED IMPORTED_TARGET sqlite3>=3.35)

add_library(thresher_master STATIC
    api.cpp checkpoint_ledger.cpp fleet.cpp host_slots.cpp registry.cpp transfers.cpp workspace.cpp
    master.cpp master_agent_requests.cpp master_checkpoint_requests.cpp master_placement.cpp master_requests.cpp
    search.cpp search_endings.cpp search_records.cpp search_runs.cpp
    client/client.cpp client/code_snapshot.cpp client/download.cpp client/ignore_rules.cpp client/server_care.cpp
    client/submission.cpp
    server/agent_link.cpp server/read_service.cpp server/server.cpp server/ssh_tunnel.cpp
    store/database.cpp store/metric_writer.cpp store/reader.cpp store/schema.cpp store/store.cpp)
target_link_libraries(thresher_master PUBLIC thresher_searcher PRIVATE PkgConfig::SQLite PkgConfig::LibArchive)
set_target_properties(thresher_master PROPERTIES UNITY_BUILD_BATCH_SIZE 8)
# It takes as long as a whole batch, and would slow down every change to its neighbours.
set_source_files_properties(api.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
