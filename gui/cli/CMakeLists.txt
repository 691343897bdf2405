add_room(gui/cli USES gui/master/server LINKS CLI11::CLI11 EXCEPT main.cpp)

add_executable(thresher main.cpp)
target_link_libraries(thresher PRIVATE thresher_gui_cli)
