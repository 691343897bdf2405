# The programs find the demo, the examples, the icons and the Python package in ../share/thresher.
set(share ${PROJECT_BINARY_DIR}/share/thresher)
set(copies)
macro(share_files source target)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${source} ${ARGN})
    foreach(file IN LISTS files)
        add_custom_command(OUTPUT ${share}/${target}/${file}
            COMMAND ${CMAKE_COMMAND} -E copy ${source}/${file} ${share}/${target}/${file}
            DEPENDS ${source}/${file} COMMENT "Copying ${target}/${file}")
        list(APPEND copies ${share}/${target}/${file})
    endforeach()
endmacro()
set(package ${PROJECT_SOURCE_DIR}/trainer/python/thresher)
share_files(${package} python/thresher ${package}/*.py ${package}/py.typed)
share_files(${PROJECT_SOURCE_DIR}/trainer/python/determined python/determined
    ${PROJECT_SOURCE_DIR}/trainer/python/determined/*.py)
share_files(${CMAKE_CURRENT_SOURCE_DIR}/demo demo demo/*.yaml demo/*.gz demo/LICENSE)
share_files(${CMAKE_CURRENT_SOURCE_DIR}/icons icons icons/*.svg)
share_files(${CMAKE_CURRENT_SOURCE_DIR}/examples examples examples/python/*.py examples/python/*.yaml
    examples/ddp/*.py examples/ddp/*.yaml)
set(tools -DOBJDUMP=${CMAKE_OBJDUMP} -DSTRIP=${CMAKE_STRIP})
if(TARGET thresher-agentd)
    set(agent_programs thresher-agentd thresher-supervisor thresher-webhook)
    list(TRANSFORM agent_programs REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE agent_files)
    list(JOIN agent_files "$<SEMICOLON>" agent_files)
    add_custom_command(OUTPUT ${share}/agent.tar.gz
        COMMAND ${CMAKE_COMMAND} ${tools} -DSHARE=${share} -DSTAGE=${CMAKE_CURRENT_BINARY_DIR}/agent
            "-DPROGRAMS=${agent_files}"
            -P ${CMAKE_CURRENT_SOURCE_DIR}/packaging/pack_agent.cmake
        DEPENDS ${agent_programs} packaging/pack_agent.cmake packaging/list_runtime_files.cmake ${copies}
        COMMENT "Packing the agent for servers" VERBATIM)
    list(APPEND copies ${share}/agent.tar.gz)
endif()
if(TARGET thresher-train)
    add_custom_command(OUTPUT ${share}/trainer-files.txt
        COMMAND ${CMAKE_COMMAND} ${tools} -DOUTPUT=${share}/trainer-files.txt -DPROGRAMS=$<TARGET_FILE:thresher-train>
            -P ${CMAKE_CURRENT_SOURCE_DIR}/packaging/list_trainer.cmake
        DEPENDS thresher-train packaging/list_trainer.cmake packaging/list_runtime_files.cmake
        COMMENT "Listing the trainer's libraries" VERBATIM)
    list(APPEND copies ${share}/trainer-files.txt)
    # On a server, its libraries lie beside it.
    set_property(TARGET thresher-train APPEND PROPERTY BUILD_RPATH "$ORIGIN/../lib")
endif()
# For the window's Help menu. Servers do not get it.
share_files(${PROJECT_SOURCE_DIR}/docs ../doc/thresher ${PROJECT_SOURCE_DIR}/docs/*)
add_custom_target(shared_data ALL DEPENDS ${copies})

if(TARGET Thresher::Core)
    find_package(Eigen3 REQUIRED NO_MODULE)
    find_package(ZLIB REQUIRED)
    add_executable(thresher-demo demo/light_trainer.cpp ${PROJECT_SOURCE_DIR}/trainer/torch/train/idx.cpp)
    target_include_directories(thresher-demo PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(thresher-demo PRIVATE Thresher::Core Eigen3::Eigen ZLIB::ZLIB)
    add_subdirectory(packaging)
endif()

if(TARGET Thresher::Trainer AND THRESHER_TESTS)
    add_executable(thresher-example-sine examples/cpp/sine.cpp)
    target_link_libraries(thresher-example-sine PRIVATE Thresher::Trainer)
endif()
