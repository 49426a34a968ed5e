//! From Rust to WebAssembly, with the stand-in for std.

mod real_std;

use super::compiler::{self, CompileError, Output};
use crate::os::files;
use anyhow::{Context, Result, bail};
use real_std::{NO_PATHS, TARGET};
use std::path::{Path, PathBuf};
use std::process::Command;

const SOURCE: &str = "main.rs";

const STAND_IN: [(&str, &str); 4] = [
    ("lib.rs", include_str!("../../../assets/stand_in/lib.rs")),
    ("heap.rs", include_str!("../../../assets/stand_in/heap.rs")),
    ("io.rs", include_str!("../../../assets/stand_in/io.rs")),
    ("thread.rs", include_str!("../../../assets/stand_in/thread.rs")),
];

pub struct WasmRustc<'a> {
    rustc: PathBuf,
    real_std: PathBuf,
    folder: files::TemporaryFolder,
    edition: u16,
    cfg: &'a [String],
}

impl<'a> WasmRustc<'a> {
    /// `program` needs no crate but std. Unless a compiler is `named`, it is the one in
    /// `OJKIT_WASM_RUSTC`, or else the usual one.
    pub fn new(
        named: Option<&Path>,
        program: &str,
        edition: u16,
        cfg: &'a [String],
    ) -> Result<WasmRustc<'a>> {
        let by_variable = std::env::var_os("OJKIT_WASM_RUSTC").map(PathBuf::from);
        let usual = by_variable.unwrap_or_else(compiler::usual_rustc);
        let rustc = compiler::anchored(named.unwrap_or(&usual))?;
        let folder = files::temporary_folder(&std::env::temp_dir())?;
        for (name, source) in STAND_IN.into_iter().chain([(SOURCE, program)]) {
            files::create(&folder.path().join(name), source)?;
        }
        let real_std = real_std::folder(&rustc, folder.path())?;
        let compiler = WasmRustc { rustc, real_std, folder, edition, cfg };
        compiler.build_stand_in()?;
        Ok(compiler)
    }

    fn run(&self, arguments: &[&str]) -> Result<Output> {
        let mut command = Command::new(&self.rustc);
        command.args(["--target", TARGET, "-Cpanic=abort", NO_PATHS, "-L"]).arg(&self.real_std);
        command.args(arguments).env("RUSTC_BOOTSTRAP", "1");
        compiler::run(command.current_dir(self.folder.path()), "the bundle")
    }

    fn build_stand_in(&self) -> Result<()> {
        let edition = format!("--cfg=edition_{}", self.edition);
        let library = ["lib.rs", "--crate-type=rlib", "--crate-name=ojkit_std", "--edition=2021"];
        if let Err(error) = self.run(&[&library[..], &["-Copt-level=s", &edition]].concat()) {
            let said = error.downcast::<CompileError>()?.diagnostics;
            bail!("{} cannot build for WebAssembly:\n{said}", files::shown(&self.rustc));
        }
        Ok(())
    }

    pub fn module(&self, opt_level: &str) -> Result<Vec<u8>> {
        let mut settings =
            vec![format!("--edition={}", self.edition), format!("-Copt-level={opt_level}")];
        settings.extend(self.cfg.iter().map(|name| format!("--cfg={name}")));
        let mut arguments = vec![
            SOURCE,
            "--extern=std=libojkit_std.rlib",
            "--error-format=json",
            "-Awarnings",
            "-Clto=fat",
            "-Ccodegen-units=1",
            // Keep the notes on pointers, and keep strings apart so that the notes hold.
            "-Clink-arg=--emit-relocs",
            "-Clink-arg=-O0",
            "-Clink-arg=--strip-debug",
            // From Rust 1.96 on, the linker would refuse them before we can name their line.
            "-Clink-arg=--allow-undefined",
            // The C file has the stack elsewhere, and low addresses are short.
            "-Clink-arg=-zstack-size=16",
        ];
        arguments.extend(settings.iter().map(String::as_str));
        self.run(&arguments)?;
        std::fs::read(self.folder.path().join("main.wasm")).context("rustc made no main.wasm")
    }
}
