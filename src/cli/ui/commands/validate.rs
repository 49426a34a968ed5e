//! `ojkit validate`.

use super::Status;
use crate::engine::judge::{TempFile, clean_text};
use crate::model::note::{Fix, Note};
use crate::os::files::{self, MIB};
use crate::os::text::plural;
use crate::ui::here;
use crate::ui::report::{self, BAD, GOOD, notes, say};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

const MAX_BYTES: u64 = 1024 * MIB;

#[derive(clap::Args)]
pub struct Args {
    /// [default: the solution saved last]
    problem: Option<String>,
    /// The inputs to check; `-` is standard input [default: the problem's cases]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status> {
    let problem = super::one_problem(&here::workspace()?, args.problem.as_deref())?.load()?;
    let description = super::describe::required(&problem)?;
    let mut inputs = args.files.clone();
    if inputs.is_empty() {
        let meant = problem.cases.iter().filter(|case| !problem.config.is_bad_input(&case.name));
        inputs.extend(meant.map(|case| case.input.clone()));
    }
    let nothing = Note::error(format!("{} has no case to check", problem.name));
    ensure!(!inputs.is_empty(), nothing.with_fix(Fix::AddCase { problem: problem.name }));
    let mut invalid = 0;
    for path in &inputs {
        if let Err(fault) = description.check(&read(path)?) {
            say!("{BAD}invalid:{BAD:#} {}", notes::words(&fault.in_file(path)));
            invalid += 1;
        }
    }
    let (style, all) = (if invalid == 0 { GOOD } else { BAD }, plural(inputs.len(), "input"));
    say!("{style}{} of {all} valid{style:#}", inputs.len() - invalid);
    description.gaps().iter().for_each(report::tell);
    Ok(if invalid == 0 { Status::Passed } else { Status::Failed })
}

/// As a solution would get it.
fn read(path: &Path) -> Result<Vec<u8>> {
    if !path.is_file() {
        let text = match path == "-" {
            true => files::decode(std::io::stdin()).context("cannot read standard input")?,
            false => files::read_text(path)?,
        };
        return Ok(text.into());
    }
    let limit = MAX_BYTES / MIB;
    ensure!(
        files::size(path) <= MAX_BYTES,
        "{} is over the limit of {limit} MiB",
        files::shown(path)
    );
    Ok(std::fs::read(&*clean_text::clean(path, TempFile::alone()?)?)?)
}
