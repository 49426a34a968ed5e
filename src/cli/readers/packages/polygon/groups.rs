//! The groups and points of a Polygon test set.

use super::{all, place};
use crate::model::problem::groups::{self, Aggregation, Group};
use crate::readers::Imported;
use anyhow::{Context, Result};
use roxmltree::Node;
use std::collections::BTreeMap;

/// For the tests that are in no group.
const UNGROUPED: &str = "ungrouped";

fn points(node: Node) -> Result<Option<f64>> {
    let Some(text) = node.attribute("points") else { return Ok(None) };
    let value = text.trim().parse().ok().and_then(|value| groups::check_points(value).ok());
    value.map(Some).with_context(|| format!("{}: `{text}` is no number of points", place(node)))
}

/// In problem.toml a slash would put one group inside another.
fn name_in(node: Node, attribute: &str) -> String {
    node.attribute(attribute).filter(|name| !name.is_empty()).unwrap_or(UNGROUPED).replace('/', "_")
}

pub fn add(testset: Node, problem: &mut Imported) -> Result<()> {
    let mut members: BTreeMap<String, Vec<(String, Option<f64>)>> = BTreeMap::new();
    for (test, case) in all(testset, "tests/test").zip(&problem.cases) {
        members.entry(name_in(test, "group")).or_default().push((case.name.clone(), points(test)?));
    }
    let stated: BTreeMap<_, _> =
        all(testset, "groups/group").map(|group| (name_in(group, "name"), group)).collect();
    let has_points = members.values().flatten().any(|(_, points)| points.is_some())
        || stated.values().any(|group| group.has_attribute("points"));
    if !has_points {
        return Ok(());
    }
    for (name, tests) in &members {
        let node = stated.get(name).copied();
        let own_points = node.map(points).transpose()?.flatten();
        let sum = tests.iter().filter_map(|(_, points)| *points).reduce(|a, b| a + b);
        let mut group = Group {
            cases: tests.iter().map(|(case, _)| case.clone()).collect(),
            points: Some(own_points.or(sum).unwrap_or(0.0)),
            ..Group::default()
        };
        if node.and_then(|node| node.attribute("points-policy")) != Some("complete-group") {
            group.scoring = Some(Aggregation::Sum);
            group.points = sum.or(group.points);
            // Equal shares are the default.
            if tests.iter().any(|(_, points)| *points != tests[0].1) {
                for (case, points) in tests {
                    let settings = problem.config.cases.entry(case.clone()).or_default();
                    settings.points = Some(points.unwrap_or(0.0));
                }
            }
        } else if problem.config.full_score.is_some() {
            // The checker may give a part of the points, and the worst test decides.
            group.scoring = Some(Aggregation::Min);
        }
        let needs = node.into_iter().flat_map(|node| all(node, "dependencies/dependency"));
        group.needs = needs.map(|need| name_in(need, "group")).collect();
        // A group with no tests cannot fail.
        group.needs.retain(|need| members.contains_key(need) || !stated.contains_key(need));
        problem.config.groups.insert(name.clone(), group);
    }
    groups::check_needs(&problem.config.groups).context(super::SETTINGS)
}
