//! What each key does.

use super::Stop;
use super::board::{Debugged, Overlay, Pane};
use super::editor::Editor;
use super::jobs::JobKind;
use super::prompt::{Prompt, PromptState, Subject};
use super::session::Session;
use crate::engine::edit::new::{self, Helpers};
use crate::engine::edit::set::set;
use crate::engine::edit::{self, case, reading, stress};
use crate::model::description::Description;
use crate::model::note::Fix;
use crate::model::problem::Setting;
use crate::model::problem::cases::{self, Case, ISOLATED};
use crate::model::settings::Settings;
use crate::model::workspace::ProblemPaths;
use crate::os::text::{visible, with_last_newline};
use crate::os::{files, interrupt};
use crate::ui::report::{STRONG, notes};
use anyhow::{Context, Result, bail, ensure};
use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};
use std::path::Path;

const HELP: [(&str, &str); 18] = [
    ("s", "submit: prove one file, copy it and open the page, or send it"),
    ("!", "submit with no proof, as after a refusal that you disagree with"),
    ("i", "install the judge's version of Rust, once a proof has missed it"),
    ("t", "look for a failing input, then for a timeout"),
    ("a", "add a case"),
    ("o", "save the one test that fails as a case of its own"),
    ("x", "remove a case"),
    ("c", "open the description: the input's format and its bounds"),
    ("d", "run in debug, with output and stderr: the failed case, the next, all"),
    ("g", "open gdb or lldb on that case"),
    ("r Enter", "judge again"),
    ("f", "fix: loosen the comparison as offered, or add a missing crate"),
    (":", "change a setting, such as compare=any"),
    ("e", "open the solution in your editor"),
    ("↑ ↓ Tab", "choose a problem; so do 1 to 9, and its letter as a capital"),
    ("j k", "scroll the report; so do PgDn, PgUp, Space, Home and End"),
    ("Esc", "stop the run"),
    ("q", "quit"),
];

impl Session {
    pub fn take_input(&mut self, event: &Event) -> Option<Stop> {
        let key = event.as_key_event();
        if key.is_some_and(|key| key.kind == KeyEventKind::Release) {
            return None;
        }
        // A cancel that is under way is meant for the worker.
        let done = interrupt::shielded(|| match (&self.board.overlay, key) {
            (Overlay::Prompt(_), _) => self.type_into_prompt(event).map(|()| None),
            (_, Some(key)) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                Ok((key.code == KeyCode::Char('c')).then_some(Stop::Interrupted))
            }
            (_, Some(key)) => self.press(key.code),
            _ => Ok(None),
        });
        done.unwrap_or_else(|error| {
            self.board.complain(&error);
            None
        })
    }

    fn press(&mut self, key: KeyCode) -> Result<Option<Stop>> {
        self.board.notice.clear();
        if self.board.pane().is_some_and(|pane| scroll(pane, key)) {
            return Ok(None);
        }
        let overlay = std::mem::replace(&mut self.board.overlay, Overlay::None);
        if let Some(proved) = self.unconfirmed.take() {
            match key {
                KeyCode::Char('y' | 'Y') => self.send(proved),
                KeyCode::Char('c') => self.copy(proved),
                _ => self.board.tell("Nothing was sent.".into()),
            }
            return Ok(None);
        }
        match key {
            KeyCode::Char('?' | 'h' | 'q') | KeyCode::Esc
                if matches!(overlay, Overlay::Help(_)) => {}
            KeyCode::Char('?' | 'h') | KeyCode::F(1) => {
                let lines = HELP.map(|(keys, what)| format!("  {STRONG}{keys:9}{STRONG:#}{what}"));
                self.board.overlay = Overlay::Help(Pane::of(&lines.join("\n")));
            }
            KeyCode::Char('q') => return Ok(Some(Stop::Quit)),
            KeyCode::Esc => self.worker.cancel(),
            _ => {
                if let Some(row) = self.board.row() {
                    self.press_on(&row.problem.clone(), key)?;
                }
            }
        }
        Ok(None)
    }

    /// The keys that need a current problem.
    fn press_on(&mut self, problem: &ProblemPaths, key: KeyCode) -> Result<()> {
        let prompt = |subject| Overlay::Prompt(Prompt::new(subject, problem.name.clone()));
        match key {
            KeyCode::Char('s') => self.start(JobKind::Submit),
            KeyCode::Char('!') => self.start(JobKind::SubmitUnproved),
            KeyCode::Char('i') => {
                let version = self.lacking_rust.clone().context("no proof has missed a Rust")?;
                self.install_rust(version);
            }
            KeyCode::Char('t') => self.stress(problem)?,
            KeyCode::Char('d') => self.debug_next(problem)?,
            KeyCode::Char('g') => self.start(JobKind::Debugger),
            KeyCode::Char('o') => self.isolate(problem)?,
            KeyCode::Char('r') | KeyCode::Enter => self.start(JobKind::Judge),
            KeyCode::Char('a') => self.board.overlay = prompt(Subject::Input),
            KeyCode::Char(':') => self.board.overlay = prompt(Subject::Settings),
            KeyCode::Char('f') => match self.board.rows[self.board.current].fix.clone() {
                Some(Fix::Loosen { settings, .. }) => self.set_and_judge(problem, &settings)?,
                Some(Fix::UseCrates(crates)) => {
                    edit::use_crates(&self.workspace.root, &crates)?;
                    self.changes.skip(&self.workspace.root.join("Cargo.toml"));
                    self.reread();
                    self.judge_after_change(problem, "changed Cargo.toml".into());
                }
                _ => bail!("no setting is known under which this would pass"),
            },
            KeyCode::Char('x') => {
                let text = self.case_to_remove(problem)?;
                let filled = Prompt { text, ..Prompt::new(Subject::Removal, problem.name.clone()) };
                self.board.overlay = Overlay::Prompt(filled);
            }
            KeyCode::Char('e') => {
                self.open(problem.source_path().context("it has no solution yet")?)?
            }
            KeyCode::Char('c') => {
                self.open(&reading::add_description(&self.workspace, &problem.samples)?)?
            }
            _ => self.choose(key),
        }
        Ok(())
    }

    fn open(&mut self, path: &Path) -> Result<()> {
        ensure!(
            Editor::of_user(&self.workspace.settings).is_some(),
            "open {} yourself: no editor is set; set `editor` in {}, or EDITOR",
            files::shown(path),
            Settings::shown_path()
        );
        self.to_open = Some(path.into());
        Ok(())
    }

    /// The one that failed, or else the one that was saved last.
    fn case_to_remove(&self, problem: &ProblemPaths) -> Result<String> {
        let (all, failed) =
            (cases::find(&problem.samples)?.all, &self.board.rows[self.board.current].failed_case);
        let rank =
            |case: &Case| (failed.as_ref() == Some(&case.name), files::modified(&case.input));
        Ok(all.into_iter().max_by_key(rank).context("it has no case")?.name)
    }

    /// Starts with the case that failed, or else with all. All come again after the last case.
    fn debug_next(&mut self, problem: &ProblemPaths) -> Result<()> {
        let names =
            Vec::from_iter(cases::find(&problem.samples)?.all.into_iter().map(|it| it.name));
        let row = &mut self.board.rows[self.board.current];
        let position = |name: &String| names.iter().position(|own| own == name);
        let next = match &row.debugged {
            Debugged::Nothing => row.failed_case.as_ref().and_then(position),
            Debugged::Case(name) => position(name).map(|at| at + 1),
            Debugged::All => Some(0),
        };
        match next.filter(|&at| at < names.len() && names.len() > 1) {
            Some(at) => {
                row.debugged = Debugged::Case(names[at].clone());
                self.start(JobKind::DebugOneCase);
            }
            None => {
                row.debugged = Debugged::All;
                self.start(JobKind::Debug);
            }
        }
        Ok(())
    }

    fn isolate(&mut self, problem: &ProblemPaths) -> Result<()> {
        let test = self.board.rows[self.board.current].failing_test.as_ref();
        let test = test.context("no failing test is singled out")?;
        let (input, answer) = (test.input.as_bytes(), test.answer.as_deref().map(str::as_bytes));
        let saved =
            case::add_unless_known(&self.workspace, &problem.samples, ISOLATED, input, answer)?;
        self.judge_after_change(problem, format!("saved as {}", files::shown(&saved.input)));
        Ok(())
    }

    /// The first press adds the programs that a stress test lacks. With a description it can start
    /// before they are written.
    fn stress(&mut self, problem: &ProblemPaths) -> Result<()> {
        let (workspace, name) = (&self.workspace, &problem.name);
        let has_programs = workspace.root.join(stress::FOLDER).join(name).exists()
            || workspace.example(&format!("{name}-generator")).is_some();
        if has_programs || workspace.cargo.is_none() {
            self.start(JobKind::Stress);
            return Ok(());
        }
        let is_described = Description::load(&problem.samples)?.is_some();
        let helpers = Helpers { stress: true, ..Helpers::default() };
        let added = new::add(workspace, std::slice::from_ref(name), helpers)?.files;
        self.changes.skip(&workspace.root.join("Cargo.toml"));
        self.reread();
        let paths = Vec::from_iter(added.iter().map(|path| files::shown(path))).join(" and ");
        if is_described {
            self.start(JobKind::Stress);
            self.board.report(
                name,
                &format!("Added {paths}. With a brute force there, `t` finds wrong answers too."),
            );
        } else {
            self.board.tell(format!("Added {paths}. Fill them in, then press `t` again."));
            self.to_open = added.into_iter().next();
        }
        Ok(())
    }

    fn choose(&mut self, key: KeyCode) {
        let (rows, current) = (&self.board.rows, self.board.current);
        let mut after_current = (1..=rows.len()).map(|step| (current + step) % rows.len());
        let chosen = match key {
            KeyCode::Down | KeyCode::Right | KeyCode::Tab => after_current.next(),
            KeyCode::Up | KeyCode::Left | KeyCode::BackTab => after_current.nth_back(1),
            KeyCode::Char(digit @ '1'..='9') => Some(digit as usize - '1' as usize),
            // Pressed again, `D` goes on from D1 to D2.
            KeyCode::Char(capital @ 'A'..='Z') => {
                after_current.find(|&at| rows[at].letter.to_uppercase().starts_with(capital))
            }
            _ => None,
        };
        self.board.current = chosen.filter(|&at| at < rows.len()).unwrap_or(current);
    }

    fn type_into_prompt(&mut self, event: &Event) -> Result<()> {
        let Overlay::Prompt(mut prompt) = std::mem::replace(&mut self.board.overlay, Overlay::None)
        else {
            return Ok(());
        };
        match prompt.take(event) {
            PromptState::Typing => self.board.overlay = Overlay::Prompt(prompt),
            PromptState::Dropped => match self.unconfirmed.take() {
                Some(_) => self.board.tell("Nothing was handed in.".into()),
                None => self.board.notice.clear(),
            },
            PromptState::Done => {
                // What was typed stays, to be corrected.
                if let Err(error) = self.finish_prompt(&prompt) {
                    self.board.overlay = Overlay::Prompt(prompt);
                    return Err(error);
                }
            }
        }
        Ok(())
    }

    fn finish_prompt(&mut self, prompt: &Prompt) -> Result<()> {
        let problem = self.workspace.named(&prompt.problem).context("the problem is gone")?.clone();
        let text = with_last_newline(prompt.text.clone());
        match &prompt.subject {
            Subject::Input => {
                let next = Prompt::new(Subject::Answer { input: text }, problem.name);
                self.board.overlay = Overlay::Prompt(next);
            }
            Subject::Answer { input } => {
                let answer = Some(text.as_bytes()).filter(|_| !text.trim().is_empty());
                ensure!(
                    !input.is_empty() || answer.is_some(),
                    "the input is empty and there is no answer"
                );
                let name = case::Name::Numbered("");
                let path =
                    case::add(&self.workspace, &problem.samples, name, input.as_bytes(), answer)?;
                self.judge_after_change(&problem, format!("added {}", files::shown(&path)));
                if let Some(objection) = case::objection(&problem.samples, &path, input) {
                    self.board.report(&problem.name, &notes::render(&objection));
                }
            }
            Subject::Removal => {
                let (loaded, name) = (problem.load()?, text.trim());
                let case =
                    loaded.case(name).with_context(|| format!("there is no case `{name}`"))?;
                let copy = files::shown(&case::remove(&self.workspace, &problem, case)?);
                self.judge_after_change(&problem, format!("moved {} to {copy}", visible(name)));
            }
            Subject::LibraryAddress => self.answer_about_address(text.trim())?,
            Subject::Settings => {
                let assignments = shlex::split(&text).context("a quote is not closed")?;
                ensure!(!assignments.is_empty(), "type KEY=VALUE, or press Esc");
                let settings: Result<Vec<Setting>> =
                    assignments.iter().map(|it| it.parse()).collect();
                self.set_and_judge(&problem, &settings?)?;
            }
        }
        Ok(())
    }

    fn set_and_judge(&mut self, problem: &ProblemPaths, settings: &[Setting]) -> Result<()> {
        let changes = set(&self.workspace, &problem.samples, settings)?;
        self.judge_after_change(problem, visible(format!("set {}", changes.join(", "))));
        Ok(())
    }

    fn judge_after_change(&mut self, problem: &ProblemPaths, note: String) {
        self.board.current = self.board.include(problem);
        self.board.rows[self.board.current].outdate();
        self.start(JobKind::Judge);
        self.board.report(&problem.name, &note);
    }
}

/// False if `key` does not scroll.
fn scroll(pane: &mut Pane, key: KeyCode) -> bool {
    pane.scroll_by(match key {
        KeyCode::Char('j') => 1,
        KeyCode::Char('k') => -1,
        KeyCode::PageDown | KeyCode::Char(' ') => pane.page(),
        KeyCode::PageUp => -pane.page(),
        KeyCode::Home => isize::MIN,
        KeyCode::End => isize::MAX,
        _ => return false,
    });
    true
}
