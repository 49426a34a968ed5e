//! How a generator program and `ojkit stress` talk.
//!
//! The seed is the last argument. `OJKIT_REPLAY` may name a file of numbers to use as the
//! choices. `OJKIT_RECORD` may name a file to get the line `ojkit-choices 1`, then a line
//! `c PICKED BOUND MEANING` for each choice and `t WIDTH EDGE...` for each list or grid.
//! `OJKIT_BATCH` may hold lines `SEED PATH`, to get many inputs in files from one run.

use super::choices::Gen;
use super::join;
use std::error::Error;
use std::io::Write;
use std::{env, fs, io, process};

/// A batch ends early at this size: large inputs gain nothing from it, and would fill the disk.
const MAX_BATCH_BYTES: usize = 1 << 20;

/// A generator's `main`: prints the input that `generate` makes for the seed on the command line.
/// `ojkit stress` may have it called many times in one process.
///
/// ```no_run
/// ojkit::generate::run(|g| format!("{} {}\n", g.range(0..=9), g.range(0..=9)));
/// ```
pub fn run(generate: impl Fn(&mut Gen) -> String) {
    let served = match env::var("OJKIT_BATCH") {
        Ok(orders) => serve_batch(&orders, generate),
        Err(_) => serve(generate),
    };
    if let Err(error) = served {
        eprintln!("error: {}", error);
        process::exit(1);
    }
}

fn serve_batch(orders: &str, generate: impl Fn(&mut Gen) -> String) -> Result<(), Box<dyn Error>> {
    let mut written = 0;
    for (seed, path) in orders.lines().filter_map(|order| order.split_once(' ')) {
        let input = generate(&mut Gen::new(seed.parse()?));
        fs::write(path, &input)?;
        written += input.len();
        if written > MAX_BATCH_BYTES {
            break;
        }
    }
    Ok(())
}

fn serve(generate: impl FnOnce(&mut Gen) -> String) -> Result<(), Box<dyn Error>> {
    let seed = env::args().skip(1).last().and_then(|seed| seed.parse().ok());
    let mut g = Gen::new(seed.ok_or("expected a seed, a whole number, as the last argument")?);
    if let Some(path) = env::var_os("OJKIT_REPLAY") {
        let text = fs::read_to_string(path)?;
        let numbers = text.split_ascii_whitespace().map(str::parse);
        g.replay = Some(numbers.collect::<Result<_, _>>()?);
    }
    let input = generate(&mut g);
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
    let mut stdout = io::stdout();
    stdout.write_all(input.as_bytes())?;
    Ok(stdout.flush()?)
}
