//! The route for a judge that takes Rust.

use super::compiler::Compiler;
use super::job::Job;
use super::{Decision, judge_crates, lints, proof, size};
use crate::bundle::{Bundle, Minify, SOLUTION};
use crate::{files, interrupt};
use anyhow::Result;

/// The file is tried as it is, but folded if only that fits the size limit. It is tried once more,
/// with a stack of its own, if it crashes in a way that a small stack would explain.
pub fn finish(job: &Job, bundle: Bundle) -> Result<Decision> {
    let (mut job, mut notes) = (job.clone(), Vec::new());
    let may_fold = job.options.folds_to_fit && job.minify == Minify::Nothing;
    if may_fold && size::excess_of_rust(&job, &bundle)?.is_some() {
        job.minify = Minify::Libraries;
        notes.push("the libraries are folded into a few lines, to fit the size limit".into());
    }
    let mut decision = prove(&job, bundle.clone())?;
    let failed = decision.as_ref().err().and_then(|refusal| refusal.failed_case.as_ref());
    if let Some(failed) = failed.filter(|failed| failed.outcome.may_lack_stack())
        && job.profile.stack_size.is_none()
        && job.function().is_none()
    {
        job.brings_stack = true;
        notes.push(format!(
            "`{}` needs a stack of more than {} MiB, and that of {} is not known, so the file brings one of {} MiB",
            crate::text::visible(&failed.case.name),
            proof::COMMON_STACK_MIB,
            job.profile.name,
            job.own_stack_mib()
        ));
        decision = prove(&job, bundle)?;
    }
    if let Ok(submission) = &mut decision {
        submission.notes.extend(notes);
    }
    Ok(decision)
}

fn prove(job: &Job, mut bundle: Bundle) -> Result<Decision> {
    let submission = job.submission(&bundle, job.text(&bundle, job.minify)?);
    let excess = size::excess_of_rust(job, &bundle)?;
    if job.options.skips_proof {
        return Ok(submission.unproved(excess));
    }
    if let Some(excess) = excess {
        return Ok(submission.refused(excess));
    }
    let compiler = Compiler::find(job)?;
    let folder = files::temporary_folder(&std::env::temp_dir())?;
    let linked = judge_crates::build(job, &compiler, &bundle.supplied)?;
    let first = bundle.clone();
    let (compiled, lints) = std::thread::scope(|scope| {
        let linting = scope.spawn(|| lints::check(job, &compiler, &first, &linked.arguments));
        let compiled = job.compile(&mut bundle, |bundle| {
            let program = job.program(&job.text(bundle, job.minify)?)?;
            compiler.build(job, folder.path(), &program, &linked.arguments)
        });
        (compiled, linting.join().unwrap_or_default())
    });
    interrupt::check()?;

    let mut submission = job.submission(&bundle, job.text(&bundle, job.minify)?);
    submission.warnings.extend(linked.warning.into_iter().chain(lints.changes_of_edition));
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
    if let Some(lines) = lints.too_new.as_ref().filter(|lines| !lines.is_empty()) {
        return Ok(submission.refused(lines.join("\n")));
    }
    if let Some(theirs) = compiler.older_version_of_judge(job) {
        let unchecked = match lints.too_new {
            Some(_) => "newer syntax was not checked",
            None => "neither newer syntax nor newer parts of std were checked",
        };
        submission.warnings.push(format!(
            "the judge has Rust {theirs}, which is older, so {unchecked}; to prove with that, `rustup toolchain install {theirs}` or pass --rustc"
        ));
        submission.lacking_rust = Some(theirs.clone());
    }
    job.judge(submission, &executable, &used)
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
