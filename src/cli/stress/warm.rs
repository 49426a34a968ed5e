//! The quick way through inputs that pass: programs forked from a loaded copy.
//!
//! Only a pass is believed. Anything else is run again in the judge's usual way.

use super::Programs;
use crate::process::{Program, platform};
use std::sync::OnceLock;
use tempfile::TempDir;

/// Most bugs show before this input, and so before building the fork server would pay.
const FIRST_WARM_INPUT: u64 = 100;

#[derive(Default)]
pub struct WarmStarts {
    programs: OnceLock<Option<(Programs, TempDir)>>,
    /// The input that failed warm and then passed. From there on every start is a usual one.
    pub unrepeated: OnceLock<u64>,
}

impl WarmStarts {
    pub fn programs(&self, usual: &Programs, index: u64) -> Option<&Programs> {
        if index < FIRST_WARM_INPUT || self.unrepeated.get().is_some() {
            return None;
        }
        let build = || {
            let folder = TempDir::with_prefix("ojkit-").ok()?;
            let library = platform::build_fork_server(folder.path())?;
            let warm = |program: &Program| program.clone().forked_by(&library);
            let programs = Programs {
                solution: warm(&usual.solution),
                generator: warm(&usual.generator),
                reference: usual.reference.as_ref().map(warm),
            };
            Some((programs, folder))
        };
        self.programs.get_or_init(build).as_ref().map(|(programs, _)| programs)
    }
}
