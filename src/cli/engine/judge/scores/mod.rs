//! Scores: what one case earns, how groups add up, and the best so far.

mod best;
mod earned;
mod tally;

pub use best::{BestScores, Standing};
pub use tally::GroupResult;

use super::ruling::{RawScore, ScoreKind};
use super::{Outcome, Verdict};
use crate::model::problem::Problem;
use crate::model::problem::cases::{self, Case};
use crate::model::problem::config::{Config, Objective};
use crate::model::problem::groups::{self, Aggregation, Group};
use crate::os::text::{natural_order, visible};
use anyhow::Result;
use std::collections::HashMap;

/// A group with its members found.
#[derive(Clone)]
struct Node {
    name: String,
    settings: Group,
    aggregation: Aggregation,
    /// Its cases, but for those of the groups inside it.
    cases: Vec<String>,
    children: Vec<usize>,
    parent: Option<usize>,
}

impl Node {
    /// The most that one of its cases can earn.
    fn case_worth(&self) -> Option<f64> {
        let members = (self.cases.len() + self.children.len()) as f64;
        match self.aggregation {
            Aggregation::All => None,
            Aggregation::Sum => Some(self.settings.points? / members),
            _ => self.settings.points,
        }
    }
}

#[derive(Clone)]
pub struct Scoring {
    /// In natural order, so each comes before those inside it.
    groups: Vec<Node>,
    groups_of_case: HashMap<String, Vec<usize>>,
    config: Config,
}

impl Scoring {
    pub fn new(problem: &Problem) -> Result<Scoring> {
        // A case's share depends on all cases of its group, also those that this run leaves out.
        let mut names = Vec::new();
        if !problem.config.groups.is_empty() {
            names.extend(cases::find(&problem.samples)?.all.into_iter().map(|case| case.name));
        }
        Ok(Scoring::of(&problem.config, &names))
    }

    fn of(config: &Config, cases: &[String]) -> Scoring {
        let mut stated: Vec<_> = config.groups.iter().collect();
        stated.sort_by(|a, b| natural_order(a.0, b.0));
        let index_of: HashMap<&str, usize> =
            stated.iter().enumerate().map(|(index, (name, _))| (name.as_str(), index)).collect();
        let mut nodes: Vec<Node> = Vec::new();
        for (name, settings) in &stated {
            nodes.push(Node {
                name: name.to_string(),
                settings: (*settings).clone(),
                aggregation: settings.scoring.unwrap_or_default(),
                cases: Vec::new(),
                children: Vec::new(),
                parent: groups::folders_of(name).find_map(|outer| index_of.get(outer).copied()),
            });
        }
        for index in 0..nodes.len() {
            if let Some(parent) = nodes[index].parent {
                nodes[parent].children.push(index);
            }
        }
        let mut groups_of_case = HashMap::new();
        for case in cases {
            let holds = |node: &Node| match &node.settings.cases[..] {
                [] => groups::covers(&node.name, case),
                patterns => patterns.iter().any(|pattern| groups::covers(pattern, case)),
            };
            let all: Vec<usize> = (0..nodes.len()).filter(|&at| holds(&nodes[at])).collect();
            let is_outer = |outer: usize| {
                let name = &nodes[outer].name;
                all.iter().any(|&at| groups::folders_of(&nodes[at].name).any(|own| own == name))
            };
            let innermost: Vec<usize> = all.iter().copied().filter(|&at| !is_outer(at)).collect();
            for &at in &innermost {
                nodes[at].cases.push(case.clone());
            }
            groups_of_case.insert(case.clone(), innermost);
        }
        Scoring { groups: nodes, groups_of_case, config: config.clone() }
    }

    pub fn warnings(&self) -> Vec<String> {
        let empty = self.groups.iter().filter(|g| g.cases.is_empty() && g.children.is_empty());
        empty.map(|group| format!("the group `{}` has no cases", visible(&group.name))).collect()
    }

    /// Whether problem.toml speaks of scores at all.
    pub fn is_stated(&self) -> bool {
        let Config { objective, full_score, .. } = self.config;
        !self.groups.is_empty() || self.has_points() || objective.is_some() || full_score.is_some()
    }

    fn has_points(&self) -> bool {
        self.config.cases.values().any(|settings| settings.points.is_some())
    }

    /// `None` for a problem whose scores are not compared with earlier ones.
    pub fn objective(&self) -> Option<Objective> {
        let is_open_ended = self.groups.is_empty() && !self.has_points();
        self.config.objective.or(is_open_ended.then_some(Objective::Max))
    }

    /// Gives the case its score, or JE if the checker's is one that it may not give.
    pub fn apply(&self, case: &Case, outcome: &mut Outcome, role: &str) {
        let indices = self.groups_of_case.get(&case.name).map_or(&[][..], Vec::as_slice);
        let mut groups: Vec<_> = indices.iter().map(|&at| Some(&self.groups[at])).collect();
        if groups.is_empty() {
            groups.push(None);
        }
        if let Some(RawScore { value, kind: ScoreKind::Points }) = outcome.raw_score
            && self.is_a_pass(value, case, groups[0])
        {
            outcome.verdict = Verdict::Accepted;
        }
        for group in groups {
            match self.earned(&case.name, group, outcome.verdict, outcome.raw_score) {
                Ok(score) => outcome.score = outcome.score.or(score.map(rounded)),
                Err(how) => return outcome.blame_checker(role, &how),
            }
        }
    }

    /// testlib's points pass if they are all that can be had, or if any amount will do.
    fn is_a_pass(&self, points: f64, case: &Case, group: Option<&Node>) -> bool {
        let worth = self.stated_points(&case.name).or(group.and_then(Node::case_worth));
        match self.config.full_score.or(worth) {
            Some(full) => points > 0.0 && !exceeds(full, points),
            None if self.config.objective == Some(Objective::Min) => true,
            None => points > 0.0 && (self.config.objective.is_some() || case.answer.is_none()),
        }
    }

    fn stated_points(&self, case: &str) -> Option<f64> {
        self.config.case_settings(case).find_map(|settings| settings.points)
    }
}

/// Scores that differ by no more than rounding count as equal.
pub fn exceeds(score: f64, limit: f64) -> bool {
    score > limit + 1e-9 * limit.abs().max(1.0)
}

/// So that three thirds of 100 points are 100 again.
fn rounded(score: f64) -> f64 {
    let is_small = (1e-3..1e6).contains(&score.abs());
    if is_small { (score * 1e9).round() / 1e9 } else { score + 0.0 }
}

#[cfg(test)]
mod tests;
