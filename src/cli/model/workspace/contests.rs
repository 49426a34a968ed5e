//! The contests that a workspace's problems belong to.

use super::{ProblemPaths, Workspace};
use crate::model::problem::config;
use crate::os::files;
use crate::os::formats::parse_toml;
use crate::os::text::natural_order;
use serde::Deserialize;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub struct Contest {
    pub id: String,
    /// In the order of their letters.
    pub members: Vec<Member>,
}

pub struct Member {
    /// Empty if the problem has none.
    pub letter: String,
    pub problem: ProblemPaths,
}

#[derive(Default, Deserialize)]
struct Place {
    contest: Option<String>,
    letter: Option<String>,
}

impl Workspace {
    /// The file in which each import notes its contest.
    pub fn latest_contest_file(&self) -> PathBuf {
        self.samples(".latest-contest")
    }

    /// From the oldest to the latest.
    pub fn contests(&self) -> Vec<Contest> {
        let mut by_id: HashMap<String, Vec<Member>> = HashMap::new();
        for problem in self.problems() {
            if let Place { contest: Some(id), letter } = place_of(&problem.samples) {
                let letter = letter.unwrap_or_default();
                by_id.entry(id).or_default().push(Member { letter, problem: problem.clone() });
            }
        }
        let mut contests = Vec::new();
        for (id, mut members) in by_id {
            members.sort_by(|a, b| natural_order(&a.letter, &b.letter));
            contests.push(Contest { id, members });
        }
        let noted = files::read_text(&self.latest_contest_file()).unwrap_or_default();
        contests.sort_by(|a, b| natural_order(&a.id, &b.id));
        contests.sort_by_cached_key(|contest| (contest.id == noted.trim(), contest.added_at()));
        contests
    }
}

impl Contest {
    fn added_at(&self) -> Option<SystemTime> {
        let made_at = |member: &Member| {
            let folder = member.problem.samples.metadata().ok()?;
            folder.created().or_else(|_| folder.modified()).ok()
        };
        self.members.iter().filter_map(made_at).max()
    }
}

/// Reads only the lines that matter. That is quick, and a mistake elsewhere in the file does not
/// make the problem's letter mean another problem.
fn place_of(samples: &Path) -> Place {
    let text = files::read_text(&samples.join(config::FILE)).unwrap_or_default();
    let mut place = Place::default();
    for line in text.split(['\n', '\r']) {
        let key = line.trim_start().trim_start_matches(['"', '\'']);
        if key.starts_with("contest") || key.starts_with("letter") {
            let found: Place = parse_toml(line).unwrap_or_default();
            place.contest = place.contest.or(found.contest);
            place.letter = place.letter.or(found.letter);
        }
    }
    place
}
