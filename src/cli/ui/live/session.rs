//! A round in progress: what saves and results do to the board.

use super::board::{Board, Debugged, Label, Overlay, Pane, State};
use super::changes::{Changes, samples_state};
use super::jobs::{Job, JobKind, Judged, Proved, Update};
use super::memory::Memory;
use super::worker::Worker;
use super::{Message, Stop, constraints};
use crate::engine::edit::reading;
use crate::engine::edit::set::set;
use crate::model::description::Description;
use crate::model::note::Note;
use crate::model::problem::Setting;
use crate::model::problem::config::Config;
use crate::model::workspace::{ProblemPaths, Workspace};
use crate::os::text::Hash;
use crate::os::{files, interrupt};
use crate::sites::Cancel;
use crate::tasks::debug;
use crate::ui::report::{BAD, UNSURE, notes};
use anyhow::Result;
use std::collections::HashMap;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;

/// An editor's "save all" is judged whole, but a checkout of a whole archive is not.
const MAX_SAVED_AT_ONCE: usize = 8;

pub struct Session {
    /// Kept between saves, since finding it runs cargo.
    pub workspace: Arc<Workspace>,
    pub board: Board,
    /// A file for the editor.
    pub to_open: Option<PathBuf>,
    pub to_debug: Option<Box<debug::Session>>,
    /// By problem, for each file that is on its way or has no verdict yet.
    pub sendings: HashMap<String, Cancel>,
    /// The file that `Overlay::Question` asks about.
    pub unconfirmed: Option<Box<Proved>>,
    /// The judge's version of Rust, if the last proof had to do without it.
    pub lacking_rust: Option<String>,
    pub worker: Worker,
    pub messages: Sender<Message>,
    pub changes: Changes,
    /// The samples that each problem was last judged on, with our own changes since.
    judged_on: HashMap<String, Hash>,
    /// And the code.
    judged_code: HashMap<String, Hash>,
    memory: Memory,
    samples_may_differ: bool,
    /// The running stress test has put its failure in the row.
    stress_has_failed: bool,
}

impl Session {
    pub fn new(
        workspace: Workspace,
        address: SocketAddr,
        messages: Sender<Message>,
        prints_lines: bool,
    ) -> Session {
        let mut board = Board::new(address, prints_lines);
        board.list(&workspace);
        if let Some(note) = crate::ui::here::outdated_library(&workspace) {
            board.notice = notes::render(&note);
        }
        let saved_last = workspace.saved_last().ok();
        board.current = saved_last.and_then(|problem| board.position(&problem.name)).unwrap_or(0);
        let mut session = Session {
            changes: Changes::new(&workspace, messages.clone()),
            memory: Memory::open(&workspace),
            workspace: Arc::new(workspace),
            board,
            to_open: None,
            to_debug: None,
            sendings: HashMap::new(),
            unconfirmed: None,
            lacking_rust: None,
            worker: Worker::new(messages.clone()),
            messages,
            judged_on: HashMap::new(),
            judged_code: HashMap::new(),
            samples_may_differ: false,
            stress_has_failed: false,
        };
        session.recall();
        session.warm_up();
        session
    }

    fn recall(&mut self) {
        for row in self.board.rows.iter_mut().filter(|row| self.memory.knows(row)) {
            let (samples, code) =
                (samples_state(&row.problem.samples), self.changes.code_state(&row.problem));
            self.memory.recall(row, samples.and(code));
            self.judged_on.insert(row.problem.name.clone(), samples);
            self.judged_code.insert(row.problem.name.clone(), code);
        }
    }

    pub fn remember(&mut self) {
        let state = |name| Some(self.judged_on.get(name)?.and(*self.judged_code.get(name)?));
        self.memory.keep(self.board.rows.iter().map(|row| (row, state(&row.problem.name))));
    }

    pub fn handle(&mut self, message: Message) -> Option<Stop> {
        match message {
            Message::Input(event) => return self.take_input(&event),
            Message::Changed(paths) => self.changes.note(paths),
            Message::Update(update) => {
                let running = self.worker.running().filter(|running| !running.is_replaced)?;
                self.apply(&running.problem.clone(), update);
            }
            Message::JobEnded => self.end_job(),
            Message::Notice(text) => self.board.tell(text),
            Message::Sending(_, cancel, _) if cancel.is_set() => {}
            Message::Sending(name, _, news) => self.take_news(&name, news),
        }
        None
    }

    /// Starts `kind` on the current problem, in place of all other work.
    pub fn start(&mut self, kind: JobKind) {
        if let Some(row) = self.board.row() {
            self.start_on(kind, vec![row.problem.clone()]);
        }
    }

    fn start_on(&mut self, kind: JobKind, problems: Vec<ProblemPaths>) {
        self.board.notice.clear();
        self.give_up_submitting(kind);
        self.mark_unfinished_as_stopped();
        let mut jobs = Vec::new();
        for problem in problems {
            let index = self.board.include(&problem);
            if jobs.is_empty() {
                self.board.current = index;
            }
            let row = &mut self.board.rows[index];
            // A change that the watcher has not told of yet must not pass for judged.
            let samples = samples_state(&problem.samples);
            if self
                .judged_on
                .insert(problem.name.clone(), samples)
                .is_some_and(|then| then != samples)
            {
                row.outdate();
            }
            self.judged_code.insert(problem.name.clone(), self.changes.code_state(&problem));
            // The report stays for when the debugger has ended.
            if kind != JobKind::Debugger {
                (row.pane, row.failing_test) = (Pane::default(), None);
            }
            if kind == JobKind::Judge {
                row.debugged = Debugged::Nothing;
            }
            let mut kinds = vec![kind];
            // `s` right after a save takes the place of its run, which is then made up for.
            if kind.submits() && matches!(row.state, State::Stopped | State::Outdated) {
                kinds.push(JobKind::CatchUp);
            }
            for kind in kinds {
                if kind.judges() {
                    (row.state, row.fix, row.large) = (State::Running(None), None, None);
                }
                jobs.push(Job {
                    kind,
                    problem: problem.clone(),
                    case: row.case_to_debug(),
                    workspace: self.workspace.clone(),
                });
            }
        }
        self.worker.replace_with(jobs);
    }

    /// A file that is being proved, or that waits for `y`, may be out of date once `next` starts.
    fn give_up_submitting(&mut self, next: JobKind) {
        let proving = self.worker.running().filter(|job| job.kind.submits() && !job.is_replaced);
        let mut name = proving.map(|job| job.problem.clone());
        if let Some(proved) = self.unconfirmed.take() {
            self.board.overlay = Overlay::None;
            name = Some(proved.problem);
        }
        if let Some(name) = name.filter(|_| !next.submits()) {
            self.board
                .note(&Note::warning(format!("{name} was not submitted; press `s` on it again")));
        }
    }

    pub fn warm_up(&mut self) {
        if let (Some(row), None) = (self.board.row(), self.worker.running()) {
            let (problem, workspace) = (row.problem.clone(), self.workspace.clone());
            self.worker.replace_with(vec![Job {
                kind: JobKind::WarmUp,
                problem,
                case: None,
                workspace,
            }]);
        }
    }

    fn end_job(&mut self) {
        self.board.activity.clear();
        // The case that a stress test saves must not start a run that hides its report.
        if let Some(job) = self.worker.running().filter(|job| job.kind == JobKind::Stress)
            && let Some(row) = self.board.row_named(&job.problem)
        {
            let samples = samples_state(&row.problem.samples);
            if self.judged_on.get(&job.problem) != Some(&samples) && self.stress_has_failed {
                row.outdate_handed_in();
                self.judged_on.insert(job.problem.clone(), samples);
            }
        }
        (self.stress_has_failed, self.samples_may_differ) = (false, true);
        self.worker.start_next_after_end();
        if self.worker.running().is_none() {
            self.mark_unfinished_as_stopped();
        }
    }

    fn mark_unfinished_as_stopped(&mut self) {
        for row in &mut self.board.rows {
            if matches!(row.state, State::Running(_)) {
                row.state = State::Stopped;
            }
        }
    }

    fn apply(&mut self, name: &str, update: Update) {
        if let Update::Report(text)
        | Update::FirstFailure(text)
        | Update::FailingTest(text, _)
        | Update::Diagnostics(text)
        | Update::Totals(text) = &update
        {
            self.board.print(text);
        }
        let Some(row) = self.board.row_named(name) else { return };
        match update {
            Update::Activity(text) => self.board.activity = text,
            Update::Notice(text) => self.board.tell(text),
            Update::Report(text) => row.pane.add(&text),
            Update::FirstFailure(text) => row.pane.add_in_view(&text),
            Update::FailingTest(text, to_save) => {
                row.pane.lead_with(&text);
                row.failing_test = to_save;
            }
            Update::Debugger(debugging) => self.to_debug = Some(debugging),
            Update::Diagnostics(text) => row.pane.add_diagnostics(&text),
            Update::Totals(text) => row.pane.totals = Some(text),
            Update::FirstVerdict(label) => row.state = State::Running(Some(label)),
            Update::Refused => {
                // The label belongs to an earlier file for as long as its verdict may come.
                if !self.sendings.contains_key(name) {
                    row.mark_handed_in(Label::new(BAD, "not proved", ""), false);
                }
                self.board.notice = format!("{UNSURE}!{UNSURE:#} hands it in all the same");
            }
            Update::Proved(proved) => self.hand_in(proved),
            Update::Large(label) => row.large = Some(label),
            Update::Judged(Judged { label, passes, fix, failed_case }) => {
                (row.state, row.fix, row.failed_case) = (State::Judged(label), fix, failed_case);
                self.stress_has_failed =
                    self.worker.running().is_some_and(|job| job.kind == JobKind::Stress);
                let problem = row.problem.clone();
                if passes && let Err(error) = self.mark_solved(&problem) {
                    self.board.complain(&error);
                }
            }
        }
    }

    fn mark_solved(&mut self, problem: &ProblemPaths) -> Result<()> {
        // A case that was added during the run may not pass.
        let is_current =
            self.judged_on.get(&problem.name) == Some(&samples_state(&problem.samples));
        if is_current && Config::load(&problem.samples)?.unsolved == Some(true) {
            set(&self.workspace, &problem.samples, &[Setting::new("unsolved", "")])?;
            self.judged_on.insert(problem.name.clone(), samples_state(&problem.samples));
        }
        Ok(())
    }

    /// Judges what was saved. False if nothing was.
    pub fn follow_changes(&mut self) -> bool {
        let paths = self.changes.take();
        if paths.is_empty() {
            return self.follow_samples() | self.judge_outdated();
        }
        if self.changes.needs_rereading(&self.workspace, &paths) && !self.reread() {
            return true;
        }
        let mut meaning = self.changes.meaning(&self.workspace, paths);
        self.samples_may_differ |= meaning.touches_samples;
        meaning.described.iter().for_each(|problem| self.follow_description(problem));
        for row in &mut self.board.rows {
            let is_saved = meaning.saved.iter().any(|saved| saved.name == row.problem.name);
            if is_saved || meaning.is_shared || !row.problem.source_path().is_some_and(Path::exists)
            {
                row.outdate();
            }
        }
        if !meaning.saved.is_empty() {
            meaning.saved.truncate(MAX_SAVED_AT_ONCE);
            self.start_on(JobKind::Judge, meaning.saved);
        } else if meaning.is_shared && (self.is_on_outdated_row() || self.works_on_a_problem()) {
            self.start(JobKind::Judge);
        }
        true
    }

    fn follow_description(&mut self, problem: &ProblemPaths) {
        if let Some(row) = self.board.row_named(&problem.name) {
            row.constraints = constraints::known(&problem.samples);
        }
        let refreshed = Description::load(&problem.samples)
            .and_then(|_| interrupt::shielded(|| reading::refresh(&self.workspace, problem)));
        match refreshed {
            Ok(Some(source)) => {
                self.changes.skip(&source);
                self.board.tell(format!("Wrote the reading code into {}.", files::shown(&source)));
            }
            Ok(None) => {}
            Err(error) => self.board.complain(&error),
        }
    }

    fn is_on_outdated_row(&self) -> bool {
        self.board.row().is_some_and(|row| matches!(row.state, State::Outdated))
    }

    fn works_on_a_problem(&self) -> bool {
        let is_working = self.worker.running().is_some_and(|job| job.kind != JobKind::WarmUp);
        is_working || self.unconfirmed.is_some()
    }

    /// Outdates the problems whose cases or settings have changed since their last run.
    fn follow_samples(&mut self) -> bool {
        if !std::mem::take(&mut self.samples_may_differ) {
            return false;
        }
        let running = self.worker.running().map(|job| (job.problem.clone(), job.kind));
        let waiting = self.unconfirmed.as_ref().map(|proved| proved.problem.clone());
        let (mut has_changed, mut to_restart) = (false, None);
        for row in &mut self.board.rows {
            let ProblemPaths { name, samples, .. } = &row.problem;
            let kind = running.as_ref().filter(|(own, _)| own == name).map(|(_, kind)| *kind);
            // A stress test saves a case itself, so its problem is looked at once it has ended.
            if kind == Some(JobKind::Stress) {
                continue;
            }
            if self.judged_on.get(name).is_none_or(|then| *then == samples_state(samples)) {
                continue;
            }
            self.judged_on.remove(name);
            if kind.is_some_and(|kind| kind != JobKind::WarmUp) || waiting.as_ref() == Some(name) {
                to_restart = Some(row.problem.clone());
            }
            row.outdate();
            has_changed = true;
        }
        if let Some(problem) = to_restart {
            self.start_on(JobKind::Judge, vec![problem]);
        }
        has_changed
    }

    /// Judges the current problem if it is outdated, once nothing else is going on.
    fn judge_outdated(&mut self) -> bool {
        let is_due = self.is_on_outdated_row() && !self.works_on_a_problem();
        if is_due {
            self.start(JobKind::Judge);
        }
        is_due
    }

    /// False if the workspace cannot be read now, as while Cargo.toml is half edited.
    pub fn reread(&mut self) -> bool {
        let found = crate::ui::here::quiet_workspace().map(|workspace| {
            self.changes.watch(&workspace);
            self.board.list(&workspace);
            self.workspace = Arc::new(workspace);
        });
        found.map_err(|error| self.board.complain(&error)).is_ok()
    }
}
