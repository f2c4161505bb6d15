//! CTest, beyond what the conformance suite asks of every runner.

use super::project::{Project, assert_fails};

const PROGRAM: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(int count, char **words) {
    switch (words[1][0]) {
    case 'w': return fclose(fopen("made", "w"));
    case 'r': return !fopen("made", "r");
    case 'e': return !getenv("WANTED");
    case 's': return 9;
    case 'a': abort();
    }
    return STATUS;
}
"#;
const SETTINGS: &str = r#"cmake_minimum_required(VERSION 3.15)
project(shop C)
set(CMAKE_C_FLAGS "-DSTATUS=${STATUS} ${EXTRA}")
enable_testing()
add_executable(shop EXCLUDE_FROM_ALL shop.c)
foreach(name write read environment skip abort must_fail fails left_out)
  add_test(NAME ${name} COMMAND shop ${name})
endforeach()
set_tests_properties(write PROPERTIES FIXTURES_SETUP file)
set_tests_properties(read PROPERTIES FIXTURES_REQUIRED file)
set_tests_properties(environment PROPERTIES ENVIRONMENT WANTED=1)
set_tests_properties(skip PROPERTIES SKIP_RETURN_CODE 9)
set_tests_properties(must_fail PROPERTIES WILL_FAIL TRUE)
"#;

fn built(options: &str) -> Project {
    let project = Project::with(&[("shop.c", PROGRAM), ("CMakeLists.txt", SETTINGS)]);
    let build = project.shell(&format!("cmake -B build -DSTATUS=1 {options} && cmake --build build -t shop"));
    assert!(build.status.success(), "{build:?}");
    project
}

#[test]
fn a_second_build_has_the_same_options_and_tests_keep_their_properties() {
    let report = built("-DCMAKE_BUILD_TYPE=Release").rank("-- ctest --test-dir build -j4 -E left_out");
    assert_eq!(report.totals(), [4, 2, 1]);
    let counts = [5, 6, 9, 11].map(|line| report.counts(&format!("shop.c:{line}")));
    assert_eq!(counts, [[0, 2], [0, 1], [1, 0], [1, 1]]);
}

#[test]
fn a_build_with_counters_is_used_as_it_is() {
    let project = built("-DEXTRA=--coverage");
    assert_eq!(project.rank("-- ctest --test-dir build -R fail").counts("shop.c:11"), [1, 1]);
    assert!(!project.path("../cache/suspectra/cmake").exists());
}

#[test]
fn a_second_build_never_overwrites_the_projects_programs() {
    let project = built("-DCMAKE_RUNTIME_OUTPUT_DIRECTORY=\"$PWD/bin\"");
    assert_fails(&project.suspectra("run -- ctest --test-dir build"), 1, "-DCMAKE_C_FLAGS=--coverage");
    assert_fails(&project.suspectra("run -- ctest"), 1, "--test-dir build");
}
