find_package(Iconv REQUIRED)
pkg_check_modules(LibGit2 REQUIRED IMPORTED_TARGET libgit2)

# Its codecs take as long as a whole batch, and would slow down every change to their neighbours.
add_room(gui/api USES common/os common/series searcher/engine PRIVATE_LINKS thresher_archive ALONE api.cpp)
add_room(gui/client USES searcher/analysis gui/api PRIVATE_LINKS thresher_archive PkgConfig::LibGit2 Iconv::Iconv)
add_subdirectory(master)
add_subdirectory(cli)

if(THRESHER_GUI)
    find_package(Qt6 6.10 REQUIRED COMPONENTS Widgets Charts Network Svg)
    pkg_check_modules(LibYaml REQUIRED IMPORTED_TARGET yaml-0.1)

    set(CMAKE_AUTOMOC ON)
    add_library(thresher_qt INTERFACE)
    target_link_libraries(thresher_qt INTERFACE Qt6::Widgets)
    # `slots` is a word of ours.
    target_compile_definitions(thresher_qt INTERFACE QT_NO_KEYWORDS)
    # Nearly all of it only wires widgets together, and compiles in half the time so. The inner loops get more.
    add_compile_options(-O1)
    set_source_files_properties(charts/span_raster.cpp PROPERTIES COMPILE_OPTIONS -O2)

    add_room(gui/session USES gui/client LINKS thresher_qt)
    add_room(gui/look USES gui/session PRIVATE_LINKS Qt6::Svg)
    add_room(gui/models USES gui/look PRIVATE_LINKS Qt6::Network)
    add_room(gui/charts USES gui/models LINKS Qt6::Charts PRIVATE_LINKS Qt6::Svg ALONE span_raster.cpp)
    add_room(gui/editor USES gui/models PRIVATE_LINKS PkgConfig::LibYaml)
    add_room(gui/pages USES gui/charts gui/editor)
    add_room(gui/window USES gui/master/server gui/pages
        LINKS Qt6::Network EXCEPT bundle_paths.cpp bundle_paths.h main.cpp)

    add_executable(thresher-gui window/bundle_paths.cpp window/main.cpp)
    target_link_libraries(thresher-gui PRIVATE thresher_gui_window)
endif()
