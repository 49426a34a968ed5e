//! `ojkit add-case`.

use super::Status;
use crate::engine::edit::case::{self, Name};
use crate::model::names;
use crate::model::workspace::Workspace;
use crate::os::{files, text};
use crate::ui::here;
use crate::ui::report::{self, say};
use anyhow::{Context, Result, bail, ensure};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

const SEPARATOR: &str = "---";

#[derive(clap::Args)]
#[command(
    after_help = "A terminal asks for both parts. In a pipe, a line `---` starts the answer."
)]
pub struct Args {
    problem: String,
    /// The case's name [default: the first free number]
    #[arg(long)]
    name: Option<String>,
    /// Take the input from this file; `-` is all of standard input
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Take the answer from this file; `-` is all of standard input
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = here::workspace()?;
    let folder = samples_folder(&workspace, &args.problem)?;
    // Before anything is pasted in vain.
    if let Some(name) = &args.name {
        ensure!(
            !name.is_empty() && names::safe_path(name) == *name,
            "`{name}` cannot name a case; use letters, digits, `-` and `_`"
        );
        case::ensure_free(&folder, name)?;
    }
    let (input, answer) = match (&args.input, &args.answer) {
        (Some(input), Some(answer)) if input == answer => {
            bail!("--input and --answer are the same")
        }
        (Some(input), answer) => (read(input)?, answer.as_deref().map(read).transpose()?),
        (None, Some(answer)) => (ask("input")?, Some(read(answer)?)),
        (None, None) if io::stdin().is_terminal() => {
            (ask("input")?, Some(ask("answer, or nothing")?).filter(|answer| !answer.is_empty()))
        }
        (None, None) => split(&ask("input")?)?,
    };
    ensure!(
        !input.is_empty() || answer.is_some() || args.input.is_some(),
        "the input is empty and there is no answer; nothing was saved"
    );
    let name = args.name.as_deref().map_or(Name::Numbered(""), Name::Exactly);
    let answer_bytes = answer.as_deref().map(str::as_bytes);
    let path = case::add(&workspace, &folder, name, input.as_bytes(), answer_bytes)?;
    let lines = |text: &str| text::plural(text.lines().count(), "line");
    let answer = answer.map_or("no answer".into(), |text| format!("an answer of {}", lines(&text)));
    say!("added {}: {}, with {answer}", files::shown(&path), lines(&input));
    case::objection(&folder, &path, &input).iter().for_each(report::tell);
    Ok(Status::Passed)
}

/// With no cargo package there is no bin to make first, so a new name starts a problem.
fn samples_folder(workspace: &Workspace, name: &str) -> Result<PathBuf> {
    match super::one_problem(workspace, Some(name)) {
        Err(_) if workspace.cargo.is_none() && is_new_name(workspace, name) => {
            Ok(workspace.samples(name))
        }
        found => Ok(found?.samples),
    }
}

fn is_new_name(workspace: &Workspace, name: &str) -> bool {
    names::from_typed(name) == name
        && !workspace.problems().iter().any(|problem| problem.name.starts_with(name))
}

fn read(path: &Path) -> Result<String> {
    let text = match path == "-" {
        true => files::decode(io::stdin()).context("cannot read standard input")?,
        false => files::read_text(path)?,
    };
    Ok(text::with_last_newline(text))
}

fn ask(what: &str) -> Result<String> {
    if io::stdin().is_terminal() {
        report::note(format!(
            "paste the {what}, then press Ctrl-D on an empty line (Ctrl-Z, Enter on Windows)"
        ));
    }
    read(Path::new("-"))
}

fn split(piped: &str) -> Result<(String, Option<String>)> {
    let lines: Vec<_> = piped.split_inclusive('\n').collect();
    match lines.split(|line| line.trim_end() == SEPARATOR).collect::<Vec<_>>()[..] {
        [input] => Ok((input.concat(), None)),
        [input, answer] => Ok((input.concat(), Some(answer.concat()))),
        _ => bail!(
            "standard input has several `{SEPARATOR}` lines, so the answer's start is unclear; use --input and --answer"
        ),
    }
}
