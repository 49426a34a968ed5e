//! A problem's settings, made ready for judging.

use super::NamedFiles;
use super::compare::{Comparison, Tolerance};
use super::referee::Referee;
use crate::build;
use crate::files::{self, MIB};
use crate::problem::Problem;
use crate::problem::cases;
use crate::problem::config::{self, Mode};
use crate::process::Limits;
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use std::time::Duration;

const DEFAULT_TOLERANCE: f64 = 1e-6;
/// Sites that call a function print their answers with five decimals.
const FUNCTION_TOLERANCE: f64 = 1e-5;
/// A build for a debugger gets this many times the time limit.
const UNOPTIMISED_SLOWDOWN: u32 = 10;

pub struct Rules {
    pub limits: Limits,
    pub comparison: Comparison,
    pub checker: Option<Referee>,
    pub interactor: Option<Referee>,
    pub warnings: Vec<String>,
    pub(super) calls_function: bool,
    pub named_files: Option<NamedFiles>,
    /// The name by which `ojkit set` reaches these settings, if it can.
    pub(super) problem_name: Option<String>,
    bad_inputs: Vec<String>,
}

impl Rules {
    /// Builds the checker or interactor if there is one.
    pub fn new(workspace: &Workspace, problem: &Problem, build_mode: build::Mode) -> Result<Rules> {
        let Problem { config, samples, .. } = problem;
        let settings = files::shown(&samples.join(config::FILE));
        ensure!(
            config.interactor.is_some() || !config.is_interactive(),
            "this problem is interactive and has no interactor; add an [interactor] to {settings}, or talk to the solution yourself with `ojkit run`"
        );
        let referee = |config: &Option<_>, role| {
            let made = config.as_ref().map(|config| Referee::new(workspace, config, role, samples));
            made.transpose().with_context(|| format!("cannot prepare the {role}"))
        };
        let is_listed = workspace.problems().iter().any(|listed| listed.samples == *samples);
        let takes_json = config.function.is_some() || config.any_order > Some(0);
        let mode = match config.compare {
            None | Some(Mode::Float) if takes_json => Mode::Json,
            stated => stated.unwrap_or_default(),
        };
        let tolerance = match (config.absolute_tolerance, config.relative_tolerance) {
            (None, None) if config.compare == Some(Mode::Float) => Some([DEFAULT_TOLERANCE; 2]),
            (None, None) if config.function.is_some() => Some([FUNCTION_TOLERANCE, 0.0]),
            (None, None) => None,
            (absolute, relative) => Some([absolute.unwrap_or(0.0), relative.unwrap_or(0.0)]),
        };
        let loosest = tolerance.map_or(0.0, |[a, b]| a.max(b));
        let warning = (loosest >= 1.0).then(|| {
            format!(
                "a tolerance of {loosest:e} accepts nearly any number; did you mean {:e}?",
                1.0 / loosest.max(10.0)
            )
        });
        let mut cpu = Duration::from_secs_f64(config.time_limit.unwrap_or(config::DEFAULT_SECONDS));
        if build_mode == build::Mode::Debug {
            cpu *= UNOPTIMISED_SLOWDOWN;
        }
        Ok(Rules {
            limits: Limits {
                cpu,
                wall: cpu * 2 + Duration::from_secs(1),
                memory_kib: config.memory_limit.unwrap_or(config::DEFAULT_MEMORY_MIB) * 1024,
                output_bytes: config.output_limit.unwrap_or(config::DEFAULT_OUTPUT_MIB) * MIB,
            },
            comparison: Comparison {
                mode,
                any_order: config.any_order.unwrap_or(0),
                ignore_case: config.ignore_case.unwrap_or(false),
                tolerance: tolerance.map(|[absolute, relative]| Tolerance { absolute, relative }),
            },
            checker: referee(&config.checker, "checker")?,
            interactor: referee(&config.interactor, "interactor")?,
            warnings: warning.into_iter().collect(),
            calls_function: config.function.is_some(),
            named_files: NamedFiles::of(config),
            problem_name: is_listed.then(|| problem.name.clone()),
            bad_inputs: config.bad_inputs.clone(),
        })
    }

    pub fn is_bad_input(&self, case: &str) -> bool {
        self.bad_inputs.iter().any(|pattern| cases::matches(pattern, case))
    }

    /// Roomy limits for interactors, generators and references, which must outlast the solution.
    pub fn helper_limits(&self) -> Limits {
        let cpu = (self.limits.cpu * 5).max(Duration::from_secs(10));
        Limits {
            cpu,
            wall: self.limits.wall + cpu,
            memory_kib: self.limits.memory_kib.max(2048 * 1024),
            output_bytes: self.limits.output_bytes.max(config::DEFAULT_OUTPUT_MIB * MIB),
        }
    }
}
