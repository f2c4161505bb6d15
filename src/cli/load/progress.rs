//! The progress bar for reading.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that ends sooner than this shows no progress bar.
const QUIET_TIME: Duration = Duration::from_millis(400);

pub(super) fn bar(bytes: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("Reading {bar:30} {decimal_bytes}/{decimal_total_bytes} {wide_msg}");
    let bar = ProgressBar::hidden().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.set_length(bytes);
    bar
}

/// A file that moves the progress bar as it is read.
pub(super) struct Watched<'a> {
    pub file: &'a File,
    pub bar: &'a ProgressBar,
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.file.read(buffer)?;
        self.bar.inc(length as u64);
        if self.bar.is_hidden() && self.bar.elapsed() > QUIET_TIME {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        Ok(length)
    }
}

impl Seek for Watched<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
