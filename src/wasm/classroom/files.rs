//! The files that go between a teacher and students: exercises, and the work that is handed in.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Diagnostic;
use crate::wasm::{JsResult, from_js, to_js};

const VERSION: u32 = 1;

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

/// What one student hands in.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Submission {
    student: String,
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
    let file = Versioned { suspectra_classroom: VERSION, content: from_js(&content)? };
    Ok(serde_json::to_string(&file).map_err(JsError::from)?)
}
