//! Problems that arrive from the browser.

use super::session::Session;
use crate::model::note::Note;
use crate::os::text::plural;
use crate::os::{files, interrupt};
use crate::tasks::import::listen::Arrival;
use crate::tasks::import::{self, Installed, Supplier};
use crate::ui::report::{STRONG, notes};
use std::path::PathBuf;

impl Session {
    /// Adds the problems that the browser sent, and turns to the first. False if nothing came.
    pub fn receive(&mut self, arrivals: Vec<Arrival>) -> bool {
        if arrivals.is_empty() {
            return false;
        }
        let request = import::Request { contest_names: true, unsolved: true, ..Default::default() };
        let (mut added, mut first) = (Vec::new(), None);
        for arrival in arrivals {
            let (problem, position) = match arrival {
                Arrival::Problem { problem, position, .. } => (problem, position),
                Arrival::Refused(why) => {
                    self.board.note(&Note::warning(format!("refused a request: {why}")));
                    continue;
                }
            };
            let failure = format!("cannot add `{}`", problem.title);
            match interrupt::shielded(|| {
                import::run(&self.workspace, Supplier::Browser(problem), &request)
            }) {
                Ok(installed) => {
                    if position == 1 {
                        first = installed.first().map(|installed| installed.name.clone());
                    }
                    added.extend(installed);
                }
                Err(error) => self.board.complain(&error.context(failure)),
            }
        }
        if !added.is_empty() && self.reread() {
            added.iter().for_each(|installed| self.introduce(installed));
        }
        if let Some(index) = first.and_then(|name| self.board.position(&name)) {
            self.board.current = index;
            self.to_open = self.board.rows[index].problem.source_path().map(PathBuf::from);
            self.warm_up();
        }
        true
    }

    fn introduce(&mut self, installed: &Installed) {
        let Installed { name, source, .. } = installed;
        if let Some(problem) = self.workspace.named(name) {
            let index = self.board.include(problem);
            self.board.rows[index].constraints = super::constraints::known(&problem.samples);
        }
        if installed.is_new {
            source.iter().for_each(|source| self.changes.skip(source));
        }
        let cases = plural(installed.new_cases + installed.known_cases, "case");
        let file = source.as_deref().map_or(format!("a file such as {name}.cpp"), files::shown);
        self.board.report(name, &format!("{STRONG}{name}{STRONG:#}: {cases}; solve it in {file}"));
        for note in &installed.notes {
            self.board.report(name, &notes::render(note));
        }
    }
}
