//! The route for a judge that takes C.

use super::job::Job;
use super::{Decision, Minify, size};
use crate::bundle::Bundle;
use crate::files;
use crate::translate::{self, DoesNotCompile};
use anyhow::{Result, bail};

pub fn finish(job: &Job, mut bundle: Bundle) -> Result<Decision> {
    if let Some(function) = job.function() {
        bail!("the judge calls `{function}`, and only a whole program can become C");
    }
    let edition = job.edition().to_string();
    let translated = job.compile(&mut bundle, |bundle| {
        let notices = notices(bundle);
        let options = translate::Options {
            rustc: job.options.rustc.as_deref(),
            edition: &edition,
            cfg: job.profile.cfg(),
            memory_limit_kib: job.problem.config.memory_mib() * 1024,
            size_limit: job
                .profile
                .size_limit
                .as_deref()
                .map(|limit| limit.saturating_sub(notices.len() + notices.lines().count())),
        };
        match translate::to_c(&bundle.text(Minify::Nothing)?, &options) {
            Ok(mut translation) => {
                translation.text += &notices;
                Ok(Ok(translation))
            }
            Err(error) => error.downcast::<DoesNotCompile>().map(|errors| Err(errors.0)),
        }
    })?;
    let translation = match translated {
        Ok(translation) => translation,
        Err(errors) => bail!(DoesNotCompile(errors)),
    };
    let mut submission = job.submission(&bundle, translation.text);
    submission.notes = translation.notes;
    let excess = size::excess(submission.text.len(), &job.profile);
    let excess = excess.map(|excess| {
        excess + "\nIn C, printing floats, std's maps and each kind of sort take the most room."
    });
    if job.options.skips_proof {
        return Ok(submission.unproved(excess));
    }
    if let Some(excess) = excess {
        return Ok(submission.refused(excess));
    }
    let folder = files::temporary_folder(&std::env::temp_dir())?;
    match translate::compile(&submission.text, folder.path())? {
        Ok(executable) => job.judge(submission, &executable, "the C compiler"),
        Err(errors) => Ok(submission.refused(format!("the C does not compile:\n{errors}"))),
    }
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
