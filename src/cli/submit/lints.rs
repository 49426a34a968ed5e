//! What no sample need show: lines that mean something else in the judge's edition, and parts of
//! std that its Rust lacks. The compiler's own lints find them.

use super::Minify;
use super::compiler::{self, Compiler};
use super::job::Job;
use crate::bundle::{Bundle, CrateId};
use crate::files;
use crate::process::tool;
use crate::text::shorten;
use anyhow::{Result, ensure};
use cargo_metadata::diagnostic::Diagnostic;
use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

/// The lints for code that compiles both before an edition and in it, and runs otherwise.
const CHANGES: [(u16, &str, &str); 7] = [
    (
        2021,
        "array_into_iter",
        "an array's `into_iter` gives references before 2021, and values since",
    ),
    (
        2021,
        "rust_2021_incompatible_closure_captures",
        "a closure takes whole variables before 2021, and drops them with itself",
    ),
    (2021, "rust_2021_prelude_collisions", "this may call std's method of that name since 2021"),
    (2021, "non_fmt_panics", "a panic's only argument is no format string before 2021"),
    (
        2024,
        "if_let_rescope",
        "the temporaries of an `if let` live through its `else` before 2024, and not since",
    ),
    (
        2024,
        "tail_expr_drop_order",
        "the temporaries of a block's last expression outlive its variables before 2024, and not since",
    ),
    (
        2024,
        "boxed_slice_into_iter",
        "a boxed slice's `into_iter` gives references before 2024, and values since",
    ),
];
/// Our own tests hold these to one meaning in every edition.
const KNOWN_TO_BE_PORTABLE: [&str; 2] = ["ojkit", "proconio"];
const TOO_NEW: &str = "clippy::incompatible_msrv";
const MOST_OF_A_KIND: usize = 10;

struct Linter<'a> {
    job: &'a Job<'a>,
    bundle: &'a Bundle,
    linked: &'a [String],
    folder: &'a Path,
}

struct Finding {
    lint: String,
    message: String,
    krate: CrateId,
    place: String,
    code: String,
}

#[derive(Default)]
pub struct Lints {
    /// Lines that may mean something else in the judge's edition.
    pub changes_of_edition: Vec<String>,
    /// Lines that would not compile there. `None` without clippy.
    pub too_new: Option<Vec<String>>,
}

pub fn check(job: &Job, compiler: &Compiler, bundle: &Bundle, linked: &[String]) -> Lints {
    let Ok(folder) = files::temporary_folder(&std::env::temp_dir()) else {
        return Lints::default();
    };
    let linter = Linter { job, bundle, linked, folder: folder.path() };
    Lints {
        changes_of_edition: linter.changes_of_edition(compiler).unwrap_or_default(),
        too_new: linter.too_new_for_the_judge(compiler).ok(),
    }
}

impl Linter<'_> {
    /// The lints speak only in the older of two editions, whichever of them is the judge's.
    fn changes_of_edition(&self, compiler: &Compiler) -> Result<Vec<String>> {
        let (crates, theirs) = (&self.job.crates, self.job.edition());
        let is_checked = |krate: CrateId| {
            crates[krate].is_users_own || !KNOWN_TO_BE_PORTABLE.contains(&&*crates[krate].package)
        };
        let checked =
            self.bundle.parts.iter().map(|part| part.krate).filter(|&krate| is_checked(krate));
        let mut warnings = Vec::new();
        for ours in BTreeSet::from_iter(checked.map(|krate| crates[krate].edition)) {
            let (older, newer) = (ours.min(theirs), ours.max(theirs));
            let changes = Vec::from_iter(
                CHANGES.iter().filter(|(since, ..)| older < *since && *since <= newer),
            );
            if changes.is_empty() {
                continue;
            }
            // A bundle for edition 2018 or later is not valid in 2015.
            let mut rustc = self.command(&compiler.path, older.max(theirs.min(2018)))?;
            rustc.args(changes.iter().map(|(_, lint, _)| format!("--force-warn={lint}")));
            for Finding { lint, krate, place, code, .. } in self.findings(rustc)?.0 {
                if let Some((.., what)) = changes.iter().find(|(_, own, _)| *own == lint)
                    && is_checked(krate)
                    && crates[krate].edition == ours
                {
                    warnings.push(format!(
                        "{place} is written in edition {ours}, and may mean something else in the judge's edition {theirs}: {what}\n    {code}"
                    ));
                }
            }
        }
        Ok(first_few(warnings))
    }

    /// Clippy knows when each part of std came.
    fn too_new_for_the_judge(&self, compiler: &Compiler) -> Result<Vec<String>> {
        let Some(theirs) = compiler.older_version_of_judge(self.job) else { return Ok(Vec::new()) };
        std::fs::write(self.folder.join("clippy.toml"), format!("msrv = {theirs:?}"))?;
        let mut clippy =
            self.command(&compiler.path.with_file_name("clippy-driver"), self.job.edition())?;
        clippy
            .env("CLIPPY_CONF_DIR", self.folder)
            .arg("-Aclippy::all")
            .arg(format!("--force-warn={TOO_NEW}"));
        let mut warnings = Vec::new();
        let (findings, is_whole) = self.findings(clippy)?;
        ensure!(is_whole, "clippy did not get through the bundle");
        for Finding { lint, message, place, code, .. } in findings {
            if lint == TOO_NEW {
                let since = message.rsplit('`').nth(1).unwrap_or("of a later version");
                warnings.push(format!("{place} needs Rust {since}, and would not compile with the judge's {theirs}\n    {code}"));
            }
        }
        Ok(first_few(warnings))
    }

    fn command(&self, driver: &Path, edition: u16) -> Result<Command> {
        let program = self.job.program(&self.bundle.text(Minify::Nothing)?)?;
        let mut command = compiler::command(driver, self.job, self.folder, &program)?;
        command.args(self.linked).arg(format!("--edition={edition}"));
        command.args(["--emit=metadata", "--error-format=json", "--cap-lints=allow"]);
        Ok(command)
    }

    /// Also whether the command succeeded.
    fn findings(&self, mut command: Command) -> Result<(Vec<Finding>, bool)> {
        let finished = tool::output(&mut command)?;
        let finding = |line: &str| {
            let said: Diagnostic = serde_json::from_str(line).ok()?;
            let origin =
                self.bundle.origin(said.spans.iter().find(|span| span.is_primary)?.line_start)?;
            let code = shorten(&origin.code, 100);
            Some(Finding {
                lint: said.code?.code,
                message: said.message,
                krate: origin.krate,
                place: origin.place,
                code,
            })
        };
        let said = String::from_utf8_lossy(&finished.stderr);
        Ok((said.lines().filter_map(finding).collect(), finished.succeeded))
    }
}

fn first_few(mut warnings: Vec<String>) -> Vec<String> {
    warnings.dedup();
    if warnings.len() > MOST_OF_A_KIND {
        let more = warnings.drain(MOST_OF_A_KIND..).count();
        warnings.push(format!("and {more} more such lines"));
    }
    warnings
}
