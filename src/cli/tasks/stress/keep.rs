//! The inputs that outlive a run: a failing one as a case, and the others in the cache.

use super::trial::Trial;
use crate::engine::edit::case::{self, Saved};
use crate::engine::event::{Event, Observer};
use crate::engine::generator::HelperFailure;
use crate::model::note::{Fix, Note};
use crate::model::problem::Problem;
use crate::model::workspace::Workspace;
use crate::os::files;

use anyhow::{Error, Result};
use std::fs;
use std::path::{Path, PathBuf};

pub fn save_case(
    workspace: &Workspace,
    samples: &Path,
    input: &Path,
    answer: Option<&Path>,
) -> Result<Saved> {
    let answer = answer.map(fs::read).transpose()?;
    case::add_unless_known(workspace, samples, "stress-", &fs::read(input)?, answer.as_deref())
}

const FAILING: &str = "failing";

/// A folder for inputs that are worth a look, but are no cases.
pub struct KeptInputs {
    folder: PathBuf,
    seed: u64,
}

impl KeptInputs {
    pub fn new(workspace: &Workspace, problem: &Problem, seed: u64) -> KeptInputs {
        KeptInputs { folder: workspace.cache.join("stress").join(&problem.name), seed }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("seed-{}-{name}.in", self.seed))
    }

    pub fn keep(&self, name: &str, input: &[u8]) -> Result<PathBuf> {
        let path = self.path(name);
        files::replace(&path, input).map(|()| path)
    }

    pub fn keep_failure(&self, trial: &Trial) -> Result<PathBuf> {
        self.keep(FAILING, &fs::read(&*trial.input)?)
    }

    /// Call it as soon as an input fails: what follows takes long, and we may be killed in it.
    pub fn announce_failure(&self, number: u64, trial: &Trial, observer: Observer) {
        let place = match self.keep_failure(trial) {
            Ok(path) => format!("for now it is kept in {}", files::shown(&path)),
            Err(error) => format!("{error:#}"),
        };
        let text = format!("input {number} gives {}; {place}", trial.outcome.verdict.code());
        observer(Event::Note(Note::info(text).with_fix(Fix::Replay { seed: self.seed })));
    }

    /// For a failure that has become a case.
    pub fn forget_failure(&self) {
        let _ = fs::remove_file(self.path(FAILING));
    }

    /// If the reference or the checker failed, keeps the input and names it in the error.
    pub fn with_helpers_input(&self, error: Error) -> Error {
        let input = error.downcast_ref::<HelperFailure>().and_then(|failed| failed.input.as_ref());
        match input.map(|input| self.keep("unjudged", input)) {
            Some(Ok(path)) => {
                let text = format!("{error}\nIts input is in {}", files::shown(&path));
                Note::error(text).with_fix(Fix::Replay { seed: self.seed }).into()
            }
            _ => error,
        }
    }
}
