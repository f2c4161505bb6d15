use proptest::prelude::*;
use suspectra::rank::{FORMULAS, Formula, technique_title};
use suspectra::spectrum::Tally;
use wasm_bindgen_test::wasm_bindgen_test;

use super::{any_rows, entries, lines, ranked_by};
use crate::support::for_all;

fn value(formula: &str, [ef, ep, nf, np]: [u32; 4]) -> f64 {
    Formula::new(formula).unwrap().value(Tally { ef, ep, nf, np })
}

#[wasm_bindgen_test(unsupported = test)]
fn every_formula_gives_the_value_worked_out_from_its_definition() {
    // ef = 3, ep = 2, nf = 1, np = 6: F = 4, P = 8, and ef * np - nf * ep = 16.
    #[rustfmt::skip]
    let expected = [
        ("ochiai", 3.0 / 20f64.sqrt()), ("tarantula", 0.75), ("jaccard", 0.5), ("dstar", 3.0), ("op2", 25.0 / 9.0),
        ("ample", 0.5), ("ample2", 0.5), ("anderberg", 1.0 / 3.0), ("arithmetic-mean", 32.0 / 67.0),
        ("barinel", 0.6), ("binary", 0.0), ("cbi-inc", 4.0 / 15.0), ("cohen", 32.0 / 68.0),
        ("crosstab", 256.0 / 1120.0), ("dice", 1.0), ("drt", 18.0 / 7.0), ("euclid", 3.0), ("fleiss", 63.0 / 24.0),
        ("geometric-mean", 16.0 / 1120f64.sqrt()), ("goodman", 1.0 / 3.0),
        ("gp02", 6.0 + 24f64.sqrt() + 2f64.sqrt()), ("gp03", (9.0 - 2f64.sqrt()).sqrt()), ("gp13", 24.0 / 7.0),
        ("gp19", 54f64.sqrt()), ("hamann", 0.5), ("hamming", 9.0), ("harmonic-mean", 67.0 / 70.0),
        ("hyperbolic", 1.6 + 711.0 / 1168.0), ("kulczynski1", 1.0), ("kulczynski2", 0.675), ("m1", 3.0),
        ("m2", 0.2), ("mccon", 0.35), ("minus", 0.5), ("ochiai2", 18.0 / 1120f64.sqrt()), ("op1", -1.0),
        ("overlap", 3.0), ("rogers-tanimoto", 0.6), ("rogot1", 11.0 / 30.0), ("rogot2", 207.0 / 280.0),
        ("russell-rao", 0.25), ("sbi", 0.6), ("scott", 7.0 / 15.0), ("simple-matching", 0.75), ("sokal", 6.0 / 7.0),
        ("sorensen-dice", 2.0 / 3.0), ("wong1", 3.0), ("wong2", 1.0), ("wong3", 1.0), ("zoltar", 9.0 / 20018.0),
    ];
    assert_eq!(expected.map(|(name, _)| name), FORMULAS.iter().map(|it| it.name).collect::<Vec<_>>()[..]);
    for (name, expected) in expected {
        assert!((value(name, [3, 2, 1, 6]) - expected).abs() < 1e-12, "{name}");
    }
    assert!((value("wong3", [5, 7, 0, 0]) - 2.5).abs() < 1e-12);
    assert!((value("wong3", [5, 110, 0, 0]) - 2.1).abs() < 1e-12);
}

#[wasm_bindgen_test(unsupported = test)]
fn division_by_zero_has_its_stated_value() {
    assert_eq!(value("dstar", [3, 0, 0, 5]), f64::MAX);
    assert_eq!(value("tarantula", [2, 0, 0, 0]), 1.0);
    assert_eq!(value("-ef / ep", [3, 0, 0, 5]), f64::MIN);
    for name in ["ochiai", "tarantula", "barinel", "sbi", "gp13", "zoltar", "hyperbolic", "sqrt(-1)"] {
        assert_eq!(value(name, [0, 0, 2, 5]), 0.0, "{name}");
    }
    assert_eq!(lines(&ranked_by("dstar", &["110 fail", "110 fail", "101 pass"])), [2, 1, 3]);
}

#[wasm_bindgen_test(unsupported = test)]
fn equivalent_formulas_rank_alike() {
    let classes: [&[&str]; 6] = [
        &["op2", "gp13"],
        &["jaccard", "anderberg", "sorensen-dice", "dice", "goodman", "kulczynski1"],
        &["tarantula", "sbi", "cbi-inc", "barinel"],
        &["wong2", "hamann", "simple-matching", "sokal", "rogers-tanimoto", "hamming", "m1", "euclid"],
        &["wong1", "russell-rao"],
        &["scott", "rogot1"],
    ];
    for_all(60, any_rows(), |mut rows| {
        // Some of the equivalences need a passing test, and one that leaves out each line.
        rows.extend(["00000000 pass".into(), "00000000 pass".into()]);
        let order = |formula: &str| {
            let suspects: Vec<_> =
                entries(&ranked_by(formula, &rows)).into_iter().filter(|it| it.ef > 0).collect();
            let ties = suspects.chunk_by(|a, b| a.rank == b.rank);
            ties.map(|tie| tie.iter().map(|it| it.id).collect()).collect::<Vec<Vec<u32>>>()
        };
        for class in classes {
            class[1..].iter().for_each(|name| assert_eq!(order(name), order(class[0]), "{name}"));
        }
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn scores_that_differ_only_by_rounding_tie() {
    // 1 / sqrt(3 * 1) and 3 / sqrt(3 * 9) are one number, and two floats.
    let mut rows = vec!["11 fail", "01 fail", "01 fail"];
    rows.extend(["01 pass"; 6]);
    assert_eq!(entries(&ranked_by("ochiai", &rows))[1].rank, 1);
}

#[wasm_bindgen_test(unsupported = test)]
fn own_formulas_follow_the_usual_precedence() {
    for (text, expected) in [
        ("ef - ep - nf", 0.0),
        ("np / ef / ep", 1.0),
        ("-ef^2", -9.0),
        ("2^ef^ep", 512.0),
        ("ep ** -1 * 4", 2.0),
        (" 1e-1*(F+P) ", 0.1 * 12.0),
        ("max(ef, ep, np) + min(nf, .5)", 6.5),
        ("if(ef >= ep + nf, 7, 8)", 7.0),
    ] {
        assert_eq!(value(text, [3, 2, 1, 6]), expected, "{text}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn mistakes_point_at_their_place() {
    for (text, before, at) in [
        ("ef / eq", "ef / ", "eq"),
        ("ef / (ep + 1", "ef / ", "("),
        ("ef + ", "ef + ", ""),
        ("ef ep", "ef ", "ep"),
        ("2ef", "", "2ef"),
        ("ef × ep", "ef ", "×"),
        ("1 + sqrt(ef, ep)", "1 + ", "sqrt(ef, ep)"),
        ("ef)", "ef", ")"),
        ("alert(1)", "", "alert"),
    ] {
        let mistake = Formula::new(text).unwrap_err();
        assert_eq!((&*mistake.before, &*mistake.at), (before, at), "{text}");
    }
    assert!(Formula::new(&"(".repeat(100_000)).unwrap_err().message.contains("at most"));
    assert!(Formula::new(&"(".repeat(500)).is_err());
}

#[wasm_bindgen_test(unsupported = test)]
fn any_text_gives_a_finite_value_or_a_mistake_within_it() {
    let pieces = vec!["ef", "np", "1", "e", ".", "(", ")", ",", "-", "/", "^", "min", "ln", " ", "é", "<="];
    for_all(2000, prop::collection::vec(prop::sample::select(pieces), 0..9), |pieces| {
        let text = pieces.concat();
        match Formula::new(&text) {
            Ok(formula) => assert!(formula.value(Tally::default()).is_finite()),
            Err(mistake) => assert_eq!(mistake.before + &mistake.at + &mistake.after, text),
        }
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn names_are_forgiving_and_a_bad_one_changes_nothing() {
    assert_eq!(technique_title("Russell_Rao").unwrap(), "Russell-Rao");
    assert_eq!(technique_title("FLITSR*:op2").unwrap(), "FLITSR* (Op2)");
    let mut analysis = ranked_by("jaccard", &["11 fail", "10 pass"]);
    let refusal = analysis.choose(|choices| choices.settings.formula = "ochai".into()).unwrap_err();
    assert_eq!(refusal.code, "unknown-formula");
    assert_eq!(analysis.choices().settings.formula, "jaccard");
}

#[wasm_bindgen_test(unsupported = test)]
fn an_explanation_fills_in_the_numbers() {
    let analysis = ranked_by("ochiai", &["11 fail", "10 pass", "10 pass", "10 pass"]);
    let explanation = analysis.explain(0).unwrap();
    assert_eq!(explanation.filled.unwrap(), "1 / sqrt(1 * (1 + 3))");
    assert_eq!(explanation.score, 0.5);
    let under_auto = ranked_by("auto", &["11 fail", "10 pass", "10 pass", "10 pass"]).explain(0).unwrap();
    assert_eq!(under_auto.comparison.unwrap(), "Ochiai: 1 / sqrt(1 * (1 + 3)) = 0.500");
    assert_eq!(analysis.explain(2).unwrap_err().code, "unknown-element");
}

#[wasm_bindgen_test(unsupported = test)]
fn the_docs_list_the_table() {
    let row = |it: &suspectra::rank::NamedFormula| {
        format!("| `{}` | {} | `{}` |\n", it.name, it.title, it.definition)
    };
    let table: String = FORMULAS.iter().map(row).collect();
    assert!(
        include_str!("../../../docs/formulas.md").contains(&table),
        "docs/formulas.md should hold:\n{table}"
    );
}
