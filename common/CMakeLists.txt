find_package(cppzmq REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)
pkg_check_modules(Sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)

# The part that the supervisor needs, apart so that it links no large library.
add_library(thresher_base STATIC
    crypto.cpp files.cpp json.cpp message.cpp message_catalog.cpp places.cpp process.cpp stream.cpp
    wire/records.cpp)
target_include_directories(thresher_base PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(thresher_base PUBLIC nlohmann_json::nlohmann_json PkgConfig::Sodium Threads::Threads)

add_library(thresher_common STATIC
    config/check.cpp config/experiment_config.cpp config/json_schema.cpp config/key_checker.cpp config/keys.cpp
    config/live_keys.cpp config/reference.cpp config/rules.cpp config/server_settings.cpp config/yaml_reader.cpp config/yaml_writer.cpp
    log.cpp series/block.cpp series/reduce.cpp verified_file.cpp
    wire/agent_protocol.cpp wire/bulk.cpp wire/curve_keys.cpp wire/link.cpp)
target_link_libraries(thresher_common
    PUBLIC thresher_base
    PRIVATE cppzmq OpenSSL::Crypto spdlog::spdlog yaml-cpp::yaml-cpp PkgConfig::Zstd)
