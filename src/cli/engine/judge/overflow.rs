//! A second build of a Rust solution, in which arithmetic panics where the judge's build wraps.

use super::verdict::panic_message;
use super::{Outcome, Rules, Runner, Verdict, panic_place};
use crate::engine::build::{self, Built, Mode};
use crate::model::problem::cases::Case;
use crate::model::problem::config::Config;
use crate::os::files;
use crate::os::process::{Exit, Program};
use anyhow::Result;
use std::path::Path;

/// In the paths of std's sources and of registry crates.
const NOT_THE_USERS: [&str; 4] = ["/rustc/", "/rustlib/", "/registry/src/", "/src/ojkit/"];
const PANIC: Exit = Exit::Code(101);

pub struct CheckedBuild {
    pub built: Built,
    /// The checks cost time and stack, which must not count against the solution.
    pub roomy_rules: Rules,
}

/// False also for a build that has the checks already.
pub fn needs_check(config: &Config, judged: &build::Options) -> bool {
    judged.mode == Mode::Release && config.allow_overflow != Some(true)
}

pub fn build_options(config: &Config, judged: &build::Options) -> build::Options {
    let mode = if needs_check(config, judged) { Mode::OverflowChecks } else { judged.mode };
    build::Options { mode, ..judged.clone() }.with_large_stack()
}

/// Whether the `checked` run panicked where the judged one did not. A thread's panic counts even
/// if the program outlived it.
pub fn has_new_panic(checked: &Outcome, judged: Verdict, judged_stderr: &str) -> bool {
    match panic_place(&checked.execution.stderr) {
        Some(place) => Some(place) != panic_place(judged_stderr),
        None => judged.passes() && checked.execution.exit == PANIC,
    }
}

impl CheckedBuild {
    pub fn new(built: Built, rules: &Rules) -> CheckedBuild {
        CheckedBuild { built, roomy_rules: rules.with_limits(rules.helper_limits()) }
    }

    pub fn program(&self) -> &Program {
        &self.built.program
    }

    pub fn run(&self, runner: &mut Runner, case: &Case) -> Result<Outcome> {
        runner.judge(self.program(), &self.roomy_rules, case)
    }

    /// Runs a case again, and explains a panic that the `judged` run did not have.
    pub fn new_panic(
        &self,
        runner: &mut Runner,
        case: &Case,
        judged: &Outcome,
    ) -> Result<Option<String>> {
        let again = self.run(runner, case)?;
        if !has_new_panic(&again, judged.verdict, &judged.execution.stderr) {
            return Ok(None);
        }
        self.explain(runner, case, &again.execution.stderr).map(Some)
    }

    /// "panicked at PLACE: WHY", where the place is in the user's own code. That takes another
    /// run if it panicked inside a library, as `sum` and `pow` do.
    pub fn explain(&self, runner: &mut Runner, case: &Case, stderr: &str) -> Result<String> {
        let (Some(place), Some(message)) = (panic_place(stderr), panic_message(stderr)) else {
            return Ok("panicked, and its own panic hook hides where".into());
        };
        let mut own = place.to_string();
        if !is_users_own(place) {
            let program = self.program().clone().with_backtrace();
            let traced = runner.judge(&program, &self.roomy_rules, case)?;
            own = first_own_frame(&traced.execution.stderr).unwrap_or(place).into();
        }
        Ok(message.replacen(place, &files::shown(Path::new(&own)), 1))
    }
}

fn is_users_own(place: &str) -> bool {
    let place = format!("/{}", place.replace('\\', "/"));
    !place.starts_with("/library/") && !NOT_THE_USERS.iter().any(|part| place.contains(part))
}

fn first_own_frame(stderr: &str) -> Option<&str> {
    let frames = stderr.rsplit_once("stack backtrace:")?.1.lines();
    let mut places = frames.filter_map(|line| line.trim().strip_prefix("at "));
    places.find(|place| is_users_own(place)).map(|place| place.trim_start_matches("./"))
}
