//! The last step of the proof: the compiled file is judged on the problem's cases.

use super::job::Job;
use crate::judge::{self, Attempt, Outcome, Runner, Verdict};
use crate::problem::Problem;
use crate::problem::cases::Case;
use crate::problem::config::Mode;
use crate::process::Program;
use crate::solution::{Solution, Source};
use anyhow::{Result, bail};
use std::path::Path;

/// What a program gets from a shell on Linux, and so on a judge that does not raise it.
const COMMON_STACK_MIB: u32 = 8;

pub struct Passed {
    pub cases: usize,
    pub warning: Option<String>,
}

pub struct FailedCase {
    pub case: Case,
    pub verdict: Verdict,
    /// From a second run, so `None` if the failure did not come again.
    pub outcome: Option<Outcome>,
}

impl FailedCase {
    pub(super) fn may_lack_stack(&self) -> bool {
        matches!(self.verdict, Verdict::RuntimeError | Verdict::MemoryLimit)
    }
}

pub fn judge(job: &Job, executable: &Path) -> Result<Result<Passed, Box<FailedCase>>> {
    let problem = as_judged(job);
    let passed = |warning| Passed { cases: problem.cases.len(), warning };
    if problem.cases.is_empty() {
        return Ok(Ok(passed(Some(
            "it was compiled but not run: there is no sample that can be judged".into(),
        ))));
    }
    let known = job.profile.stack_size.as_deref().copied();
    let Some(failed) =
        first_failure(job, &problem, executable, Some(known.unwrap_or(COMMON_STACK_MIB)))?
    else {
        return Ok(Ok(passed(None)));
    };
    if known.is_some() || !failed.may_lack_stack() {
        return Ok(Err(failed));
    }
    Ok(match first_failure(job, &problem, executable, None)? {
        Some(failed) => Err(failed),
        None => Ok(passed(Some(format!(
            "`{}` needs a stack of more than {COMMON_STACK_MIB} MiB, and that of {} is not known; `ojkit::main`, or a thread with a `stack_size`, brings its own",
            crate::text::visible(&failed.case.name),
            job.profile.name
        )))),
    })
}

fn as_judged(job: &Job) -> Problem {
    let mut problem = job.problem.clone();
    let config = &mut problem.config;
    if config.function.is_none() && job.function().is_some() {
        (config.function, config.compare) = (job.function().map(String::from), Some(Mode::Json));
    }
    let needs_no_answer = config.checker.is_some() || config.compare == Some(Mode::Any);
    problem.cases.retain(|case| match config.is_interactive() {
        true => config.interactor.is_some(),
        false => case.answer.is_some() || (needs_no_answer && !config.is_bad_input(&case.name)),
    });
    problem
}

/// Without `stack_mib`, the stack may be as large as the memory limit.
fn first_failure(
    job: &Job,
    problem: &Problem,
    executable: &Path,
    stack_mib: Option<u32>,
) -> Result<Option<Box<FailedCase>>> {
    let solution = Solution::program(Source::Executable(executable.into()));
    let options = judge::Options::default();
    let mut prepared = judge::prepare(
        job.workspace,
        &[Attempt { problem, solution: &solution }],
        &options,
        &mut |_| Ok(()),
    )?;
    if let Ok(ready) = &mut prepared[0].ready {
        let memory_mib = problem.config.memory_mib();
        let mut program = match stack_mib
            .filter(|&stack| cfg!(unix) && u64::from(stack) < memory_mib)
        {
            Some(stack) => {
                let script =
                    format!("ulimit -S -s {} 2>/dev/null; exec \"$0\"", u64::from(stack) * 1024);
                Program::new("/bin/sh").arg("-c").arg(script).arg(executable)
            }
            None => ready.built.program.clone(),
        };
        for (name, value) in job.profile.env() {
            program = program.env(name, value);
        }
        ready.built.program = program;
    }
    let result = judge::run(job.workspace, &prepared, &options, &mut |_| Ok(()))?.remove(0);
    if let Some(error) = result.error {
        bail!(error);
    }
    let failed = result.first_failure();
    let case = failed.and_then(|failed| problem.case(&failed.name));
    let (Some(failed), Some(case), Ok(ready)) = (failed, case, &prepared[0].ready) else {
        return Ok(None);
    };
    let again = Runner::new()?.judge(&ready.built.program, &ready.rules, case)?;
    let outcome = Some(again).filter(|outcome| !outcome.verdict.passes());
    Ok(Some(Box::new(FailedCase { case: case.clone(), verdict: failed.verdict, outcome })))
}
