//! What the screen shows, as plain data.

use super::constraints;
use super::prompt::Prompt;
use crate::model::note::{Fix, Note};
use crate::model::problem::config::Config;
use crate::model::workspace::{ProblemPaths, Workspace};
use crate::os::text::visible;
use crate::ui::report::{FAINT, UNSURE, error_text, notes, say};
use anstyle::Style;
use std::collections::HashMap;
use std::net::SocketAddr;

/// A report longer than this is cut; `ojkit test` prints it whole.
const MAX_LINES: usize = 20_000;
/// A failure further down than this may be off the screen, so the pane scrolls to it.
const LINES_SURELY_SEEN: usize = 6;

pub struct Board {
    pub address: SocketAddr,
    pub contest: Option<String>,
    pub rows: Vec<Row>,
    /// An index into `rows`, unless there are none.
    pub current: usize,
    /// What the worker is doing.
    pub activity: String,
    /// One line that stays until the next key or run.
    pub notice: String,
    pub overlay: Overlay,
    /// Off a terminal, each report and notice is printed as it comes.
    pub prints_lines: bool,
}

pub enum Overlay {
    None,
    Help(Pane),
    Prompt(Prompt),
    /// To be answered with `y` or `n`.
    Question(String),
}

/// All text is safe to show.
pub struct Row {
    pub problem: ProblemPaths,
    pub letter: String,
    pub title: String,
    pub state: State,
    pub handed_in: Option<HandedIn>,
    /// What `f` does.
    pub fix: Option<Fix>,
    pub failed_case: Option<String>,
    /// What `o` saves.
    pub failing_test: Option<NewCase>,
    pub debugged: Debugged,
    /// Whether its constraints are known, and what its code did on the largest inputs.
    pub constraints: Label,
    pub large: Option<Label>,
    pub pane: Pane,
}

pub struct NewCase {
    pub input: String,
    pub answer: Option<String>,
}

/// What `d` ran last, since the problem was judged.
pub enum Debugged {
    Nothing,
    Case(String),
    All,
}

pub enum State {
    NeverJudged,
    /// With the verdict of the judge's build, while the check for overflow may still change it.
    Running(Option<Label>),
    Stopped,
    Judged(Label),
    /// Its code or its cases have changed since it was judged.
    Outdated,
}

pub struct HandedIn {
    pub label: Label,
    /// Shown in place of the label, while the file is on its way or being judged.
    pub progress: Option<String>,
    /// The judge has the file, so its verdict is worth showing even after a change.
    pub was_sent: bool,
    pub is_outdated: bool,
}

/// A coloured word, and plain text after it.
#[derive(Clone)]
pub struct Label {
    pub style: Style,
    pub word: String,
    pub detail: String,
}

/// Lines that are safe to show, and may have colours.
#[derive(Default)]
pub struct Pane {
    report: Vec<String>,
    /// The line of totals, which the check for overflow may replace.
    pub totals: Option<String>,
    diagnostics: Vec<String>,
    /// How many lines at its top are to be seen whole.
    pub lead: usize,
    /// The first line in view. Drawing never leaves room below the last line.
    pub scroll: usize,
    /// The lines that were whole in view when it was last drawn.
    pub shown: std::ops::Range<usize>,
}

impl Label {
    pub fn new(style: Style, word: &str, detail: &str) -> Label {
        Label { style, word: word.into(), detail: detail.into() }
    }
}

impl Pane {
    pub fn of(text: &str) -> Pane {
        let mut pane = Pane::default();
        pane.add(text);
        pane
    }

    pub fn add(&mut self, text: &str) {
        add_lines(&mut self.report, text);
    }

    pub fn add_in_view(&mut self, text: &str) {
        if self.report.len() > LINES_SURELY_SEEN {
            self.scroll = self.report.len();
        }
        self.add(text);
    }

    pub fn lead_with(&mut self, text: &str) {
        self.report.splice(..0, text.lines().chain([""]).map(String::from));
        (self.lead, self.scroll) = (text.lines().count(), 0);
    }

    pub fn add_diagnostics(&mut self, text: &str) {
        self.diagnostics.push(String::new());
        add_lines(&mut self.diagnostics, text);
    }

    pub fn lines(&self) -> Vec<&str> {
        self.report
            .iter()
            .chain(&self.totals)
            .chain(&self.diagnostics)
            .map(String::as_str)
            .collect()
    }

    pub fn scroll_by(&mut self, lines: isize) {
        let (from, last) = (self.scroll.min(self.shown.start), self.lines().len());
        self.scroll = from.saturating_add_signed(lines).min(last);
        // Several keys may come before the next drawing.
        self.shown = self.scroll..self.scroll + self.shown.len();
    }

    pub fn page(&self) -> isize {
        self.shown.len().max(1) as isize
    }
}

fn add_lines(lines: &mut Vec<String>, text: &str) {
    let room = MAX_LINES.saturating_sub(lines.len());
    lines.extend(text.trim_end().lines().take(room).map(String::from));
    if room > 0 && lines.len() == MAX_LINES {
        lines.push("… `ojkit test` prints the rest".into());
    }
}

impl Row {
    fn new(problem: &ProblemPaths) -> Row {
        let config = Config::load(&problem.samples).unwrap_or_default();
        let (letter, title) = (config.letter.unwrap_or_default(), config.title.unwrap_or_default());
        // Judges start a title with its letter, which has a column of its own.
        let bare =
            [". ", " - "].iter().find_map(|gap| title.strip_prefix(&format!("{letter}{gap}")));
        Row {
            problem: problem.clone(),
            letter: visible(&letter),
            title: visible(bare.unwrap_or(&title)),
            state: State::NeverJudged,
            handed_in: None,
            fix: None,
            failed_case: None,
            failing_test: None,
            debugged: Debugged::Nothing,
            constraints: constraints::known(&problem.samples),
            large: None,
            pane: Pane::default(),
        }
    }

    pub fn result_label(&self) -> Option<Label> {
        Some(match &self.state {
            State::NeverJudged => return None,
            State::Running(None) => Label::new(FAINT, "...", ""),
            State::Running(Some(label)) | State::Judged(label) => label.clone(),
            State::Stopped => Label::new(FAINT, "-", "stopped"),
            State::Outdated => Label::new(FAINT, "-", "changed"),
        })
    }

    pub fn handed_in_label(&self) -> Option<Label> {
        let HandedIn { label, progress, was_sent, is_outdated } = self.handed_in.as_ref()?;
        let label = progress.as_ref().map_or(label.clone(), |words| Label::new(UNSURE, words, ""));
        if !is_outdated {
            return Some(label);
        }
        was_sent.then(|| Label::new(FAINT, &format!("earlier: {}", label.word), ""))
    }

    /// The one that `d` chose, or else the one that failed.
    pub fn case_to_debug(&self) -> Option<String> {
        match &self.debugged {
            Debugged::Case(name) => Some(name.clone()),
            Debugged::Nothing | Debugged::All => self.failed_case.clone(),
        }
    }

    pub fn mark_handed_in(&mut self, label: Label, was_sent: bool) -> &mut HandedIn {
        self.handed_in.insert(HandedIn { label, progress: None, was_sent, is_outdated: false })
    }

    pub fn outdate_handed_in(&mut self) {
        self.handed_in.iter_mut().for_each(|handed_in| handed_in.is_outdated = true);
    }

    /// Forgets what was said of its earlier code and cases.
    pub fn outdate(&mut self) {
        if self.result_label().is_some() || self.handed_in.is_some() {
            (self.state, self.fix, self.pane) = (State::Outdated, None, Pane::default());
        }
        (self.large, self.failing_test, self.failed_case) = (None, None, None);
        self.outdate_handed_in();
    }
}

impl Board {
    pub fn new(address: SocketAddr, prints_lines: bool) -> Board {
        Board {
            address,
            contest: None,
            rows: Vec::new(),
            current: 0,
            activity: String::new(),
            notice: String::new(),
            overlay: Overlay::None,
            prints_lines,
        }
    }

    /// Lists the latest contest, or with none every problem. Rows that were added by a save stay
    /// until another contest comes.
    pub fn list(&mut self, workspace: &Workspace) {
        let chosen = self.row().map(|row| row.problem.name.clone());
        let (contest, mut problems) = match workspace.contests().pop() {
            Some(latest) => {
                (Some(visible(latest.id)), latest.members.into_iter().map(|m| m.problem).collect())
            }
            None => (None, workspace.problems().to_vec()),
        };
        if contest == self.contest {
            for row in &self.rows {
                if !problems.iter().any(|listed| listed.name == row.problem.name) {
                    problems.extend(workspace.named(&row.problem.name).cloned());
                }
            }
        }
        let mut old: HashMap<_, _> =
            self.rows.drain(..).map(|row| (row.problem.name.clone(), row)).collect();
        for problem in problems {
            self.rows.push(match old.remove(&problem.name) {
                Some(row) => Row { problem, ..row },
                None => Row::new(&problem),
            });
        }
        self.contest = contest;
        self.current = chosen.and_then(|name| self.position(&name)).unwrap_or(0);
    }

    /// The index of the problem's row, which is added if it has none.
    pub fn include(&mut self, problem: &ProblemPaths) -> usize {
        self.position(&problem.name).unwrap_or_else(|| {
            // Its letter belongs to another contest.
            self.rows.push(Row { letter: String::new(), ..Row::new(problem) });
            self.rows.len() - 1
        })
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.rows.iter().position(|row| row.problem.name == name)
    }

    pub fn row(&self) -> Option<&Row> {
        self.rows.get(self.current)
    }

    pub fn row_named(&mut self, name: &str) -> Option<&mut Row> {
        self.rows.iter_mut().find(|row| row.problem.name == name)
    }

    /// The pane that is in view.
    pub fn pane(&mut self) -> Option<&mut Pane> {
        match &mut self.overlay {
            Overlay::Help(pane) => Some(pane),
            _ => Some(&mut self.rows.get_mut(self.current)?.pane),
        }
    }

    /// Adds `text` to a problem's pane.
    pub fn report(&mut self, name: &str, text: &str) {
        self.print(text);
        if let Some(row) = self.row_named(name) {
            row.pane.add(text);
        }
    }

    pub fn tell(&mut self, notice: String) {
        self.print(&notice);
        self.notice = notice;
    }

    pub fn note(&mut self, note: &Note) {
        self.tell(notes::render(note));
    }

    pub fn complain(&mut self, error: &anyhow::Error) {
        self.tell(error_text(error));
    }

    pub fn print(&self, text: &str) {
        if self.prints_lines {
            say!("{}", text.trim_end());
        }
    }
}
