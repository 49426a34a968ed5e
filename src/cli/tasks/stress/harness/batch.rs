//! Running one program of the harness on many inputs, and telling their outputs apart.

use super::{Looped, runtime};
use crate::engine::judge::{Runner, TempFile};
use crate::os::process::{Exit, Stdin};
use anyhow::Result;
use std::collections::VecDeque;
use std::time::Duration;

/// How long one start goes on taking inputs. It is short beside the time limit, which holds for
/// the start as a whole.
const MAX_SLICE: Duration = Duration::from_millis(100);

#[derive(Debug, PartialEq)]
pub enum Reply {
    Printed {
        output: Vec<u8>,
        time: Duration,
    },
    /// It crashed, or broke a limit.
    Failed,
    /// The harness says nothing of this input.
    NotRun,
}

/// The replies to some inputs, in their order. A start that ends early, as by `exit`, is followed
/// by another for the rest.
pub struct Batch<'a> {
    program: Option<&'a Looped>,
    inputs: &'a [Vec<u8>],
    inputs_file: Option<TempFile>,
    taken: usize,
    ready: VecDeque<Reply>,
}

impl<'a> Batch<'a> {
    pub fn new(program: Option<&'a Looped>, inputs: &'a [Vec<u8>]) -> Batch<'a> {
        Batch { program, inputs, inputs_file: None, taken: 0, ready: VecDeque::new() }
    }

    pub fn next(&mut self, runner: &mut Runner) -> Result<Reply> {
        let Some(program) = self.program.filter(|program| !program.is_retired()) else {
            return Ok(Reply::NotRun);
        };
        if self.ready.is_empty() {
            self.ready = self.start(program, runner)?.into();
        }
        self.taken += 1;
        Ok(self.ready.pop_front().unwrap_or(Reply::NotRun))
    }

    fn start(&mut self, looped: &Looped, runner: &mut Runner) -> Result<Vec<Reply>> {
        let inputs_file = match &mut self.inputs_file {
            Some(file) => file,
            empty => {
                let mut all = Vec::new();
                for input in self.inputs {
                    all.extend((input.len() as u64).to_le_bytes());
                    all.extend(input);
                }
                empty.insert(runner.temp_file_with(all)?)
            }
        };
        let offset: usize = self.inputs[..self.taken].iter().map(|input| 8 + input.len()).sum();
        let (stdin, slice) = (runner.temp_file_with("")?, MAX_SLICE.min(looped.limits.cpu / 20));
        let program = (looped.built.program.clone())
            .env(runtime::INPUTS, &**inputs_file)
            .env(runtime::OFFSET, offset.to_string())
            .env(runtime::STDIN, &*stdin)
            .env(runtime::SLICE, slice.as_micros().to_string());
        let (reply, printed) =
            runner.run(program, looped.limits, Stdin::File(stdin.as_os_str().into()))?;

        let (execution, printed) = (reply.execution, std::fs::read(&*printed)?);
        let (mut replies, unfinished) = split(&printed);
        if execution.exceeded.is_some() {
            // Any of them may be the one that took the memory.
            replies.fill_with(|| Reply::NotRun);
        }
        match unfinished {
            Some(output) if execution.exit == Exit::Code(0) && execution.exceeded.is_none() => {
                replies.push(Reply::Printed { output: output.into(), time: execution.usage.cpu });
            }
            Some(_) => replies.push(Reply::Failed),
            None => {}
        }
        Ok(replies)
    }
}

/// The calls that returned, and the output of a last one that did not.
fn split(mut printed: &[u8]) -> (Vec<Reply>, Option<&[u8]>) {
    let (mut replies, finder) = (Vec::new(), memchr::memmem::Finder::new(runtime::END_MARK));
    while let Some(at) = finder.find(printed) {
        let mut parts = printed[at + runtime::END_MARK.len()..].splitn(2, |&byte| byte == b'\n');
        let line = String::from_utf8_lossy(parts.next().unwrap_or_default());
        let Some((Ok(nanoseconds), word)) = line.split_once(' ').map(|(n, word)| (n.parse(), word))
        else {
            break;
        };
        let time = Duration::from_nanos(nanoseconds);
        replies.push(Reply::Printed { output: printed[..at].into(), time });
        if word == "done" {
            return (replies, None);
        }
        printed = parts.next().unwrap_or_default();
    }
    (replies, Some(printed))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outputs_are_cut_at_the_marks() {
        let printed = |text: &str, nanoseconds| Reply::Printed {
            output: text.into(),
            time: Duration::from_nanos(nanoseconds),
        };
        let mark = runtime::END_MARK;
        let whole = format!("1 2\n{mark}5 next\nno newline{mark}7 done\n");
        assert_eq!(
            split(whole.as_bytes()),
            (vec![printed("1 2\n", 5), printed("no newline", 7)], None)
        );
        let exited = format!("{mark}5 next\n-1\n");
        assert_eq!(split(exited.as_bytes()), (vec![printed("", 5)], Some(&b"-1\n"[..])));
        assert_eq!(split(b""), (vec![], Some(&b""[..])));
    }
}
