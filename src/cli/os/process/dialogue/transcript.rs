//! The record of a dialogue, with lines marked as in Kattis's `.interaction` files.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    Solution,
    Interactor,
}

pub struct Transcript {
    file: BufWriter<File>,
    last_speaker: Option<Speaker>,
    is_inside_line: bool,
    /// How often the speaker has changed.
    pub turns: u64,
}

impl Transcript {
    pub fn create(path: &Path) -> io::Result<Transcript> {
        let file = BufWriter::new(File::create(path)?);
        Ok(Transcript { file, last_speaker: None, is_inside_line: false, turns: 0 })
    }

    pub fn add(&mut self, speaker: Speaker, bytes: &[u8]) -> io::Result<()> {
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.last_speaker.replace(speaker) != Some(speaker) {
                self.turns += 1;
                if std::mem::take(&mut self.is_inside_line) {
                    self.file.write_all(b"\n")?;
                }
            }
            if !self.is_inside_line {
                self.file.write_all(if speaker == Speaker::Solution { b"> " } else { b"< " })?;
            }
            self.file.write_all(line)?;
            self.is_inside_line = !line.ends_with(b"\n");
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.file.flush()
    }
}
