//! A language's commands, filled in for one program.

use crate::engine::build::{Mode, Options, java};
use crate::model::settings::{Language, Settings};
use crate::os::files;
use crate::os::process::Program;
use anyhow::{Context, Result, bail};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use which::which;

/// A compiler that rejects one of these gets the next.
const CPP_STANDARDS: [&str; 4] = ["-std=gnu++23", "-std=gnu++20", "-std=gnu++17", "-std=gnu++11"];

/// Where compilers and interpreters look for what a program includes or imports.
const SEARCH_PATHS: [&str; 7] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "CLASSPATH",
    "PYTHONPATH",
    "NODE_PATH",
];
/// Flags that may be joined to a path.
const PATH_FLAGS: [&str; 4] = ["-I", "-isystem", "-iquote", "@"];
/// For a runtime that needs a figure, where the judge's is unknown.
const USUAL_STACK_MIB: u32 = 256;

pub struct Recipe<'a> {
    language: &'a Language,
    /// The source in which the program starts.
    pub main: PathBuf,
    sources: Vec<PathBuf>,
    compiler: Vec<String>,
    flags: Vec<String>,
    include: Vec<PathBuf>,
    /// The judge's, as flags.
    defines: Vec<String>,
    pub variables: &'a [(String, String)],
    stack_mib: u32,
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
        options: &'a Options,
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
        let is_rust = language.name == "rust";
        if options.mode.is_for_debugging() {
            flags.extend(language.debug_flags.iter().flatten().cloned());
        } else if options.mode == Mode::OverflowChecks && is_rust {
            flags.extend(["-Coverflow-checks=on", "-Cdebuginfo=1"].map(String::from));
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
        let mut defines = Vec::new();
        for name in if is_rust { &options.judge.cfg } else { &options.judge.defines } {
            defines.extend(language.define_flag.iter().map(|flag| flag.replace("{name}", name)));
        }
        let mut recipe = Recipe {
            language,
            main: sources[0].clone(),
            sources,
            compiler,
            flags,
            include: settings.include_folders(),
            defines,
            variables: &options.judge.variables,
            stack_mib: options.judge.stack_mib.unwrap_or(USUAL_STACK_MIB),
            class: String::new(),
        };
        if !recipe.templates().any(|template| template.contains("{defines}")) {
            recipe.flags.append(&mut recipe.defines);
        }
        recipe.find_start(path)?;
        recipe.check_tools(path)?;
        Ok(recipe)
    }

    fn templates(&self) -> impl Iterator<Item = &String> {
        self.language.build.iter().chain(&self.language.run)
    }

    fn find_start(&mut self, path: &Path) -> Result<()> {
        if self.has_classes() {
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
            if !is_ours && which(&words[0]).is_err() {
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

    /// Such a language is compiled from copies that are named after their classes.
    pub fn has_classes(&self) -> bool {
        self.templates().any(|template| template.contains("{class}"))
    }

    pub fn is_code(&self, path: &Path) -> bool {
        let mut extensions = self.language.extensions.iter();
        extensions.any(|extension| files::has_extension(path, extension.trim_start_matches('.')))
    }

    /// Where the compiler runs.
    pub fn folder(&self) -> &Path {
        self.main.parent().unwrap_or(&self.main)
    }

    /// All that decides what is built, but for the files' contents and the compiler's version.
    pub fn identity(&self) -> String {
        let mut tools = Vec::new();
        for template in self.templates() {
            let words = self.fill(template, &self.flags, &self.sources, Path::new("."));
            let tool = words.ok().and_then(|words| which(&words[0]).ok()?.canonicalize().ok());
            tools.extend(tool.map(|tool| (files::stamp(&tool), tool)));
        }
        let paths = SEARCH_PATHS.map(std::env::var_os);
        let flags = (&self.flags, &self.include, &self.defines, self.variables);
        format!("{:?}", (self.language, &self.sources, flags, tools, paths))
    }

    pub fn version_command(&self) -> Option<Vec<OsString>> {
        self.fill(self.language.version.as_ref()?, &[], &[], Path::new(".")).ok()
    }

    /// The files and folders that the flags name.
    pub fn paths_in_flags(&self) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for flag in &self.flags {
            let joined = PATH_FLAGS.iter().find_map(|start| flag.strip_prefix(start));
            paths.push(self.folder().join(joined.unwrap_or(flag)));
        }
        paths.retain(|path| path.exists());
        paths
    }

    /// The user's own folders among those where the compiler looks for files.
    pub fn searched_folders(&self) -> Vec<PathBuf> {
        let mut folders =
            [&[self.folder().into()], &self.include[..], &self.paths_in_flags()].concat();
        for paths in SEARCH_PATHS.iter().filter_map(std::env::var_os) {
            folders.extend(std::env::split_paths(&paths).map(|path| self.folder().join(path)));
        }
        folders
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
        if self.has_classes() {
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
        let mut program = Program::default().args(words);
        for (name, value) in self.language.env.iter().flatten() {
            program = program.env(name, value);
        }
        Ok(program)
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
                "{defines}" => words.extend(self.defines.iter().map(Into::into)),
                "{include}" => {
                    words.extend(self.include.iter().map(|at| format!("-I{}", at.display()).into()))
                }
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
        let values: [(&str, OsString); 5] = [
            ("{source}", self.main.clone().into()),
            ("{program}", executable_in(folder).into()),
            ("{folder}", folder.into()),
            ("{class}", self.class.clone().into()),
            ("{stack}", self.stack_mib.to_string().into()),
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
