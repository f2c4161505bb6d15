//! Puts a report and its data into a copy of the page.

use quick_xml::escape::partial_escape;

use crate::Diagnostic;
use crate::import::saved::{DATA_TAG, MARKER};

const APP_TAG: &str = r#"<div id="app">"#;

/// From the first of these to the second are the classroom and other parts that a report does without.
const EXTRAS_TAG: &str = r#"<script type="text/plain" id="page-extras">"#;
const SCRIPT_TAG: &str = r#"<script id="page-script">"#;

const BARE_PAGE: &str = r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title></title>
<link rel="icon" href="data:,">
</head>
<body>
<div id="app"></div>
</body>
</html>
"#;

pub(super) fn assemble(
    page: Option<&str>,
    title: Option<&str>,
    report: &str,
    json: &str,
) -> Result<String, Diagnostic> {
    let [start, head, end] = cut(page.unwrap_or(BARE_PAGE)).ok_or_else(|| {
        Diagnostic::error("bad-page", "This is not Suspectra's page.", "Give the text of suspectra.html.")
    })?;
    let extras = end.find(EXTRAS_TAG).zip(end.rfind(SCRIPT_TAG));
    let (before_extras, end) = extras.map_or(("", end), |(from, to)| (&end[..from], &end[to..]));
    let title = title.map_or(String::new(), |title| format!("{} · ", partial_escape(title)));
    // In JSON a `<` can only be inside a string, and without one nothing can end the element early.
    let json = json.replace('<', "\\u003c");
    Ok(format!(
        "{start}{MARKER} content=\"saved\"><title>{title}Suspectra</title>{head}\
         {APP_TAG}{report}</div>\n{DATA_TAG}{json}</script>{before_extras}{end}"
    ))
}

/// The page around its title and around the element that the script draws in.
fn cut(page: &str) -> Option<[&str; 3]> {
    let (start, rest) = page.split_once("<title>")?;
    let (head, rest) = rest.split_once("</title>")?.1.split_once(APP_TAG)?;
    Some([start, head, rest.split_once("</div>")?.1])
}
