//! The command that opens gdb or lldb on a program, with its input attached.

use crate::model::settings::Settings;
use crate::model::solution::{Entry, Solution};
use crate::os::files;
use crate::os::process::Program;
use anyhow::{Result, bail};
use std::path::Path;

const GDB_SCRIPT: &str = include_str!("../assets/debugger/gdb_frames.py");
const LLDB_SCRIPT: &str = include_str!("../assets/debugger/lldb_frames.py");

pub struct Debugger {
    program: String,
    is_gdb: bool,
    is_for_rust: bool,
    /// How the path of the solution's file ends.
    source: String,
    /// Of `solve`, or what else a solution starts with.
    first_line: Option<usize>,
}

impl Debugger {
    pub fn for_solution(solution: &Solution, settings: &Settings) -> Result<Debugger> {
        let is_known = |path: &&Path| {
            settings.language_of(path).is_some_and(|it| ["rust", "c", "cpp"].contains(&&*it.name))
        };
        let Some(path) = solution.source.path().filter(is_known) else {
            bail!("a debugger opens on Rust, C and C++, and {} is none", solution.source.name());
        };
        let names = if cfg!(target_os = "macos") { ["lldb", "gdb"] } else { ["gdb", "lldb"] };
        let Some(name) = names.into_iter().find(|name| which::which(name).is_ok()) else {
            bail!("there is no gdb or lldb on the PATH; {}", how_to_get_one());
        };
        // These teach the debugger Rust's types. rustup has them even with no debugger to start.
        let (is_for_rust, wrapper) =
            (solution.source.rust_file().is_some(), format!("rust-{name}"));
        let has_wrapper = is_for_rust && which::which(&wrapper).is_ok();
        let (source, function) = match &solution.entry {
            // What is built may be a copy in another folder.
            Entry::Function(name) => (files::file_name(path), name.rsplit("::").next()),
            Entry::Program => (path.canonicalize()?.to_string_lossy().into(), None),
        };
        let text = files::read_text(path)?;
        let mut starts = function.into_iter().chain(["solve", "main", "new"]);
        Ok(Debugger {
            program: if has_wrapper { wrapper } else { name.into() },
            is_gdb: name == "gdb",
            is_for_rust,
            source,
            first_line: starts.find_map(|name| line_that_defines(name, &text)),
        })
    }

    /// With no `input` it reads the terminal. `folder` takes a script, and must outlive the run.
    pub fn around(
        &self,
        program: &Program,
        input: Option<&Path>,
        stops_at_start: bool,
        folder: &Path,
    ) -> Result<Program> {
        let script = folder.join("ojkit_frames.py");
        files::create(&script, if self.is_gdb { GDB_SCRIPT } else { LLDB_SCRIPT })?;
        let start = self.first_line.filter(|_| stops_at_start);
        let (mut words, flag, commands) = match self.is_gdb {
            true => (vec!["-q"], "-ex", self.gdb_commands(program, input, start, &script)?),
            false => (Vec::new(), "-o", self.lldb_commands(input, start, &script)),
        };
        words.extend(commands.iter().flat_map(|command| [flag, command]));
        words.push(if self.is_gdb { "--args" } else { "--" });
        let wrapped = program.clone().under(Program::new(&self.program).args(words));
        // Else a sanitizer ends the program before the debugger sees the fault.
        let wrapped = wrapped.env("UBSAN_OPTIONS", "abort_on_error=1");
        let wrapped = wrapped.env("ASAN_OPTIONS", "abort_on_error=1:detect_leaks=0");
        Ok(wrapped.env("OJKIT_SOURCE", &self.source))
    }

    fn gdb_commands(
        &self,
        program: &Program,
        input: Option<&Path>,
        start: Option<usize>,
        script: &Path,
    ) -> Result<Vec<String>> {
        let mut commands = vec!["set print thread-events off".into(), "set confirm off".into()];
        commands.push(format!("source {}", script.display()));
        if let Some(input) = input {
            // A shell reads this line, at each `run`.
            let (arguments, input) = (program.arguments(), input.to_string_lossy());
            let arguments = shlex::try_join(arguments.iter().map(|word| &**word))?;
            commands.push(format!("set args {arguments} < {}", shlex::try_quote(&input)?));
        }
        commands.extend(self.is_for_rust.then(|| "break rust_panic".into()));
        if let Some(line) = start {
            // gdb has no way to escape a quote, and the end of a path is enough for it.
            let after_quote =
                self.source.rsplit_once(['\'', '"']).and_then(|it| it.1.split_once('/'));
            let file = after_quote.map_or(&*self.source, |(_, end)| end);
            commands.push(format!("tbreak -source '{file}' -line {line}"));
        }
        commands.push("run".into());
        Ok(commands)
    }

    fn lldb_commands(
        &self,
        input: Option<&Path>,
        start: Option<usize>,
        script: &Path,
    ) -> Vec<String> {
        let quoted = |text: &str| {
            format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('`', "\\`"))
        };
        let mut commands = Vec::new();
        if let Some(input) = input {
            commands.push(format!(
                "settings set target.input-path {}",
                quoted(&input.to_string_lossy())
            ));
        }
        commands.extend(self.is_for_rust.then(|| "breakpoint set -n rust_panic".into()));
        if let Some(line) = start {
            commands.push(format!("breakpoint set -o true -f {} -l {line}", quoted(&self.source)));
        }
        commands.push("run".into());
        // Last, since lldb gives up at a command that fails, and it may lack Python.
        commands.push(format!("command script import {}", quoted(&script.to_string_lossy())));
        commands.push("script ojkit_frames.go_to_own_frame(lldb.debugger)".into());
        commands
    }
}

fn how_to_get_one() -> &'static str {
    match std::env::consts::OS {
        "macos" => "`xcode-select --install` brings lldb",
        "windows" => "`winget install LLVM.LLVM` brings lldb, and MSYS2 has gdb",
        _ => "install gdb, as with `sudo apt install gdb` or `sudo dnf install gdb`",
    }
}

/// By its text, since a debugger knows a Rust function only with its crate's name. A definition has
/// `fn` or a type before the name, and is no statement.
fn line_that_defines(name: &str, text: &str) -> Option<usize> {
    let defines = |line: &str| {
        let code = line.split("//").next().unwrap_or("").trim();
        let Some((before, after)) = code.split_once(&format!(" {name}")) else { return false };
        let follows_type = before.ends_with(|c: char| c.is_alphanumeric() || "_>&*".contains(c));
        follows_type
            && !before.contains(['(', '=', '"'])
            && !matches!(before.rsplit(' ').next(), Some("return" | "if" | "while" | "match"))
            && after.trim_start().starts_with(['(', '<'])
            && !code.ends_with(';')
    };
    text.lines().position(defines).map(|index| index + 1)
}

#[cfg(test)]
mod tests {
    use super::line_that_defines;

    #[test]
    fn a_definition_is_told_from_a_call_and_a_declaration() {
        for definition in
            ["pub fn solve<T>(a: T) {", "vector<int> solve (int n)", "int solve() { f(); }"]
        {
            let others =
                "// fn solve()\nvoid solve();\nif solve() {\nlet a = 1 * solve(\nfn solved() {";
            assert_eq!(line_that_defines("solve", &format!("{others}\n{definition}")), Some(6));
        }
    }
}
