//! How a generator program and `ojkit stress` talk.
//!
//! The seed is the last argument. `OJKIT_REPLAY` may name a file of numbers to use as the
//! choices. `OJKIT_RECORD` may name a file to get the line `ojkit-choices 1`, then a line
//! `c PICKED BOUND MEANING` for each choice and `t WIDTH EDGE...` for each list or grid.
//! `OJKIT_SEEDS` may hold seeds, to get their inputs on stdout, each after a line `ojkit-input LEN`.
//! `OJKIT_PLAN` may hold shapes for the draws, and `OJKIT_SITES` then name a file for their calls.

use super::choices::Gen;
use super::join;
use super::plan::Plan;
use std::error::Error;
use std::io::Write;
use std::{env, fs, io, process};

/// A batch ends early at this size: large inputs gain nothing from it, and would fill the memory.
const MAX_BATCH_BYTES: usize = 1 << 20;

/// A generator's `main`: prints the input that `generate` makes for the seed on the command line.
/// `ojkit stress` may have it called many times in one process.
///
/// ```no_run
/// ojkit::generate::run(|g| format!("{} {}\n", g.range(0..=9), g.range(0..=9)));
/// ```
pub fn run(generate: impl Fn(&mut Gen) -> String) {
    let served = match env::var("OJKIT_SEEDS") {
        Ok(seeds) => serve_seeds(&seeds, generate),
        Err(_) => serve(generate),
    };
    if let Err(error) = served {
        eprintln!("error: {}", error);
        process::exit(1);
    }
}

fn serve_seeds(seeds: &str, generate: impl Fn(&mut Gen) -> String) -> Result<(), Box<dyn Error>> {
    let mut all = String::new();
    for seed in seeds.split(' ') {
        let input = generate(&mut Gen::new(seed.parse()?));
        all += &format!("ojkit-input {}\n", input.len());
        all += &input;
        if all.len() > MAX_BATCH_BYTES {
            break;
        }
    }
    print(&all)
}

fn serve(generate: impl FnOnce(&mut Gen) -> String) -> Result<(), Box<dyn Error>> {
    let seed = env::args().skip(1).last().and_then(|seed| seed.parse().ok());
    let mut g = Gen::new(seed.ok_or("expected a seed, a whole number, as the last argument")?);
    if let Some(path) = env::var_os("OJKIT_REPLAY") {
        let text = fs::read_to_string(path)?;
        let numbers = text.split_ascii_whitespace().map(str::parse);
        g.replay = Some(numbers.collect::<Result<_, _>>()?);
    }
    if let Ok(plan) = env::var("OJKIT_PLAN") {
        g.plan = Some(Plan::parse(&plan).ok_or("OJKIT_PLAN holds no plan")?);
    }
    let input = generate(&mut g);
    if let (Some(path), Some(plan)) = (env::var_os("OJKIT_SITES"), &g.plan) {
        fs::write(path, plan.calls())?;
    }
    if let Some(path) = env::var_os("OJKIT_RECORD") {
        let mut file = io::BufWriter::new(fs::File::create(path)?);
        writeln!(file, "ojkit-choices 1")?;
        for c in &g.choices {
            writeln!(file, "c {} {} {}", c.picked, c.bound, c.meaning)?;
        }
        for table in &g.tables {
            writeln!(file, "t {} {}", table.width, join(&table.edges, " "))?;
        }
        file.flush()?;
    }
    print(&input)
}

fn print(text: &str) -> Result<(), Box<dyn Error>> {
    let mut stdout = io::stdout();
    stdout.write_all(text.as_bytes())?;
    Ok(stdout.flush()?)
}
