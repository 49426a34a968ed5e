//! A problem's settings, made ready for judging.

use super::checker::Checker;
use super::compare::{Comparison, Tolerance};
use super::scores::Scoring;
use super::{NamedFiles, Outcome, Verdict};
use crate::engine::build;
use crate::model::note::{Fix, Note};
use crate::model::problem::Problem;
use crate::model::problem::config::{self, CompareMode, Config};
use crate::model::workspace::Workspace;
use crate::os::files::MIB;
use crate::os::process::Limits;
use anyhow::{Context, Result, ensure};
use std::time::Duration;

const DEFAULT_TOLERANCE: f64 = 1e-6;
/// Sites that call a function print their answers with five decimals.
const FUNCTION_TOLERANCE: f64 = 1e-5;
/// A build for a debugger gets this many times the time limit.
const UNOPTIMISED_SLOWDOWN: u32 = 10;

#[derive(Clone)]
pub struct Rules {
    pub limits: Limits,
    pub comparison: Comparison,
    pub checker: Option<Checker>,
    pub interactor: Option<Checker>,
    pub warnings: Vec<Note>,
    pub named_files: Option<NamedFiles>,
    /// `None` for cases outside the workspace.
    pub(super) problem_name: Option<String>,
    pub(super) scoring: Scoring,
    pub config: Config,
}

impl Rules {
    /// Builds the checker or interactor if there is one.
    pub fn new(workspace: &Workspace, problem: &Problem, build_mode: build::Mode) -> Result<Rules> {
        let Problem { config, samples, .. } = problem;
        ensure!(
            config.interactor.is_some() || !config.is_interactive(),
            Note::error("this problem is interactive and has no interactor")
                .with_fix(Fix::AddInteractor { problem: problem.name.clone() })
        );
        let checker = |config: &Option<_>, role| {
            let made = config.as_ref().map(|config| Checker::new(workspace, problem, config, role));
            made.transpose().with_context(|| format!("cannot prepare the {role}"))
        };
        let is_listed = workspace.named(&problem.name).is_some_and(|own| own.samples == *samples);
        let comparison = comparison(config);
        let loosest = comparison.tolerance.map_or(0.0, |t| t.absolute.max(t.relative));
        let warning = (loosest >= 1.0).then(|| {
            format!(
                "a tolerance of {loosest:e} accepts nearly any number; did you mean {:e}?",
                1.0 / loosest.max(10.0)
            )
        });
        let mut cpu = Duration::from_secs_f64(config.seconds());
        if build_mode == build::Mode::Debug {
            cpu *= UNOPTIMISED_SLOWDOWN;
        }
        let scoring = Scoring::new(problem)?;
        Ok(Rules {
            limits: Limits {
                cpu,
                wall: cpu * 2 + Duration::from_secs(1),
                memory_kib: config.memory_mib() * 1024,
                output_bytes: config.output_limit.unwrap_or(config::DEFAULT_OUTPUT_MIB) * MIB,
            },
            comparison,
            checker: checker(&config.checker, "checker")?,
            interactor: checker(&config.interactor, "interactor")?,
            warnings: warning.into_iter().chain(scoring.warnings()).map(Note::warning).collect(),
            scoring,
            named_files: NamedFiles::of(config),
            problem_name: is_listed.then(|| problem.name.clone()),
            config: config.clone(),
        })
    }

    pub(super) fn comparison_for(&self, case: &str) -> Comparison {
        let Some((_, own)) = self.config.own_comparison(case) else {
            return self.comparison;
        };
        comparison(&Config {
            compare: own.compare,
            absolute_tolerance: own.absolute_tolerance,
            relative_tolerance: own.relative_tolerance,
            ignore_case: own.ignore_case,
            kattis_floats: self.config.kattis_floats,
            strict_lines: self.config.strict_lines,
            any_order: self.config.any_order,
            function: self.config.function.clone(),
            ..Config::default()
        })
    }

    /// Gives OLE where this judge adds stderr to the `printed` bytes of stdout.
    pub(super) fn count_stderr(&self, outcome: &mut Outcome, printed: u64) {
        if self.config.stderr_counts == Some(true)
            && outcome.verdict == Verdict::Ran
            && printed + outcome.execution.stderr_bytes > self.limits.output_bytes
        {
            let mib = self.limits.output_bytes / MIB;
            outcome.verdict = Verdict::OutputLimit;
            outcome.message = format!("over {mib} MiB of output; this judge counts stderr too");
        }
    }

    pub fn with_limits(&self, limits: Limits) -> Rules {
        Rules { limits, ..self.clone() }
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

fn comparison(config: &Config) -> Comparison {
    let tolerance = match (config.absolute_tolerance, config.relative_tolerance) {
        (None, None) if config.compare == Some(CompareMode::Float) => Some([DEFAULT_TOLERANCE; 2]),
        (None, None) if config.function.is_some() => Some([FUNCTION_TOLERANCE, 0.0]),
        (None, None) => None,
        (absolute, relative) => Some([absolute.unwrap_or(0.0), relative.unwrap_or(0.0)]),
    };
    Comparison {
        mode: config.mode(),
        any_order: config.any_order.unwrap_or(0),
        ignore_case: config.ignore_case.unwrap_or(false),
        tolerance: tolerance.map(|[absolute, relative]| Tolerance { absolute, relative }),
        strict_lines: config.strict_lines.unwrap_or(false),
        kattis_floats: config.kattis_floats.unwrap_or(false),
    }
}
