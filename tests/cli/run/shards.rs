//! Shards, against one run of the same suite.

use super::project::{Project, Report, assert_fails};

const RANK: &str = "rank --format json --all --formula ochiai";

fn collect(project: &Project, command: &str, index: u32, file: &str) {
    let output = project.suspectra(&format!("run --shard {index}/3 -o ../{file} {command}"));
    assert_eq!(output.status, 0, "{}", output.stderr);
}

fn assert_shards_equal_one_run(project: &Project, command: &str) {
    (1..=3).for_each(|index| collect(project, command, index, &format!("{index}.json")));
    // A saved trace has lost its home folder, and a message may have an object's address.
    let without_traces = |Report(mut json): Report| {
        for failure in json["failures"].as_array_mut().unwrap() {
            (failure["trace"], failure["message"]) = Default::default();
        }
        json
    };
    let whole = without_traces(project.rank(command));
    for files in ["../1.json ../2.json ../3.json", "../3.json ../1.json ../2.json"] {
        assert_eq!(without_traces(project.report(&format!("{RANK} {files}"))), whole);
    }
}

#[test]
fn pytest_shards_merge_and_wrong_sets_are_noticed() {
    let project = Project::sample("python-pytest-cov");
    assert_shards_equal_one_run(&project, "-- pytest");
    let rank = |files: &str| project.report(&format!("{RANK} {files}"));
    assert!(rank("../1.json ../3.json").says("missing-shard").contains("2/3"));
    collect(&project, "-- pytest", 2, "again.json");
    let repeated = rank("../1.json ../2.json ../3.json ../again.json");
    assert_eq!((repeated.totals(), repeated.says("repeated-shard").is_empty()), ([7, 3, 1], false));

    collect(&project, "-- pytest -k bulk", 3, "other-tests.json");
    project.write("src/cart.py", project.read("src/cart.py") + "# Another commit.\n");
    collect(&project, "-- pytest", 3, "other-code.json");
    for foreign in ["other-tests", "other-code"] {
        assert_fails(
            &project.suspectra(&format!("rank ../1.json ../2.json ../{foreign}.json")),
            1,
            "foreign-shard",
        );
    }
}

#[test]
fn javascript_shards_merge_even_if_one_is_empty() {
    for (sample, command) in [("js-jest-one-run", "-- jest"), ("js-vitest-istanbul", "-- vitest --globals")] {
        let project = Project::sample(sample);
        project.write("tests/again.test.js", project.read("tests/shop.test.js"));
        assert_shards_equal_one_run(&project, command);
    }
}

#[test]
fn shards_of_compiled_suites_merge() {
    assert_shards_equal_one_run(&Project::sample("rust-llvm-cov-lcov"), "-- cargo test");
    assert_shards_equal_one_run(&Project::sample("go-coverprofile"), "-- go test ./...");
    assert_shards_equal_one_run(&Project::copy("examples/c-metamorphic"), "");
}
