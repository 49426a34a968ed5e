//! What the rows said, for the next start of the screen.

use super::board::{HandedIn, Label, Pane, Row, State};
use crate::model::workspace::Workspace;
use crate::os::files;
use crate::os::text::{Hash, visible};
use crate::ui::report::{BAD, FAINT, GOOD, UNSURE};
use anstyle::Style;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;

const STYLES: [Style; 4] = [FAINT, GOOD, BAD, UNSURE];

pub struct Memory {
    path: PathBuf,
    rows: BTreeMap<String, Stored>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Stored {
    /// Of the code and the samples that the labels are about.
    state: u64,
    result: Option<StoredLabel>,
    large: Option<StoredLabel>,
    handed_in: Option<StoredLabel>,
    was_sent: bool,
    is_outdated: bool,
}

/// An index into `STYLES`, the word and the detail.
type StoredLabel = (usize, String, String);

fn stored(label: &Label) -> StoredLabel {
    let style = STYLES.iter().position(|style| *style == label.style).unwrap_or(0);
    (style, label.word.clone(), label.detail.clone())
}

fn restored((style, word, detail): &StoredLabel) -> Label {
    Label::new(*STYLES.get(*style).unwrap_or(&FAINT), &visible(word), &visible(detail))
}

impl Memory {
    pub fn open(workspace: &Workspace) -> Memory {
        let path = workspace.cache.join(format!("live/{}.json", Hash::of_path(&workspace.root)));
        Memory { rows: files::read_cache(&path), path }
    }

    pub fn knows(&self, row: &Row) -> bool {
        self.rows.contains_key(&row.problem.name)
    }

    /// `state` is the problem's now. After a change, only what the judge has is worth showing.
    pub fn recall(&self, row: &mut Row, state: Hash) {
        let Some(then) = self.rows.get(&row.problem.name) else { return };
        let is_unchanged = then.state == state.0;
        row.handed_in = then.handed_in.as_ref().map(|label| HandedIn {
            label: restored(label),
            progress: None,
            was_sent: then.was_sent,
            is_outdated: then.is_outdated || !is_unchanged,
        });
        if let (Some(result), true) = (&then.result, is_unchanged) {
            (row.state, row.large) =
                (State::Judged(restored(result)), then.large.as_ref().map(restored));
            row.pane = Pane::of("Unchanged since it was judged; `r` judges it again.");
        }
    }

    /// Each row comes with the state that it was judged in, unless that has changed since.
    pub fn keep<'a>(&mut self, rows: impl Iterator<Item = (&'a Row, Option<Hash>)>) {
        let mut differs = false;
        for (row, state) in rows {
            let result = if let State::Judged(label) = &row.state { Some(label) } else { None };
            let handed_in = row.handed_in.as_ref();
            if result.is_none() && handed_in.is_none() && !self.knows(row) {
                continue;
            }
            let now = Stored {
                state: state.map_or(0, |state| state.0),
                result: result.map(stored),
                large: row.large.as_ref().map(stored),
                handed_in: handed_in.map(|it| stored(&it.label)),
                was_sent: handed_in.is_some_and(|it| it.was_sent),
                is_outdated: handed_in.is_some_and(|it| it.is_outdated),
            };
            differs |= self.rows.get(&row.problem.name) != Some(&now);
            self.rows.insert(row.problem.name.clone(), now);
        }
        // The screen works as well without it.
        if differs && let Ok(json) = serde_json::to_vec(&self.rows) {
            let _ = files::replace(&self.path, json);
        }
    }
}
