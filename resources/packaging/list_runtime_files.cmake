# Lists what PROGRAMS and their PLUGINS need on a machine that has only glibc, as their `places` there and their `files` here.
if(POLICY CMP0207)
    cmake_policy(SET CMP0207 NEW)
endif()
set(CMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM linux+elf)
set(CMAKE_GET_RUNTIME_DEPENDENCIES_TOOL objdump)
set(CMAKE_GET_RUNTIME_DEPENDENCIES_COMMAND ${OBJDUMP})
# This one loads the machine's own libcurl, which must not meet the libraries of the bundle.
set(uses_no_bundled_library "/thresher-webhook$")
set(executables ${PROGRAMS})
list(FILTER executables EXCLUDE REGEX ${uses_no_bundled_library})
file(GET_RUNTIME_DEPENDENCIES
    EXECUTABLES ${executables}
    MODULES ${PLUGINS}
    RESOLVED_DEPENDENCIES_VAR libraries
    CONFLICTING_DEPENDENCIES_PREFIX conflicts
    # glibc's, and the GPU driver's.
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|dl|m|mvec|pthread|resolv|rt|util|cuda|nvidia-ml)\\.so")
foreach(name IN LISTS conflicts_FILENAMES)
    list(GET conflicts_${name} 0 first)
    list(APPEND libraries ${first})
endforeach()

# MKL, cuDNN and NVRTC load their parts by name, once they have seen the hardware.
foreach(library IN LISTS libraries)
    if(library MATCHES "^(.*)/libmkl_(core|rt)(\\.so.*)$")
        foreach(part avx2 avx512 core def intel_lp64 intel_thread mc3 vml_avx2 vml_avx512 vml_def vml_mc3)
            file(GLOB kernel ${CMAKE_MATCH_1}/libmkl_${part}${CMAKE_MATCH_3})
            list(APPEND libraries ${kernel})
        endforeach()
    elseif(library MATCHES "^(.*)/lib(cudnn|nvrtc)\\.so")
        file(GLOB parts ${CMAKE_MATCH_1}/libcudnn_*.so.? ${CMAKE_MATCH_1}/libnvrtc-builtins.so.??.?)
        list(APPEND libraries ${parts})
    endif()
endforeach()

set(places)
set(files)
foreach(file IN LISTS PROGRAMS libraries)
    get_filename_component(name ${file} NAME)
    set(place lib/${name})
    if(file IN_LIST PROGRAMS)
        set(place bin/${name})
    endif()
    if(NOT place IN_LIST places)
        file(REAL_PATH ${file} real)
        list(APPEND places ${place})
        list(APPEND files ${real})
    endif()
endforeach()

# Their debugging tables are most of the size of these two libraries. Others have been patched in ways that strip breaks.
function(strip_if_safe place copy)
    if(place MATCHES "^bin/|libstdc\\+\\+|libgcc")
        execute_process(COMMAND ${STRIP} ${copy} COMMAND_ERROR_IS_FATAL ANY)
    endif()
endfunction()

function(set_library_path program path)
    if(program MATCHES ${uses_no_bundled_library})
        file(RPATH_REMOVE FILE ${program})
    else()
        file(RPATH_SET FILE ${program} NEW_RPATH ${path})
    endif()
endfunction()
