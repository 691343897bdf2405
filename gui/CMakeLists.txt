add_subdirectory(master)
add_subdirectory(cli)
