//! Tests of `suspectra evaluate`.

use crate::support::{folder_with, suspectra_in};

fn cases() -> tempfile::TempDir {
    folder_with(&[
        ("cases/README.md", "Notes."),
        ("cases/p-1/matrix", "1 1 1 -\n1 1 0 +\n1 0 0 +\n"),
        ("cases/p-1/spectra", "p.A#1\np.A#2\np.A#3\n"),
        ("cases/p-1/faults.txt", "p.A#2\n"),
        ("cases/p-2.tar.gz", "not an archive"),
    ])
}

#[test]
fn it_judges_what_it_can_and_names_what_it_cannot() {
    let folder = cases();
    let output = suspectra_in(&folder, &["evaluate", "cases", "--formula", "ochiai"]);
    assert_eq!(output.status, 0);
    assert!(output.stdout.contains("1 case, and 1 left out"), "{}", output.stdout);
    assert!(output.stdout.contains("lines read: 2.00 with Ochiai"));
    assert!(output.stderr.contains("cases/p-2.tar.gz is left out"), "{}", output.stderr);
}

#[test]
fn it_writes_csv_and_svg_and_does_not_read_them_back() {
    let folder = cases();
    let arguments =
        ["evaluate", "cases", "--formula", "ef", "--ties", "worst", "--format", "csv", "-o", "cases/out"];
    suspectra_in(&folder, &arguments);
    let output = suspectra_in(&folder, &arguments);
    assert_eq!(output.stdout.lines().nth(1), Some("cases,ef,p-1,1,3,100,2"));
    assert_eq!(output.stderr.matches("is left out").count(), 1);
    let read = |name: &str| std::fs::read_to_string(folder.path().join("cases/out").join(name)).unwrap();
    assert_eq!(read("cases.csv"), output.stdout);
    assert!(read("exam-cases.svg").starts_with("<svg"));
}

#[test]
fn no_case_is_exit_1_and_wrong_flags_are_exit_2() {
    let folder = cases();
    let status = |arguments: &[&str]| suspectra_in(&folder, &[&["evaluate"], arguments].concat()).status;
    assert_eq!(status(&["cases/p-2.tar.gz"]), 1);
    assert_eq!(status(&["missing"]), 1);
    assert_eq!(status(&["cases", "--formula", "ef +"]), 2);
    assert_eq!(status(&["cases", "--study", "none"]), 2);
}
