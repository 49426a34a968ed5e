//! One try for a judge that takes C.

use super::setup::Setup;
use super::{Cause, Decision, Minify, proof, size};
use crate::engine::build::wasm::WasmRustc;
use crate::engine::build::{self, CompileError};
use crate::model::note::Note;
use crate::model::solution::{Solution, Source};
use crate::os::files;
use crate::rust::bundle::Bundle;
use crate::rust::to_c::{refusals, wasm_to_c};
use anyhow::{Context, Result, bail};

/// From the fastest code to the smallest.
const OPT_LEVELS: [&str; 3] = ["3", "s", "z"];

pub fn prove(setup: &Setup, bundle: &Bundle) -> Result<Decision> {
    if let Some(function) = setup.function() {
        bail!("the judge calls `{function}`, and only a whole program can become C");
    }
    let rust = bundle.text(Minify::Nothing)?;
    refusals::check_panics_are_not_caught(&rust)?;
    let mut submission = match translate(setup, &rust, &notices(bundle)) {
        Ok(text) => setup.submission(bundle, text),
        Err(error) => {
            let error = error.downcast::<CompileError>()?;
            refusals::check_errors(&error.messages, &rust)?;
            let reason = Note::error(format!(
                "the bundle does not compile for WebAssembly, on its way to C:\n{}",
                error.diagnostics
            ));
            return Ok(setup.submission(bundle, rust).refused(Cause::of(&error), vec![reason]));
        }
    };
    if setup.problem.config.memory_mib() >= 1024 {
        let text = "the C asks for 1 GiB; if the judge allows less, set `memory_limit`";
        submission.notes.push(Note::info(text));
    }
    let excess = size::excess(submission.text.len(), &setup.profile).map(|excess| {
        let hint = "In C, printing floats, std's maps and each kind of sort take the most room.";
        Note::error(format!("{excess}\n{hint}"))
    });
    if setup.request.skips_proof {
        return Ok(submission.unproved(excess));
    }
    if let Some(excess) = excess {
        return Ok(submission.refused(Cause::TooLarge, vec![excess]));
    }

    let source = setup.workspace.cache.join(format!("proof/{}.c", setup.problem.name));
    let _lock = files::lock(&source.with_extension("lock"))?;
    files::replace(&source, &submission.text)?;
    let mut options = build::Options::default();
    options.judge.defines.push("ONLINE_JUDGE".into());
    match build::build(setup.workspace, &Solution::program(Source::File(source)), &options) {
        Ok(built) => {
            let executable = built.executable.as_ref().context("the C compiler made no program")?;
            proof::run(
                setup,
                submission,
                Source::Executable(executable.clone()),
                Some("the C compiler"),
            )
        }
        Err(error) => {
            let errors = error.downcast::<CompileError>()?.diagnostics;
            let reason = Note::error(format!("the C does not compile:\n{errors}"));
            Ok(submission.refused(Cause::Other, vec![reason]))
        }
    }
}

/// The fastest C within the size limit, or else the smallest.
fn translate(setup: &Setup, rust: &str, notices: &str) -> Result<String> {
    let rustc =
        WasmRustc::new(setup.request.rustc.as_deref(), rust, setup.edition(), setup.profile.cfg())?;
    let mut made = Vec::new();
    for opt_level in OPT_LEVELS {
        let text = wasm_to_c(&rustc.module(opt_level)?, setup.problem.config.memory_mib() * 1024)?
            + notices;
        // A browser sends each line end as two characters.
        if size::excess(text.len() + text.lines().count(), &setup.profile).is_none() {
            return Ok(text);
        }
        made.push(text);
    }
    Ok(made.into_iter().min_by_key(String::len).unwrap_or_default())
}

/// The crates' notices as one C comment in ASCII.
fn notices(bundle: &Bundle) -> String {
    let lines = bundle.parts.iter().flat_map(|part| part.notice.lines());
    let text: String = lines
        .map(|line| format!("{}\n", line.trim_start_matches('/').trim()))
        .filter(|line| line != "\n")
        .collect();
    // `??/` is a backslash to old compilers.
    let text =
        deunicode::deunicode(&text).replace("*/", "* /").replace("/*", "/ *").replace("??", "? ?");
    if text.is_empty() { text } else { format!("/* It holds code from:\n{text}*/\n") }
}
