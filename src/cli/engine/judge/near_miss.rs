//! Wrong answers that a looser comparison would accept. We only say so: the statement decides.
//! Nothing is offered where the case itself shows that the difference counts. If the output is
//! wrong even so, the report marks that later mistake.

use super::compare::{Agreement, Comparison, Difference, Excerpt, Tolerance};
use super::{Outcome, Rules};
use crate::model::note::{Fix, Note};
use crate::model::problem::Setting;
use crate::model::problem::cases::Case;
use crate::model::problem::config::CompareMode;
use crate::os::files::{self, MIB};
use anyhow::Result;
use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::path::Path;

/// From the tightest on. The first is what `compare = "float"` means.
const TOLERANCES: [f64; 4] = [1e-6, 1e-5, 1e-4, 1e-3];
/// An output outside this has not even its first digit right, however small the answer is.
const ROUGHLY: Tolerance = Tolerance { absolute: TOLERANCES[0], relative: 0.1 };
/// How much of a file is searched for signs that a difference counts.
const BYTES_READ: u64 = MIB;

struct Loosening {
    comparison: Comparison,
    /// Completes "it would pass ...".
    words: String,
    settings: Vec<Setting>,
}

struct Miss<'a> {
    strict: Comparison,
    difference: &'a Difference,
    input: &'a Path,
    answer: &'a Path,
    output: &'a Path,
}

/// `answer` is the case's, cleaned.
pub fn explain(outcome: &mut Outcome, rules: &Rules, case: &Case, answer: &Path) -> Result<()> {
    let Some(difference) = &outcome.difference else { return Ok(()) };
    let strict = rules.comparison_for(&case.name);
    let miss = Miss { strict, difference, input: &case.input, answer, output: &outcome.output };
    let config = &rules.config;
    let own = config.own_comparison(&case.name);
    let stated_tolerance = match own {
        Some((_, own)) => own.absolute_tolerance.or(own.relative_tolerance),
        None => config.absolute_tolerance.or(config.relative_tolerance),
    };
    let mut all = Vec::from_iter(miss.ignoring_case()?);
    all.extend(miss.in_any_order());
    // A tolerance that the statement or the site has fixed is not ours to widen.
    if stated_tolerance.is_none() && config.function.is_none() {
        all.extend(miss.with_a_tolerance()?);
    }
    let Some((mut loosening, mistake)) = miss.best_of(all) else { return Ok(()) };

    // The problem's keys do not reach a case that has a comparison of its own.
    if let (Some((entry, _)), true) = (own, loosening.comparison.any_order == strict.any_order) {
        for setting in &mut loosening.settings {
            setting.key = format!("cases.{entry}.{}", setting.key);
        }
    }
    let fix = Fix::Loosen { problem: rules.problem_name.clone(), settings: loosening.settings };
    let mut subject = "it".to_string();
    if let Some(mistake) = mistake {
        subject = format!("an earlier difference, in line {},", difference.found.line());
        (outcome.message, outcome.is_wrong_anyway) = (mistake.summary.clone(), true);
        outcome.difference = Some(mistake);
    }
    let note = Note::info(format!("{subject} would pass {}", loosening.words));
    outcome.near_miss = Some(note.with_fix(fix));
    Ok(())
}

impl Miss<'_> {
    /// The first one under which the output agrees furthest, with the mistake that is left.
    fn best_of(&self, all: Vec<Loosening>) -> Option<(Loosening, Option<Box<Difference>>)> {
        let (mut best, mut furthest) = (None, reach(Some(self.difference)));
        let roughly = LazyCell::new(|| {
            let mistake =
                self.mistake_under(Comparison { tolerance: Some(ROUGHLY), ..self.strict });
            mistake.map(|mistake| reach(mistake.as_deref()))
        });
        for loosening in all {
            // No tolerance is taken further than the output is roughly right.
            let is_tolerance = loosening.comparison.tolerance != self.strict.tolerance;
            let most = if is_tolerance { *roughly } else { Some(reach(None)) };
            let Some(most) = most.filter(|&most| most > furthest) else { continue };
            let Some(mistake) = self.mistake_under(loosening.comparison) else { continue };
            let reached = reach(mistake.as_deref());
            if furthest < reached && reached <= most {
                (best, furthest) = (Some((loosening, mistake)), reached);
            }
        }
        best
    }

    /// A count that is off by one in a million is no rounding error, so that gives `None`.
    fn mistake_under(&self, comparison: Comparison) -> Option<Option<Box<Difference>>> {
        match comparison.compare(self.answer, self.output).ok()? {
            Agreement::Same | Agreement::OtherLineBreaks => Some(None),
            Agreement::Different(mistake) if !mistake.follows_other_integer => Some(Some(mistake)),
            Agreement::Different(_) | Agreement::OtherInteger(_) => None,
        }
    }

    /// Statements allow any case for fixed words such as YES. It counts in a word that comes from
    /// the input, in one like `aBc`, and where the answer spells one word in two ways.
    fn ignoring_case(&self) -> Result<Option<Loosening>> {
        if self.strict.ignore_case {
            return Ok(None);
        }
        let (answer, output) = (start_of(self.answer)?, start_of(self.output)?);
        let input = start_of(self.input)?.to_ascii_lowercase();
        let given: HashSet<_> = words(&input).collect();
        let mut spellings = HashMap::new();
        for (wanted, got) in words(&answer).zip(words(&output)) {
            let lower = wanted.to_ascii_lowercase();
            let is_mixed = wanted[1..] != lower[1..] && wanted != wanted.to_ascii_uppercase();
            if wanted != got && (is_mixed || given.contains(&*lower)) {
                return Ok(None);
            }
            if *spellings.entry(lower).or_insert(wanted) != wanted {
                return Ok(None);
            }
        }
        Ok(Some(Loosening {
            comparison: Comparison { ignore_case: true, ..self.strict },
            words: "with letter case ignored".into(),
            settings: vec![Setting::new("ignore_case", true)],
        }))
    }

    /// The inner order counts in an answer that holds both `[4,5]` and `[5,4]`.
    fn in_any_order(&self) -> Vec<Loosening> {
        let mut all = Vec::new();
        for (any_order, what) in [(1, "its elements"), (2, "its inner arrays' elements too")] {
            let comparison = Comparison { any_order, ..self.strict };
            if self.strict.mode == CompareMode::Json
                && self.strict.any_order < any_order
                && matches!(comparison.confuses_elements_of(self.answer), Ok(false))
            {
                all.push(Loosening {
                    comparison,
                    words: format!("with {what} in any order"),
                    settings: vec![Setting::new("any_order", any_order)],
                });
            }
        }
        all
    }

    /// A judge whose answers are all integers refuses `7.0` for `7`.
    fn with_a_tolerance(&self) -> Result<Vec<Loosening>> {
        let (strict, Difference { expected, found, .. }) = (self.strict, self.difference);
        if !(parts_at_a_real(expected) || parts_at_a_real(found))
            || !start_of(self.answer)?.split(ends_a_number).any(is_real)
        {
            return Ok(Vec::new());
        }
        let mut all = Vec::new();
        for error in TOLERANCES {
            let mut settings =
                Vec::from(Setting::TOLERANCES.map(|key| Setting::new(key, format!("{error:e}"))));
            if error == TOLERANCES[0] && strict.mode == CompareMode::Tokens {
                settings = vec![Setting::new("compare", "float")];
            }
            let tolerance = Some(Tolerance { absolute: error, relative: error });
            all.push(Loosening {
                comparison: Comparison { tolerance, ..strict },
                words: format!("with a tolerance of {error:e}"),
                settings,
            });
        }
        Ok(all)
    }
}

/// The line and the column up to which the output agrees.
fn reach(difference: Option<&Difference>) -> (u64, usize) {
    difference.map_or((u64::MAX, 0), |it| (it.found.line(), it.found.focus.1))
}

fn start_of(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&files::read_part(path, 0, BYTES_READ)?).into_owned())
}

/// The runs of ASCII letters.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty())
}

fn ends_a_number(c: char) -> bool {
    c.is_whitespace() || "[]{},:".contains(c)
}

/// Whether it is a number with a point or an exponent.
fn is_real(token: &str) -> bool {
    token.contains(['.', 'e', 'E']) && token.parse::<f64>().is_ok()
}

fn parts_at_a_real(excerpt: &Excerpt) -> bool {
    let (row, column) = excerpt.focus;
    let rest = excerpt.lines.get(row).and_then(|line| line.get(column..)).unwrap_or_default();
    String::from_utf8_lossy(rest).split(ends_a_number).next().is_some_and(is_real)
}

/// The settings that all these near misses ask for. Of two values, the looser stays.
pub fn loosest<'a>(near_misses: impl Iterator<Item = &'a Note>) -> Vec<Setting> {
    let number = |setting: &Setting| setting.value.parse::<f64>().ok();
    let mut all: Vec<Setting> = Vec::new();
    for note in near_misses {
        let Some(Fix::Loosen { settings, .. }) = &note.fix else { continue };
        for setting in settings {
            match all.iter_mut().find(|known| known.key == setting.key) {
                Some(known) if number(known) < number(setting) => *known = setting.clone(),
                Some(_) => {}
                None => all.push(setting.clone()),
            }
        }
    }
    all
}
