//! From what the user typed to problems.

use super::contests::Contest;
use super::{ProblemPaths, Workspace};
use crate::files;
use crate::solution::Source;
use crate::text::{natural_order, shorten, suggestion};
use anyhow::{Context, Result, bail};
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The name of the solution that was saved last.
pub const SAVED_LAST: &str = ".";

impl Workspace {
    /// The one problem that `name` stands for. docs/workspaces.md lists the kinds of name.
    pub fn problem(&self, name: &str) -> Result<ProblemPaths> {
        only_one(name, Names::new(self).resolve(name)?)
    }

    /// For a command that also takes new names: `.`, a path or a letter, but no prefix or glob.
    pub fn problem_unless_new(&self, name: &str) -> Result<Option<ProblemPaths>> {
        let is_letter = || {
            let latest = self.contests().pop().map_or(Vec::new(), |contest| contest.members);
            latest.iter().any(|member| member.letter.eq_ignore_ascii_case(name))
        };
        if name == SAVED_LAST || is_letter() {
            return self.problem(name).map(Some);
        }
        Ok(self.problem(name).ok().filter(|_| name.contains(['/', '\\'])))
    }

    /// The named problems; with no names, every one that has a samples folder.
    pub fn select(&self, names: &[String]) -> Result<Vec<ProblemPaths>> {
        let mut problems = Vec::new();
        if !names.is_empty() {
            let (known, mut seen) = (Names::new(self), HashSet::new());
            for name in names {
                problems.extend(known.resolve(name)?);
            }
            problems.retain(|problem| seen.insert(problem.name.clone()));
            return Ok(problems);
        }
        problems.extend(self.problems.iter().filter(|problem| problem.samples.is_dir()).cloned());
        if problems.is_empty() {
            self.cargo()?;
            bail!(
                "no bin has a folder in {}; add a problem with `ojkit new NAME` or `ojkit import PATH`",
                files::shown(&self.root.join("samples"))
            );
        }
        Ok(problems)
    }

    /// The problem with exactly this name.
    pub fn named(&self, name: &str) -> Option<&ProblemPaths> {
        let at = self.problems.binary_search_by(|problem| natural_order(&problem.name, name));
        Some(&self.problems[at.ok()?])
    }

    pub fn saved_last(&self) -> Result<ProblemPaths> {
        if self.problems.is_empty() {
            self.cargo()?;
        }
        let dated = self.problems.iter().filter_map(|problem| Some((problem.saved_at()?, problem)));
        let latest = dated.max_by_key(|(saved_at, _)| *saved_at);
        Ok(latest.context("no problem has a solution yet; name a problem")?.1.clone())
    }
}

impl ProblemPaths {
    /// The solution's file, or its folder if it is `NAME/main.rs`.
    pub fn own_sources(&self) -> Option<&Path> {
        let path = self.source_path()?;
        let has_folder = path.ends_with(Path::new(&self.name).join("main.rs"));
        if has_folder { path.parent() } else { Some(path) }
    }

    fn saved_at(&self) -> Option<SystemTime> {
        let own = self.own_sources()?;
        if !own.is_dir() {
            return files::modified(own);
        }
        let sources = files::list(own, files::is_stray).ok()?;
        sources.iter().filter_map(|(_, path)| files::modified(path)).max()
    }
}

/// Reads from the disk only what a name needs, and that only once.
struct Names<'a> {
    workspace: &'a Workspace,
    unlisted: OnceCell<HashMap<String, ProblemPaths>>,
    by_path: OnceCell<HashMap<PathBuf, &'a ProblemPaths>>,
    contests: OnceCell<Vec<Contest>>,
}

impl<'a> Names<'a> {
    fn new(workspace: &'a Workspace) -> Names<'a> {
        Names {
            workspace,
            unlisted: OnceCell::new(),
            by_path: OnceCell::new(),
            contests: OnceCell::new(),
        }
    }

    /// At least one problem. Only a glob or a contest gives several.
    fn resolve(&self, name: &str) -> Result<Vec<ProblemPaths>> {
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
        if name.contains(['*', '?', '[']) {
            let found = self.matching(name)?;
            if found.is_empty() {
                bail!("no problem matches `{name}`; `ojkit list` shows them all");
            }
            return Ok(found);
        }
        let begun: Vec<_> = all.iter().filter(|p| starts_with(&p.name, name)).cloned().collect();
        if !begun.is_empty() {
            return Ok(vec![only_one(name, begun)?]);
        }
        let hint = suggestion(name, all.iter().map(|problem| problem.name.as_str()));
        let hint = if hint.is_empty() { "; `ojkit list` shows them all" } else { &hint };
        bail!("there is no problem `{name}`{hint}")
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
        let real = path.canonicalize().ok()?;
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
            && !letter.contains(['*', '?', '['])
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
        let pattern = glob::Pattern::new(glob).with_context(|| format!("`{glob}` is no glob"))?;
        let mut found = Vec::new();
        if !glob.contains('/') {
            let all = self.workspace.problems().iter();
            found.extend(all.filter(|problem| pattern.matches(&problem.name)).cloned());
            return Ok(found);
        }
        let any_case = glob::MatchOptions { case_sensitive: false, ..Default::default() };
        for contest in self.contests() {
            for member in &contest.members {
                if pattern.matches_with(&format!("{}/{}", contest.id, member.letter), any_case) {
                    found.push(member.problem.clone());
                }
            }
        }
        // Windows shells leave `src/bin/abc*` to us.
        for path in glob::glob(glob)?.flatten() {
            found.extend(self.at_path(&path));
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

fn only_one(name: &str, mut found: Vec<ProblemPaths>) -> Result<ProblemPaths> {
    if found.len() > 1 {
        let names: Vec<_> = found.iter().map(|problem| &*problem.name).collect();
        bail!("`{name}` fits several problems: {}", shorten(&names.join(", "), 200));
    }
    Ok(found.remove(0))
}
