find_package(cppzmq REQUIRED)
find_package(CURL REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)
# Its CMake package asks for Boost in a way that CMake has withdrawn.
find_path(MSGPACK_INCLUDE_DIR msgpack.hpp REQUIRED)
pkg_check_modules(Sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)

find_path(BOOST_INCLUDE_DIR boost/locale/encoding_utf.hpp REQUIRED)
# The static one comes first, for the supervisor's sake.
find_library(ZLIB_STATIC_LIBRARY NAMES libz.a z REQUIRED)

# The shared libarchive brings seven more libraries, which each command would load and each server be sent.
add_library(thresher_archive INTERFACE)
find_library(ARCHIVE_STATIC_LIBRARY libarchive.a HINTS ${LibArchive_LIBRARY_DIRS})
if(ARCHIVE_STATIC_LIBRARY)
    target_include_directories(thresher_archive SYSTEM INTERFACE ${LibArchive_INCLUDE_DIRS})
    target_link_libraries(thresher_archive INTERFACE ${ARCHIVE_STATIC_LIBRARY} PkgConfig::Zstd)
    find_library(ICONV_LIBRARY iconv HINTS ${LibArchive_LIBRARY_DIRS})
    if(ICONV_LIBRARY)
        target_link_libraries(thresher_archive INTERFACE ${ICONV_LIBRARY})
    endif()
else()
    target_link_libraries(thresher_archive INTERFACE PkgConfig::LibArchive)
endif()

# The supervisor starts for every run, and must load no large library. So what it needs of a room that links one, or
# what needs one in a room that it uses, stands ALONE.
add_room(common/base LINKS nlohmann_json::nlohmann_json Threads::Threads)
target_include_directories(thresher_common_base SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
add_room(common/serial USES common/base PRIVATE_LINKS ${ZLIB_STATIC_LIBRARY})
target_include_directories(thresher_common_serial SYSTEM PRIVATE ${MSGPACK_INCLUDE_DIR})
target_compile_definitions(thresher_common_serial PRIVATE MSGPACK_NO_BOOST)
add_room(common/messages USES common/base)
add_room(common/os USES common/messages
    LINKS PkgConfig::Sodium PRIVATE_LINKS OpenSSL::Crypto spdlog::spdlog ALONE log.cpp verified_file.cpp)
add_room(common/config USES common/os PRIVATE_LINKS yaml-cpp::yaml-cpp
    ALONE command_values.cpp range_shapes.cpp secret_files.cpp secret_names.cpp secrets.cpp)
target_include_directories(thresher_common_config SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
add_room(common/series USES common/base PRIVATE_LINKS PkgConfig::Zstd)
add_room(common/wire USES common/serial common/config PRIVATE_LINKS cppzmq ALONE records.cpp)
add_room(common/notify USES common/config EXCEPT webhook_main.cpp)

# Only this program links libcurl, and it loads the machine's own: that one knows the certificates there, and ours would
# triple the agent's archive. So the program must need no library of the bundle, the C++ one included.
add_executable(thresher-webhook notify/webhook_main.cpp)
target_include_directories(thresher-webhook PRIVATE $<TARGET_PROPERTY:thresher_common_notify,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(thresher-webhook PRIVATE CURL::libcurl)
target_link_options(thresher-webhook PRIVATE -static-libstdc++ -static-libgcc)
