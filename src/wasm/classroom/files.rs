//! The files that go between a teacher and students: exercises, and the work that is handed in.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Diagnostic;
use crate::cells::{Cell, csv_text};
use crate::wasm::{JsResult, from_js, to_js};

/// Version 2 is for Python, which a reader of version 1 would run as JavaScript. Other files stay at 1.
const VERSION: u32 = 2;

/// What a file holds.
#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum ClassroomFile {
    Exercise(Box<Exercise>),
    Submission(Box<Submission>),
}

/// A faulty program for students, with its answer.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Exercise {
    /// Without it, JavaScript. Stored work is found by an exercise's text, so it then stays out of that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    language: Option<Language>,
    title: String,
    task: String,
    program: String,
    tests: String,
    seed: u32,
    /// The faulty lines.
    faults: Vec<u32>,
    /// The controls that students do not get.
    hidden: Vec<String>,
}

/// A language other than JavaScript.
#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Python,
}

/// What one student hands in.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Submission {
    student: String,
    /// By the student's clock, in ISO 8601.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    saved_at: Option<String>,
    lessons: Vec<LessonWork>,
    exercise: Option<ExerciseWork>,
}

/// A student's answers in one lesson.
#[derive(Serialize, Deserialize, Tsify)]
pub struct LessonWork {
    lesson: String,
    prediction: LessonAnswer,
    attempts: Vec<LessonAnswer>,
}

/// One answer, as it was judged when it was given.
#[derive(Serialize, Deserialize, Tsify)]
pub struct LessonAnswer {
    text: String,
    right: bool,
}

/// A student's answer to an exercise, the code as they left it, and how they got there.
#[derive(Serialize, Deserialize, Tsify)]
pub struct ExerciseWork {
    exercise: Exercise,
    lines: Vec<u32>,
    explanation: String,
    program: String,
    tests: String,
    steps: Vec<StudentStep>,
}

/// Something that a student did, and how long after opening the exercise.
#[derive(Serialize, Deserialize, Tsify)]
pub struct StudentStep {
    second: u32,
    text: String,
}

/// The version comes first in the text, where the page looks for it in dropped files.
#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    suspectra_classroom: u32,
    content: T,
}

fn read(text: &str) -> Result<ClassroomFile, Diagnostic> {
    let text = text.trim_start_matches('\u{feff}');
    let damaged = |error: serde_json::Error| {
        Diagnostic::error(
            "bad-classroom-file",
            format!("This is not a whole exercise or hand-in: {error}."),
            "Ask for the file or link again.",
        )
    };
    let header: Versioned<serde::de::IgnoredAny> = serde_json::from_str(text).map_err(damaged)?;
    if header.suspectra_classroom > VERSION {
        return Err(Diagnostic::error(
            "newer-classroom-file",
            "This exercise or hand-in was made by a newer version of Suspectra.",
            "Open it in the page that made it.",
        ));
    }
    Ok(serde_json::from_str::<Versioned<ClassroomFile>>(text).map_err(damaged)?.content)
}

/// Reads an exercise or a hand-in. It runs none of the code in it.
#[wasm_bindgen(js_name = readClassroomFile)]
pub fn read_classroom_file(text: &str) -> JsResult<Ts<ClassroomFile>> {
    to_js(&read(text)?)
}

/// An exercise or a hand-in as JSON.
#[wasm_bindgen(js_name = writeClassroomFile)]
pub fn write_classroom_file(content: Ts<ClassroomFile>) -> JsResult<String> {
    let content = from_js(&content)?;
    let exercise = match &content {
        ClassroomFile::Exercise(exercise) => Some(&**exercise),
        ClassroomFile::Submission(submission) => submission.exercise.as_ref().map(|work| &work.exercise),
    };
    let version = if exercise.is_some_and(|it| it.language.is_some()) { VERSION } else { 1 };
    let file = Versioned { suspectra_classroom: version, content };
    Ok(serde_json::to_string(&file).map_err(JsError::from)?)
}

/// A table as CSV in which no cell is a formula. The first row holds the titles.
#[wasm_bindgen(js_name = csvOf)]
pub fn csv_of(#[wasm_bindgen(unchecked_param_type = "string[][]")] rows: JsValue) -> JsResult<String> {
    let mut rows = serde_wasm_bindgen::from_value::<Vec<Vec<String>>>(rows)?.into_iter();
    let titles = rows.next().unwrap_or_default();
    Ok(csv_text(&titles, rows.map(|row| Vec::from_iter(row.into_iter().map(Cell::from)))))
}
