//! Asks an analysis for everything, and checks that it comes back when saved.

use suspectra::Analysis;
use suspectra::document::{ExportFormat, ExportOptions};
use suspectra::rank::Level;
use suspectra::views::{LineFilter, MatrixArea, MatrixOptions};

pub fn exercise(mut analysis: Analysis) {
    analysis.summary();
    let Ok(entries) = analysis.entries(0, 3) else { return };
    for entry in &entries {
        assert!(!entry.score.is_nan());
        _ = analysis.explain(entry.id);
        _ = analysis.views().source_view(analysis.views().file_of(entry.id).unwrap(), Some(0));
    }
    let area = MatrixArea { row: 0, rows: 9, column: 0, columns: 9 };
    analysis.views().matrix_tile(MatrixOptions { fold: true, ..Default::default() }, area, true);
    analysis.views().ranking_page(&LineFilter { text: "a".into(), ..Default::default() }, 0, 3);
    analysis.views().group_detail(0, Default::default(), 0, 3);
    analysis.views().map("");
    _ = analysis.problems(2);
    _ = analysis.suggest(Default::default());
    _ = analysis.timeline(None, Default::default());

    let bare = ExportOptions { without_source: true, without_messages: true, ..Default::default() };
    _ = analysis.export(ExportFormat::Markdown, &ExportOptions::default());
    _ = analysis.export(ExportFormat::Sarif, &bare);
    if let Ok(saved) = analysis.export(ExportFormat::Html, &ExportOptions::default()) {
        let mut reopened = Analysis::new();
        reopened.add_bytes("saved.html", saved.as_bytes());
        assert_eq!(reopened.summary().tests, analysis.summary().tests, "{:?}", reopened.diagnostics());
        _ = analysis.views().compare_run(&reopened.views());
    }
    analysis.choose(|choices| choices.settings.level = Level::Function).unwrap();
    analysis.summary();
}
