# CMake includes this after each project(). Options added here come after the project's flags, and survive
# a project that sets CMAKE_CXX_FLAGS itself.
include_guard(GLOBAL)

set(suspectra_options
  --coverage -O0
  # Without optimization, warnings differ, and the project may count them as errors.
  -w
  # Templates of the standard library and the test framework would make up most of the counters.
  "-fprofile-filter-files=^${SUSPECTRA_SOURCE_PATTERN}/"
  "-fprofile-exclude-files=^${SUSPECTRA_SOURCE_PATTERN}/(.*/)?(_deps/|googletest|gtest/|gmock/|[Cc]atch2/|catch(_amalgamated)?[.][ch]pp)")
foreach(suspectra_option IN LISTS suspectra_options)
  add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:${suspectra_option}>")
endforeach()
add_link_options(--coverage "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${SUSPECTRA_SAVE_OBJECT}>")
