//! Problems from elsewhere. Each format's reader returns an `Imported`. Nothing here touches the
//! workspace, or runs what it reads.

pub mod advice;
pub mod archive;
pub mod companion;
mod compete;
mod cph;
pub mod origin;
mod packages;
pub mod plain;
mod statement;
pub mod userscript;

use crate::model::names;
use crate::model::note::{Fix, Note};
use crate::model::problem::Setting;
use crate::model::problem::config::{self, Config};
use crate::os::{files, text};
use anyhow::{Result, bail};
use archive::{Content, Package};
use encoding_rs::Encoding;
use origin::{Hints, Origin};
use std::path::Path;

const MAX_NOTES: usize = 50;

#[derive(Default)]
pub struct Imported {
    pub title: String,
    /// What the bin is named after, if not the title.
    pub short_name: Option<String>,
    /// The import task fills in the title, and the judge, contest and letter where they are missing.
    pub config: Config,
    pub hints: Hints,
    /// For a function problem: the code in the site's editor, or nothing if it was not pasted.
    pub stub: Option<String>,
    pub cases: Vec<Case>,
    /// The text of its `format.txt`, if its statement could be read.
    pub description: Option<String>,
    /// It is a statement whose samples Competitive Companion may have brought before.
    pub follows_samples: bool,
    /// A checker's sources and any other file that is no case, by its path in the samples folder.
    pub other_files: Vec<(String, Content)>,
    /// What was assumed, or could not be carried over.
    pub notes: Vec<Note>,
}

pub struct Case {
    pub name: String,
    pub input: Content,
    pub answer: Option<Content>,
}

impl Imported {
    pub fn new(title: &str) -> Imported {
        Imported { title: title.into(), ..Imported::default() }
    }

    pub fn origin(&self) -> Origin {
        Origin::of(self.config.url.as_deref(), &self.title, &self.hints)
    }

    pub fn note(&mut self, text: impl Into<String>) {
        self.add_note(Note::info(text));
    }

    /// A note whose fix is `settings`. `when` completes "..., run this".
    fn suggest(&mut self, text: &str, when: &'static str, settings: Vec<Setting>) {
        self.add_note(Note::info(text).with_fix(Fix::Set {
            when,
            problem: String::new(),
            settings,
        }));
    }

    fn add_note(&mut self, note: Note) {
        if self.notes.len() < MAX_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Those that its notes suggest.
    fn suggested(&self) -> Vec<&Setting> {
        let mut all = Vec::new();
        for note in &self.notes {
            if let Some(Fix::Set { settings, .. }) = &note.fix {
                all.extend(settings);
            }
        }
        all
    }

    pub fn add_sample(&mut self, input: String, answer: Option<String>) {
        let name = format!("sample-{}", self.cases.len() + 1);
        let content = |text: String| {
            Content::Text(text::with_last_newline(as_typed(&text).replace('−', "-")))
        };
        self.cases.push(Case { name, input: content(input), answer: answer.map(content) });
    }

    /// Like `add_sample`, but an interactive problem's sample is kept only for reading: it shows a
    /// dialogue, and an interactor would fail on it as its input.
    fn add_shown_sample(&mut self, input: String, answer: Option<String>) {
        match answer {
            Some(answer) if self.config.is_interactive() && !answer.trim().is_empty() => {
                let name = format!("dialogue-{}.txt", self.other_files.len() + 1);
                let (input, answer) = (input.trim_end(), answer.trim_end());
                let text = format!("The judge says:\n{input}\n\nThe solution says:\n{answer}\n");
                self.other_files.push((name, Content::Text(text)));
                self.note(
                    "its sample is a dialogue, so it is saved as dialogue-1.txt and is no case",
                );
            }
            answer => self.add_sample(input, answer),
        }
    }

    /// The files that its judge uses in place of standard input and output.
    pub fn set_files(&mut self, input: Option<String>, output: Option<String>) {
        let is_plain = |name: &String| !name.is_empty() && names::safe_path(name) == *name;
        let mut usable = |name: Option<String>| match name {
            Some(name) if !is_plain(&name) || name.contains('/') => {
                self.note(format!("its judge's file `{name}` is left out: it is no plain name"));
                None
            }
            name => name,
        };
        let (input, output) = (usable(input), usable(output));
        (self.config.input_file, self.config.output_file) = (input, output);
    }

    /// The id and the size of the contest that it was sent with, if any.
    pub fn batch(&self) -> Option<(&str, u64)> {
        self.hints.batch.as_ref().map(|batch| (&*batch.id, batch.size))
    }

    /// Its place in that contest, from 1: its letter where nothing else gives one.
    pub fn set_position(&mut self, position: u64) {
        if let Some(batch) = &mut self.hints.batch {
            batch.position = Some(position);
        }
    }

    /// A limit that makes no sense is left out, with a note.
    pub fn set_limits(&mut self, seconds: Option<f64>, mebibytes: Option<f64>) {
        match seconds.map(config::check_seconds).transpose() {
            Ok(seconds) => self.config.time_limit = seconds,
            Err(why) => self.note(format!("its time limit is left out: {why}")),
        }
        match mebibytes.map(|size| config::check_mebibytes(size.ceil() as u64)).transpose() {
            Ok(size) => self.config.memory_limit = size,
            Err(why) => self.note(format!("its memory limit is left out: {why}")),
        }
    }
}

/// Without the spaces that pages use only for their looks.
fn as_typed(text: &str) -> String {
    text.replace('\u{a0}', " ").replace(['\u{200b}', '\u{feff}'], "")
}

/// Recognises the format by the content; `-` is standard input.
pub fn read(path: &Path) -> Result<Vec<Imported>> {
    let bytes = if path == "-" {
        files::read_limited(std::io::stdin(), files::MAX_TEXT)?
    } else if path.is_dir() {
        let of_cph = cph::read_folder(path)?;
        if !of_cph.is_empty() {
            return Ok(of_cph);
        }
        return from_package(&Package::of_folder(path)?, path);
    } else if packages::is_manifest(&files::file_name(path)) {
        return read(&std::path::absolute(path)?.with_file_name(""));
    } else if path.is_file()
        && [b"PK\x03\x04", b"PK\x05\x06"].map(Vec::from).contains(&files::read_part(path, 0, 4)?)
    {
        return from_package(&Package::of_zip(path)?, &path.with_extension(""));
    } else {
        files::read_limited(files::open(path)?, files::MAX_TEXT)?
    };
    from_file(&bytes, path)
}

fn from_package(package: &Package, path: &Path) -> Result<Vec<Imported>> {
    let name = telling_name(path).unwrap_or("problem".into());
    let problems = packages::read(package, &name)?;
    if problems.is_empty() { Ok(vec![plain::read(package, &name)?]) } else { Ok(problems) }
}

fn from_file(bytes: &[u8], path: &Path) -> Result<Vec<Imported>> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if bytes.starts_with(b"%PDF") {
        bail!("it is a PDF; copy its text into a file and import that");
    }
    let text = match extension.starts_with("htm") {
        true => declared_encoding(bytes).decode(bytes).0.replace("\r\n", "\n"),
        false => text::decode(bytes)?,
    };
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_json = text.trim_start().trim_start_matches("json").trim_start().starts_with('{');
    if text.trim().is_empty() {
        bail!("it is empty")
    } else if is_json || extension == "json" || extension == "prob" {
        Ok(vec![companion::read(&text, Some(path))?])
    } else if text.lines().any(compete::is_type_line) || extension == "yml" || extension == "yaml" {
        Ok(vec![compete::read(&text, path)?])
    } else {
        statement::read(&text, Some(&*stem).filter(|stem| !is_generic(stem)))
    }
}

/// That of the page's `<meta>`. A browser that saves a page as UTF-8 may leave the old one there.
fn declared_encoding(page: &[u8]) -> &'static Encoding {
    let head = String::from_utf8_lossy(&page[..page.len().min(4096)]).to_ascii_lowercase();
    let label =
        head.split_once("charset=").map_or("", |(_, rest)| rest.trim_start_matches(['"', '\'']));
    let label = label.split(['"', '\'', '>', ';', ' ', '/']).next().unwrap_or("");
    let declared = Encoding::for_label(label.as_bytes()).map(Encoding::output_encoding);
    declared.filter(|_| std::str::from_utf8(page).is_err()).unwrap_or(encoding_rs::UTF_8)
}

fn is_generic(name: &str) -> bool {
    const NAMES: &str =
        "- cases data index page problem sample samples statement stdin task test testcases tests";
    name.parse::<u8>().is_ok() || NAMES.split(' ').any(|generic| name.eq_ignore_ascii_case(generic))
}

/// The folder's name, or its parent's where it is just called `test` or the like.
fn telling_name(path: &Path) -> Option<String> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path)).ok()?;
    path.ancestors()
        .take(2)
        .map(files::file_name)
        .find(|name| !name.is_empty() && !is_generic(name))
}
