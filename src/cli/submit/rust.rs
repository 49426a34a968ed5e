//! The route for a judge that takes Rust.

use super::compiler::Compiler;
use super::job::Job;
use super::{Decision, judge_crates, lints, size};
use crate::bundle::{Bundle, Minify, SOLUTION};
use crate::site::minor_version;
use crate::text::Fingerprint;
use crate::{files, interrupt};
use anyhow::Result;

pub fn finish(job: &Job, mut bundle: Bundle) -> Result<Decision> {
    let submission = job.submission(&bundle, job.text(&bundle, job.minify)?);
    let excess = size::excess_of_rust(job, &bundle)?;
    if job.options.skips_proof {
        return Ok(submission.unproved(excess));
    }
    if let Some(excess) = excess {
        if !job.options.folds_to_fit || job.minify != Minify::Nothing {
            return Ok(submission.refused(excess));
        }
        let mut decision = finish(&Job { minify: Minify::Libraries, ..job.clone() }, bundle)?;
        if let Ok(folded) = &mut decision {
            folded
                .notes
                .push("the libraries are folded into a few lines, to fit the size limit".into());
        }
        return Ok(decision);
    }
    let compiler = Compiler::find(job)?;
    let folder = files::temporary_folder(&std::env::temp_dir())?;
    let linked = judge_crates::build(job, &compiler, &bundle.supplied)?;
    let first = bundle.clone();
    let (compiled, lint_warnings) = std::thread::scope(|scope| {
        let linting = scope.spawn(|| lints::check(job, &compiler, &first, &linked.arguments));
        let compiled = job.compile(&mut bundle, |bundle| {
            let program = job.program(&job.text(bundle, job.minify)?)?;
            compiler.build(job, folder.path(), &program, &linked.arguments)
        });
        (compiled, linting.join().unwrap_or_default())
    });
    interrupt::check()?;

    let mut submission = job.submission(&bundle, job.text(&bundle, job.minify)?);
    submission.warnings.extend(linked.warning.into_iter().chain(lint_warnings));
    let used = format!(
        "{} ({}), edition {}",
        compiler.version,
        files::shown(&compiler.path),
        job.edition()
    );
    let executable = match compiled? {
        Ok(executable) => executable,
        Err(errors) => {
            let reason = format!(
                "the bundle does not compile with {used}:\n{errors}{}",
                differences(job, &bundle)
            );
            return Ok(submission.refused(reason));
        }
    };
    if let Some(excess) = size::excess_of_rust(job, &bundle)? {
        return Ok(submission.refused(excess));
    }
    let mut decision = job.judge(submission, &executable, &used)?;
    if let Ok(submission) = &mut decision {
        submission.warnings.extend(older_rust_warning(job, &compiler));
    }
    Ok(decision)
}

/// Lines on how the judge differs from the workspace, where that may be why code does not compile.
fn differences(job: &Job, bundle: &Bundle) -> String {
    let (ours, theirs, judge) = (job.crates[SOLUTION].edition, job.edition(), &job.profile.name);
    let mut text = String::new();
    if ours != theirs {
        text += &format!(
            "\nThe solution is in edition {ours}, and {judge} compiles edition {theirs}. To see such errors while you write, set `edition` in Cargo.toml."
        );
    }
    if !bundle.supplied.is_empty() {
        let names =
            Vec::from_iter(bundle.supplied.iter().map(|&krate| &*job.crates[krate].package))
                .join(", ");
        text += &format!(
            "\nIt was built with the judge's version and features of {names}; see `ojkit judges {judge}`."
        );
    }
    text
}

/// Given once in a workspace for each judge and pair of versions.
fn older_rust_warning(job: &Job, compiler: &Compiler) -> Option<String> {
    let theirs = job
        .profile
        .rust
        .as_deref()
        .filter(|theirs| minor_version(theirs) < compiler.minor_version())?;
    let key = format!(
        "{} {theirs} {} {}",
        job.profile.name,
        compiler.version,
        job.workspace.root.display()
    );
    let mark = job.workspace.cache.join(format!("told/{}", Fingerprint::of(&key)));
    if mark.exists() {
        return None;
    }
    // If the mark cannot be written, the warning only comes again.
    let _ = files::replace(&mark, key);
    Some(format!(
        "the judge has Rust {theirs}, which is older; to prove with that, `rustup toolchain install {theirs}` or pass --rustc (this is said only once)"
    ))
}
