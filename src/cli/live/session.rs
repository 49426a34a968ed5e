//! A round in progress: what saves and results do to the board.

use super::board::{Board, Mark, Overlay, Pane};
use super::changes::{Changes, SamplesState};
use super::jobs::{Job, Judged, Proved, Task, Update};
use super::worker::Worker;
use super::{Ending, Message};
use crate::problem::config::Config;
use crate::report::{FAINT, warning_text};
use crate::scaffold::set::set;
use crate::workspace::{ProblemPaths, Workspace};
use anyhow::Result;
use std::collections::HashMap;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;

/// An editor's "save all" is judged whole, but a checkout of a whole archive is not.
const MAX_SAVED_AT_ONCE: usize = 8;
/// In place of a verdict, while a run has not given one.
const UNFINISHED: &str = "...";
const STOPPED: &str = "-";

pub struct Session {
    /// Kept between saves, since finding it runs cargo.
    pub workspace: Arc<Workspace>,
    pub board: Board,
    /// A file for the editor.
    pub to_open: Option<PathBuf>,
    /// Problems that were sent, and have no verdict yet.
    pub awaited: Vec<String>,
    /// The file that `Overlay::Question` asks about.
    pub unconfirmed: Option<Box<Proved>>,
    pub worker: Worker,
    pub messages: Sender<Message>,
    pub changes: Changes,
    /// The samples that each problem was last judged on, with our own changes since.
    judged_on: HashMap<String, SamplesState>,
    samples_may_differ: bool,
}

impl Session {
    pub fn new(
        workspace: Workspace,
        address: SocketAddr,
        messages: Sender<Message>,
        prints_lines: bool,
    ) -> Result<Session> {
        let mut board = Board::new(address, prints_lines);
        board.list(&workspace);
        let saved_last = workspace.saved_last().ok();
        board.current = saved_last.and_then(|problem| board.position(&problem.name)).unwrap_or(0);
        let mut session = Session {
            changes: Changes::new(&workspace, messages.clone())?,
            workspace: Arc::new(workspace),
            board,
            to_open: None,
            awaited: Vec::new(),
            unconfirmed: None,
            worker: Worker::new(messages.clone()),
            messages,
            judged_on: HashMap::new(),
            samples_may_differ: false,
        };
        session.warm_up();
        Ok(session)
    }

    pub fn handle(&mut self, message: Message) -> Option<Ending> {
        match message {
            Message::Input(event) => return self.take_input(&event),
            Message::Changed(path) => self.changes.note(path),
            Message::Update(update) => {
                let running = self.worker.running().filter(|running| !running.is_replaced)?;
                self.apply(&running.problem.clone(), update);
            }
            Message::JobEnded => self.end_job(),
            Message::Sending(name, update) => {
                if let Update::HandedIn(Mark { style, word, .. }) = &update {
                    self.awaited.retain(|awaited| *awaited != name);
                    self.board.notice = format!("{name} on the judge: {style}{word}{style:#}");
                }
                self.apply(&name, update);
            }
        }
        None
    }

    /// Starts `task` on the current problem, in place of all other work.
    pub fn start(&mut self, task: Task) {
        if let Some(row) = self.board.row() {
            self.start_on(task, vec![row.problem.clone()]);
        }
    }

    fn start_on(&mut self, task: Task, problems: Vec<ProblemPaths>) {
        self.board.notice.clear();
        self.give_up_submitting(task);
        self.mark_unfinished_as_stopped();
        let mut jobs = Vec::new();
        for problem in problems {
            let index = self.board.include(&problem);
            if jobs.is_empty() {
                self.board.current = index;
            }
            let row = &mut self.board.rows[index];
            row.pane = Pane::default();
            let mut tasks = vec![task];
            // `s` right after a save takes the place of its run, which is then made up for.
            if task == Task::Submit && row.result.as_ref().is_some_and(|mark| mark.word == STOPPED)
            {
                tasks.push(Task::Judge);
            }
            for task in tasks {
                if matches!(task, Task::Judge | Task::Debug) {
                    (row.result, row.fix) = (Some(Mark::new(FAINT, UNFINISHED, "")), Vec::new());
                    self.judged_on.insert(problem.name.clone(), SamplesState::of(&problem.samples));
                }
                jobs.push(Job {
                    task,
                    problem: problem.clone(),
                    workspace: self.workspace.clone(),
                });
            }
        }
        self.worker.replace_with(jobs);
    }

    /// A file that is being proved, or that waits for `y`, may be out of date once `next` starts.
    fn give_up_submitting(&mut self, next: Task) {
        let proving =
            self.worker.running().filter(|job| job.task == Task::Submit && !job.is_replaced);
        let mut name = proving.map(|job| job.problem.clone());
        if let Some(proved) = self.unconfirmed.take() {
            self.board.overlay = Overlay::None;
            name = Some(proved.problem);
        }
        if let Some(name) = name.filter(|_| next != Task::Submit) {
            self.board
                .tell(warning_text(format!("{name} was not submitted; press `s` on it again")));
        }
    }

    pub fn warm_up(&mut self) {
        if let (Some(row), None) = (self.board.row(), self.worker.running()) {
            let (problem, workspace) = (row.problem.clone(), self.workspace.clone());
            self.worker.replace_with(vec![Job { task: Task::WarmUp, problem, workspace }]);
        }
    }

    fn end_job(&mut self) {
        self.board.activity.clear();
        // The case that a stress test saves must not start a run that hides its report.
        if let Some(job) = self.worker.running().filter(|job| job.task == Task::Stress)
            && let Some(problem) = self.workspace.named(&job.problem)
        {
            self.judged_on.insert(problem.name.clone(), SamplesState::of(&problem.samples));
        }
        self.worker.start_next_after_end();
        if self.worker.running().is_none() {
            self.mark_unfinished_as_stopped();
        }
    }

    fn mark_unfinished_as_stopped(&mut self) {
        for row in &mut self.board.rows {
            if row.result.as_ref().is_some_and(|mark| mark.word == UNFINISHED) {
                row.result = Some(Mark::new(FAINT, STOPPED, "stopped"));
            }
        }
    }

    fn apply(&mut self, name: &str, update: Update) {
        if let Update::Report(text) | Update::FirstFailure(text) | Update::Diagnostics(text) =
            &update
        {
            self.board.print(text);
        }
        let Some(row) = self.board.row_named(name) else { return };
        match update {
            Update::Activity(text) => self.board.activity = text,
            Update::Report(text) => row.pane.add(&text),
            Update::FirstFailure(text) => row.pane.add_in_view(&text),
            Update::Diagnostics(text) => row.pane.add_diagnostics(&text),
            Update::HandedIn(mark) => row.handed_in = Some(mark),
            Update::Proved(proved) => self.hand_in(proved),
            Update::Judged(Judged { mark, passes, fix }) => {
                (row.result, row.fix) = (Some(mark), fix);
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
            self.judged_on.get(&problem.name) == Some(&SamplesState::of(&problem.samples));
        if is_current && Config::load(&problem.samples)?.unsolved == Some(true) {
            set(&self.workspace, &problem.samples, &["unsolved=".into()])?;
            self.judged_on.insert(problem.name.clone(), SamplesState::of(&problem.samples));
        }
        Ok(())
    }

    /// Judges what was saved. False if nothing was.
    pub fn follow_changes(&mut self) -> bool {
        let paths = self.changes.settled();
        if paths.is_empty() {
            return self.follow_samples();
        }
        if self.changes.needs_rereading(&self.workspace, &paths) && !self.reread() {
            return true;
        }
        let mut meaning = self.changes.meaning(&self.workspace, paths);
        self.samples_may_differ |= meaning.touches_samples;
        if !meaning.saved.is_empty() {
            meaning.saved.truncate(MAX_SAVED_AT_ONCE);
            self.start_on(Task::Judge, meaning.saved);
        } else if meaning.is_shared && self.board.row().is_some_and(|row| row.result.is_some()) {
            self.start(Task::Judge);
        }
        true
    }

    /// Judges the current problem again if its cases or settings have changed since its last run.
    fn follow_samples(&mut self) -> bool {
        let task = self.worker.running().map(|running| running.task);
        if !self.samples_may_differ || !matches!(task, None | Some(Task::Judge | Task::Debug)) {
            return false;
        }
        self.samples_may_differ = false;
        let Some(ProblemPaths { name, samples, .. }) = self.board.row().map(|row| &row.problem)
        else {
            return false;
        };
        let differs =
            self.judged_on.get(name).is_some_and(|then| *then != SamplesState::of(samples));
        if differs {
            self.start(Task::Judge);
        }
        differs
    }

    /// False if the workspace cannot be read now, as while Cargo.toml is half edited.
    pub fn reread(&mut self) -> bool {
        let found = Workspace::find().and_then(|workspace| {
            self.changes.watch(&workspace)?;
            self.board.list(&workspace);
            self.workspace = Arc::new(workspace);
            Ok(())
        });
        found.map_err(|error| self.board.complain(&error)).is_ok()
    }
}
