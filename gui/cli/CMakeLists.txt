pkg_check_modules(Utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

add_room(gui/cli USES gui/client gui/master/server LINKS CLI11::CLI11 PRIVATE_LINKS PkgConfig::Utf8proc EXCEPT main.cpp)

add_executable(thresher main.cpp)
target_link_libraries(thresher PRIVATE thresher_gui_cli)
