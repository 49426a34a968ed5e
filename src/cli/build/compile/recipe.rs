//! A language's commands, filled in for one program.

use crate::build::{Mode, Options, java};
use crate::files;
use crate::process::Program;
use crate::settings::{Language, Settings};
use anyhow::{Context, Result, bail};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// A compiler that rejects one of these gets the next.
const CPP_STANDARDS: [&str; 4] = ["-std=gnu++23", "-std=gnu++20", "-std=gnu++17", "-std=gnu++11"];

pub struct Recipe<'a> {
    language: &'a Language,
    /// The source in which the program starts.
    pub main: PathBuf,
    sources: Vec<PathBuf>,
    compiler: Vec<String>,
    flags: Vec<String>,
    include: Vec<String>,
    /// The class to start, for a language whose command asks for one.
    class: String,
}

pub fn executable_in(folder: &Path) -> PathBuf {
    folder.join(format!("main{}", std::env::consts::EXE_SUFFIX))
}

impl<'a> Recipe<'a> {
    /// `own_files` are the file `path`, or all in the folder `path`.
    pub fn new(
        settings: &'a Settings,
        path: &Path,
        own_files: &[PathBuf],
        options: &Options,
    ) -> Result<Recipe<'a>> {
        let mut sources = own_files.to_vec();
        sources.retain(|file| file == path || file.parent() == Some(path));
        let languages = sources.iter().filter_map(|file| settings.language_of(file));
        // A compiled program may have a helper script beside it, and C++ may call C.
        let Some(language) = languages.max_by_key(|l| (l.build.is_some(), l.name == "cpp")) else {
            bail!(
                "{} is in no language that ojkit knows; add one under [languages] in {}, or give a command",
                files::shown(path),
                Settings::shown_path()
            );
        };
        sources.retain(|file| settings.language_of(file).is_some_and(|l| l.name == language.name));

        let mut flags = language.flags.clone().unwrap_or_default();
        if options.mode != Mode::Release {
            flags.extend(language.debug_flags.iter().flatten().cloned());
        }
        for feature in &options.features {
            flags.extend(
                language.feature_flag.iter().map(|flag| flag.replace("{feature}", feature)),
            );
        }
        let compiler = match language.compiler.as_deref().unwrap_or("") {
            whole if Path::new(whole).is_file() => vec![whole.into()],
            line => line.split_whitespace().map(String::from).collect(),
        };
        let include =
            settings.include.iter().map(|folder| format!("-I{}", expanded(folder).display()));
        let (main, class) = (sources[0].clone(), String::new());
        let mut recipe =
            Recipe { language, main, sources, compiler, flags, include: include.collect(), class };
        recipe.find_start(path)?;
        recipe.check_tools(path)?;
        Ok(recipe)
    }

    fn templates(&self) -> impl Iterator<Item = &String> {
        self.language.build.iter().chain(&self.language.run)
    }

    fn find_start(&mut self, path: &Path) -> Result<()> {
        if self.is_self_contained() {
            for source in &self.sources {
                if let Some(class) = java::classes(&files::read_text(source)?).main {
                    (self.main, self.class) = (source.clone(), class);
                    return Ok(());
                }
            }
            self.class = files::file_name(&self.main.with_extension(""));
        } else if self.sources.len() > 1 && self.templates().any(|line| line.contains("{source}")) {
            let is_main =
                |file: &&PathBuf| file.file_stem().is_some_and(|s| s == "main" || s == "__main__");
            let main = self.sources.iter().find(is_main).with_context(|| {
                format!("{} has several source files and none is called `main`", files::shown(path))
            })?;
            self.main = main.clone();
        }
        Ok(())
    }

    fn check_tools(&self, path: &Path) -> Result<()> {
        let name = &self.language.name;
        for template in self.templates() {
            let words = self
                .fill(template, &self.flags, &self.sources, Path::new("."))
                .with_context(|| format!("[languages.{name}] in {}", Settings::shown_path()))?;
            let is_ours = template.starts_with("{program}") || template.starts_with("{folder}");
            if !is_ours && locate(Path::new(&words[0])).is_none() {
                bail!(
                    "{} needs `{}`, which was not found; install it, or name another under [languages.{name}] in {}",
                    files::shown(path),
                    words[0].display(),
                    Settings::shown_path()
                );
            }
        }
        Ok(())
    }

    pub fn is_compiled(&self) -> bool {
        self.language.build.is_some()
    }

    /// Java is compiled from copies, so it reads nothing that lies beside its sources.
    pub fn is_self_contained(&self) -> bool {
        self.templates().any(|template| template.contains("{class}"))
    }

    /// All that decides what is built, but for the files' contents.
    pub fn identity(&self) -> String {
        let tool = self.compiler.first().and_then(|name| locate(Path::new(name)));
        let tool = tool.and_then(|path| path.canonicalize().ok());
        let version = tool.as_deref().map(files::stamp);
        format!("{:?}", (self.language, &self.sources, &self.flags, &self.include, tool, version))
    }

    /// The flags as stated, then with each older C++ standard.
    fn flag_sets(&self) -> Vec<Vec<String>> {
        let mut sets = vec![self.flags.clone()];
        if let Some(at) = self.flags.iter().position(|flag| flag == CPP_STANDARDS[0]) {
            for older in &CPP_STANDARDS[1..] {
                let mut flags = self.flags.clone();
                flags[at] = older.to_string();
                sets.push(flags);
            }
        }
        sets
    }

    pub fn header_commands(&self) -> Vec<Vec<OsString>> {
        let Some(template) = &self.language.headers else { return Vec::new() };
        let fill = |flags: &Vec<String>| self.fill(template, flags, &self.sources, Path::new("."));
        self.flag_sets().iter().flat_map(fill).collect()
    }

    /// Commands that build into `folder`, to be tried in order.
    pub fn build_commands(&self, folder: &Path) -> Result<Vec<Vec<OsString>>> {
        let mut sources = self.sources.clone();
        if self.is_self_contained() {
            for source in &mut sources {
                let text = files::read_text(source)?;
                let mut copy = folder.join(files::file_name(source));
                if let Some(class) = java::classes(&text).public {
                    copy =
                        folder.join(class).with_extension(source.extension().unwrap_or_default());
                }
                files::replace(&copy, text)?;
                *source = copy;
            }
        }
        let template = self.language.build.as_deref().unwrap_or("");
        self.flag_sets().iter().map(|flags| self.fill(template, flags, &sources, folder)).collect()
    }

    pub fn program(&self, folder: &Path) -> Result<Program> {
        let template = self.language.run.as_deref().unwrap_or("{program}");
        let words = self.fill(template, &self.flags, &self.sources, folder)?;
        Ok(Program::default().args(words))
    }

    /// The template is split first, so that a path with spaces or quotes stays one word.
    fn fill(
        &self,
        template: &str,
        flags: &[String],
        sources: &[PathBuf],
        folder: &Path,
    ) -> Result<Vec<OsString>> {
        let parts = shlex::split(template)
            .with_context(|| format!("`{template}` has an unclosed quote"))?;
        let mut words: Vec<OsString> = Vec::new();
        for part in parts {
            match &*part {
                "{compiler}" => words.extend(self.compiler.iter().map(Into::into)),
                "{flags}" => words.extend(flags.iter().map(Into::into)),
                "{include}" => words.extend(self.include.iter().map(Into::into)),
                "{sources}" => words.extend(sources.iter().map(Into::into)),
                _ => words.push(self.fill_word(&part, folder)),
            }
        }
        if words.is_empty() {
            bail!("the command `{template}` is empty");
        }
        Ok(words)
    }

    fn fill_word(&self, mut rest: &str, folder: &Path) -> OsString {
        let values: [(&str, OsString); 4] = [
            ("{source}", self.main.clone().into()),
            ("{program}", executable_in(folder).into()),
            ("{folder}", folder.into()),
            ("{class}", self.class.clone().into()),
        ];
        let mut word = OsString::new();
        while let Some(first) = rest.chars().next() {
            let plain = &rest[..first.len_utf8()];
            let known = values.iter().find(|(name, _)| rest.starts_with(name));
            word.push(known.map_or(plain.as_ref(), |(_, value)| value.as_os_str()));
            rest = &rest[known.map_or(plain.len(), |(name, _)| name.len())..];
        }
        word
    }
}

/// `~` is the home folder, and a relative path starts beside settings.toml.
fn expanded(folder: &Path) -> PathBuf {
    match (folder.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => files::settings_folder().unwrap_or_default().join(folder),
    }
}

/// Where the system would find the program `name`.
fn locate(name: &Path) -> Option<PathBuf> {
    let mut candidates = vec![name.to_path_buf()];
    if name.components().count() == 1 {
        let folders = std::env::var_os("PATH")?;
        candidates = std::env::split_paths(&folders).map(|folder| folder.join(name)).collect();
    }
    let spellings =
        |path: PathBuf| [path.with_added_extension(std::env::consts::EXE_EXTENSION), path];
    candidates.into_iter().flat_map(spellings).find(|path| path.is_file())
}
