//! Archives and compression: zip, tar and gzip, nested in any order.

use std::cell::Cell;
use std::io::{self, Cursor, Read, SeekFrom};

use flate2::read::MultiGzDecoder;

use super::inputs::{Inputs, Origin};
use super::read::{Head, ReadSeek};
use super::{folders, limits};
use crate::Diagnostic;
use crate::paths;

/// A file's bytes. Those inside an archive can be read only once, in order.
pub(super) enum Content<'a> {
    Seekable(&'a mut dyn ReadSeek),
    Stream(&'a mut dyn Read),
}

impl Read for Content<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Seekable(file) => file.read(buffer),
            Self::Stream(stream) => stream.read(buffer),
        }
    }
}

impl Content<'_> {
    /// Gives the whole file, whose `start` has been read, to a reader that jumps about in it.
    pub(super) fn with_seek(
        &mut self,
        start: &[u8],
        read: impl FnOnce(&mut dyn ReadSeek) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        if let Self::Seekable(file) = self
            && file.rewind().is_ok()
        {
            return read(*file);
        }
        let mut bytes = start.to_vec();
        self.take(limits::BUFFERED.most as u64).read_to_end(&mut bytes)?;
        limits::BUFFERED.check(bytes.len())?;
        read(&mut Cursor::new(bytes))
    }
}

/// Measures how deep and how far one given file unpacks.
#[derive(Default)]
pub(super) struct Meter {
    depth: Cell<usize>,
    packed: Cell<u64>,
    unpacked: Cell<u64>,
}

impl Meter {
    /// Small files may unpack to this much, whatever their size.
    const ALLOWANCE: u64 = 256 << 20;

    fn check(&self) -> io::Result<()> {
        let times = self.unpacked.get().saturating_sub(Self::ALLOWANCE) / self.packed.get().max(1);
        limits::EXPANSION.check_io(usize::try_from(times).unwrap_or(usize::MAX))
    }

    /// Counts the bytes of the outermost layer.
    fn packed<R>(&self, inner: R) -> Metered<'_, R> {
        Metered { inner, meter: self, count: (self.depth.get() == 1).then_some(&self.packed) }
    }

    fn unpacked<R>(&self, inner: R) -> Metered<'_, R> {
        Metered { inner, meter: self, count: Some(&self.unpacked) }
    }
}

struct Metered<'a, R> {
    inner: R,
    meter: &'a Meter,
    count: Option<&'a Cell<u64>>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.meter.check()?;
        let length = self.inner.read(buffer)?;
        if let Some(count) = self.count {
            count.set(count.get() + length as u64);
        }
        Ok(length)
    }
}

/// Reads a file, or each file in an archive. An error means that the container itself is bad.
pub(super) fn open(
    inputs: &mut Inputs,
    path: &str,
    origin: Origin,
    mut content: Content,
    meter: &Meter,
) -> Result<(), Diagnostic> {
    if inputs.skips_file(path, origin) {
        return Ok(());
    }
    let mut start = Vec::with_capacity(Head::LENGTH);
    content.by_ref().take(Head::LENGTH as u64).read_to_end(&mut start)?;
    let is_gzip = start.starts_with(&[0x1f, 0x8b, 8]);
    let is_zip = start.starts_with(b"PK\x03\x04") && !folders::skips_file(path);
    let is_tar = start.get(257..262) == Some(b"ustar");
    if !(is_gzip || is_zip || is_tar) {
        return inputs.read_file(path, origin, &start, content);
    }
    meter.depth.set(meter.depth.get() + 1);
    limits::ARCHIVE_NESTING.check(meter.depth.get())?;
    if is_zip {
        content.with_seek(&start, |file| open_zip(inputs, path, file, meter))?;
    } else if is_gzip {
        let mut inner = meter.unpacked(MultiGzDecoder::new(meter.packed(Cursor::new(&start).chain(content))));
        open(inputs, path, origin, Content::Stream(&mut inner), meter)?;
    } else {
        open_tar(inputs, path, &mut meter.packed(Cursor::new(&start).chain(content)), meter)?;
    }
    meter.depth.set(meter.depth.get() - 1);
    Ok(meter.check()?)
}

fn open_tar(inputs: &mut Inputs, path: &str, stream: &mut dyn Read, meter: &Meter) -> Result<(), Diagnostic> {
    for entry in tar::Archive::new(&mut *stream).entries()? {
        let mut entry = entry?;
        if entry.header().entry_type().is_file() {
            let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            open_entry(inputs, path, &name, &mut entry, meter)?;
        }
    }
    // A compressed stream's checksum comes after the archive's last entry.
    io::copy(stream, &mut io::sink())?;
    Ok(())
}

fn open_zip(
    inputs: &mut Inputs,
    path: &str,
    file: &mut dyn ReadSeek,
    meter: &Meter,
) -> Result<(), Diagnostic> {
    let damaged = |error: zip::result::ZipError| {
        let hint = "Unpack it with another tool and give the folder, or download it again.";
        Diagnostic::error("bad-archive", format!("this zip cannot be read ({error})"), hint)
    };
    // Entries can share their bytes, so the size counts and not what is read.
    if meter.depth.get() == 1 {
        meter.packed.set(file.seek(SeekFrom::End(0))?);
    }
    let mut archive = zip::ZipArchive::new(file).map_err(damaged)?;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(damaged)?;
        if entry.is_file() {
            let name = entry.name().map_err(damaged)?.into_owned();
            open_entry(inputs, path, &name, &mut meter.unpacked(entry), meter)?;
        }
    }
    Ok(())
}

fn open_entry(
    inputs: &mut Inputs,
    archive: &str,
    name: &str,
    entry: &mut dyn Read,
    meter: &Meter,
) -> Result<(), Diagnostic> {
    limits::NAME.check(name.len())?;
    let name = paths::normalize(name);
    let name = name.trim_start_matches("../").trim_start_matches('/');
    match paths::ancestors(paths::parent(name)).filter(|folder| folders::skips_folder(folder)).last() {
        Some(folder) => {
            inputs.skip_folder(&format!("{archive}/{folder}"));
            Ok(())
        }
        None => open(inputs, &format!("{archive}/{name}"), Origin::Found, Content::Stream(entry), meter),
    }
}
