//! Reads the rows of a SQLite table, by <https://www.sqlite.org/fileformat2.html>. SQLite itself
//! would need a C compiler for wasm, and a scan of whole tables needs very little of it.

use std::io::SeekFrom;

use super::{ReadSeek, cut_short, malformed};
use crate::Diagnostic;
use crate::import::limits;
use crate::spectrum::Row;

const INTERIOR_PAGE: u8 = 5;
const LEAF_PAGE: u8 = 13;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value<'a> {
    Integer(i64),
    /// Text or a blob.
    Bytes(&'a [u8]),
    Other,
}

pub(crate) struct Database<'a> {
    file: &'a mut dyn ReadSeek,
    page_size: usize,
    usable: usize,
    /// A page has one owner, so meeting it twice in a scan means a loop.
    visited: Row,
}

fn damaged() -> Diagnostic {
    malformed("the database is damaged")
}

fn unsigned(bytes: &[u8], at: usize, length: usize) -> Result<u32, Diagnostic> {
    let bytes = bytes.get(at..at + length).ok_or_else(damaged)?;
    Ok(bytes.iter().fold(0, |value, &byte| value << 8 | u32::from(byte)))
}

fn varint(bytes: &mut &[u8]) -> Result<u64, Diagnostic> {
    let mut value = 0;
    for _ in 0..8 {
        let byte = *bytes.split_off_first().ok_or_else(damaged)?;
        value = value << 7 | u64::from(byte & 0x7f);
        if byte < 0x80 {
            return Ok(value);
        }
    }
    Ok(value << 8 | u64::from(*bytes.split_off_first().ok_or_else(damaged)?))
}

fn size(bytes: &mut &[u8]) -> Result<usize, Diagnostic> {
    usize::try_from(varint(bytes)?).map_err(|_| damaged())
}

/// The first few columns of a record.
fn columns<const N: usize>(record: &[u8]) -> Result<[Value<'_>; N], Diagnostic> {
    let mut after_size = record;
    let (header, mut body) = record.split_at_checked(size(&mut after_size)?).ok_or_else(damaged)?;
    let mut types = header.get(record.len() - after_size.len()..).ok_or_else(damaged)?;
    let mut values = [Value::Other; N];
    for value in &mut values {
        if types.is_empty() {
            break;
        }
        let kind = size(&mut types)?;
        let length =
            [0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0].get(kind).copied().unwrap_or_else(|| (kind - 12) / 2);
        let bytes = body.split_off(..length).ok_or_else(damaged)?;
        *value = match kind {
            1..=6 => Value::Integer(
                bytes[1..].iter().fold(i64::from(bytes[0] as i8), |v, &b| v << 8 | i64::from(b)),
            ),
            8 | 9 => Value::Integer(kind as i64 - 8),
            12.. => Value::Bytes(bytes),
            _ => Value::Other,
        };
    }
    Ok(values)
}

impl<'a> Database<'a> {
    pub(crate) const MAGIC: &'static [u8] = b"SQLite format 3\0";

    pub(crate) fn open(file: &'a mut dyn ReadSeek) -> Result<Self, Diagnostic> {
        let mut header = [0; 100];
        file.read_exact(&mut header)?;
        let page_size = match unsigned(&header, 16, 2)? as usize {
            1 => 65_536,
            size if size >= 512 && size.is_power_of_two() => size,
            _ => return Err(damaged()),
        };
        if file.seek(SeekFrom::End(0))? < u64::from(unsigned(&header, 28, 4)?) * page_size as u64 {
            return Err(cut_short("the database ends too early"));
        }
        Ok(Self { file, page_size, usable: page_size - usize::from(header[20]), visited: Row::new() })
    }

    fn page(&mut self, number: u32) -> Result<Vec<u8>, Diagnostic> {
        if number == 0 || !self.visited.insert(number) {
            return Err(damaged());
        }
        let mut page = vec![0; self.usable];
        self.file.seek(SeekFrom::Start(u64::from(number - 1) * self.page_size as u64))?;
        self.file.read_exact(&mut page)?;
        Ok(page)
    }

    /// The root page of the table with this name.
    pub(crate) fn table(&mut self, name: &str) -> Result<Option<u32>, Diagnostic> {
        let mut root = None;
        self.scan(1, |_, row| {
            if let [Value::Bytes(b"table"), Value::Bytes(table), _, Value::Integer(page)] = row
                && table == name.as_bytes()
            {
                root = u32::try_from(page).ok();
            }
            Ok(())
        })?;
        Ok(root)
    }

    /// Calls `each` with every row's id and first columns, in order of id.
    pub(crate) fn scan<const N: usize>(
        &mut self,
        root: u32,
        mut each: impl FnMut(i64, [Value; N]) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        self.visited.clear();
        let mut pending = vec![root];
        while let Some(number) = pending.pop() {
            let page = self.page(number)?;
            let header = if number == 1 { 100 } else { 0 };
            let kind = page[header];
            let pointers = header + if kind == LEAF_PAGE { 8 } else { 12 };
            let cell = |index: usize| {
                page.get(unsigned(&page, pointers + 2 * index, 2)? as usize..).ok_or_else(damaged)
            };
            let cells = 0..unsigned(&page, header + 3, 2)? as usize;
            match kind {
                INTERIOR_PAGE => {
                    pending.push(unsigned(&page, header + 8, 4)?);
                    for index in cells.rev() {
                        pending.push(unsigned(cell(index)?, 0, 4)?);
                    }
                }
                LEAF_PAGE => {
                    for index in cells {
                        let mut cell = cell(index)?;
                        let (length, id) = (size(&mut cell)?, varint(&mut cell)? as i64);
                        each(id, columns(&self.payload(cell, length)?)?)?;
                    }
                }
                _ => return Err(damaged()),
            }
        }
        Ok(())
    }

    /// A cell's record, with the part that spills onto overflow pages.
    fn payload<'c>(
        &mut self,
        cell: &'c [u8],
        length: usize,
    ) -> Result<std::borrow::Cow<'c, [u8]>, Diagnostic> {
        limits::PIECE.check(length)?;
        let (most, least) = (self.usable - 35, (self.usable - 12) * 32 / 255 - 23);
        if length <= most {
            return cell.get(..length).map(Into::into).ok_or_else(damaged);
        }
        let local = Some(least + (length - least) % (self.usable - 4))
            .filter(|&local| local <= most)
            .unwrap_or(least);
        let mut next = unsigned(cell, local, 4)?;
        let mut record = cell[..local].to_vec();
        while record.len() < length {
            let page = self.page(next)?;
            next = unsigned(&page, 0, 4)?;
            record.extend_from_slice(&page[4..]);
        }
        record.truncate(length);
        Ok(record.into())
    }
}
