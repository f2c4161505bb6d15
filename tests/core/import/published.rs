//! The schema and the docs say what the code does. `UPDATE_DOCS=1` rewrites the generated parts.

use suspectra::import::{CoverageJson, RECIPES, formats};

fn path(name: &str) -> String {
    format!("{}/docs/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn assert_current(name: &str, text: &str) {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path(name), text).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path(name)).unwrap(), text, "run the tests with UPDATE_DOCS=1");
}

#[test]
fn the_schema_is_that_of_the_types() {
    let schema = serde_json::to_string_pretty(&schemars::schema_for!(CoverageJson)).unwrap();
    assert_current("coverage.schema.json", &format!("{schema}\n"));
}

#[test]
fn the_quick_start_has_the_recipes() {
    const MARK: &str = "<!-- The rest is generated from src/import/recipes.rs. -->\n";
    let current = std::fs::read_to_string(path("quick-start.md")).unwrap();
    let mut text = format!("{}{MARK}", current.split(MARK).next().unwrap());
    for recipe in RECIPES {
        let save = recipe.hook.map(|hook| format!("With the hook `{}`:\n\n", hook.file)).unwrap_or_default();
        text +=
            &format!("\n### {}\n\n{save}```sh\n{}\n```\n\n{}\n", recipe.title, recipe.commands, recipe.then);
        text.extend(recipe.shortcut.map(|command| format!("\nOr, in one command: `{command}`.\n")));
    }
    assert_current("quick-start.md", &text);
}

#[test]
fn every_format_is_documented() {
    let text = std::fs::read_to_string(path("formats.md")).unwrap();
    for format in formats() {
        assert!(text.contains(&format!("| {} |", format.name)), "{}", format.name);
    }
}
