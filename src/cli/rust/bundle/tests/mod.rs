//! The bundler on sources in memory. Some tests run rustc, and none runs cargo.

mod generator;
mod macros;
mod meaning;
mod shaking;

use super::{Bundle, Crate, Entry, Files, Keep, Minify, Options};
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A solution, `main.rs`, and libraries. Each crate depends on all that were added after it.
#[derive(Clone)]
struct Project {
    crates: Vec<Crate>,
    files: BTreeMap<PathBuf, String>,
    options: Options,
}

impl Files for Project {
    fn has(&self, path: &Path) -> bool {
        self.files.contains_key(path)
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        Ok(self.files.get(path).context("no such file")?.clone().into_bytes())
    }
}

impl Project {
    fn new(solution: &str) -> Project {
        let keep = Keep::Needed { also: Default::default() };
        let options = Options { entry: Entry::Program, keep, edition: 2021, is_for_wasm: false };
        Project { crates: Vec::new(), files: BTreeMap::new(), options }.with("main", solution)
    }

    fn with(mut self, name: &str, source: &str) -> Project {
        let id = self.crates.len();
        for earlier in &mut self.crates {
            earlier.dependencies.insert(name.into(), id);
        }
        let root_file = format!("{name}.rs");
        let (name, package) = (name.into(), name.into());
        self.crates.push(Crate {
            name,
            package,
            root_file: (&root_file).into(),
            edition: 2021,
            ..Crate::default()
        });
        self.with_file(&root_file, source)
    }

    fn with_file(mut self, path: &str, text: &str) -> Project {
        self.files.insert(path.into(), text.into());
        self
    }

    fn for_edition(mut self, edition: u16) -> Project {
        self.options.edition = edition;
        self
    }

    fn bundle(&self) -> Result<Bundle> {
        super::make(&self.crates, self, &self.options)
    }

    #[track_caller]
    fn text(&self) -> String {
        self.bundle().unwrap().text(Minify::Nothing).unwrap()
    }

    /// What it prints when each crate is compiled by itself, as cargo does it.
    fn output_as_crates(&self) -> String {
        let folder = tempfile::tempdir().unwrap();
        for (path, text) in &self.files {
            crate::os::files::replace(&folder.path().join(path), text).unwrap();
        }
        for (id, krate) in self.crates.iter().enumerate().rev() {
            let mut rustc = rustc(folder.path(), &krate.root_file, krate.edition);
            rustc.args(["-L.", if id == 0 { "--crate-type=bin" } else { "--crate-type=lib" }]);
            for (name, &other) in &krate.dependencies {
                rustc.arg(format!("--extern={name}=lib{}.rlib", self.crates[other].name));
            }
            rustc.args(krate.features.iter().map(|name| format!("--cfg=feature=\"{name}\"")));
            printed_by(&mut rustc, "the source");
        }
        printed_by(&mut Command::new(folder.path().join("main")), "the source")
    }

    fn output_as_bundle(&self, minify: Minify) -> String {
        self.output_of(&self.bundle().unwrap().text(minify).unwrap())
    }

    fn output_of(&self, bundle: &str) -> String {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("main.rs"), bundle).unwrap();
        let shown = crate::os::text::shorten(bundle, 5000);
        printed_by(&mut rustc(folder.path(), Path::new("main.rs"), self.options.edition), &shown);
        printed_by(&mut Command::new(folder.path().join("main")), &shown)
    }

    /// Both as crates and as a bundle.
    #[track_caller]
    fn prints(&self, expected: &str) {
        assert_eq!(self.output_as_crates(), expected, "as crates");
        assert_eq!(self.output_as_bundle(Minify::Nothing), expected, "{}", self.text());
    }

    #[track_caller]
    fn keeps(&self, kept: &[&str], dropped: &[&str]) {
        let text = self.text();
        for part in kept {
            assert!(text.contains(part), "`{part}` is not in:\n{text}");
        }
        for part in dropped {
            assert!(!text.contains(part), "`{part}` is in:\n{text}");
        }
    }
}

fn rustc(folder: &Path, source: &Path, edition: u16) -> Command {
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.current_dir(folder).arg(source).args(["-Awarnings", &format!("--edition={edition}")]);
    rustc
}

#[track_caller]
fn printed_by(command: &mut Command, subject: &str) -> String {
    let output = command.output().unwrap();
    let errors = crate::os::text::shorten(&String::from_utf8_lossy(&output.stderr), 5000);
    assert!(output.status.success(), "{subject}\n{errors}");
    String::from_utf8(output.stdout).unwrap()
}
