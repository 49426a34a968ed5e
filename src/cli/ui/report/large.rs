//! What the largest inputs showed.

use super::run::style_of;
use super::{BAD, FAINT, GOOD, STRONG, UNSURE, notes};
use crate::engine::judge::large::{Large, LargeRun};
use crate::os::files;
use crate::os::text::{plural, shorten, visible};

/// The first ones tell enough.
const DOUBTS_SHOWN: usize = 4;

/// Without `large.notes`. Empty if no input ran.
pub fn render(problem: &str, large: &Large) -> Vec<String> {
    let Some(slowest) = large.slowest() else { return Vec::new() };
    let maker = if large.is_from_generator { "generator" } else { "description" };
    let mut lines = vec![format!(
        "{STRONG}{}{STRONG:#} at its largest {FAINT}(from its {maker}){FAINT:#}",
        visible(problem)
    )];
    let Some(failure) = large.failure() else {
        let mib =
            large.runs.iter().map(|run| run.usage.memory_kib).max().unwrap_or(0) as f64 / 1024.0;
        lines.push(format!(
            "  {GOOD}{} ran:{GOOD:#} slowest {} on {} ({}), at most {mib:.1} MiB",
            plural(large.runs.len(), "input"),
            against_limit(large, slowest),
            slowest.name,
            size(slowest.bytes),
        ));
        if let Some(deep) = large.runs.iter().find(|run| run.needs_stack) {
            lines.push(format!(
                "  {UNSURE}{} needs a large stack,{UNSURE:#} and the judge's is not known",
                deep.name
            ));
        }
        return lines;
    };
    let (style, mark) =
        if large.doubts.is_empty() { (style_of(failure.verdict), "") } else { (UNSURE, "?") };
    let code = format!("{}{mark}", failure.verdict.code());
    let (name, time) = (&failure.name, against_limit(large, failure));
    lines.push(format!("  {style}{code:4}{style:#} {name} ({})  {time}", size(failure.bytes)));
    let mut details = Vec::from_iter(failure.message.lines().map(|line| shorten(line, 300)));
    if failure.message.contains("with overflow") && failure.message.contains("attempt to") {
        details.push(format!(
            "{FAINT}The judge would go on with a wrapped value. Use a wider type.{FAINT:#}"
        ));
    }
    details.extend(
        failure.input.iter().map(|it| format!("{FAINT}input: {}{FAINT:#}", files::shown(it))),
    );
    if let Some(seed) = failure.seed {
        let problem = visible(problem);
        details.push(format!(
            "{FAINT}made by `ojkit generate {problem} --large --seed {seed}`{FAINT:#}"
        ));
    }
    if !large.doubts.is_empty() {
        details
            .push(format!("{UNSURE}only a suspicion,{UNSURE:#} since this input may be invalid:"));
        let doubts = large.doubts.iter().take(DOUBTS_SHOWN);
        details.extend(doubts.map(|doubt| format!("  {}", shorten(&notes::words(doubt), 300))));
    }
    lines.extend(details.iter().map(|line| format!("       {line}")));
    lines
}

/// The end of a line of totals. `None` if no input ran.
pub fn totals<'a>(all: impl Iterator<Item = &'a Large> + Clone) -> Option<String> {
    let count: usize = all.clone().map(|large| large.runs.len()).sum();
    let inputs = plural(count, "large input");
    if let Some(failure) = all.clone().find_map(Large::accusation) {
        return Some(format!("{BAD}{} on a large input{BAD:#}", failure.verdict.code()));
    }
    match all.clone().find_map(Large::failure) {
        Some(failure) => {
            Some(format!("{UNSURE}{} suspected on a large input{UNSURE:#}", failure.verdict.code()))
        }
        None => (count > 0).then(|| format!("{inputs} ran")),
    }
}

/// Such as `45 of 2000 ms`.
pub fn against_limit(large: &Large, run: &LargeRun) -> String {
    format!("{} of {} ms", run.usage.cpu.as_millis(), large.time_limit.as_millis())
}

fn size(bytes: u64) -> String {
    match bytes {
        ..10_000 => format!("{bytes} bytes"),
        10_000..1_000_000 => format!("{} KB", bytes / 1000),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}
