//! What a typed name stands for: a problem, a path, a letter, a contest, a glob or a prefix.

use super::contests::Contest;
use super::select::SAVED_LAST;
use super::{ProblemPaths, Workspace};
use crate::model::note::{Fix, Note};
use crate::model::solution::Source;
use crate::os::files;
use crate::os::text::{self, shorten, suggestion};
use anyhow::{Context, Result, bail};
use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// Reads from the disk only what a name needs, and that only once.
pub struct Names<'a> {
    workspace: &'a Workspace,
    unlisted: OnceCell<HashMap<String, ProblemPaths>>,
    by_path: OnceCell<HashMap<PathBuf, &'a ProblemPaths>>,
    contests: OnceCell<Vec<Contest>>,
}

impl<'a> Names<'a> {
    pub fn new(workspace: &'a Workspace) -> Names<'a> {
        Names {
            workspace,
            unlisted: OnceCell::new(),
            by_path: OnceCell::new(),
            contests: OnceCell::new(),
        }
    }

    /// At least one problem. Only a glob or a contest gives several.
    pub fn resolve(&self, name: &str) -> Result<Vec<ProblemPaths>> {
        let all = self.workspace.problems();
        let exact = self.workspace.named(name).or_else(|| self.unlisted().get(name));
        if let Some(problem) = exact.cloned().or_else(|| self.at_path(Path::new(name))) {
            return Ok(vec![problem]);
        }
        if name == SAVED_LAST {
            return Ok(vec![self.workspace.saved_last()?]);
        }
        if all.is_empty() {
            self.workspace.cargo()?;
        }
        if let Some(found) = self.in_a_contest(name)? {
            return Ok(found);
        }
        if text::is_glob(name) {
            let found = self.matching(name)?;
            if found.is_empty() {
                bail!(
                    Note::error(format!("no problem matches `{name}`")).with_fix(Fix::ListProblems)
                );
            }
            return Ok(found);
        }
        let begun: Vec<_> = all.iter().filter(|p| starts_with(&p.name, name)).cloned().collect();
        if !begun.is_empty() {
            return Ok(vec![only_one(name, begun)?]);
        }
        let hint = suggestion(name, all.iter().map(|problem| problem.name.as_str()));
        let fix = hint.is_empty().then_some(Fix::ListProblems);
        bail!(Note { fix, ..Note::error(format!("there is no problem `{name}`{hint}")) })
    }

    /// Samples with no bin, which --solution can judge, and with no package a source file that
    /// has no samples yet.
    fn unlisted(&self) -> &HashMap<String, ProblemPaths> {
        self.unlisted.get_or_init(|| {
            let workspace = self.workspace;
            let mut unlisted = HashMap::new();
            for samples in workspace.orphaned_samples() {
                let name = files::file_name(&samples);
                unlisted.insert(name.clone(), ProblemPaths { name, samples, source: None });
            }
            if workspace.cargo.is_some() {
                return unlisted;
            }
            for path in files::entries(&workspace.root) {
                let name = files::file_name(&path.with_extension(""));
                if path.is_file() && workspace.settings.language_of(&path).is_some() {
                    let (samples, source) = (workspace.samples(&name), Some(Source::File(path)));
                    unlisted.insert(name.clone(), ProblemPaths { name, samples, source });
                }
            }
            unlisted
        })
    }

    /// The problem whose solution or samples hold `path`.
    fn at_path(&self, path: &Path) -> Option<ProblemPaths> {
        let real = self.workspace.start.join(path).canonicalize().ok()?;
        let by_path = self.by_path.get_or_init(|| {
            let mut by_path = HashMap::new();
            for problem in self.workspace.problems() {
                for own in problem.own_sources().into_iter().chain([&*problem.samples]) {
                    if let Ok(own) = own.canonicalize() {
                        by_path.entry(own).or_insert(problem);
                    }
                }
            }
            by_path
        });
        // Inside a samples folder, the file `a` must not hide the letter `a`.
        let is_bare = path.components().count() == 1 && path.extension().is_none();
        let mut places = real.ancestors().take(if is_bare { 1 } else { usize::MAX });
        if let Some(problem) = places.find_map(|place| by_path.get(place)) {
            return Some((*problem).clone());
        }
        let unlisted = self.unlisted().get(&*real.file_stem()?.to_string_lossy())?;
        let Workspace { root, cargo, settings, .. } = self.workspace;
        // `a.py` is meant, even if `a.cpp` beside it is the usual solution.
        if cargo.is_none()
            && files::is_same(real.parent()?, root)
            && settings.language_of(&real).is_some()
        {
            return Some(ProblemPaths { source: Some(Source::File(real)), ..unlisted.clone() });
        }
        files::is_same(&unlisted.samples, &real).then(|| unlisted.clone())
    }

    fn contests(&self) -> &[Contest] {
        self.contests.get_or_init(|| self.workspace.contests())
    }

    /// `LETTER`, `CONTEST` or `CONTEST/LETTER`.
    fn in_a_contest(&self, name: &str) -> Result<Option<Vec<ProblemPaths>>> {
        let Some(latest) = self.contests().last() else { return Ok(None) };
        let has_letter = |contest: &Contest| {
            contest.members.iter().any(|member| member.letter.eq_ignore_ascii_case(name))
        };
        let is_letter = |letter: &str| starts_with(letter, name);
        if latest.members.iter().any(|member| is_letter(&member.letter)) {
            return Ok(Some(vec![lettered(latest, name)?]));
        }
        let find = |id: &str| self.contests().iter().rfind(|c| c.id.eq_ignore_ascii_case(id));
        if let Some(contest) = find(name.trim_end_matches('/')) {
            return Ok(Some(contest.members.iter().map(|member| member.problem.clone()).collect()));
        }
        if let Some((id, letter)) = name.rsplit_once('/')
            && let Some(contest) = find(id)
            && !text::is_glob(letter)
        {
            return Ok(Some(vec![lettered(contest, letter)?]));
        }
        // Taken as a prefix, the letter would quietly pick a problem of another round.
        if let Some(earlier) = self.contests().iter().rfind(|contest| has_letter(contest))
            && !name.is_empty()
        {
            bail!(
                "the latest contest, {}, has no problem `{name}`; did you mean `{}/{name}`?",
                latest.id,
                earlier.id
            );
        }
        Ok(None)
    }

    fn matching(&self, glob: &str) -> Result<Vec<ProblemPaths>> {
        let pattern = text::glob(glob).with_context(|| format!("`{glob}` is no glob"))?;
        let in_any_case = text::glob(&glob.to_lowercase())?;
        let mut found = Vec::new();
        if !glob.contains('/') {
            let all = self.workspace.problems().iter();
            found.extend(all.filter(|problem| pattern.is_match(&problem.name)).cloned());
            return Ok(found);
        }
        for contest in self.contests() {
            for member in &contest.members {
                if in_any_case.is_match(format!("{}/{}", contest.id, member.letter).to_lowercase())
                {
                    found.push(member.problem.clone());
                }
            }
        }
        // Windows shells leave `src/bin/abc*` to us.
        for problem in self.workspace.problems() {
            let own = problem.own_sources().into_iter().chain([&*problem.samples]);
            let mut typed = own.map(|own| own.strip_prefix(&self.workspace.start).unwrap_or(own));
            if typed
                .any(|path| pattern.is_match(path) || pattern.is_match(Path::new(".").join(path)))
            {
                found.push(problem.clone());
            }
        }
        Ok(found)
    }
}

/// `d` also finds `D1`, if there is no `D` and no `D2`.
fn lettered(contest: &Contest, letter: &str) -> Result<ProblemPaths> {
    let mut found: Vec<_> =
        contest.members.iter().filter(|member| starts_with(&member.letter, letter)).collect();
    if found.iter().any(|member| member.letter.len() == letter.len()) {
        found.retain(|member| member.letter.len() == letter.len());
    }
    if found.is_empty() {
        let letters: Vec<_> = contest.members.iter().map(|member| &*member.letter).collect();
        bail!(
            "{} has no problem `{letter}`, only {}",
            contest.id,
            shorten(&letters.join(" "), 200)
        );
    }
    only_one(letter, found.into_iter().map(|member| member.problem.clone()).collect())
}

fn starts_with(name: &str, prefix: &str) -> bool {
    let start = name.as_bytes().get(..prefix.len());
    !prefix.is_empty() && start.is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()))
}

pub fn only_one(name: &str, mut found: Vec<ProblemPaths>) -> Result<ProblemPaths> {
    if found.len() > 1 {
        let names: Vec<_> = found.iter().map(|problem| &*problem.name).collect();
        bail!("`{name}` fits several problems: {}", shorten(&names.join(", "), 200));
    }
    Ok(found.remove(0))
}
