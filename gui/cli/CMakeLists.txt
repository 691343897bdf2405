add_executable(thresher
    agent_commands.cpp checkpoint_commands.cpp config_commands.cpp experiment_commands.cpp log_commands.cpp
    data_commands.cpp master_commands.cpp model_commands.cpp remote_commands.cpp trial_commands.cpp
    command_line.cpp completion.cpp main.cpp output.cpp prompts.cpp question_view.cpp views.cpp waiting.cpp webhook_commands.cpp
    det_spellings.cpp output_commands.cpp event_file.cpp result_commands.cpp search_commands.cpp shell_commands.cpp
    test_view.cpp)
target_link_libraries(thresher PRIVATE thresher_master CLI11::CLI11)
