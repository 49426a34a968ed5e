//! Many inputs at once: from one start of a generator that uses our library, or one by one.

use super::harness::obstacle;
use super::trial::Tester;
use crate::engine::generator::unless_helper_fails;
use crate::engine::judge::Runner;
use anyhow::Result;
use ojkit::generate::join;
use std::fs;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};

/// Large inputs gain nothing from coming together, and would fill the memory.
const MAX_BYTES: usize = 1 << 20;

pub struct Inputs<'a> {
    tester: &'a Tester,
    generator_loops: AtomicBool,
}

impl<'a> Inputs<'a> {
    pub fn one_by_one(tester: &'a Tester) -> Inputs<'a> {
        Inputs { tester, generator_loops: false.into() }
    }

    /// Tries whether the generator can make many in one start.
    pub fn quickest(tester: &'a Tester) -> Result<Inputs<'a>> {
        let fits = tester.programs.generator.rust_text.as_deref().and_then(obstacle).is_none();
        let loops = fits && from_one_start(tester, &mut Runner::new()?, 1..=1)?.is_some();
        Ok(Inputs { tester, generator_loops: loops.into() })
    }

    pub fn come_in_batches(&self) -> bool {
        self.generator_loops.load(Ordering::Relaxed)
    }

    /// The inputs of the first few of `numbers`, and at least one.
    pub fn generate(
        &self,
        runner: &mut Runner,
        numbers: RangeInclusive<u64>,
    ) -> Result<Vec<Vec<u8>>> {
        let tester = self.tester;
        if self.come_in_batches() {
            match from_one_start(tester, runner, numbers.clone())? {
                Some(inputs) => return Ok(inputs),
                // Usual starts will show on which seed it fails, if it does.
                None => self.generator_loops.store(false, Ordering::Relaxed),
            }
        }
        let (mut inputs, mut bytes) = (Vec::new(), 0);
        for number in numbers {
            let input = match tester.generate(runner, &tester.generator_call(number)) {
                Ok(input) => fs::read(&*input)?,
                Err(error) if inputs.is_empty() => return Err(error),
                // The inputs before it are judged first, and the next call meets it again.
                Err(_) => break,
            };
            bytes += input.len();
            inputs.push(input);
            if bytes > MAX_BYTES {
                break;
            }
        }
        Ok(inputs)
    }
}

/// `None` if the generator fails, or does not know `OJKIT_SEEDS`.
fn from_one_start(
    tester: &Tester,
    runner: &mut Runner,
    numbers: RangeInclusive<u64>,
) -> Result<Option<Vec<Vec<u8>>>> {
    let seeds: Vec<_> = numbers.clone().map(|number| tester.generator_call(number).seed).collect();
    let call = tester.generator_call(*numbers.start()).with("OJKIT_SEEDS", join(&seeds, " "));
    let Some(printed) = unless_helper_fails(tester.generate(runner, &call))? else {
        return Ok(None);
    };
    Ok(split(&fs::read(&*printed)?).filter(|inputs| (1..=seeds.len()).contains(&inputs.len())))
}

fn split(mut printed: &[u8]) -> Option<Vec<Vec<u8>>> {
    let mut inputs = Vec::new();
    while !printed.is_empty() {
        let mut parts = printed.strip_prefix(b"ojkit-input ")?.splitn(2, |&byte| byte == b'\n');
        let len = std::str::from_utf8(parts.next()?).ok()?.parse().ok()?;
        let (input, rest) = parts.next()?.split_at_checked(len)?;
        inputs.push(input.to_vec());
        printed = rest;
    }
    Some(inputs)
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn only_whole_inputs_and_nothing_else_count() {
        let two = b"ojkit-input 2\n1\nojkit-input 0\n";
        assert_eq!(split(two), Some(vec![b"1\n".to_vec(), Vec::new()]));
        for other in ["5\n", "ojkit-input 3\n1\n", "ojkit-input 2\n1\nmore\n"] {
            assert_eq!(split(other.as_bytes()), None);
        }
    }
}
