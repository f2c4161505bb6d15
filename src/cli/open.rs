//! `suspectra open`.

use std::env;

use super::input::InputArgs;
use super::output::{self, plain};
use super::{Failure, kept, report};
use crate::Diagnostic;
use crate::document::{ExportFormat, ExportOptions};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  suspectra open                              the last run of this project
  suspectra open coverage.json junit.xml src

The page is one offline file in your cache folder. BROWSER names a browser other than the usual one.")]
pub(super) struct OpenArgs {
    #[command(flatten)]
    input: InputArgs,
}

pub(super) fn run(args: OpenArgs) -> Result<(), Failure> {
    let mut analysis = args.input.load()?.analysis;
    report::require_content(&analysis, ExportFormat::Html)?;
    let options =
        ExportOptions { view: analysis.take_saved_view(), ..report::options_for(ExportFormat::Html) };
    let text = analysis.export(ExportFormat::Html, &options)?;
    let written = env::current_dir().and_then(|here| kept::write(&here, "html", &text));
    let page = written.map_err(|error| output::unwritable("the cache folder", &error))?;
    output::print(|out| writeln!(out, "{}", plain(&page.to_string_lossy())))?;
    let opened = match env::var("BROWSER").ok().filter(|name| !name.is_empty()) {
        Some(browser) => open::with_detached(&page, browser),
        None => open::that(&page),
    };
    if let Err(error) = opened {
        let hint = "Open the file above yourself, or name a browser in BROWSER.";
        output::tell(&[Diagnostic::warning(
            "no-browser",
            format!("No browser could be started ({error})."),
            hint,
        )]);
    }
    Ok(())
}
