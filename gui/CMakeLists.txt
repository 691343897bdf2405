add_subdirectory(master)
add_subdirectory(cli)

if(THRESHER_GUI)
    find_package(Qt6 6.10 REQUIRED COMPONENTS Widgets Charts Network Svg)
    pkg_check_modules(LibYaml REQUIRED IMPORTED_TARGET yaml-0.1)

    add_library(thresher_window STATIC
        look/flat_style.cpp look/icons.cpp look/notice_bar.cpp look/placeholder.cpp look/tables.cpp
        look/theme.cpp look/widgets.cpp
        models/dimension.cpp models/display.cpp models/download_queue.cpp models/experiment_model.cpp
        models/leaderboard.cpp models/line_diff.cpp models/trial_filter.cpp models/trial_model.cpp
        charts/axis.cpp charts/chart_style.cpp charts/figure.cpp charts/figure_export.cpp
        charts/figure_painter.cpp charts/gpu_chart.cpp charts/parallel_chart.cpp charts/plot.cpp
        charts/rung_ladder.cpp charts/slot_timeline.cpp charts/span_raster.cpp charts/traces.cpp
        charts/trial_canvas.cpp
        editor/block_palette.cpp editor/blocks.cpp editor/config_document.cpp editor/config_form.cpp
        editor/draft.cpp editor/editor_page.cpp editor/files_pane.cpp editor/form_fields.cpp
        editor/key_help.cpp editor/plan_view.cpp editor/test_pane.cpp editor/yaml_highlighter.cpp
        editor/yaml_layout.cpp editor/yaml_text.cpp editor/yaml_view.cpp
        pages/add_server_wizard.cpp pages/annotation_form.cpp pages/checkpoint_table.cpp
        pages/compare_page.cpp pages/curve_chart.cpp pages/curves_pane.cpp pages/diff_view.cpp
        pages/dot_panes.cpp pages/download_dialog.cpp pages/downloads_view.cpp pages/experiment_actions.cpp
        pages/experiment_details.cpp pages/experiment_page.cpp pages/experiments_page.cpp
        pages/export_dialog.cpp pages/fleet_panes.cpp pages/leaderboard_view.cpp pages/log_view.cpp
        pages/models_page.cpp pages/server_dialogs.cpp pages/server_form.cpp pages/servers_page.cpp
        pages/slot_tiles.cpp pages/sparklines.cpp pages/start_page.cpp pages/trial_page.cpp
        pages/insights_pane.cpp pages/steering_dialogs.cpp pages/download_folder.cpp pages/outputs_pane.cpp
        pages/question_card.cpp pages/trash_dialog.cpp
        window/background.cpp window/desk.cpp window/desktop_notices.cpp window/draft_shelf.cpp
        window/hosted_master.cpp window/language.cpp window/main_window.cpp window/main_window_commands.cpp
        window/refresher.cpp window/session.cpp window/sidebar.cpp window/single_instance.cpp
        window/attach_dialog.cpp window/leaving_dialog.cpp window/meanwhile.cpp window/ssh_questions.cpp)
    set_target_properties(thresher_window PROPERTIES AUTOMOC ON UNITY_BUILD_BATCH_SIZE 10)
    # `slots` is a word of ours.
    target_compile_definitions(thresher_window PUBLIC QT_NO_KEYWORDS)
    # Nearly all of it only wires widgets together, and compiles in half the time so. The inner loops get more.
    target_compile_options(thresher_window PRIVATE -O1)
    set_source_files_properties(charts/span_raster.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_libraries(thresher_window
        PUBLIC thresher_master Qt6::Widgets Qt6::Charts Qt6::Network PRIVATE Qt6::Svg PkgConfig::LibYaml)

    add_executable(thresher-gui window/bundle_paths.cpp window/main.cpp)
    target_link_libraries(thresher-gui PRIVATE thresher_window)
endif()
