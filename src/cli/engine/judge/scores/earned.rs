//! What one case earns. An error says what the checker did wrong.

use super::{Node, Scoring, exceeds, rounded};
use crate::engine::judge::Verdict;
use crate::engine::judge::ruling::{RawScore, ScoreKind};
use crate::model::problem::groups::Aggregation;

/// A checker's number means one of two things.
enum Award {
    /// `value` out of `full`.
    Share {
        value: f64,
        full: f64,
    },
    Points(f64),
}

impl RawScore {
    fn is_from_kattis_file(self) -> bool {
        matches!(self.kind, ScoreKind::ScoreFile | ScoreKind::MultiplierFile)
    }

    /// testlib gives these together with a verdict that is no AC.
    fn is_partial_credit(self) -> bool {
        matches!(self.kind, ScoreKind::Points | ScoreKind::PartlyCorrect)
    }

    fn award(self, full_score: Option<f64>) -> Award {
        match (self.kind, full_score) {
            (ScoreKind::MultiplierFile, _) => Award::Share { value: self.value, full: 1.0 },
            (_, Some(full)) => Award::Share { value: self.value, full },
            (_, None) => Award::Points(self.value),
        }
    }
}

impl Scoring {
    /// `None` for a case that has no score of its own.
    pub(super) fn earned(
        &self,
        case: &str,
        group: Option<&Node>,
        verdict: Verdict,
        raw_score: Option<RawScore>,
    ) -> Result<Option<f64>, String> {
        // Points of its own make a case one of Kattis's legacy kind, whose rules are looser.
        let own_points = self.stated_points(case);
        let has_file = raw_score.is_some_and(RawScore::is_from_kattis_file);
        if has_file && !verdict.passes() && own_points.is_none() {
            return Err("it rejected, and yet gave a score".into());
        }

        // 1. Where there are groups, only a case of a group that adds up has a score.
        if let Some(Node { aggregation: Aggregation::All, settings, name, .. }) = group {
            if has_file && settings.points.is_some() {
                return Err(format!("it gave a score in `{name}`, which is all or nothing"));
            }
            return Ok(None);
        }
        if group.is_none() && !self.groups.is_empty() {
            return Ok(None);
        }

        // 2. A case that fails earns nothing.
        let worth = own_points.or(group.and_then(Node::case_worth));
        if !verdict.passes() && !raw_score.is_some_and(RawScore::is_partial_credit) {
            let is_scored = group.is_some() || worth.is_some() || raw_score.is_some();
            return Ok((is_scored || self.config.objective.is_some()).then_some(0.0));
        }

        // 3. With no number from the checker, it earns all that it is worth.
        let Some(raw_score) = raw_score else {
            if worth.is_none() && group.is_some() && verdict == Verdict::Accepted {
                return Err("it gave no score, and the case's group has no `points`".into());
            }
            return Ok(worth);
        };

        // 4. A share is taken of its worth.
        let points = match (raw_score.award(self.config.full_score), worth) {
            (Award::Share { value, full }, _) if exceeds(value, full) => {
                return Err(format!("its score {value} is above `full_score`, {full}"));
            }
            (Award::Share { value, full }, Some(worth)) => return Ok(Some(worth * value / full)),
            (Award::Share { value, .. } | Award::Points(value), _) => value,
        };
        if raw_score.kind == ScoreKind::MultiplierFile && group.is_some() {
            return Err("it gave a multiplier, and the case's group has no `points`".into());
        }

        // 5. Points count as they are, from 0 up to its worth.
        if own_points.is_some() && !raw_score.is_partial_credit() {
            return Ok(Some(points));
        }
        if worth == Some(0.0) && raw_score.is_partial_credit() {
            return Ok(Some(0.0));
        }
        if let Some(worth) = worth.filter(|&worth| exceeds(points, worth)) {
            return Err(format!(
                "its score {points} is above the case's maximum, {}",
                rounded(worth)
            ));
        }
        if points < 0.0 && group.is_some() {
            return Err(format!("its score {points} is negative"));
        }
        Ok(Some(points))
    }
}
