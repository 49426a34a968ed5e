//! `ojkit submit`. The last step is a paste, unless the user has a way to send and asks for it.

use super::bundle::{Choice, proved};
use super::{Status, agrees, ask};
use crate::engine::edit;
use crate::model::problem::Problem;
use crate::model::workspace::Workspace;
use crate::os::desktop::{self, Copied};
use crate::os::{interrupt, text};
use crate::sites::{File, NotTaken};
use crate::tasks::submit::{self, Destination, Submission};
use crate::ui::here;
use crate::ui::report::printer::{Lines, Printer};
use crate::ui::report::{self, BAD, GOOD, say};
use anyhow::{Result, ensure};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    choice: Choice,
    /// Leave the largest inputs out of the proof
    #[arg(long)]
    no_large: bool,
    /// Do not ask before sending, or before handing in our library without its address
    #[arg(short, long)]
    yes: bool,
    /// Send it through your browser extension, to Kattis or a DOMjudge, or with a command of yours, and follow the verdict
    #[arg(long, help_heading = "Sending")]
    send: bool,
    /// Send nothing, though settings.toml says always to
    #[arg(long, conflicts_with = "send", help_heading = "Sending")]
    no_send: bool,
    /// The problem's id or label on the judge [default: from its address, or its name]
    #[arg(long, value_name = "ID", help_heading = "Sending")]
    id: Option<String>,
    /// How long to wait for the verdict [default: 120; on Codeforces 600]
    #[arg(long, value_name = "SECONDS", help_heading = "Sending")]
    wait: Option<u32>,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut workspace = here::workspace()?;
    let problem = args.choice.problem(&workspace)?;
    let request = submit::Request { tries_large: !args.no_large, ..args.choice.request() };
    let by_setting = workspace.settings.send.always && !args.no_send;
    if args.send || (by_setting && submit::can_send(&workspace, &problem, request.judge.as_deref()))
    {
        return send(args, &mut workspace, &problem, &request);
    }
    let Some(submission) = allowed(args, &request, &mut workspace, &problem)? else {
        return Ok(Status::Failed);
    };
    let file = save(&workspace, &problem, &submission)?;
    Ok(paste(args, &workspace, &problem, &file)?.unwrap_or(Status::Passed))
}

/// The status of the verdict, if one was followed.
fn paste(
    args: &Args,
    workspace: &Workspace,
    problem: &Problem,
    file: &File,
) -> Result<Option<Status>> {
    match desktop::copy(&file.text) {
        Copied::Yes => say!("It is on the clipboard."),
        Copied::AskedTerminal => {
            say!("The terminal was asked to put it on the clipboard; some terminals ignore that.")
        }
        Copied::No => say!("There is no clipboard here."),
    }
    if problem.config.url.is_none() {
        say!("The problem's page is unknown; set `url` in its problem.toml.");
    }
    let hint = if args.send { "" } else { "; ojkit sends nothing without --send" };
    say!("Paste the file into the judge's form yourself{hint}.");
    hand_in(args, Destination::by_paste(workspace, problem)?, file)
}

/// A proved file that the judge's rules allow, or that the user wants all the same.
fn allowed(
    args: &Args,
    request: &submit::Request,
    workspace: &mut Workspace,
    problem: &Problem,
) -> Result<Option<Submission>> {
    let submission = proved(request, workspace, problem)?;
    if args.yes || !submission.as_ref().is_some_and(Submission::lacks_address) {
        return Ok(submission);
    }
    let answer = ask("Type that address, or `y` to hand the file in without one:")?;
    if text::is_yes(&answer) {
        return Ok(submission);
    }
    ensure!(answer.len() > "no".len(), "nothing was handed in; answer `y`, or pass --yes");
    edit::set_library_url(&answer)?;
    workspace.settings.library_url = Some(answer);
    proved(request, workspace, problem)
}

fn save(workspace: &Workspace, problem: &Problem, submission: &Submission) -> Result<File> {
    let file = submission.save(workspace, problem)?;
    say!("File: {}", text::visible(&*file.path.to_string_lossy()));
    Ok(file)
}

/// Exit code 1 is the judge's verdict, so whatever keeps the file from the judge is an error.
fn send(
    args: &Args,
    workspace: &mut Workspace,
    problem: &Problem,
    request: &submit::Request,
) -> Result<Status> {
    let destination = Destination::new(workspace, problem, request, args.id.as_deref())?;
    destination.notes.iter().for_each(report::tell);
    let Some(submission) = allowed(args, &destination.request, workspace, problem)? else {
        return Ok(Status::CouldNotJudge);
    };
    let file = save(workspace, problem, &submission)?;
    ensure!(
        args.yes || agrees(&format!("Send it {}?", destination.describe()))?,
        "nothing was sent; answer `y`, or pass --yes"
    );
    if destination.wants_copy() {
        desktop::copy(&file.text);
    }
    match hand_in(args, destination, &file) {
        Err(error) if error.is::<NotTaken>() => {
            interrupt::check()?;
            report::error(&error);
            Ok(paste(args, workspace, problem, &file)?.unwrap_or(Status::CouldNotJudge))
        }
        status => Ok(status?.unwrap_or(Status::Passed)),
    }
}

fn hand_in(args: &Args, mut destination: Destination, file: &File) -> Result<Option<Status>> {
    destination.wait = args.wait.or(destination.wait);
    let mut printer = Printer::new(Lines::Nothing);
    let Some(verdict) = destination.send(file, true, &mut |event| printer.show(event))? else {
        return Ok(None);
    };
    drop(printer);
    let (style, status) =
        if verdict.is_accepted { (GOOD, Status::Passed) } else { (BAD, Status::Failed) };
    say!("{style}{verdict}{style:#}");
    if !verdict.details.is_empty() {
        say!("{}", verdict.details);
    }
    Ok(Some(status))
}
