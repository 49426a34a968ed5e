//! A folder to run the tool in, and assertions on what it did.

use crate::slot::{Slot, files_in};
use serde_json::Value;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use tempfile::TempDir;

pub const OJKIT: &str = env!("CARGO_BIN_EXE_ojkit");
pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");
pub const BUILDS: &str = env!("CARGO_TARGET_TMPDIR");

/// The command for one of the behaviours in `programs/actor.rs`.
pub fn actor(role: &str) -> String {
    static PROGRAM: LazyLock<String> = LazyLock::new(|| {
        let program = format!("{BUILDS}/actor");
        let source = format!("{REPOSITORY}/tests/cli/programs/actor.rs");
        let mut rustc = Command::new("rustc");
        assert!(
            rustc.args(["--edition=2024", &source, "-o", &program]).status().unwrap().success()
        );
        program
    });
    format!("'{}' {role}", *PROGRAM)
}

/// For a test that needs more than Rust: `if !has_programs(&["g++"]) { return; }`.
pub fn has_programs(names: &[&str]) -> bool {
    let is_there = |name: &&str| {
        std::env::split_paths(&std::env::var_os("PATH").unwrap()).any(|at| at.join(name).is_file())
    };
    let missing = names.iter().find(|name| !is_there(name));
    if let Some(name) = missing {
        skip(name);
    }
    missing.is_none()
}

/// Says that this test is skipped for want of `what`. `.ci/run` forbids that.
pub fn skip(what: &str) {
    assert!(std::env::var_os("OJKIT_NO_SKIPS").is_none(), "this test needs {what}");
    let test = std::thread::current().name().unwrap_or("a test").to_string();
    // Not `eprintln!`, whose text the test runner hides when a test passes.
    let _ = writeln!(std::io::stderr(), "skipped {test}: it needs {what}");
}

pub fn repository_file(path: &str) -> String {
    fs::read_to_string(Path::new(REPOSITORY).join(path)).unwrap()
}

pub fn add_crate(sandbox: &Sandbox, name: &str, manifest_end: &str, source: &str) {
    let manifest = format!("[package]\nname = '{name}'\nedition = '2021'\n{manifest_end}");
    sandbox.write(&format!("{name}/Cargo.toml"), manifest);
    sandbox.write(&format!("{name}/src/lib.rs"), source);
}

/// `text` with its one `old` replaced, so that a reworded source cannot make a test vacuous.
#[track_caller]
pub fn replace_once(text: &str, old: &str, new: &str) -> String {
    assert_eq!(text.matches(old).count(), 1, "`{old}` must occur once");
    text.replace(old, new)
}

#[track_caller]
pub fn wait_until(what: &str, mut done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub fn interrupt(child: &std::process::Child) {
    assert!(signal("-INT", &child.id().to_string()));
}

pub fn assert_ends_on_ctrl_c(tool: &mut std::process::Child) {
    interrupt(tool);
    wait_until("the tool ends", || tool.try_wait().unwrap().is_some());
    assert_eq!(tool.wait().unwrap().code(), Some(130));
}

/// Whether the process was there to receive it.
pub fn signal(flag: &str, pid: &str) -> bool {
    let mut kill = Command::new("sh");
    kill.args(["-c", "kill \"$0\" \"$1\"", flag, pid]).output().unwrap().status.success()
}

pub struct Sandbox {
    folder: PathBuf,
    _temporary_folder: TempDir,
    /// For the temporary files that the tool keeps for its user.
    leftovers: TempDir,
    slot: Option<Slot>,
}

impl Sandbox {
    pub fn new() -> Self {
        let [folder, leftovers] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        Sandbox { folder: folder.path().into(), _temporary_folder: folder, leftovers, slot: None }
    }

    /// One case, `1 2` with the answer `3`, in the folder `cases`.
    pub fn with_a_sum() -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("cases/1.in", "1 2\n").write("cases/1.out", "3\n");
        sandbox
    }

    /// For tests that build with cargo.
    pub fn building() -> Self {
        Sandbox::in_slot(&["usual-1", "usual-2"])
    }

    /// For those that build with overflow checks, which needs the dependencies once more.
    pub fn building_checked() -> Self {
        Sandbox::in_slot(&["usual-1"])
    }

    /// For those that build the released library or run `cargo test`, which no other test needs.
    pub fn building_apart() -> Self {
        Sandbox::in_slot(&["apart"])
    }

    fn in_slot(names: &[&str]) -> Self {
        let slot = Slot::take(names);
        Sandbox { folder: slot.workspace(), slot: Some(slot), ..Sandbox::new() }
    }

    pub fn target_folder(&self) -> PathBuf {
        self.slot.as_ref().map_or(self.path("target"), Slot::target_folder)
    }

    pub fn init(self) -> Self {
        self.run("init .").succeeds();
        self.with_earlier_library()
    }

    pub fn with_earlier_library(self) -> Self {
        self.slot.iter().for_each(Slot::reuse_library);
        self
    }

    /// Adds one of this repository's problems, with its samples.
    pub fn copy_problem(&self, name: &str) -> &Self {
        let source = format!("src/bin/{name}.rs");
        self.write(&source, repository_file(&source));
        self.shell(&format!("cp -R '{REPOSITORY}/samples/{name}' samples/")).succeeds();
        self
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.join(path)
    }

    pub fn has(&self, path: &str) -> bool {
        self.path(path).exists()
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
        self
    }

    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) -> &Self {
        self.write(path, replace_once(&self.read(path), old, new))
    }

    /// Every file with its content, to show that nothing changed.
    pub fn contents(&self) -> Vec<(PathBuf, Option<Vec<u8>>)> {
        files_in(&self.folder)
    }

    pub fn program(&self, program: &str) -> Command {
        let tool_folder = Path::new(OJKIT).parent().unwrap().display();
        let mut command = Command::new(program);
        command
            .current_dir(self.path(""))
            .stdin(Stdio::null())
            .env("TMPDIR", self.leftovers.path());
        command.env("PATH", format!("{tool_folder}:{}", std::env::var("PATH").unwrap()));
        command.env("XDG_CONFIG_HOME", self.path("settings")).env("CARGO_NET_OFFLINE", "true");
        command.env("XDG_CACHE_HOME", self.leftovers.path().join("cache"));
        // No login of the developer's is in reach, and no browser opens. Only Rust stays theirs.
        command.env("HOME", self.leftovers.path()).env("BROWSER", "true");
        for (name, usual) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
            if std::env::var_os(name).is_none() {
                command.env(name, std::env::home_dir().unwrap().join(usual));
            }
        }
        for name in [
            "EDITOR",
            "VISUAL",
            "RUST_BACKTRACE",
            "CI",
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "NETRC",
            "SUBMITBASEURL",
            "SUBMITCONTEST",
            "CLICOLOR_FORCE",
            "NO_COLOR",
        ] {
            command.env_remove(name);
        }
        match self.slot {
            Some(_) => command.env("CARGO_TARGET_DIR", self.target_folder()),
            None => command.env_remove("CARGO_TARGET_DIR"),
        };
        command
    }

    /// `ojkit` with arguments that are split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(OJKIT);
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    pub fn pipe(&self, input: &str, arguments: &str) -> Run {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(input.as_bytes()).unwrap();
        Run::of(self.command(arguments).stdin(file.reopen().unwrap()))
    }

    pub fn shell(&self, script: &str) -> Run {
        Run::of(self.program("bash").args(["-ec", script]))
    }

    /// Judges `command` on the folder `cases`.
    pub fn judge(&self, command: &str, flags: &str) -> Run {
        Run::of(self.command(&format!("test --samples cases {flags}")).args(["--command", command]))
    }
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Run {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.exits(0)
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert!(all.contains(text), "`{text}` is not in:\n{all}");
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert!(!all.contains(text), "`{text}` is in:\n{all}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("no JSON: {self:?}"))
    }

    /// One key of each case of the first problem in a `--json` report.
    #[track_caller]
    pub fn each(&self, key: &str) -> Vec<Value> {
        let report = self.json();
        let cases = report["problems"][0]["cases"].as_array();
        cases.unwrap_or_else(|| panic!("{report}")).iter().map(|case| case[key].clone()).collect()
    }
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Run {
        let text = |bytes| String::from_utf8(bytes).expect("the tool prints only UTF-8");
        Run { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}
