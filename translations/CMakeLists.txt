find_package(Qt6 REQUIRED COMPONENTS LinguistTools)

set(folder ${PROJECT_BINARY_DIR}/share/thresher/translations)
set(compiled)
foreach(language de en zh_CN)
    add_custom_command(OUTPUT ${folder}/thresher_${language}.qm
        COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
        COMMAND Qt6::lrelease -silent ${CMAKE_CURRENT_SOURCE_DIR}/thresher_${language}.ts
            -qm ${folder}/thresher_${language}.qm
        DEPENDS thresher_${language}.ts COMMENT "Compiling the translation ${language}")
    list(APPEND compiled ${folder}/thresher_${language}.qm)
endforeach()
add_custom_target(translations ALL DEPENDS ${compiled})

add_executable(list_phrases list_phrases.cpp)
target_link_libraries(list_phrases PRIVATE thresher_common_config thresher_common_messages)
set_target_properties(list_phrases PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
