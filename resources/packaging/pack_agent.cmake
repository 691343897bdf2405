# Packs PROGRAMS, their libraries and the Python package from SHARE into the archive that is copied to servers.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/list_runtime_files.cmake)

file(REMOVE_RECURSE ${STAGE})
file(MAKE_DIRECTORY ${STAGE}/bin ${STAGE}/lib)
foreach(place file IN ZIP_LISTS places files)
    file(COPY_FILE ${file} ${STAGE}/${place})
    strip_if_safe(${place} ${STAGE}/${place})
    if(place MATCHES "^bin/")
        set_library_path(${STAGE}/${place} "$ORIGIN/../lib")
    endif()
endforeach()
file(COPY ${SHARE}/python DESTINATION ${STAGE}/share/thresher PATTERN __pycache__ EXCLUDE)

# A fixed time, since tar complains of files from the future on a server whose clock is behind.
execute_process(
    COMMAND ${CMAKE_COMMAND} -E tar czf ${STAGE}/agent.tar.gz --format=gnutar --mtime=2000-01-01 bin lib share
    WORKING_DIRECTORY ${STAGE} COMMAND_ERROR_IS_FATAL ANY)
file(RENAME ${STAGE}/agent.tar.gz ${SHARE}/agent.tar.gz)
