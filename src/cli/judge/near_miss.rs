//! Wrong answers that a looser comparison would accept. We only say so: the statement decides.

use super::Outcome;
use super::compare::{Agreement, Comparison, Difference, Excerpt, Tolerance};
use crate::problem::config::Mode;
use anyhow::Result;
use std::path::Path;

/// From the tightest on. The first is what `compare = "float"` means.
const TOLERANCES: [f64; 4] = [1e-6, 1e-5, 1e-4, 1e-3];

struct Loosening {
    comparison: Comparison,
    /// Completes "it would pass ...".
    words: String,
    settings: Vec<String>,
    flags: String,
}

/// `problem` is the name by which `ojkit set` reaches these settings, if it can.
pub fn explain(
    outcome: &mut Outcome,
    comparison: &Comparison,
    answer: &Path,
    problem: Option<&str>,
) -> Result<()> {
    let Some(difference) = &outcome.difference else { return Ok(()) };
    for loosening in loosenings(comparison, difference) {
        if let Agreement::Different(_) = loosening.comparison.compare(answer, &outcome.output)? {
            continue;
        }
        let cure = match problem {
            Some(name) => format!("ojkit set {name} {}", loosening.settings.join(" ")),
            None if loosening.flags.is_empty() => {
                format!("{} in problem.toml", loosening.settings.join(" "))
            }
            None => format!("pass {}", loosening.flags),
        };
        let words = loosening.words;
        outcome.message +=
            &format!("\nit would pass {words}; if the statement allows that: {cure}");
        outcome.would_pass_with = loosening.settings;
        break;
    }
    Ok(())
}

fn loosenings(strict: &Comparison, difference: &Difference) -> Vec<Loosening> {
    let mut all = Vec::new();
    if !strict.ignore_case {
        all.push(Loosening {
            comparison: Comparison { ignore_case: true, ..*strict },
            words: "with letter case ignored".into(),
            settings: vec!["ignore_case=true".into()],
            flags: "--ignore-case".into(),
        });
    }
    if strict.mode == Mode::Json {
        for any_order in strict.any_order.saturating_add(1)..=2 {
            all.push(Loosening {
                comparison: Comparison { any_order, ..*strict },
                words: "with its elements in any order".into(),
                settings: vec![format!("any_order={any_order}")],
                flags: String::new(),
            });
        }
    }
    // A count that is off by one in a million is no rounding error.
    if !has_fraction(&difference.expected) && !has_fraction(&difference.found) {
        return all;
    }
    for error in TOLERANCES {
        let mut settings =
            Vec::from(["absolute", "relative"].map(|kind| format!("{kind}_tolerance={error:e}")));
        if error == TOLERANCES[0] && strict.mode == Mode::Tokens && strict.tolerance.is_none() {
            settings = vec!["compare=float".into()];
        }
        let tolerance = Some(Tolerance { absolute: error, relative: error });
        all.push(Loosening {
            comparison: Comparison { tolerance, ..*strict },
            words: format!("with a tolerance of {error:e}"),
            settings,
            flags: format!("--tolerance {error:e}"),
        });
    }
    all
}

/// Whether the token at which the texts part is written with a point or an exponent.
fn has_fraction(excerpt: &Excerpt) -> bool {
    let (row, column) = excerpt.focus;
    let rest = excerpt.lines.get(row).and_then(|line| line.get(column..)).unwrap_or_default();
    let mut token = rest.iter().take_while(|byte| !b" \t,]".contains(byte));
    token.any(|byte| b".eE".contains(byte))
}

/// Adds `new` to the settings that other cases asked for. Of two values, the looser stays.
pub fn merge(settings: &mut Vec<String>, new: &[String]) {
    let value = |setting: &str| setting.split_once('=')?.1.parse::<f64>().ok();
    for setting in new {
        let key = setting.split('=').next();
        match settings.iter_mut().find(|known| known.split('=').next() == key) {
            Some(known) if value(known) < value(setting) => *known = setting.clone(),
            Some(_) => {}
            None => settings.push(setting.clone()),
        }
    }
}
