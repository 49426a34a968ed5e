//! Packages as contests publish them: imported, judged and scored.

mod kattis;
mod library_checker;
mod polygon;
mod submissions;

use crate::support::*;

/// A folder `pack` with these files. Its programs are shell scripts, which the settings make a
/// language, so that nothing needs compiling.
fn package(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    let language = "[languages.shell]\nextensions = ['sh']\nrun = 'sh {source}'";
    sandbox.write("settings/ojkit/settings.toml", language);
    for (name, text) in files {
        sandbox.write(&format!("pack/{name}"), text);
    }
    sandbox
}

impl Sandbox {
    fn import_pack(&self) -> Run {
        self.run("import pack --name p")
    }

    /// Judges a shell script on the imported problem.
    fn solve(&self, script: &str) -> Run {
        self.write("mine.sh", script).run("test p --json --solution mine.sh")
    }

    fn total(&self, script: &str) -> f64 {
        let run = self.solve(script);
        run.json()["problems"][0]["score"].as_f64().unwrap_or_else(|| panic!("{run:?}"))
    }
}

/// Prints its input, but for this one number.
fn wrong_on(number: u32) -> String {
    format!("read n; [ $n = {number} ] || echo $n")
}
