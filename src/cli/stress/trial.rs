//! One input: generating it, getting its answer, and judging the solution on it.

use super::record::Record;
use crate::files;
use crate::judge::{Outcome, Rules, Runner, Scratch, Verdict, panic_place};
use crate::problem::cases::Case;
use crate::process::{Program, Stdin};
use anyhow::{Context, Result};
use ojkit::generate::join;
use std::path::Path;

pub struct Programs {
    pub solution: Program,
    pub generator: Program,
    pub reference: Option<Program>,
}

#[derive(Clone, Copy)]
pub enum Recipe<'a> {
    Seed(u64),
    /// The seed is still passed, since a generator expects one.
    Replay(u64, &'a [u64]),
}

/// A run that the judge rejects.
pub struct Failure {
    pub input: Scratch,
    pub answer: Option<Scratch>,
    pub outcome: Outcome,
}

/// A failure of a program that is not under test.
pub struct Culprit {
    pub what: String,
    pub input: Option<Scratch>,
}

impl std::fmt::Display for Culprit {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.what)
    }
}

impl std::fmt::Debug for Culprit {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.what)
    }
}

impl std::error::Error for Culprit {}

impl Failure {
    pub fn size(&self) -> u64 {
        files::size(&self.input)
    }

    /// The same verdict, and for a crash the same exit and the same place of panic.
    pub fn is_like(&self, other: &Failure) -> bool {
        let [ours, theirs] = [self, other].map(|failure| {
            let (verdict, ending) = (failure.outcome.verdict, &failure.outcome.ending);
            let place = panic_place(&ending.stderr);
            (verdict, (verdict == Verdict::RuntimeError).then_some((ending.exit, place)))
        });
        ours == theirs
    }
}

/// What the program printed, or in what way it failed.
fn run_helper(
    runner: &mut Runner,
    rules: &Rules,
    program: Program,
    stdin: Stdin,
) -> Result<Result<Scratch, String>> {
    let limits = rules.helper_limits();
    let (reply, output) = runner.run(program, limits, stdin)?;
    let Outcome { verdict, message, ending, output, .. } =
        Outcome::of_run(reply.ending, output, &limits);
    Ok(match verdict {
        Verdict::Ran => Ok(output),
        _ if panic_place(&message).is_some() => Err(message),
        _ => Err(format!("{message}\n{}", ending.stderr).trim_end().into()),
    })
}

impl Programs {
    /// A generator that uses our library also writes its choices to `record`.
    pub fn generate(
        &self,
        runner: &mut Runner,
        rules: &Rules,
        recipe: Recipe,
        record: Option<&Path>,
    ) -> Result<Scratch> {
        let (Recipe::Seed(seed) | Recipe::Replay(seed, _)) = recipe;
        let (mut program, replay) =
            (self.generator.clone().arg(seed.to_string()), runner.scratch());
        if let Recipe::Replay(_, choices) = recipe {
            std::fs::write(&*replay, join(choices, " "))?;
            program = program.env("OJKIT_REPLAY", &*replay);
        }
        if let Some(record) = record {
            program = program.env("OJKIT_RECORD", record);
        }
        let printed = run_helper(runner, rules, program, Stdin::Empty).context("the generator")?;
        let blame = |why| Culprit {
            what: format!("the generator failed on the seed {seed}: {why}"),
            input: None,
        };
        Ok(printed.map_err(blame)?)
    }

    /// Whether the generator ended well. One in another language just answers `seed`.
    pub fn generate_batch(
        &self,
        runner: &mut Runner,
        rules: &Rules,
        seed: u64,
        orders: &str,
    ) -> bool {
        let program = self.generator.clone().arg(seed.to_string()).env("OJKIT_BATCH", orders);
        matches!(run_helper(runner, rules, program, Stdin::Empty), Ok(Ok(_)))
    }

    /// `None` from a generator that keeps no record.
    pub fn generate_recorded(
        &self,
        runner: &mut Runner,
        rules: &Rules,
        recipe: Recipe,
    ) -> Result<Option<(Scratch, Record)>> {
        let path = runner.scratch();
        let input = self.generate(runner, rules, recipe, Some(&path))?;
        let text = std::fs::read_to_string(&*path).unwrap_or_default();
        Ok(Record::parse(&text, files::size(&input)).map(|record| (input, record)))
    }

    /// `None` if the solution passes.
    pub fn judge(
        &self,
        runner: &mut Runner,
        rules: &Rules,
        input: Scratch,
    ) -> Result<Option<Failure>> {
        let answer = match &self.reference {
            Some(reference) => {
                let stdin = Stdin::File(input.to_path_buf());
                match run_helper(runner, rules, reference.clone(), stdin)
                    .context("the reference")?
                {
                    Ok(answer) => Some(answer),
                    Err(why) => {
                        let what = format!("the reference failed: {why}");
                        return Err(Culprit { what, input: Some(input) }.into());
                    }
                }
            }
            // A checker may need no answer.
            None if rules.checker.is_some() => Some(runner.empty_file()?),
            None => None,
        };
        let case = Case {
            name: String::new(),
            input: input.to_path_buf(),
            answer: answer.as_deref().map(Into::into),
        };
        match runner.judge(&self.solution, rules, &case)? {
            outcome if outcome.verdict.passes() => Ok(None),
            Outcome { verdict: Verdict::JudgeError, message, .. } => {
                Err(Culprit { what: message, input: Some(input) }.into())
            }
            outcome => Ok(Some(Failure { input, answer, outcome })),
        }
    }
}
