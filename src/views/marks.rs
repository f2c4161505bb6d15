//! The marks on code, for display.

use serde::Serialize;

use super::Views;
use crate::choices::{Mark, MarkKind, MarkTarget};
use crate::rank::tier;
use crate::spectrum::ElementId;

/// A piece of code that can be marked, and its mark.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Markable {
    /// The code.
    pub place: MarkTarget,
    /// How it is written.
    pub label: String,
    /// Its own mark, if it has one.
    pub kind: Option<MarkKind>,
}

impl Views<'_> {
    /// Every marked piece of code, oldest mark first.
    pub fn marks(&self) -> Vec<Markable> {
        let marks = self.choices().feedback.marks.iter();
        marks
            .map(|Mark { place, kind }| Markable {
                place: place.clone(),
                label: place.label(),
                kind: Some(*kind),
            })
            .collect()
    }

    /// A line, its function and its file, each with its mark.
    pub fn marks_around(&self, id: ElementId) -> Vec<Markable> {
        let (program, marks) = (&self.spectrum().program, &self.choices().feedback.marks);
        if id as usize >= program.elements.len() {
            return Vec::new();
        }
        let markable = |place: MarkTarget| {
            let kind = marks.iter().find(|mark| mark.place == place).map(|mark| mark.kind);
            Markable { label: place.label(), place, kind }
        };
        MarkTarget::around(program, id).into_iter().map(markable).collect()
    }

    /// The kind of mark that decides where a line stands, be it its own or one on the code around it.
    pub fn mark_in_effect(&self, id: ElementId) -> Option<MarkKind> {
        let own = *self.ranking().ok()?.scores().tiers.get(id as usize)?;
        [MarkKind::Fine, MarkKind::Near, MarkKind::Fault].into_iter().find(|kind| tier(*kind) == own)
    }
}
