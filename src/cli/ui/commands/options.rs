//! The flags that several commands share.

use crate::engine::build;
use crate::engine::judge::pool;
use crate::model::problem::config::{self, CheckerConfig, CompareMode, Config, Convention};
use crate::model::problem::limits::{parse_mebibytes, parse_seconds};
use anyhow::Result;

#[derive(clap::Args)]
pub struct Workers {
    /// How many cases run at once [default: the number of cores, at most 8]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

impl Workers {
    pub fn count(&self) -> usize {
        self.jobs.map_or_else(pool::usual_jobs, usize::from)
    }
}

#[derive(clap::Args)]
pub struct BuildFlags {
    /// Build with overflow checks and debug assertions, for a debugger
    #[arg(long)]
    pub debug: bool,
    /// Cargo features to turn on; in C and C++ they are macros
    #[arg(short = 'F', long, value_name = "NAMES", value_delimiter = ',')]
    features: Vec<String>,
}

impl BuildFlags {
    pub fn options(&self) -> build::Options {
        let mode = if self.debug { build::Mode::Debug } else { build::Mode::Release };
        build::Options { mode, features: self.features.clone(), ..Default::default() }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Overriding problem.toml")]
pub struct Overrides {
    /// CPU time for one case; it may have a unit, as in 500ms [default: 2]
    #[arg(short, long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<f64>,
    /// Peak memory, and the size of the stack; it may have a unit, as in 65536KB [default: 1024]
    #[arg(short, long, value_name = "MIB", value_parser = parse_mebibytes)]
    memory_limit: Option<u64>,
    /// Size of the output [default: 256]
    #[arg(long, value_name = "MIB", value_parser = parse_mebibytes)]
    output_limit: Option<u64>,
    /// How the output must match the answer [default: tokens]
    #[arg(long, value_name = "MODE", conflicts_with = "checker")]
    compare: Option<CompareMode>,
    /// Accept numbers within this absolute or relative error
    #[arg(long, value_name = "E", value_parser = tolerance)]
    tolerance: Option<f64>,
    /// Accept numbers with |output - answer| <= E
    #[arg(long, value_name = "E", value_parser = tolerance)]
    absolute_tolerance: Option<f64>,
    /// Accept numbers with |output - answer| <= E * |answer|
    #[arg(long, value_name = "E", value_parser = tolerance)]
    relative_tolerance: Option<f64>,
    /// Treat YES and yes alike
    #[arg(long)]
    ignore_case: bool,
    /// A source file or a command that judges the output
    #[arg(long, value_name = "CMD")]
    checker: Option<String>,
    /// A source file or a command that talks with the solution
    #[arg(long, value_name = "CMD")]
    interactor: Option<String>,
    /// How --checker and --interactor are called
    #[arg(long, value_name = "NAME", default_value = "testlib")]
    convention: Convention,
}

fn tolerance(text: &str) -> Result<f64> {
    config::check_tolerance(text.parse()?)
}

impl Overrides {
    /// The settings of a problem.toml, with these flags on top.
    pub fn apply(&self, mut file: Config) -> Config {
        self.override_comparison(
            &mut file.compare,
            [&mut file.absolute_tolerance, &mut file.relative_tolerance],
            &mut file.ignore_case,
        );
        for own in file.cases.values_mut().filter(|own| own.has_comparison()) {
            self.override_comparison(
                &mut own.compare,
                [&mut own.absolute_tolerance, &mut own.relative_tolerance],
                &mut own.ignore_case,
            );
        }
        if self.compare.is_some() {
            file.checker = None;
        }
        let checker = |command: &Option<String>| {
            command.is_some().then(|| CheckerConfig {
                convention: self.convention,
                source: None,
                command: command.clone(),
                args: Vec::new(),
                from_flag: true,
            })
        };
        Config {
            time_limit: self.time_limit.or(file.time_limit),
            memory_limit: self.memory_limit.or(file.memory_limit),
            output_limit: self.output_limit.or(file.output_limit),
            checker: checker(&self.checker).or(file.checker),
            interactor: checker(&self.interactor).or(file.interactor),
            ..file
        }
    }

    /// A flag replaces its own key alone. Only a mode that is not `float` ends the tolerances too.
    fn override_comparison(
        &self,
        compare: &mut Option<CompareMode>,
        [absolute, relative]: [&mut Option<f64>; 2],
        ignore_case: &mut Option<bool>,
    ) {
        if self.compare.is_some_and(|mode| mode != CompareMode::Float) {
            (*absolute, *relative) = (None, None);
        }
        *compare = self.compare.or(*compare);
        *absolute = self.absolute_tolerance.or(self.tolerance).or(*absolute);
        *relative = self.relative_tolerance.or(self.tolerance).or(*relative);
        *ignore_case = self.ignore_case.then_some(true).or(*ignore_case);
    }
}
