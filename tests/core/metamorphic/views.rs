//! Listing, showing and editing groups.

use suspectra::Analysis;
use suspectra::GroupEdit;
use suspectra::spectrum::Outcome;
use suspectra::views::{GroupFilter, RanBy};
use wasm_bindgen_test::wasm_bindgen_test;

use super::grouped;
use crate::support::{codes, counts_by_name};

fn four_groups() -> Analysis {
    let groups = [
        "swap t1 > t2 satisfied",
        "swap t3 > t4 violated",
        "split t1 > t2 t3 unchecked",
        "swap t1 > t4 satisfied",
    ];
    grouped(&["11000", "11100", "10110", "10000"], &groups)
}

fn listed(analysis: &Analysis, filter: GroupFilter) -> Vec<String> {
    analysis.views().group_list(&filter, 0, 10).rows.into_iter().map(|row| row.name).collect()
}

fn edit(name: &str, source: &str, follow_up: &str) -> GroupEdit {
    GroupEdit {
        name: name.into(),
        relation: "mine".into(),
        sources: vec![source.into()],
        follow_ups: vec![follow_up.into()],
        verdict: Outcome::Failed,
        removed: false,
    }
}

fn apply(analysis: &mut Analysis, edit: GroupEdit, is_new: bool) {
    analysis.set_choices(analysis.views().choices_with_group(edit, is_new).unwrap()).unwrap();
}

#[wasm_bindgen_test(unsupported = test)]
fn a_violation_rate_counts_only_checked_groups() {
    let overview = four_groups().views().groups_overview();
    let rates: Vec<_> = overview.relations.iter().map(|it| (it.name.as_str(), it.violation_rate)).collect();
    assert_eq!(rates, [("split", None), ("swap", Some(1.0 / 3.0))]);
    assert_eq!(overview.free_name, "g5");
}

#[wasm_bindgen_test(unsupported = test)]
fn violated_groups_are_listed_first() {
    let analysis = four_groups();
    let any = GroupFilter::default;
    assert_eq!(listed(&analysis, any()), ["g2", "g3", "g1", "g4"]);
    assert_eq!(analysis.views().group_position(&any(), 0), Some(2));
    assert_eq!(listed(&analysis, GroupFilter { text: "T4".into(), ..any() }), ["g2", "g4"]);
    assert_eq!(listed(&analysis, GroupFilter { test: Some(1), ..any() }), ["g3", "g1"]);
    assert_eq!(listed(&analysis, GroupFilter { relations: vec!["split".into()], ..any() }), ["g3"]);
    assert_eq!(listed(&analysis, GroupFilter { verdict: Some(Outcome::Passed), ..any() }), ["g1", "g4"]);
}

#[wasm_bindgen_test(unsupported = test)]
fn members_stand_side_by_side() {
    let analysis = four_groups();
    let detail = analysis.views().group_detail(2, RanBy::Some, 1, 10).unwrap();
    assert_eq!((detail.shared, detail.differing, detail.lines.total), (1, 3, 3));
    let members: Vec<_> = detail.members.iter().map(|it| (it.is_source, it.lines, it.own_lines)).collect();
    assert_eq!(members, [(true, 2, 0), (false, 3, 0), (false, 3, 1)]);
    let ran: Vec<_> = detail.lines.rows.into_iter().map(|row| row.ran).collect();
    assert_eq!(ran, [[false, true, true], [false, false, true]]);
    assert_eq!(analysis.views().group_detail(4, RanBy::Any, 0, 10), None);
}

#[wasm_bindgen_test(unsupported = test)]
fn groups_can_be_added_changed_and_removed() {
    let mut analysis = four_groups();
    apply(&mut analysis, edit("new", "t1", "t4"), true);
    assert_eq!(counts_by_name(&analysis)["a.c:2"], [1, 2]);
    apply(&mut analysis, edit("g1", "t3", "t4"), false);
    assert_eq!(counts_by_name(&analysis)["a.c:2"], [1, 1]);
    assert_eq!(analysis.views().find_group("g1"), Some(0));

    analysis.choose(|it| it.settings.relations = vec!["split".into()]).unwrap();
    apply(&mut analysis, GroupEdit { name: "g3".into(), removed: true, ..GroupEdit::default() }, false);
    assert_eq!(analysis.views().find_group("g3"), None);
    assert!(analysis.ranking().is_ok(), "the relation that lost its last group is still chosen");
}

#[wasm_bindgen_test(unsupported = test)]
fn a_bad_edit_is_refused_or_reported() {
    let mut analysis = four_groups();
    let refusal = |edit| analysis.views().choices_with_group(edit, true).unwrap_err().code;
    assert_eq!(refusal(edit("g1", "t1", "t2")), "group-name-taken");
    assert_eq!(refusal(edit("new", "t1", "t9")), "group-unknown-test");
    assert_eq!(refusal(GroupEdit { follow_ups: vec![], ..edit("new", "t1", "") }), "group-without-follow-up");

    // A saved analysis can hold an edit whose member has since gone.
    analysis.choose(|it| it.groups.push(edit("new", "t1", "t9"))).unwrap();
    assert!(codes(&analysis).contains(&"group-unknown-test"));
}
