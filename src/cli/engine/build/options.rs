//! How a program is built.

use crate::model::profile::Profile;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub mode: Mode,
    pub features: Vec<String>,
    pub judge: JudgeSetup,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    #[default]
    Release,
    /// The same program, but that Rust's arithmetic panics where it would wrap.
    OverflowChecks,
    /// Optimised, with overflow checks and debug assertions.
    Assertions,
    /// The same checks with no optimisation, so that a debugger sees every local.
    Debug,
}

/// What the judge gives a solution besides its input.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct JudgeSetup {
    /// For Rust.
    pub cfg: Vec<String>,
    /// For the other languages.
    pub defines: Vec<String>,
    pub variables: Vec<(String, String)>,
    pub stack_mib: Option<u32>,
}

impl Mode {
    pub fn is_for_debugging(self) -> bool {
        matches!(self, Mode::Assertions | Mode::Debug)
    }
}

impl Options {
    /// A build for debugging gets no defines, since people hide their debug prints behind them.
    pub fn for_judge(&self, profile: &Profile) -> Options {
        let stack_mib = profile.stack_size.as_deref().copied();
        let mut judge = JudgeSetup { stack_mib, ..JudgeSetup::default() };
        if !self.mode.is_for_debugging() {
            judge.cfg = profile.cfg().to_vec();
            judge.defines = profile.defines().to_vec();
            judge
                .variables
                .extend(profile.env().map(|(name, value)| (name.clone(), value.clone())));
        }
        Options { judge, ..self.clone() }
    }

    /// For a program that the judge never runs, and that must not run out of stack.
    pub fn with_large_stack(mut self) -> Options {
        self.judge.stack_mib = None;
        self
    }
}
