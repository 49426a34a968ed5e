//! `ojkit debug`.

use super::Status;
use super::subject::Subject;
use crate::os::interrupt;
use crate::os::process::platform;
use crate::tasks::debug;
use crate::ui::report::printer::{Lines, Printer};
use anyhow::{Context, Result};

pub fn run(subject: &Subject) -> Result<Status> {
    let (workspace, problem, solution, case) = subject.find()?;
    let mut printer = Printer::new(Lines::Nothing);
    let session = debug::run(&workspace, &problem, &solution, case, &mut |it| printer.show(it))?;
    drop(printer);
    let mut debugger = session.command().spawn().context("cannot start the debugger")?;
    let _for_debugger = platform::CtrlCIgnored::new();
    while debugger.try_wait()?.is_none() {
        if interrupt::signalled() {
            debugger.kill()?;
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    interrupt::check()?;
    Ok(Status::Passed)
}
