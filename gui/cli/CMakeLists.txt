add_executable(thresher
    checkpoint_commands.cpp config_commands.cpp experiment_commands.cpp main.cpp master_commands.cpp output.cpp
    trial_commands.cpp views.cpp waiting.cpp)
target_link_libraries(thresher PRIVATE thresher_master CLI11::CLI11)
