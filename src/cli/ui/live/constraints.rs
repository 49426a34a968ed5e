//! A row's column for the constraints: whether they are known, and what the largest inputs showed.

use super::board::Label;
use crate::engine::judge::large::Large;
use crate::model::description::Description;
use crate::ui::report::{BAD, FAINT, GOOD, UNSURE};
use std::path::Path;

pub fn known(samples: &Path) -> Label {
    let (style, word) = match Description::load(samples) {
        Ok(None) => (FAINT, "no bounds"),
        Ok(Some(description)) if description.gaps().is_empty() => (FAINT, "all bounds"),
        Ok(Some(_)) => (UNSURE, "some bounds"),
        Err(_) => (BAD, "bad bounds"),
    };
    Label::new(style, word, "")
}

/// `None` if no input ran.
pub fn tried(large: &Large) -> Option<Label> {
    let (slowest, limit) = (large.slowest()?.usage.cpu, large.time_limit);
    let (style, outcome) = match (large.failure(), large.accusation()) {
        (_, Some(run)) => (BAD, run.verdict.code().into()),
        (Some(run), None) => (UNSURE, format!("{}?", run.verdict.code())),
        // A judge's machine may well be twice as slow.
        _ => (
            if slowest * 2 > limit { UNSURE } else { GOOD },
            format!("{}/{} ms", slowest.as_millis(), limit.as_millis()),
        ),
    };
    Some(Label::new(style, &format!("large {outcome}"), ""))
}
