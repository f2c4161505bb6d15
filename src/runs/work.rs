//! Carries a person's marks, notes and repairs from one analysis to another.

use super::outcomes::{self, RunChange};
use crate::Diagnostic;
use crate::choices::{Choices, MarkTarget, Note};
use crate::spectrum::{Counterparts, ElementId, Program};
use crate::stages::Stages;
use crate::words::{count, some_of};

/// Gives the places of one program their names in another.
struct Translation<'a> {
    from: &'a Program,
    to: &'a Program,
    counterparts: Counterparts,
}

impl<'a> Translation<'a> {
    fn new(from: &'a Stages, to: &'a Stages) -> Self {
        let (from, to) = (&*from.imported().program, &*to.imported().program);
        Self { from, to, counterparts: Counterparts::new(from, to) }
    }

    /// A line whose file both programs have. Other places keep their names, for when their code is added.
    fn shared_line(&self, name: &str) -> Option<ElementId> {
        let file = |id: ElementId| self.from.elements[id as usize].file as usize;
        self.from.find(name).filter(|&id| self.counterparts.files[file(id)].is_some())
    }

    /// Renames a place, unless it is a line that is gone.
    fn rename(&self, place: &mut MarkTarget) -> bool {
        match place {
            MarkTarget::Line { element } => {
                let Some(id) = self.shared_line(element) else { return true };
                let Some(found) = self.counterparts.lines[id as usize] else { return false };
                *element = self.to.name(found).into();
            }
            MarkTarget::File { file } | MarkTarget::Function { file, .. } => {
                let found = self.from.find_file(file).and_then(|at| self.counterparts.files[at as usize]);
                found.into_iter().for_each(|at| file.clone_from(&self.to.files[at as usize].path));
            }
        }
        true
    }

    /// A note outlives its line, on the nearest one that is left.
    fn move_note(&self, note: &mut Note) {
        let Some(id) = self.shared_line(&note.element) else { return };
        let file = self.from.file_of(id);
        let left = file
            .elements
            .clone()
            .filter_map(|it| Some((it.abs_diff(id), self.counterparts.lines[it as usize]?)));
        let first = self.counterparts.files[self.from.elements[id as usize].file as usize]
            .map(|at| (1, self.to.files[at as usize].elements.start));
        let Some((distance, found)) = left.min().or(first) else { return };
        if distance > 0 {
            note.text = format!("{}\n(Written on {}, which is gone.)", note.text, self.from.short_name(id));
        }
        note.element = self.to.name(found).into();
    }

    /// Returns the labels of the marks that were dropped with their lines.
    fn apply(&self, choices: &mut Choices) -> Vec<String> {
        choices.notes.iter_mut().for_each(|note| self.move_note(note));
        let dropped = choices.feedback.marks.extract_if(.., |mark| !self.rename(&mut mark.place));
        dropped.map(|mark| mark.place.label()).collect()
    }
}

/// Makes `new` the successor of `old`: it gets the settings and the work, ahead of any that it came with.
pub(crate) fn follow(new: &mut Stages, old: &Stages) -> Result<RunChange, Diagnostic> {
    if let Some(refusal) = new.refusal().filter(|_| old.refusal().is_none()) {
        return Err(refusal.clone());
    }
    let mut choices = old.choices().clone();
    let dropped = Translation::new(old, new).apply(&mut choices);
    choices.feedback.end_replay();
    choices.settings.problem = None;
    choices.repairs.left_out_inputs.clear();
    let entered = Vec::from_iter(outcomes::entries(&choices).map(|(name, ..)| name.to_owned()));
    choices.merge(new.choices().clone());
    new.set_choices(choices)?;
    let overruled = outcomes::give_way_to_results(new, &entered)?;
    let dropped =
        (!dropped.is_empty()).then(|| format!("The marks on {} went with their lines.", some_of(&dropped)));
    Ok(RunChange { remarks: overruled.into_iter().chain(dropped).collect(), ..outcomes::compare(old, new) })
}

/// Adds the work in another analysis of the same run, and says what came.
pub(crate) fn merge(own: &mut Stages, other: &Stages) -> Result<String, Diagnostic> {
    let (mut theirs, mut choices) = (other.choices().clone(), own.choices().clone());
    Translation::new(other, own).apply(&mut theirs);
    theirs.feedback.end_replay();
    choices.merge(theirs);
    let before = own.choices();
    let notes = choices.notes.iter().filter(|note| !before.notes.contains(note)).count();
    let marks = &choices.feedback.marks[before.feedback.marks.len()..];
    let disputed = marks.iter().filter(|mark| before.feedback.marks.iter().any(|it| it.place == mark.place));
    let disputed = Vec::from_iter(disputed.map(|mark| mark.place.label()));
    let mut remark = match choices == *before {
        true => "It is of the same run, and has no work that is not here already.".to_owned(),
        false => format!(
            "It is of the same run. Its work is added, with {} and {}.",
            count(notes, "note"),
            count(marks.len(), "mark")
        ),
    };
    if !disputed.is_empty() {
        remark += &format!(" Its mark on {} differs from yours, which still counts.", some_of(&disputed));
    }
    own.set_choices(choices)?;
    Ok(remark)
}
