# The components are `desktop`, `trainer`, which goes into the same folder, and `agent`, which stands alone.
find_package(Python3 COMPONENTS Interpreter)
find_program(THRESHER_RCLONE rclone DOC "Goes into the desktop bundle, for checkpoints in buckets")

find_program(THRESHER_UV uv HINTS $ENV{CONDA_PREFIX}/bin DOC "Goes to the servers, to build Python environments")
if(THRESHER_UV)
    # A build of conda-forge's looks for these two beside its own folder.
    foreach(part bin/uv lib/libzstd.so.1 lib/libgcc_s.so.1)
        get_filename_component(source ${THRESHER_UV}/../../${part} ABSOLUTE)
        if(EXISTS ${source})
            configure_file(${source} ${PROJECT_BINARY_DIR}/libexec/thresher/uv/${part} COPYONLY)
        endif()
    endforeach()
endif()

# `embedded` names the packages that are compiled into the programs.
function(install_programs component targets plugins embedded)
    set(files)
    foreach(target IN LISTS targets)
        if(TARGET ${target})
            list(APPEND files $<TARGET_FILE:${target}>)
        endif()
    endforeach()
    install(CODE "
        set(PART ${component})
        set(PROGRAMS [[${files}]])
        set(PLUGINS [[${plugins}]])
        set(EMBEDDED [[${embedded}]])
        set(OBJDUMP [[${CMAKE_OBJDUMP}]])
        set(STRIP [[${CMAKE_STRIP}]])
        set(PYTHON [[${Python3_EXECUTABLE}]])
        include([[${CMAKE_CURRENT_SOURCE_DIR}/install_programs.cmake]])" COMPONENT ${component} ${ARGN})
    install(FILES ${PROJECT_SOURCE_DIR}/docs/LICENSE DESTINATION share/doc/thresher COMPONENT ${component} ${ARGN})
endfunction()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME desktop)
set(plugins)
if(TARGET thresher-gui)
    find_package(Qt6 REQUIRED COMPONENTS Core)
    set(folder ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS})
    file(GLOB plugins ${folder}/iconengines/*.so ${folder}/imageformats/libqsvg.so ${folder}/networkinformation/*.so
        ${folder}/platforminputcontexts/*.so ${folder}/platforms/libqoffscreen.so ${folder}/platforms/libqwayland*.so
        ${folder}/platforms/libqxcb.so ${folder}/platformthemes/*.so ${folder}/wayland-decoration-client/*.so
        ${folder}/wayland-shell-integration/*.so)
    set(folder ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_TRANSLATIONS})
    install(FILES ${folder}/qtbase_de.qm ${folder}/qtbase_zh_CN.qm DESTINATION share/thresher/translations OPTIONAL)
    install(FILES thresher.desktop DESTINATION share/applications)
    install(FILES ../icons/thresher.svg DESTINATION share/icons/hicolor/scalable/apps)
endif()
set(in_the_agent cli11 cppzmq eigen libarchive libboost-headers msgpack-cxx nlohmann_json zlib)
install_programs(desktop "thresher;thresher-demo;thresher-gui;${agent_programs}" "${plugins}" "${in_the_agent};rclone;uv")
install(DIRECTORY ${share} DESTINATION share PATTERN __pycache__ EXCLUDE PATTERN trainer-files.txt EXCLUDE)
install(DIRECTORY ../systemd DESTINATION share/thresher)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/doc/thresher)
install(PROGRAMS thresher-register DESTINATION bin)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME thresher)
install(FILES completion.zsh DESTINATION share/zsh/site-functions RENAME _thresher)
install(FILES completion.fish DESTINATION share/fish/vendor_completions.d RENAME thresher.fish)
if(THRESHER_RCLONE)
    file(REAL_PATH ${THRESHER_RCLONE} rclone)
    install(PROGRAMS ${rclone} DESTINATION libexec/thresher RENAME rclone)
endif()

if(THRESHER_UV)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/libexec/thresher/uv DESTINATION libexec/thresher USE_SOURCE_PERMISSIONS)
endif()

# As source, since it must be built with the user's own compiler and libtorch.
set(sdk share/thresher/sdk)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/trainer DESTINATION ${sdk} PATTERN python EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/common/base/crc32.h ${PROJECT_SOURCE_DIR}/common/base/ring_format.h
    DESTINATION ${sdk}/common/base)
find_path(THRESHER_JSON_HEADERS nlohmann/json.hpp REQUIRED)
install(DIRECTORY ${THRESHER_JSON_HEADERS}/nlohmann DESTINATION ${sdk}/include)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(ThresherConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES ThresherConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/ThresherConfigVersion.cmake DESTINATION lib/cmake/Thresher)

if(TARGET thresher-train)
    install_programs(trainer thresher-train "" nlohmann_json)
endif()

install_programs(agent "${agent_programs}" "" "${in_the_agent}" EXCLUDE_FROM_ALL)
install(DIRECTORY ${share}/python ../systemd DESTINATION share/thresher COMPONENT agent EXCLUDE_FROM_ALL
    PATTERN __pycache__ EXCLUDE)
