//! `ojkit describe`.

use super::Status;
use crate::engine::edit::reading::{self, EXAMPLE};
use crate::model::description::{self, Description};
use crate::model::note::{Fix, Level, Note};
use crate::model::problem::Problem;
use crate::os::files;
use crate::os::text::visible_lines;
use crate::ui::here;
use crate::ui::report::{self, GOOD, UNSURE, json, notes, say};
use anyhow::{Context, Result};

#[derive(clap::Args)]
pub struct Args {
    /// [default: the solution saved last]
    problem: Option<String>,
    /// Start the file from the commented example, if there is none
    #[arg(long, conflicts_with_all = ["code", "json"])]
    new: bool,
    /// Print the Rust that reads such an input
    #[arg(long, conflicts_with = "json")]
    code: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = here::workspace()?;
    let paths = super::one_problem(&workspace, args.problem.as_deref())?;
    let (problem, path) = (paths.load()?, paths.samples.join(description::FILE));
    if args.new && !path.exists() {
        reading::add_description(&workspace, &paths.samples)?;
        say!("added {}; take the `#` off the lines that you need", files::shown(&path));
        return Ok(Status::Passed);
    }
    if args.code {
        let source = paths.source_path().and_then(|path| files::read_text(path).ok());
        let library = reading::library(&workspace, &problem.config, &source.unwrap_or_default());
        report::emit(crate::rust::reading::code(&required(&problem)?, library, ""))?;
        return Ok(Status::Passed);
    }
    let description = Description::load(&paths.samples)?;
    let doubts = description.as_ref().map_or(Vec::new(), |it| it.doubts(&problem));
    if args.json {
        report::emit(json::of_description(&path, description.as_ref(), &doubts)?)?;
        return Ok(Status::Passed);
    }
    let Some(description) = description else {
        say!("{}", EXAMPLE.trim_end());
        let how = if path.exists() { "write it in" } else { "--new copies this example to" };
        report::note(format!("{} has no description; {how} {}", problem.name, files::shown(&path)));
        return Ok(Status::Passed);
    };
    say!("{}\n", visible_lines(description.text.replace('\t', "    ").trim_end()));
    if doubts.is_empty() {
        say!("{GOOD}complete:{GOOD:#} a failure on its inputs counts");
    } else {
        say!("{UNSURE}not complete:{UNSURE:#} a failure on its inputs is only a suspicion");
        doubts.iter().for_each(|doubt| say!("  {}", notes::words(doubt)));
    }
    if let Err(mistake) = description.draw_large(1) {
        report::tell(&Note { level: Level::Warning, ..Note::of_error(&mistake) });
    }
    if let Some(source) = reading::refresh(&workspace, &paths)? {
        say!("wrote the reading code into {}, which was not edited yet", files::shown(&source));
    }
    Ok(Status::Passed)
}

/// For a command that cannot do without one.
pub fn required(problem: &Problem) -> Result<Description> {
    Description::load(&problem.samples)?.with_context(|| {
        Note::error(format!("{} has no description", problem.name))
            .with_fix(Fix::Describe { problem: problem.name.clone() })
    })
}
