# Writes to OUTPUT what `thresher agent install` copies. It is most of a gigabyte, so nothing is packed beforehand.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/list_runtime_files.cmake)

set(lines)
foreach(place file IN ZIP_LISTS places files)
    string(APPEND lines "${place}\t${file}\n")
endforeach()
file(WRITE ${OUTPUT} "${lines}")
