//! Finding and building a run's solution, generator and reference.

use super::Request;
use crate::engine::build::{self, Built};
use crate::engine::event::{Event, Observer};
use crate::engine::generator::{self, is_scaffold, own_helper};
use crate::engine::judge::overflow::{self, CheckedBuild};
use crate::engine::judge::{Rules, Runner, Verdict, trace};
use crate::model::description::Description;
use crate::model::note::{Fix, Note};
use crate::model::problem::Problem;
use crate::model::problem::cases::Case;
use crate::model::profile::Profiles;
use crate::model::solution::{Entry, Solution, Source};
use crate::model::workspace::Workspace;
use crate::os::{files, text};
use anyhow::{Context, Result, bail};
use std::path::Path;
use std::time::Duration;

/// A reference is tried on this many cases, each small enough for a brute force.
const SAMPLES_TRIED: usize = 10;
const SMALL_SAMPLE_BYTES: u64 = 4096;
/// A brute force that needs longer for a sample must not hold up the search.
const SAMPLE_TIME: Duration = Duration::from_millis(500);

pub struct Programs {
    pub solution: Member,
    pub generator: Member,
    pub reference: Option<Member>,
    /// A Rust solution once more, unless it may wrap or has the checks already.
    pub checked: Option<CheckedBuild>,
    /// How that and the reference are built: a reference that overflows gives no answer.
    pub strictest: build::Options,
    /// For the inputs of the user's own generator.
    pub description_to_meet: Option<Description>,
    /// If the description is the generator: why its inputs may be invalid.
    pub description_doubts: Option<Vec<Note>>,
    /// Says which sample the reference gets wrong.
    references_mistake: Option<String>,
}

/// One of the three programs.
pub struct Member {
    pub written: Solution,
    /// A Rust file's text from before the build, since the file may be saved again during the run.
    pub rust_text: Option<String>,
    pub built: Built,
}

impl Member {
    pub fn is_scaffold(&self) -> bool {
        is_scaffold(self.rust_text.as_deref())
    }

    fn name(&self) -> String {
        let source = &self.written.source;
        source.path().map_or(source.name(), files::shown)
    }

    /// How many of the samples it gets right, and the names of those that it gets wrong.
    fn try_samples(&self, problem: &Problem, rules: &Rules) -> Result<(usize, Vec<String>)> {
        let (mut right, mut wrong) = (0, Vec::new());
        // The judge would hold a reference to named files and arguments, which it need not use.
        let is_fair = |case: &&Case| {
            case.answer.is_some()
                && files::size(&case.input) <= SMALL_SAMPLE_BYTES
                && rules.named_files.is_none()
                && rules.config.arguments(&case.name).is_empty()
        };
        let mut runner = Runner::new()?;
        for case in problem.cases.iter().filter(is_fair).take(SAMPLES_TRIED) {
            match runner.judge(&self.built.program, rules, case)?.verdict {
                Verdict::Accepted => right += 1,
                Verdict::WrongAnswer => wrong.push(text::visible(&case.name)),
                // The next may be too much for it too.
                Verdict::TimeLimit => break,
                _ => {}
            }
        }
        Ok((right, wrong))
    }
}

/// What the value of `--generator` or `--reference` names: a source file to build, or a command.
pub fn helper_source(workspace: &Workspace, value: &str) -> Result<Source> {
    let path = Path::new(value);
    if workspace.settings.is_source_to_build(path) {
        return workspace.source_at(path);
    }
    Ok(Source::command(value))
}

impl Programs {
    pub fn prepare(
        workspace: &Workspace,
        problem: &Problem,
        request: &Request,
        observer: Observer,
    ) -> Result<(Programs, Rules)> {
        let name = &problem.name;
        let solution = match &request.solution {
            Some(source) => problem.solution(source.clone()),
            None => problem.default_solution().with_context(|| name.clone())?,
        };
        let own = |role| own_helper(workspace, name, role);
        let description = Description::load(&problem.samples)?;
        let is_wanted = |own: &Source| description.is_none() || generator::is_written(own);
        let own_generator =
            request.generator.clone().or_else(|| own("generator").filter(is_wanted));
        let generator = match (&own_generator, &description) {
            (Some(source), _) => source.clone(),
            (None, Some(description)) => Source::Description(description.path.clone()),
            (None, None) => bail!(
                Note::error(format!("`{name}` has no generator, and no description"))
                    .with_fix(Fix::AddGenerator { problem: name.clone() })
            ),
        };
        let mut rules = Rules::new(workspace, problem, build::Mode::Release)?;
        if request.slow {
            rules.checker = None;
        }
        rules.warnings.iter().for_each(|warning| observer(Event::Note(warning.clone())));
        // An interactor knows the answer by itself, and a reference would have nobody to talk to.
        let wants_reference = !request.slow && !request.no_reference && rules.interactor.is_none();
        let mut all = vec![solution, Solution::program(generator)];
        if wants_reference {
            let source = request.reference.clone().or_else(|| own("reference"));
            all.extend(source.map(|source| as_reference(problem, source)));
        }

        let profile = Profiles::load(Some(&workspace.root))?.of_problem(&problem.config)?;
        let mut programs =
            Programs::build(workspace, all, &request.build.for_judge(&profile), &rules)?;
        match own_generator {
            Some(_) => programs.description_to_meet = description,
            None => programs.description_doubts = description.map(|it| it.doubts(problem)),
        }
        if programs.generator.is_scaffold() {
            observer(Event::Note(Note::warning(format!(
                "{} is still the scaffold, so its inputs may not fit the problem, and none is saved",
                programs.generator.name()
            ))));
        }
        let limits = rules.limits;
        rules.limits.cpu = SAMPLE_TIME;
        programs.check_reference(problem, &rules, observer)?;
        rules.limits = limits;
        if wants_reference && programs.reference.is_none() {
            observer(Event::Note(Note::info(match rules.checker {
                Some(_) => "there is no reference, so the checker gets an empty answer",
                None => "there is no reference, so only crashes and broken limits are found",
            })));
        }
        Ok((programs, rules))
    }

    /// `all` are the solution, the generator and perhaps the reference.
    fn build(
        workspace: &Workspace,
        all: Vec<Solution>,
        judged: &build::Options,
        rules: &Rules,
    ) -> Result<Programs> {
        let texts: Vec<_> = all.iter().map(|written| written.source.rust_text()).collect();
        let strictest = trace::turned_on(workspace, overflow::build_options(&rules.config, judged));
        let plain = judged.clone().with_large_stack();
        let mut orders = Vec::from_iter(all.iter().zip([judged, &plain, &strictest]));
        if texts[0].is_some() && overflow::needs_check(&rules.config, judged) {
            orders.push((&all[0], &strictest));
        }
        let mut builds = build::build_all(workspace, &orders, &mut |_| {})?.into_iter();
        let mut members = Vec::new();
        for ((written, rust_text), built) in all.into_iter().zip(texts).zip(&mut builds) {
            members.push(Member { written, rust_text, built: built? });
        }
        Ok(Programs {
            solution: members.remove(0),
            generator: members.remove(0),
            reference: members.pop(),
            checked: builds.next().transpose()?.map(|built| CheckedBuild::new(built, rules)),
            strictest,
            description_to_meet: None,
            description_doubts: None,
            references_mistake: None,
        })
    }

    /// Whether there is a reference that somebody wrote, and that no sample shows to be wrong.
    pub fn has_true_answers(&self) -> bool {
        self.references_mistake.is_none()
            && self.reference.as_ref().is_some_and(|own| !own.is_scaffold())
    }

    /// Why a right solution might get this verdict too, and so would fail the case for good.
    pub fn doubt(&self, verdict: Verdict) -> Option<String> {
        if let Some(doubts @ [_, ..]) = self.description_doubts.as_deref() {
            let doubts = ojkit::generate::join(doubts, "; ");
            return Some(format!(
                "it is only a suspicion, since the description is not complete ({doubts})"
            ));
        }
        if self.generator.is_scaffold() {
            return Some("the generator is still the scaffold, and may not fit the problem".into());
        }
        self.references_mistake.clone().filter(|_| verdict == Verdict::WrongAnswer)
    }

    /// A wrong reference blames a right solution, and its answer would be saved as a case.
    fn check_reference(
        &mut self,
        problem: &Problem,
        rules: &Rules,
        observer: Observer,
    ) -> Result<()> {
        let Some(reference) = &self.reference else { return Ok(()) };
        let (name, (right, wrong)) = (reference.name(), reference.try_samples(problem, rules)?);
        if reference.is_scaffold() {
            if right == 0 || !wrong.is_empty() {
                observer(Event::Note(Note::info(format!(
                    "{name} is still the scaffold, and is left out"
                ))));
                self.reference = None;
            } else {
                let text = format!(
                    "{name} is still the scaffold, so its output is never saved as an answer"
                );
                observer(Event::Note(Note::info(text).with_fix(Fix::NoReference)));
            }
        } else if let Some(case) = wrong.first() {
            // It still runs: a brute force may be right on the small inputs that it was written for.
            let mistake = format!("the reference, {name}, gets the case `{case}` wrong");
            observer(Event::Note(Note::warning(format!(
                "{mistake}, so its answers are not saved"
            ))));
            self.references_mistake = Some(mistake);
        }
        Ok(())
    }
}

/// In a function problem, a reference with no `main` is called as the solution is.
fn as_reference(problem: &Problem, source: Source) -> Solution {
    let file = source.rust_text().and_then(|text| syn::parse_file(&text).ok());
    let is_main = |item: &syn::Item| matches!(item, syn::Item::Fn(f) if f.sig.ident == "main");
    let mut reference = problem.solution(source);
    if file.is_some_and(|file| file.items.iter().any(is_main)) {
        reference.entry = Entry::Program;
    }
    reference
}
