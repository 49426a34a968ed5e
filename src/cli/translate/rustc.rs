//! From Rust to WebAssembly, with the stand-in for std.

use super::real_std::{self, NO_PATHS, TARGET};
use super::{DoesNotCompile, Options, refusals};
use crate::process::tool::{self, Finished};
use crate::{files, process, text};
use anyhow::{Context, Result, bail};
use std::path::PathBuf;
use std::process::Command;

const STAND_IN: [(&str, &str); 4] = [
    ("lib.rs", include_str!("stand_in/lib.rs")),
    ("heap.rs", include_str!("stand_in/heap.rs")),
    ("io.rs", include_str!("stand_in/io.rs")),
    ("thread.rs", include_str!("stand_in/thread.rs")),
];

pub struct Compiler<'a> {
    rustc: PathBuf,
    real_std: PathBuf,
    folder: files::TemporaryFolder,
    rust: &'a str,
    options: &'a Options<'a>,
}

impl<'a> Compiler<'a> {
    pub fn new(rust: &'a str, options: &'a Options<'a>) -> Result<Compiler<'a>> {
        let mut rustc = match (options.rustc, std::env::var_os("OJKIT_WASM_RUSTC")) {
            (Some(named), _) => named.into(),
            (None, Some(named)) => named.into(),
            (None, None) => process::rustc(),
        };
        if rustc.components().count() > 1 {
            rustc = std::path::absolute(rustc)?;
        }
        let folder = files::temporary_folder(&std::env::temp_dir())?;
        for (name, source) in STAND_IN.into_iter().chain([(refusals::SOURCE, rust)]) {
            files::create(&folder.path().join(name), source)?;
        }
        let real_std = real_std::folder(&rustc, folder.path())?;
        let compiler = Compiler { rustc, real_std, folder, rust, options };
        compiler.build_stand_in()?;
        Ok(compiler)
    }

    fn run(&self, arguments: &[&str]) -> Result<Finished<Vec<u8>>> {
        let mut command = Command::new(&self.rustc);
        command.args(["--target", TARGET, "-Cpanic=abort", NO_PATHS, "-L"]).arg(&self.real_std);
        command.args(arguments).env("RUSTC_BOOTSTRAP", "1");
        tool::output(command.current_dir(self.folder.path()))
    }

    fn build_stand_in(&self) -> Result<()> {
        let edition = format!("--cfg=edition_{}", self.options.edition);
        let output = self.run(&[
            "lib.rs",
            "--crate-type=rlib",
            "--crate-name=ojkit_std",
            "--edition=2021",
            "-Copt-level=s",
            &edition,
        ])?;
        let (said, rustc) = (text::visible_lines(&output.stderr), files::shown(&self.rustc));
        if !output.succeeded {
            bail!("{rustc} cannot build for WebAssembly:\n{}", said.trim_end());
        }
        Ok(())
    }

    pub fn module(&self, opt_level: &str) -> Result<Vec<u8>> {
        let mut settings =
            vec![format!("--edition={}", self.options.edition), format!("-Copt-level={opt_level}")];
        settings.extend(self.options.cfg.iter().map(|name| format!("--cfg={name}")));
        let mut arguments = vec![
            refusals::SOURCE,
            "--extern=std=libojkit_std.rlib",
            "--error-format=json",
            "-Awarnings",
            "-Clto=fat",
            "-Ccodegen-units=1",
            // Keep the notes on pointers, and keep strings apart so that the notes hold.
            "-Clink-arg=--emit-relocs",
            "-Clink-arg=-O0",
            "-Clink-arg=--strip-debug",
            // The C file has the stack elsewhere, and low addresses are short.
            "-Clink-arg=-zstack-size=16",
        ];
        arguments.extend(settings.iter().map(String::as_str));
        let output = self.run(&arguments)?;
        if !output.succeeded {
            let said = String::from_utf8_lossy(&output.stderr);
            bail!(DoesNotCompile(refusals::explain(&said, self.rust)?));
        }
        std::fs::read(self.folder.path().join("main.wasm")).context("rustc made no main.wasm")
    }
}
