add_executable(thresher
    agent_commands.cpp checkpoint_commands.cpp config_commands.cpp experiment_commands.cpp log_commands.cpp
    master_commands.cpp model_commands.cpp trial_commands.cpp
    main.cpp output.cpp prompts.cpp views.cpp waiting.cpp)
target_link_libraries(thresher PRIVATE thresher_master CLI11::CLI11)
