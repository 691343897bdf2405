add_library(thresher_run STATIC
    checkpoint_store.cpp disk.cpp journal.cpp line_socket.cpp network.cpp process_table.cpp outputs/resuming.cpp outputs/run_files.cpp
    supervisor/log_throttle.cpp supervisor/meeting.cpp supervisor/post_mortem.cpp supervisor/process_tree.cpp
    supervisor/ring_reader.cpp supervisor/run_control.cpp supervisor/screen.cpp supervisor/stall_watch.cpp
    supervisor/connection.cpp supervisor/observations.cpp supervisor/recorder.cpp supervisor/supervisor.cpp supervisor/worker_start.cpp)
target_link_libraries(thresher_run PUBLIC thresher_base)
set_target_properties(thresher_run PROPERTIES UNITY_BUILD_BATCH_SIZE 9)

add_executable(thresher-supervisor supervisor/main.cpp)
target_link_libraries(thresher-supervisor PRIVATE thresher_run)
# One starts for every run, and loading the C++ library would take longer than all else that it does.
target_link_options(thresher-supervisor PRIVATE -static-libstdc++ -static-libgcc)

# Only the header: the library comes with the driver, and is loaded at run time.
find_path(NVML_INCLUDE_DIR nvml.h REQUIRED
    HINTS $ENV{CONDA_PREFIX}/targets/${CMAKE_SYSTEM_PROCESSOR}-linux/include PATHS /usr/local/cuda/include)

add_library(thresher_agent STATIC
    agent.cpp bridge.cpp checkpoint_shelf.cpp daemon.cpp devices.cpp examination.cpp host_watch.cpp incoming_files.cpp
    installation.cpp linux_machine.cpp snapshot_cache.cpp supervised_run.cpp trial_setup.cpp
    outputs/equal_files.cpp outputs/keeping.cpp outputs/set_writer.cpp
    away/deputy.cpp away/lone_search.cpp away/lone_search_records.cpp away/plan_book.cpp
    gpus/gpu_board.cpp gpus/gpu_reader.cpp gpus/gpu_watch.cpp gpus/nvml_driver.cpp
    batch/gateway.cpp batch/job_roster.cpp batch/jobs_folder.cpp batch/pilot.cpp batch/pilot_link.cpp batch/slurm.cpp
    buckets/bucket_queue.cpp buckets/rclone.cpp containers/apptainer.cpp containers/docker.cpp containers/launcher.cpp)
set_target_properties(thresher_agent PROPERTIES UNITY_BUILD_BATCH_SIZE 8)
target_include_directories(thresher_agent SYSTEM PRIVATE ${NVML_INCLUDE_DIR})
target_link_libraries(thresher_agent PUBLIC thresher_run thresher_searcher PRIVATE thresher_archive ${CMAKE_DL_LIBS})

add_executable(thresher-agentd main.cpp)
target_link_libraries(thresher-agentd PRIVATE thresher_agent CLI11::CLI11)
