//! How a Kattis package adds up scores, told in problem.toml's groups.

use super::{KattisPackage, words};
use crate::model::names::safe_path;
use crate::model::problem::config::Objective;
use crate::model::problem::groups::{self, Aggregation, Group};
use crate::readers::Imported;
use anyhow::{Context, Result, bail};
use serde_json::Value;
use std::collections::BTreeSet;

const LEGACY_KEYS: [&str; 5] = ["grader_flags", "accept_score", "on_reject", "range", "grading"];

pub fn configure(source: &KattisPackage, problem: &mut Imported) -> Result<()> {
    // Every folder that holds a case, at any depth.
    let names = problem.cases.iter().flat_map(|case| groups::folders_of(&case.name));
    let folders: BTreeSet<String> = names.map(String::from).collect();
    // Drafts of the new format kept the legacy scoring.
    let has_legacy_key = |file: &Value| LEGACY_KEYS.iter().any(|key| file.get(key).is_some());
    let is_legacy = source.is_legacy || source.by_scope.values().any(has_legacy_key);
    for folder in &folders {
        let group = match is_legacy {
            true => legacy_group(source, folder, problem),
            false => modern_group(source, folder, problem),
        };
        if let Some(mut group) = group.with_context(|| format!("the settings of data/{folder}"))? {
            group.needs = group.needs.iter().map(|need| safe_path(need)).collect();
            // With no samples there is none to fail.
            group.needs.retain(|need| need != "sample" || folders.contains("sample"));
            problem.config.groups.insert(safe_path(folder), group);
        }
    }
    groups::check_needs(&problem.config.groups).context("`require_pass`")?;

    let objectives = ["scoring", "grading"].map(|key| &source.settings[key]["objective"]);
    let is_unbounded = problem.config.groups.get("secret").is_some_and(|g| g.points.is_none());
    if objectives.iter().any(|objective| *objective == "min") {
        problem.config.objective = Some(Objective::Min);
    } else if is_unbounded && source.has_validator() {
        problem.config.objective = Some(Objective::Max);
    }
    Ok(())
}

fn points(key: &str, value: &Value) -> Result<f64> {
    let number = value.as_f64().or(value.as_str().and_then(|text| text.trim().parse().ok()));
    let number = number.with_context(|| format!("`{key}` is {value}, not a number"))?;
    groups::check_points(number).with_context(|| format!("`{key}`"))
}

/// `None` for a folder that only sorts the cases of a group.
fn modern_group(
    source: &KattisPackage,
    folder: &str,
    problem: &mut Imported,
) -> Result<Option<Group>> {
    if folder == "sample" {
        return Ok(Some(Group::default()));
    }
    let is_secret = folder == "secret";
    let file = match source.by_scope.get(folder) {
        Some(file) if folder.starts_with("secret") => file,
        None if is_secret => &Value::Null,
        _ => return Ok(None),
    };
    // Drafts had these keys under `scoring`.
    let stated = |key, draft| file.get(key).or(file["scoring"].get(draft)).unwrap_or(&Value::Null);
    let mut most = match stated("max_score", "score") {
        Value::Null => is_secret.then_some(100.0),
        value if value == "unbounded" => None,
        value => Some(points("max_score", value)?),
    };
    let scoring = match stated("score_aggregation", "aggregation") {
        Value::Null if is_secret => Aggregation::Sum,
        Value::Null => Aggregation::All,
        value if value == "pass-fail" => Aggregation::All,
        value if value == "sum" => Aggregation::Sum,
        value if value == "min" => Aggregation::Min,
        value => bail!("`score_aggregation` is {value}, and not pass-fail, sum or min"),
    };
    if scoring == Aggregation::All && most.is_none() {
        bail!("a pass-fail group needs a `max_score`");
    }
    if let (Some(most), Some(own)) = (&mut most, file["static_validation_score"].as_f64()) {
        *most = groups::check_points(*most - own).context("`static_validation_score`")?;
        problem.note("the points for static validation are left out");
    }
    Ok(Some(Group {
        points: most,
        scoring: Some(scoring),
        needs: words(stated("require_pass", "require-pass")),
        ..Group::default()
    }))
}

/// A legacy group inherits each setting from the nearest one around it that has it.
struct Legacy<'a> {
    source: &'a KattisPackage<'a>,
    folder: &'a str,
}

impl Legacy<'_> {
    fn get(&self, key: &str) -> &Value {
        self.source.nearest(self.folder, &[key]).unwrap_or(&Value::Null)
    }

    fn has_flag(&self, flag: &str) -> bool {
        words(self.get("grader_flags")).iter().any(|own| own == flag)
    }

    fn stops(&self) -> bool {
        self.get("on_reject") != "continue"
    }

    fn aggregation(&self) -> Aggregation {
        let mut named =
            words(self.get("grader_flags")).into_iter().filter_map(|flag| match &*flag {
                "sum" => Some(Aggregation::Sum),
                "avg" => Some(Aggregation::Average),
                "min" => Some(Aggregation::Min),
                "max" => Some(Aggregation::Max),
                _ => None,
            });
        named.next_back().unwrap_or(Aggregation::Sum)
    }

    /// The upper end of a `range` that the group itself states.
    fn most(&self) -> Result<Option<f64>> {
        let range = self.source.by_scope.get(self.folder).map(|file| words(&file["range"]));
        match range.as_deref().unwrap_or_default() {
            [] => Ok(None),
            [_, high] if high.ends_with("inf") => Ok(None),
            [_, high] => points("range", &high.as_str().into()).map(Some),
            _ => bail!("`range` is not two numbers"),
        }
    }
}

fn legacy_group(
    source: &KattisPackage,
    folder: &str,
    problem: &mut Imported,
) -> Result<Option<Group>> {
    let (root, own) = (Legacy { source, folder: "" }, Legacy { source, folder });
    let accept_score = match own.get("accept_score") {
        Value::Null => 1.0,
        value => points("accept_score", value)?,
    };
    if own.get("grading") == "custom" || root.get("grading") == "custom" {
        problem.note("its own grader is left out, so its judge may add the scores up otherwise");
    }
    let reject_score = own.get("reject_score");
    if !reject_score.is_null() && points("reject_score", reject_score).ok() != Some(0.0) {
        problem.note("`reject_score` is left out: a case that fails earns 0");
    }
    let ignores_sample = root.has_flag("ignore_sample");
    if !ignores_sample && root.aggregation() != Aggregation::Sum {
        problem.note("the scores of sample and secret are added, whatever data/testdata.yaml says");
    }
    let inside = format!("{folder}/");
    let rests = problem.cases.iter().filter_map(|case| case.name.strip_prefix(&inside));
    let (inner, direct): (Vec<&str>, Vec<&str>) = rests.partition(|rest| rest.contains('/'));
    // A member that counts as accepted in spite of a failure does not stop its group.
    let is_lenient = |folder: &str| {
        let member = Legacy { source, folder };
        member.has_flag("always_accept") || member.has_flag("accept_if_any_accepted")
    };
    let mut members = inner.iter().filter_map(|rest| rest.split('/').next());
    let stops = own.stops() && !members.any(|member| is_lenient(&format!("{inside}{member}")));

    let mut group = Group { points: own.most()?, ..Group::default() };
    let scoring = own.aggregation();
    if folder == "secret" && root.stops() && !is_lenient("sample") {
        group.needs.push("sample".into());
    }
    if folder == "secret" && ignores_sample {
        group.points = group.points.or(root.most()?);
    }
    let is_sample = groups::covers("sample", folder);
    if is_sample && (ignores_sample || (accept_score == 0.0 && !source.has_validator())) {
        // Only on a case with points of its own may a validator both reject and give a score.
        if source.has_validator() {
            problem.config.cases.entry("sample".into()).or_default().points = Some(0.0);
        }
        return Ok((folder == "sample").then(Group::default));
    }
    if !source.has_validator() && inner.is_empty() {
        if scoring == Aggregation::Min {
            return Ok(Some(Group { points: Some(accept_score), ..group }));
        }
        let count = if scoring == Aggregation::Sum { direct.len() } else { 1 };
        group.points = group.points.or(Some(accept_score * count as f64));
    }
    if !direct.is_empty() {
        problem.config.cases.entry(safe_path(folder)).or_default().points = Some(accept_score);
    }
    group.scoring = Some(scoring);
    group.stops_at_failure = (stops && scoring != Aggregation::Min).then_some(true);
    Ok(Some(group))
}
