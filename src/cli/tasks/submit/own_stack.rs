//! A `main` that runs the solution's own on a large stack.

use anyhow::{Context, Result};

/// A judge may count a thread's whole stack against its memory, so half is left for the heap.
pub fn size_mib(memory_mib: u64) -> u64 {
    (memory_mib / 2).min(512)
}

const MAIN: &str = "
// The judge's stack may be too small for this solution.
fn main() -> std::process::ExitCode {
    let run = || std::process::Termination::report(solution_main());
    match std::thread::Builder::new().stack_size(MIB << 20).spawn(run) {
        Ok(thread) => thread.join().unwrap_or(101.into()),
        Err(_) => run(),
    }
}
";

pub fn add(program: &str, mib: u64) -> Result<String> {
    let file = syn::parse_file(program).context("the bundle is not valid Rust")?;
    let mut text = program.to_string();
    let count = text.len();
    // Backwards, so that the places stay true. There may be one `main` for each `cfg`.
    for item in file.items.iter().rev() {
        if let syn::Item::Fn(function) = item
            && function.sig.ident == "main"
        {
            text.insert_str(function.sig.ident.span().byte_range().start, "solution_");
        }
    }
    if text.len() > count {
        text += &MAIN.replace("MIB", &mib.to_string());
    }
    Ok(text)
}
