//! The program of the unit tests has no `main` of ours, so one of its tests is the launcher.

use super::Launcher;
use crate::os::process::{Exit, Launch, Limits, Program, Stdin};
use std::process::Command;
use std::time::Duration;

const IS_LAUNCHER: &str = "OJKIT_TEST_IS_LAUNCHER";

/// The test runner prints on stdout, so the replies' pipe waits as descriptor 3.
pub fn command() -> std::io::Result<Command> {
    let test =
        format!("{}::a_launcher_runs_a_program", module_path!().trim_start_matches("ojkit::"));
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"exec "$0" --exact "$1" --test-threads=1 3>&1 >/dev/null"#]);
    shell.arg(std::env::current_exe()?).arg(test).env(IS_LAUNCHER, "1");
    Ok(shell)
}

#[test]
fn a_launcher_runs_a_program() {
    if std::env::var_os(IS_LAUNCHER).is_some() {
        std::io::Write::flush(&mut std::io::stdout()).unwrap();
        // SAFETY: nothing in this process owns descriptor 3, and 1 stays open.
        unsafe { (libc::dup2(3, 1), libc::close(3)) };
        std::process::exit(super::serve().is_err().into());
    }
    let (folder, second) = (tempfile::tempdir().unwrap(), Duration::from_secs(1));
    let launch = Launch {
        program: Program::new("sh").args(["-c", "exit 7"]),
        limits: Limits { cpu: second, wall: 9 * second, memory_kib: 1 << 20, output_bytes: 9 },
        stdin: Stdin::Empty,
        output: folder.path().join("output").into(),
    };
    assert!(Launcher::start().unwrap().run(&launch).unwrap().execution.exit == Exit::Code(7));
}
