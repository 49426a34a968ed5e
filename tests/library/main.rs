//! The solution library and the two solutions, tested in memory.

mod allocations;
mod bad_input;
mod conveniences;
mod flood;
mod generators;
mod in_memory;
mod lines;
mod numbers;
mod solutions;
mod streams;

macro_rules! programs {
    ($($name:ident = $path:literal;)*) => {$(
        #[allow(dead_code)] // Each has a `main`.
        #[path = $path]
        mod $name;
    )*};
}

programs! {
    pop_generator = "../../src/stress/bubble_pop/generator.rs";
    pop_reference = "../../src/stress/bubble_pop/reference.rs";
    shooter_generator = "../../src/stress/bubble_shooter/generator.rs";
    shooter_reference = "../../src/stress/bubble_shooter/reference.rs";
}

#[allow(dead_code)]
mod pop {
    use crate::in_memory as ojkit;
    include!("../../src/bin/bubble_pop.rs");
    pub const SOLVE: crate::Solve = |input, out| ojkit::lend(input, out, solve);
}

#[allow(dead_code)]
mod shooter {
    use crate::in_memory as ojkit;
    include!("../../src/bin/bubble_shooter.rs");
    pub const SOLVE: crate::Solve = |input, out| ojkit::lend(input, out, solve);
}

type Solve = fn(&mut ojkit::Reader, &mut ojkit::Writer);

fn fuzz_rounds(default: u64) -> u64 {
    std::env::var("OJKIT_FUZZ_ROUNDS").map_or(default, |rounds| rounds.parse().unwrap())
}

/// What a solution prints, then its error message if it has one.
fn transcript(source: impl std::io::Read, solve: Solve) -> String {
    let mut output = Vec::new();
    let result = ojkit::run_with(source, &mut output, solve);
    let error = result.err().map_or(String::new(), |e| e.to_string());
    String::from_utf8(output).unwrap() + &error
}

/// Hands out `bytes` in reads whose sizes `next_size` picks.
struct Pieces<'a, F>(&'a [u8], F);

impl<F: FnMut() -> usize> std::io::Read for Pieces<'_, F> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let size = self.1().min(buffer.len());
        self.0.read(&mut buffer[..size])
    }
}
