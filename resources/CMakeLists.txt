# The programs find the demo, the icons and the Python package in ../share/thresher.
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
share_files(${CMAKE_CURRENT_SOURCE_DIR}/demo demo demo/*.yaml demo/*.gz demo/LICENSE)
share_files(${CMAKE_CURRENT_SOURCE_DIR}/icons icons icons/*.svg)
add_custom_target(shared_data ALL DEPENDS ${copies})

if(TARGET Thresher::Trainer AND THRESHER_TESTS)
    add_executable(thresher-example-sine examples/cpp/sine.cpp)
    target_link_libraries(thresher-example-sine PRIVATE Thresher::Trainer)
endif()
