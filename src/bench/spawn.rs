//! The least that a judge can do: start a program on each `.in` file of a folder, and wait.
//! Arguments: FOLDER PROGRAM [ARGUMENT...]

use std::fs::{self, File};
use std::process::{Command, Stdio};

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let paths = fs::read_dir(&arguments[0]).unwrap().map(|entry| entry.unwrap().path());
    for input in paths.filter(|path| path.extension().is_some_and(|end| end == "in")) {
        let mut command = Command::new(&arguments[1]);
        command.args(&arguments[2..]).stdin(File::open(input).unwrap()).stdout(Stdio::null());
        assert!(command.status().unwrap().success());
    }
}
