//! The recipes of the quick start, run as they are written.

use suspectra::import::RECIPES;

use super::project::{Project, Report, repository};

pub(super) fn follow(id: &str, project: &Project) -> Report {
    let recipe = RECIPES.iter().find(|recipe| recipe.id == id).unwrap();
    project.write("per-test/stale.info", "SF:gone.c\nDA:1,1\nend_of_record\n");
    if let Some(hook) = recipe.hook {
        let packed = std::fs::read(repository("dist/hooks").join(hook.file));
        project.write(hook.file, packed.expect("run ./build.sh first"));
    }
    project.shell(recipe.commands);
    let report = project.report("rank . --format json --all --formula ochiai");
    assert!(!report.lists("gone.c"));
    report
}

#[test]
fn rust_does_not_count_an_ignored_test_as_passing() {
    let source = "\
pub fn one() -> u8 { 1 }
#[test] fn passes() { assert_eq!(one(), 1) }
#[test] fn fails() { assert_eq!(one(), 2) }
#[test] #[ignore] fn later() {}
";
    let manifest = "[package]\nname = 'a'\nedition = '2021'\n[workspace]";
    let report = follow("rust", &Project::with(&[("Cargo.toml", manifest), ("src/lib.rs", source)]));
    assert_eq!((report.totals(), report.counts("src/lib.rs:1")), ([1, 1, 1], [1, 1]));
}

#[test]
fn go_does_not_count_a_skipped_test_as_passing() {
    let tests = r#"package a
import "testing"
func TestPasses(t *testing.T) { One() }
func TestFails(t *testing.T) { One(); t.Fail() }
func TestLater(t *testing.T) { One(); t.Skip() }
"#;
    let source = "package a\nfunc One() int { return 1 }\n";
    let report =
        follow("go", &Project::with(&[("go.mod", "module a\n"), ("a.go", source), ("a_test.go", tests)]));
    assert_eq!((report.totals(), report.counts("a.go:2")), ([1, 1, 1], [1, 1]));
}

#[test]
fn jest_keeps_the_set_up_files_and_takes_any_title() {
    let test = |body: &str| format!("test('a \"long\", ' + 'title '.repeat(60) + 'é', () => {body});");
    let project = Project::with(&[
        ("package.json", r#"{"jest": {"setupFilesAfterEnv": ["./setup.js"]}}"#),
        ("setup.js", "globalThis.lib = require('./lib.js');"),
        ("lib.js", "exports.one = () =>\n  1;\nexports.two = () =>\n  1;\n"),
        ("a.test.js", &test("expect(lib.one()).toBe(1)")),
        ("b.test.js", &test("expect(lib.two()).toBe(2)")),
    ]);
    let report = follow("jest", &project);
    assert_eq!(report.totals(), [1, 1, 0]);
    assert_eq!((report.counts("lib.js:2"), report.counts("lib.js:4")), ([0, 1], [1, 0]));
}
