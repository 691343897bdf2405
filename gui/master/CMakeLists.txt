pkg_check_modules(SQLite REQUIRED IMPORTED_TARGET sqlite3>=3.35)

add_library(thresher_master STATIC
    agent_slots.cpp api.cpp checkpoint_ledger.cpp custody.cpp fleet.cpp fleet_clusters.cpp master.cpp
    master_agent_requests.cpp master_clusters.cpp
    master_checkpoint_requests.cpp master_people.cpp masking.cpp master_placement.cpp master_plans.cpp master_requests.cpp
    master_submissions.cpp registry.cpp search.cpp search_endings.cpp search_limits.cpp search_plans.cpp search_records.cpp
    search_questions.cpp search_return.cpp search_runs.cpp search_scores.cpp search_steering.cpp search_test_run.cpp search_views.cpp
    transfers.cpp trash.cpp trial_outputs.cpp workspace.cpp
    client/attaching.cpp client/client.cpp client/code_archive.cpp client/code_snapshot.cpp client/download.cpp
    client/git_state.cpp client/linked_code.cpp client/neighbours.cpp client/ignore_rules.cpp client/parcels.cpp client/server_care.cpp client/submission.cpp
    client/test_run.cpp client/test_trial.cpp client/script_draft.cpp client/draft_marks.cpp client/save_pattern.cpp
    client/table_export.cpp
    server/agent_link.cpp server/doors.cpp server/parcel_jobs.cpp server/read_service.cpp server/relay.cpp
    server/server.cpp server/submitters.cpp server/ssh_tunnel.cpp server/standby.cpp
    store/backup.cpp store/database.cpp store/exchange.cpp store/integrity.cpp store/metric_writer.cpp store/reader.cpp
    store/reader_curves.cpp store/schema.cpp store/store.cpp)
target_link_libraries(thresher_master PUBLIC thresher_searcher PRIVATE PkgConfig::SQLite thresher_archive)
set_target_properties(thresher_master PROPERTIES UNITY_BUILD_BATCH_SIZE 8)
# It takes as long as a whole batch, and would slow down every change to its neighbours.
set_source_files_properties(api.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
