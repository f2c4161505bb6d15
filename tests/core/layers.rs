//! Each module uses only the layers below its own, and adds methods only to its own types.

use std::collections::BTreeSet;

use include_dir::{Dir, DirEntry, include_dir};
use regex_lite::Regex;
use wasm_bindgen_test::wasm_bindgen_test;

static SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src");

/// From the bottom up, as in docs/architecture.md.
const LAYERS: &[&[&str]] = &[
    &["hash", "parallel", "paths", "words"],
    &["cells", "diagnostic", "syntax"],
    &["spectrum"],
    &["choices"],
    &["import", "model"],
    &["rank"],
    &["stages"],
    &["experiment", "feedback", "runs", "views"],
    &["document"],
    &["analysis"],
    &["evaluate"],
    &["cli", "wasm"],
];

fn layer(module: &str) -> usize {
    LAYERS.iter().position(|it| it.contains(&module)).unwrap_or_else(|| panic!("{module} has no layer"))
}

/// Each file's module, path and code without its comments.
fn files(folder: &'static Dir) -> Vec<(&'static str, &'static str, String)> {
    let read = |entry: &'static DirEntry| match entry {
        DirEntry::Dir(folder) => files(folder),
        DirEntry::File(file) => {
            let path = file.path().to_str().unwrap();
            let is_module = path.ends_with(".rs") && !["lib.rs", "main.rs"].contains(&path);
            let code = || file.contents_utf8().unwrap().lines().filter(|it| !it.trim().starts_with("//"));
            let module = path.split(['/', '.']).next().unwrap();
            Vec::from_iter(is_module.then(|| (module, path, Vec::from_iter(code()).join("\n"))))
        }
    };
    folder.entries().iter().flat_map(read).collect()
}

/// The module that `crate::NAME` is, or that `lib.rs` takes it from.
fn home(name: &str) -> String {
    let root = SOURCE.get_file("lib.rs").unwrap().contents_utf8().unwrap();
    let export = Regex::new(&format!(r"(?m)^pub use (\w+)::[^;]*\b{name}\b")).unwrap();
    export.captures(root).map_or(name.into(), |found| found[1].into())
}

#[wasm_bindgen_test(unsupported = test)]
fn layers_run_one_way() {
    let uses = Regex::new(r"\bcrate::(?:\{([^}]*)\}|(\w+))").unwrap();
    let mut edges = BTreeSet::new();
    for (module, path, code) in files(&SOURCE) {
        let is_top = path.trim_end_matches("/mod.rs").trim_end_matches(".rs") == module;
        let own_code = code.split("#[cfg(test)]").next().unwrap();
        assert!(!is_top || !own_code.contains("super::"), "{path} reaches out through `super`");
        for found in uses.captures_iter(&code) {
            let names = found.get(1).or(found.get(2)).unwrap().as_str().split(',');
            let names = names.filter_map(|name| name.trim().split("::").next()).filter(|it| !it.is_empty());
            edges.extend(names.map(|name| (name.to_owned(), module, path)));
        }
    }
    assert!(edges.len() > 100);
    let mut homes = std::collections::BTreeMap::new();
    for (name, module, path) in edges {
        let used = homes.entry(name).or_insert_with_key(|name| home(name));
        assert!(used == module || layer(used) < layer(module), "{path} uses {used}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_type_gets_methods_only_in_its_own_module() {
    let (files, mut types) = (files(&SOURCE), BTreeSet::new());
    let definition = Regex::new(r"\b(?:struct|enum) (\w+)").unwrap();
    for (module, _, code) in &files {
        types.extend(definition.captures_iter(code).map(|found| (*module, found[1].to_owned())));
    }
    let methods = Regex::new(r"(?m)^impl(?:<[^>]*>)? (?:\w+::)*(\w+)(?:<[^>]*>)? \{").unwrap();
    for (module, path, code) in &files {
        for found in methods.captures_iter(code) {
            assert!(types.contains(&(module, found[1].to_owned())), "{path} extends {}", &found[1]);
        }
    }
}
