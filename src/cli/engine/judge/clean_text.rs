//! A sample file as a judge would hold it: UTF-8, LF, no BOM and no Ctrl-Z.

use super::TempFile;
use crate::os::files;
use anyhow::{Context, Result};
use encoding_rs::{Encoding, UTF_8};
use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

const BOM: &[u8] = "\u{feff}".as_bytes();

pub enum Clean {
    AsStored(PathBuf),
    Copy(TempFile),
}

impl std::ops::Deref for Clean {
    type Target = Path;

    fn deref(&self) -> &Path {
        match self {
            Clean::AsStored(path) => path,
            Clean::Copy(temp_file) => temp_file,
        }
    }
}

/// The file itself if it is clean or binary, or else a cleaned copy at `temp_file`.
pub fn clean(path: &Path, temp_file: TempFile) -> Result<Clean> {
    let mut source = BufReader::new(files::open(path)?);
    let attempt = || {
        let encoding = Encoding::for_bom(source.fill_buf()?).map_or(UTF_8, |(found, _)| found);
        if encoding != UTF_8 {
            std::fs::write(&*temp_file, files::decode(source)?)?;
            return Ok(Clean::Copy(temp_file));
        }
        if !needs_cleaning(&mut source)? {
            return Ok(Clean::AsStored(path.into()));
        }
        source.rewind()?;
        if source.fill_buf()?.starts_with(BOM) {
            source.consume(BOM.len());
        }
        // Byte by byte, since a case may be large, and in any encoding.
        let mut copy = Cleaner { file: BufWriter::new(File::create(&*temp_file)?), held: None };
        source.bytes().try_for_each(|byte| copy.put(byte?))?;
        copy.finish()?;
        anyhow::Ok(Clean::Copy(temp_file))
    };
    attempt().with_context(|| format!("cannot read {}", files::shown(path)))
}

fn needs_cleaning(source: &mut impl BufRead) -> Result<bool> {
    let mut needed = source.fill_buf()?.starts_with(BOM);
    loop {
        let chunk = source.fill_buf()?;
        let len = chunk.len();
        if len == 0 || memchr::memchr(0, chunk).is_some() {
            return Ok(needed && len == 0);
        }
        needed |= memchr::memchr2(b'\r', 0x1A, chunk).is_some();
        source.consume(len);
    }
}

/// Holds back a CR or Ctrl-Z until the next byte shows whether it stays.
struct Cleaner {
    file: BufWriter<File>,
    held: Option<u8>,
}

impl Cleaner {
    fn put(&mut self, byte: u8) -> std::io::Result<()> {
        if let Some(held) = self.held.take().filter(|&held| (held, byte) != (b'\r', b'\n')) {
            self.file.write_all(&[held])?;
        }
        if matches!(byte, b'\r' | 0x1A) {
            self.held = Some(byte);
            return Ok(());
        }
        self.file.write_all(&[byte])
    }

    fn finish(mut self) -> std::io::Result<()> {
        if self.held == Some(b'\r') {
            self.file.write_all(b"\r")?;
        }
        self.file.flush()
    }
}
