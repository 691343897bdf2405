add_subdirectory(master)
add_subdirectory(cli)

if(THRESHER_GUI)
    find_package(Qt6 6.5 REQUIRED COMPONENTS Widgets Charts Network)

    add_library(thresher_window STATIC
        charts/chart_style.cpp charts/curve_chart.cpp charts/curve_item.cpp charts/gpu_chart.cpp
        models/display.cpp models/experiment_model.cpp models/trial_model.cpp
        pages/curves_pane.cpp pages/download_dialog.cpp pages/experiment_list.cpp pages/experiment_page.cpp
        pages/log_view.cpp pages/notice_bar.cpp pages/server_dialogs.cpp pages/server_form.cpp
        pages/servers_page.cpp pages/start_dialog.cpp pages/welcome_page.cpp pages/widgets.cpp
        window/hosted_master.cpp window/main_window.cpp window/session.cpp window/single_instance.cpp
        window/ssh_questions.cpp)
    set_target_properties(thresher_window PROPERTIES AUTOMOC ON UNITY_BUILD_BATCH_SIZE 9)
    # `slots` is a word of ours.
    target_compile_definitions(thresher_window PUBLIC QT_NO_KEYWORDS)
    target_link_libraries(thresher_window PUBLIC thresher_master Qt6::Widgets Qt6::Charts Qt6::Network)

    add_executable(thresher-gui window/main.cpp)
    target_link_libraries(thresher-gui PRIVATE thresher_window)
endif()
