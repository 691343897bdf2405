# Installs the PROGRAMS of one PART with their PLUGINS, libraries and notices, so that the folder can be moved.
cmake_policy(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/list_runtime_files.cmake)

set(root $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX})
function(put file place)
    get_filename_component(folder ${root}/${place} DIRECTORY)
    file(MAKE_DIRECTORY ${folder})
    # Unlinked first, since a running program may have the old one mapped.
    file(REMOVE ${root}/${place})
    file(COPY_FILE ${file} ${root}/${place})
endfunction()

set(lines)
foreach(place file IN ZIP_LISTS places files)
    # A folder of their own, or under ~/.local other programs would pick them up.
    string(REGEX REPLACE "^lib/" "lib/thresher/" installed ${place})
    put(${file} ${installed})
    strip_if_safe(${place} ${root}/${installed})
    if(place STREQUAL "bin/thresher-train")
        # `thresher agent install` puts its libraries into lib/.
        set_library_path(${root}/${place} "$ORIGIN/../lib/thresher:$ORIGIN/../lib")
    elseif(place MATCHES "^bin/")
        set_library_path(${root}/${place} "$ORIGIN/../lib/thresher")
    endif()
    string(APPEND lines "${place}\t${installed}\n")
endforeach()
foreach(plugin IN LISTS PLUGINS)
    # Three folders below the libraries, where they look for them.
    string(REGEX MATCH "[^/]+/[^/]+$" name ${plugin})
    put(${plugin} lib/thresher/qt6/plugins/${name})
endforeach()
if(PART STREQUAL "trainer")
    file(WRITE ${root}/share/thresher/trainer-files.txt "${lines}")
endif()

if(NOT PYTHON)
    message(FATAL_ERROR "Python is needed to write the notices of the libraries that are installed")
endif()
file(MAKE_DIRECTORY ${root}/share/doc/thresher)
list(REMOVE_ITEM files ${PROGRAMS})
execute_process(COMMAND ${PYTHON} ${CMAKE_CURRENT_LIST_DIR}/notices.py --files ${files} --packages ${EMBEDDED}
    OUTPUT_FILE ${root}/share/doc/thresher/third-party-${PART}.txt COMMAND_ERROR_IS_FATAL ANY)
