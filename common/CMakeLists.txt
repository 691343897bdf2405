find_package(cppzmq REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)
# Its CMake package asks for Boost in a way that CMake has withdrawn.
find_path(MSGPACK_INCLUDE_DIR msgpack.hpp REQUIRED)
pkg_check_modules(Sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)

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

# The part that the supervisor needs, apart so that it links no large library.
add_library(thresher_base STATIC
    crypto.cpp files.cpp frames.cpp json.cpp json_reader.cpp message.cpp message_catalog.cpp msgpack.cpp
    places.cpp process.cpp secrets.cpp stream.cpp wire/records.cpp
    wording/config_wording.cpp wording/general_wording.cpp wording/test_wording.cpp)
target_include_directories(thresher_base PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(thresher_base PUBLIC nlohmann_json::nlohmann_json PkgConfig::Sodium Threads::Threads)
target_include_directories(thresher_base SYSTEM PRIVATE ${MSGPACK_INCLUDE_DIR})
target_compile_definitions(thresher_base PRIVATE MSGPACK_NO_BOOST)

add_library(thresher_common STATIC
    config/batch_settings.cpp config/bucket.cpp config/check.cpp config/container.cpp config/entrypoint.cpp
    config/eras.cpp config/experiment_config.cpp config/json_schema.cpp config/key_checker.cpp config/keys.cpp
    config/live_keys.cpp config/metric_names.cpp config/reference.cpp config/rules.cpp config/server_settings.cpp
    config/service_rules.cpp config/space_rules.cpp config/yaml_reader.cpp config/yaml_writer.cpp
    config/range.cpp config/untyped_ranges.cpp
    csv.cpp log.cpp series/block.cpp series/reduce.cpp series/statistics.cpp verified_file.cpp webhook.cpp
    wire/agent_protocol.cpp wire/bulk.cpp wire/curve_keys.cpp wire/link.cpp)
target_link_libraries(thresher_common
    PUBLIC thresher_base
    PRIVATE cppzmq OpenSSL::Crypto spdlog::spdlog yaml-cpp::yaml-cpp PkgConfig::Zstd)
