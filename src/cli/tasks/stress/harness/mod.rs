//! Many inputs for one start, since starting a program is most of what a tiny input costs.
//!
//! A Rust solution or reference is built once more, with a loop around its `main`. Each keeps a
//! process of its own, so that it has its own limits and shares no state with the other.

mod batch;
mod fit;
// The tool uses only its constants. The rest runs in the generated program.
#[allow(dead_code)]
#[path = "../../../assets/harness.rs"]
mod runtime;

pub use batch::{Batch, Reply};
pub use fit::obstacle;

use super::programs::Member;
use super::trial::Tester;
use crate::engine::build::{self, Built};
use crate::engine::event::{Event, Observer, Stage};
use crate::model::note::Note;
use crate::model::solution::Entry;
use crate::model::workspace::Workspace;
use crate::os::files;
use crate::os::process::Limits;
use crate::os::text::Hash;
use crate::rust::function;

use anyhow::{Context, Result};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

/// The program keeps its `main`, so ours is known to the linker alone.
const START: &str = r#"
#[unsafe(export_name = "main")]
extern "C" fn ojkit_harness_start() -> i32 {
    ojkit_harness::serve(ENTRY)
}
"#;

/// A program that is missing here gets usual starts.
#[derive(Default)]
pub struct Harness {
    pub solution: Option<Looped>,
    pub reference: Option<Looped>,
}

/// A program with the loop around its `main`.
pub struct Looped {
    pub role: &'static str,
    built: Built,
    limits: Limits,
    is_retired: AtomicBool,
}

impl Looped {
    /// Gives it usual starts from now on. `false` if it had them already.
    pub fn retire(&self) -> bool {
        !self.is_retired.swap(true, Ordering::Relaxed)
    }

    fn is_retired(&self) -> bool {
        self.is_retired.load(Ordering::Relaxed)
    }
}

impl Harness {
    /// It cannot fail: usual starts are slower, and just as right.
    pub fn build(tester: &Tester, workspace: &Workspace, observer: Observer) -> Harness {
        observer(Event::Stage(Stage::Building { programs: 2 }));
        let Tester { programs, rules, .. } = tester;
        let mut leave_out = |role: &str, why: &str| {
            observer(Event::Note(Note::info(format!(
                "the {role} is started for each input, since it {why}"
            ))));
        };
        let mut harness = Harness::default();
        let has_streams = rules.named_files.is_none() && rules.interactor.is_none();
        let is_compared = has_streams && rules.checker.is_none();
        let solution = Some(&programs.solution).filter(|_| is_compared);
        let reference = programs.reference.as_ref().filter(|_| has_streams);
        let (mut places, mut sources) = (Vec::new(), Vec::new());
        for (member, role, limits, place) in [
            (solution, "solution", rules.limits, &mut harness.solution),
            (reference, "reference", rules.helper_limits(), &mut harness.reference),
        ] {
            let Some(member @ Member { rust_text: Some(text), .. }) = member else { continue };
            if let Some(why) = obstacle(text) {
                leave_out(role, why);
            } else if let Ok(path) = write_program(workspace, member, text) {
                sources.push((&member.written.source, path));
                places.push((role, limits, place));
            }
        }
        let builds =
            build::build_in_place_of(workspace, &sources, &programs.strictest).unwrap_or_default();
        for ((role, limits, place), built) in places.into_iter().zip(builds) {
            match built {
                Ok(built) => {
                    *place = Some(Looped { role, built, limits, is_retired: false.into() })
                }
                Err(_) => leave_out(role, "does not compile with a loop around its `main`"),
            }
        }
        harness
    }

    pub fn is_empty(&self) -> bool {
        self.solution.is_none() && self.reference.is_none()
    }
}

fn write_program(workspace: &Workspace, member: &Member, text: &str) -> Result<PathBuf> {
    let (text, entry) = match &member.written.entry {
        Entry::Program => (text.to_string(), "main"),
        Entry::Function(name) => (function::with_caller(text, name)?, "ojkit_main"),
    };
    let start = START.replace("ENTRY", entry);
    let runtime = include_str!("../../../assets/harness.rs");
    let program = format!(
        "#![no_main] #![allow(warnings)] {text}\nmod ojkit_harness {{\n{runtime}}}\n{start}"
    );
    let source = member.written.source.path().context("a command has no text")?;
    let name = Hash::of_path(source);
    let path = workspace.cache.join(format!("harness/{name}.rs"));
    files::replace_if_changed(&path, &program)?;
    Ok(path)
}
