//! The groups CSV: `group,relation,sources,follow_ups,verdict`. A group may take several rows.

use std::io::Read;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::import::outcome::require_outcome;
use crate::import::read::{Cells, Sheet, malformed};
use crate::import::{Head, NamedGroup, Sink};

pub(super) const FORMAT: Format = Format {
    name: "Groups CSV",
    holds: "metamorphic groups",
    detect: |head| Sheet::find(head, is_header).is_some(),
    reader: Reader::Text(read),
};

const GROUP: &[&str] = &["group", "groups", "groupname", "name", "id"];
const RELATION: &[&str] = &["relation", "relations", "mr"];
const SOURCES: &[&str] = &["sources", "source", "sourcetests", "sourcetest"];
const FOLLOW_UPS: &[&str] = &["followups", "followup", "followuptests", "followuptest"];
const VERDICT: &[&str] = &["verdict", "verdicts", "outcome", "result"];

fn is_header(cells: &Cells) -> bool {
    cells.column(SOURCES).is_some()
        && (cells.column(FOLLOW_UPS).is_some() || cells.column(&["verdict"]).is_some())
}

fn read(head: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let sheet = Sheet::find(head, is_header).ok_or_else(|| super::unknown(head))?;
    let start = |header: &Cells| {
        let columns = [GROUP, RELATION, SOURCES, FOLLOW_UPS, VERDICT].map(|titles| header.column(titles));
        let missing = [(0, "group"), (3, "follow_ups"), (4, "verdict")]
            .into_iter()
            .find(|(at, _)| columns[*at].is_none());
        match missing {
            Some((_, title)) => Err(Diagnostic::error(
                "missing-column",
                format!("the header has no column named {title}"),
                "Groups need the columns group, relation, sources, follow_ups and verdict.",
            )),
            None => Ok((columns, header.len())),
        }
    };
    sheet.read(input, start, |([group, relation, sources, follow_ups, verdict], width), row| {
        if (*width..row.len()).any(|column| !row.get(column).is_empty()) {
            let hint =
                "Put quotes around a cell that lists several tests, or give each test a row of its own.";
            return Err(Diagnostic::error("malformed", "this row has more cells than the header", hint));
        }
        // Merged cells leave the name out on a group's further rows.
        let name = match row.name(*group)? {
            "" => &sink.part.groups.last().ok_or_else(|| malformed("this row names no group"))?.name,
            name => name,
        };
        sink.group(NamedGroup {
            name: name.to_owned(),
            relation: row.name(*relation)?.to_owned(),
            sources: NamedGroup::split_members(row.name(*sources)?),
            follow_ups: NamedGroup::split_members(row.name(*follow_ups)?),
            verdict: require_outcome(&row.get(*verdict))?,
        })
    })?;
    Ok(())
}
