//! Adding the cases' scores up to those of the groups and of the problem.

use super::{Node, Scoring, exceeds, rounded};
use crate::engine::judge::Verdict;
use crate::engine::judge::results::{CaseResult, ProblemResult};
use crate::model::note::Note;
use crate::model::problem::groups::Aggregation;
use crate::os::text::visible;
use std::collections::HashMap;

pub struct GroupResult {
    pub name: String,
    /// That of its first case that failed, or else AC.
    pub verdict: Verdict,
    pub score: f64,
    pub max_score: Option<f64>,
    pub passed_cases: usize,
    pub cases: usize,
    /// A group that it needs, and that did not pass.
    pub blocked_by: Option<String>,
}

type Judged<'a> = HashMap<&'a str, &'a CaseResult>;

impl Scoring {
    /// Fills in the problem's score and its groups. A group that was judged only in part is left
    /// out, and so is then the total.
    pub fn tally(&self, result: &mut ProblemResult) {
        if self.groups.is_empty() {
            return add_cases(result);
        }
        let judged: Judged = result.cases.iter().map(|case| (&*case.name, case)).collect();
        let is_unknown = self.spread(|case| !judged.contains_key(case));
        let has_failed = self.spread(|case| judged.get(case).is_some_and(|c| !c.verdict.passes()));
        let mut rows: Vec<Option<GroupResult>> = self.groups.iter().map(|_| None).collect();
        for index in (0..rows.len()).rev().filter(|&index| !is_unknown[index]) {
            rows[index] = Some(self.row(index, &judged, &rows, &has_failed));
        }
        let outermost = self.groups.iter().zip(&rows).filter(|(node, _)| node.parent.is_none());
        let outermost: Option<Vec<_>> = outermost.map(|(_, row)| row.as_ref()).collect();
        if let Some(outermost) = outermost {
            result.score = Some(rounded(outermost.iter().map(|row| row.score).sum()));
            let maxima = outermost.iter().map(|row| row.max_score);
            result.max_score = maxima.sum::<Option<f64>>().map(rounded);
        }
        result.groups = rows.into_iter().flatten().collect();
        for GroupResult { name, score, max_score, .. } in &result.groups {
            if let Some(most) = max_score.filter(|most| exceeds(*score, *most)) {
                let [problem, name] = [&result.name, name].map(visible);
                result.error = Some(Note::error(format!(
                    "{problem}: the group `{name}` earns {score}, which is above its `points`, {most}"
                )));
            }
        }
    }

    /// For each group, whether it rests on such a case: in itself, inside it, or in what it needs.
    fn spread(&self, is_such: impl Fn(&str) -> bool) -> Vec<bool> {
        let has_one = |node: &Node| node.cases.iter().any(|case| is_such(case));
        let mut marked: Vec<bool> = self.groups.iter().map(has_one).collect();
        loop {
            let before = marked.clone();
            for (index, node) in self.groups.iter().enumerate() {
                let mut supports = node.children.iter().copied().chain(self.needs(index));
                marked[index] = marked[index] || supports.any(|other| marked[other]);
            }
            if marked == before {
                return marked;
            }
        }
    }

    /// The groups that this one needs, and those that the groups around it need.
    fn needs(&self, index: usize) -> impl Iterator<Item = usize> {
        let outwards = std::iter::successors(Some(index), |&at| self.groups[at].parent);
        let names = outwards.flat_map(|at| &self.groups[at].settings.needs);
        names.filter_map(|name| self.groups.iter().position(|node| node.name == *name))
    }

    /// `rows` has those of the groups inside this one.
    fn row(
        &self,
        index: usize,
        judged: &Judged,
        rows: &[Option<GroupResult>],
        has_failed: &[bool],
    ) -> GroupResult {
        let node = &self.groups[index];
        let blocked_by = self.needs(index).find(|&need| has_failed[need]);
        let mut row = GroupResult {
            name: node.name.clone(),
            verdict: Verdict::Accepted,
            score: 0.0,
            max_score: node.settings.points,
            passed_cases: 0,
            cases: 0,
            blocked_by: blocked_by.map(|need| self.groups[need].name.clone()),
        };
        let (mut members, mut inner_maxima) = (Vec::new(), Vec::new());
        for case in node.cases.iter().filter_map(|name| judged.get(name.as_str())) {
            let earned = self.earned(&case.name, Some(node), case.verdict, case.raw_score);
            let passed = case.verdict.passes();
            members.push((&case.name, passed, earned.ok().flatten().unwrap_or(0.0)));
            row.count(case.verdict, usize::from(passed), 1);
        }
        for &child in &node.children {
            let Some(inner) = &rows[child] else { continue };
            members.push((&inner.name, !has_failed[child], inner.score));
            inner_maxima.push(inner.max_score);
            row.count(inner.verdict, inner.passed_cases, inner.cases);
        }
        if node.settings.stops_at_failure == Some(true) {
            // Kattis goes by the names' bytes, so 10 comes before 2.
            members.sort_by_key(|(name, ..)| *name);
            if let Some(failed) = members.iter().position(|(_, passed, _)| !passed) {
                members.truncate(failed + 1);
            }
        }
        let scores: Vec<f64> = members.iter().map(|(.., score)| *score).collect();
        if node.aggregation == Aggregation::All {
            let points = *row.max_score.get_or_insert(0.0);
            row.score = if has_failed[index] || row.cases == 0 { 0.0 } else { points };
        } else if blocked_by.is_none() {
            row.score = combine(node.aggregation, &scores);
        }
        if row.max_score.is_none() && node.cases.is_empty() {
            let maxima: Option<Vec<f64>> = inner_maxima.into_iter().collect();
            row.max_score = maxima.map(|maxima| combine(node.aggregation, &maxima));
        }
        row
    }
}

impl GroupResult {
    fn count(&mut self, verdict: Verdict, passed_cases: usize, cases: usize) {
        if self.verdict.passes() && !verdict.passes() {
            self.verdict = verdict;
        }
        self.passed_cases += passed_cases;
        self.cases += cases;
    }
}

fn combine(aggregation: Aggregation, scores: &[f64]) -> f64 {
    let all = scores.iter().copied();
    rounded(match aggregation {
        Aggregation::Sum => all.sum(),
        Aggregation::Average => all.sum::<f64>() / scores.len().max(1) as f64,
        Aggregation::Max => all.reduce(f64::max).unwrap_or(0.0),
        Aggregation::Min | Aggregation::All => all.reduce(f64::min).unwrap_or(0.0),
    })
}

/// With no groups, a problem has a score as soon as one of its cases has.
fn add_cases(result: &mut ProblemResult) {
    if result.cases.iter().all(|case| case.score.is_none()) {
        return;
    }
    for case in result.cases.iter_mut().filter(|case| !case.verdict.passes()) {
        case.score.get_or_insert(0.0);
    }
    let scores: Vec<f64> = result.cases.iter().filter_map(|case| case.score).collect();
    result.score = Some(combine(Aggregation::Sum, &scores));
}
