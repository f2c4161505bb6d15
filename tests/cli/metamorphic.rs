//! Groups on the command line, and the pytest recipe that records them.

use std::process::Command;

use crate::support::{folder_with, suspectra_in};

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/pytest-metamorphic");

#[test]
fn the_pytest_recipe_finds_the_fault_with_no_outcomes() {
    let names = [".coveragerc", "conftest.py", "pytest.ini", "routes.py", "test_routes.py"];
    let texts = names.map(|name| std::fs::read_to_string(format!("{EXAMPLE}/{name}")).unwrap());
    let folder = folder_with(&std::array::from_fn::<_, 5, _>(|index| (names[index], texts[index].as_str())));
    let coverage = |args: &str| {
        let mut python = Command::new(crate::run::project::tools().join("python/bin/python"));
        python.current_dir(&folder).args(["-m", "coverage"]).args(args.split(' ')).output().unwrap()
    };
    let run = coverage("run -m pytest --junitxml=junit.xml");
    assert!(String::from_utf8_lossy(&run.stdout).contains("7 failed, 53 passed"), "{run:?}");
    assert!(coverage("json --show-contexts").status.success());

    for recording in ["coverage.json", ".coverage"] {
        let ranked =
            suspectra_in(&folder, &["rank", recording, "junit.xml", "routes.py", "--format", "json"]).json();
        assert_eq!((&ranked["tests"]["failed"], &ranked["tests"]["passed"]), (&0.into(), &0.into()));
        assert_eq!(ranked["ranking"][0]["element"], "routes.py:25");
        assert_eq!(ranked["ranking"][0]["ef"], 7);
    }
}

#[test]
fn relations_are_chosen_by_name() {
    let rank = |relations: &[&str]| {
        let flags = relations.iter().flat_map(|relation| ["--relation", relation]);
        let args: Vec<&str> =
            ["rank", "recorded", "--formula", "op2", "--format", "json"].into_iter().chain(flags).collect();
        suspectra_in(EXAMPLE, &args)
    };
    assert_eq!(rank(&["a_new_road_never_slows"]).json()["ranking"][0]["ef"], 3);
    assert_eq!(
        rank(&["a_new_road_never_slows", "order_of_roads_is_irrelevant"]).json()["ranking"][0]["ef"],
        7
    );
    let refused = rank(&["legs"]);
    assert_eq!(refused.status, 1);
    assert!(refused.stderr.contains("legs_add_up"), "{}", refused.stderr);
}
