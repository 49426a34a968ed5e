//! `ojkit list`.

use super::Status;
use crate::model::problem::cases;
use crate::model::problem::config::Config;
use crate::model::workspace::contests::Member;
use crate::model::workspace::{ProblemPaths, Workspace};
use crate::os::files;
use crate::os::text::visible;
use crate::ui::here;
use crate::ui::report::{self, FAINT, STRONG, say};
use anyhow::Result;
use std::collections::HashSet;

#[derive(clap::Args)]
pub struct Args {
    /// Show these problems with the names of their cases [default: all, with counts]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Print only the problems' names, one on a line
    #[arg(long)]
    names: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = here::workspace()?;
    let with_cases = !args.problems.is_empty();
    let problems =
        if with_cases { workspace.select(&args.problems)? } else { workspace.problems().to_vec() };
    if args.names {
        // Bash expands the words of a completion, so a name must hold nothing for it to run.
        let is_plain =
            |name: &&String| name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
        let names = problems.iter().map(|problem| &problem.name).filter(is_plain);
        report::emit(String::from_iter(names.map(|name| format!("{name}\n"))))?;
        return Ok(Status::Passed);
    }
    let groups = by_contest(&workspace, problems);
    let members = || groups.iter().flat_map(|(_, members)| members);
    let letter_width = members().map(|member| member.letter.len()).max().unwrap_or(0);
    let label = |member: &Member| match &*member.letter {
        "" => visible(&member.problem.name),
        letter => visible(format!("{letter:letter_width$}  {}", member.problem.name)),
    };
    let width = members().map(|member| label(member).len()).fold("problem".len(), usize::max);
    say!("{STRONG}{:width$}  cases     time    memory  judged by   title{STRONG:#}", "problem");
    let mut status = Status::Passed;
    for (heading, members) in &groups {
        if let Some(heading) = heading {
            say!("\n{heading}");
        }
        for member in members {
            if let Err(error) =
                show(&format!("{:width$}", label(member)), &member.problem, with_cases)
            {
                report::error(&error);
                status = Status::CouldNotJudge;
            }
        }
    }
    for folder in workspace.orphaned_samples() {
        report::warn(format!("{} belongs to no bin", files::shown(&folder)));
    }
    Ok(status)
}

/// Problems with no contest come first, and the latest contest last, next to the prompt.
fn by_contest(
    workspace: &Workspace,
    problems: Vec<ProblemPaths>,
) -> Vec<(Option<String>, Vec<Member>)> {
    let mut ungrouped: HashSet<_> = problems.iter().map(|problem| problem.name.clone()).collect();
    let (contests, mut groups) = (workspace.contests(), Vec::new());
    let count = contests.len();
    for (index, mut contest) in contests.into_iter().enumerate() {
        contest.members.retain(|member| ungrouped.remove(&member.problem.name));
        let mut heading = format!("{STRONG}{}{STRONG:#}", visible(&contest.id));
        if index + 1 == count {
            heading += &format!(" {FAINT}(latest){FAINT:#}");
        }
        if !contest.members.is_empty() {
            groups.push((Some(heading), contest.members));
        }
    }
    let others = problems.into_iter().filter(|problem| ungrouped.contains(&problem.name));
    groups.insert(
        0,
        (None, others.map(|problem| Member { letter: String::new(), problem }).collect()),
    );
    groups
}

fn show(label: &str, problem: &ProblemPaths, with_cases: bool) -> Result<()> {
    let (config, cases) = (Config::load(&problem.samples)?, cases::find(&problem.samples)?.all);
    let mut title = visible(config.title.as_deref().unwrap_or(""));
    if config.unsolved == Some(true) {
        title += &format!(" {FAINT}(unsolved){FAINT:#}");
    }
    let line = format!(
        "{label}  {:5}  {:>5} s  {:4} MiB  {:10}  {}",
        cases.len(),
        config.seconds(),
        config.memory_mib(),
        config.judging().name(),
        title.trim_start(),
    );
    say!("{}", line.trim_end());
    for case in cases.iter().filter(|_| with_cases) {
        say!(
            "  {}{}",
            visible(&case.name),
            if case.answer.is_some() { "" } else { " (no answer)" }
        );
    }
    Ok(())
}
