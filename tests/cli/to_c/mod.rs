//! Rust to C. `.ci/c` runs more of the programs in `solutions/`, on more compilers.

use crate::support::{BUILDS, Run, Sandbox, has_programs, repository_file, skip};
use std::path::Path;
use std::process::Command;

fn wasm_compiler() -> String {
    std::env::var("OJKIT_WASM_RUSTC").or(std::env::var("RUSTC")).unwrap_or("rustc".into())
}

/// For a test that translates: `if !has_wasm() { return; }`.
pub fn has_wasm() -> bool {
    let sysroot = Run::of(Command::new(wasm_compiler()).arg("--print=sysroot")).stdout;
    let is_there = Path::new(sysroot.trim()).join("lib/rustlib/src/rust/library").is_dir();
    if !is_there {
        skip("rust-src");
    }
    is_there && has_programs(&["cc"])
}

/// The tests share one cache, so that std is built once. That may fetch its crates.
fn bundle(sandbox: &Sandbox, arguments: &str) -> Run {
    let mut command = sandbox.command(&format!("bundle {arguments}"));
    command.env("XDG_CACHE_HOME", format!("{BUILDS}/c-cache")).env_remove("CARGO_NET_OFFLINE");
    Run::of(&mut command)
}

/// A workspace whose problem `p` is one of `solutions/`.
fn workspace_with(solution: &str) -> Sandbox {
    let sandbox = Sandbox::new().init();
    let file = |ending| repository_file(&format!("tests/cli/to_c/solutions/{solution}.{ending}"));
    sandbox.write("src/bin/p.rs", file("rs"));
    sandbox.write("samples/p/1.in", file("in")).write("samples/p/1.out", file("out"));
    sandbox
}

#[test]
#[ignore = "builds std for WebAssembly"]
fn floats_from_the_template_fit_hdu_and_bad_input_keeps_the_answers_so_far() {
    if !has_wasm() {
        return;
    }
    let sandbox = workspace_with("floats");
    // Far exponents need the ends of std's table of powers.
    let numbers = "12345678901234567e-315 98765432109876543e-30 1234567890123456789e289";
    let echo = "for _ in 0..9 { input! { x: f64 } println!(\"{}\", x.to_bits()); }";
    sandbox.edit(
        "src/bin/p.rs",
        "let mut length",
        &format!("if n == 0 {{ {echo} }} let mut length"),
    );
    bundle(&sandbox, "p --judge hdu -o p.c").succeeds();
    let c = sandbox.read("p.c");
    assert!(c.starts_with("/* Generated from Rust") && c.is_ascii() && c.len() <= 65535);

    let run =
        sandbox.shell(&format!("cc -std=c99 p.c -lm; echo 0 {numbers} oops | ./a.out")).exits(1);
    let bits = |number: &str| format!("{}\n", number.parse::<f64>().unwrap().to_bits());
    assert_eq!(run.stdout, numbers.split(' ').map(bits).collect::<String>());
}

#[test]
#[ignore = "builds std for WebAssembly"]
fn plain_std_reads_writes_and_allocates_within_a_tight_limit() {
    if !has_wasm() {
        return;
    }
    let sandbox = workspace_with("plain_std");
    sandbox.write("samples/p/problem.toml", "memory_limit = 12\ntime_limit = 20\n");
    bundle(&sandbox, "p --language c -o p.c").succeeds().says("1 sample");
}

#[test]
#[ignore = "builds std for WebAssembly"]
fn a_panic_and_a_full_memory_fail_but_exit_zero_and_deep_recursion_pass() {
    if !has_wasm() {
        return;
    }
    let sandbox = workspace_with("recursion");
    sandbox.write("samples/p/problem.toml", "memory_limit = 200\n");
    bundle(&sandbox, "p --language c --no-verify -o p.c").succeeds();
    sandbox.shell("cc p.c -lm").succeeds();
    let with = |n: &str| sandbox.shell(&format!("ulimit -s 1024; echo {n} | ./a.out"));
    assert_eq!(with("1000000").succeeds().stdout, "500000500000\n");
    with("0").exits(1).says("a panic");
    with("100000000").exits(1).says("out of memory");
}

#[test]
#[ignore = "builds std for WebAssembly"]
fn what_c_cannot_have_is_refused_by_name() {
    if !has_wasm() {
        return;
    }
    let sandbox = workspace_with("plain_std");
    let refusal = |code: &str| {
        let source = format!("fn main() {{\n{code}\n}}\n");
        let run = bundle(sandbox.write("src/bin/p.rs", source), "p --language c --no-verify");
        assert!(run.code != Some(0) && run.stdout.is_empty(), "{run:?}");
        run
    };
    refusal(
        "let began = std::time::Instant::now();\nstd::fs::File::open(\"in.txt\");\n\
         std::thread::spawn(|| ());\nstd::sync::mpsc::channel::<u8>();",
    )
    .says("`std::time::Instant::now`")
    .says("let began")
    .says("`std::fs::File::open` cannot be translated to C")
    .says("`std::thread::spawn`")
    .says("`std::sync::mpsc`");
    refusal("let _ = std::panic::catch_unwind(|| 1);").says("`std::panic::catch_unwind`");
    refusal("unsafe extern \"C\" { safe fn _exit(_: i32) -> !; } _exit(0);").says("_exit");
}

#[test]
#[ignore = "builds std for WebAssembly"]
fn usize_isize_and_pointers_are_as_wide_as_in_rust() {
    if !has_wasm() {
        return;
    }
    let sandbox = workspace_with("widths");
    // The answers are the Rust program's.
    let rust = sandbox.shell("rustc --edition=2024 src/bin/p.rs; ./p < samples/p/1.in").succeeds();
    assert_eq!(rust.stdout, sandbox.read("samples/p/1.out"));
    bundle(&sandbox, "p --language c -o p.c").succeeds().says("1 sample");
}

#[test]
#[ignore = "builds std for WebAssembly"]
fn a_sum_may_pass_four_billion_but_an_index_or_a_size_that_does_stops_the_program() {
    if !has_wasm() {
        return;
    }
    let sandbox = workspace_with("plain_std");
    let source = "use std::hint::black_box;
        #[inline(never)]
        fn on_the_stack(n: usize) -> usize { black_box(&mut [1u8; (1 << 32) + 64])[n].into() }
        fn main() {
            let line = std::io::stdin().lines().next().unwrap().unwrap();
            let (task, n) = line.split_once(' ').unwrap();
            let (n, mut bytes): (usize, _) = (n.parse().unwrap(), black_box(vec![7u8; 1000]));
            let answer = match task {
                \"sum\" => (1..=n).sum::<usize>(),
                \"index\" => bytes[n].into(),
                \"new\" => black_box(vec![0u8; n]).len(),
                \"grow\" => { bytes.reserve_exact(n); black_box(bytes).len() }
                _ => on_the_stack(n),
            };
            println!(\"{answer}\");
        }";
    bundle(sandbox.write("src/bin/p.rs", source), "p --judge hdu --no-verify -o p.c").succeeds();
    sandbox.shell("cc p.c -lm").succeeds();
    let with = |line: &str| sandbox.shell(&format!("echo {line} | ./a.out"));
    assert_eq!(with("sum 100000").succeeds().stdout, "5000050000\n");
    assert_eq!(with("index 5").succeeds().stdout, "7\n");
    for n in [(1u64 << 32) + 5, (1 << 62) + 5] {
        with(&format!("index {n}")).exits(1).says("a panic");
        with(&format!("new {n}")).exits(1).says("out of memory");
        with(&format!("grow {n}")).exits(1).says("out of memory");
    }
    with("stack 5").exits(1).says("out of memory");
}

#[test]
#[ignore = "builds std for WebAssembly"]
fn the_c_holds_no_path_to_the_source_of_std() {
    if !has_wasm() {
        return;
    }
    let sandbox = workspace_with("plain_std");
    // Called through a pointer, it gives a place in std, as the places kept for panics are.
    let source = "fn main() {
        let place: fn() -> _ = std::panic::Location::caller;
        println!(\"{}\", std::hint::black_box(place)().file());
    }";
    bundle(sandbox.write("src/bin/p.rs", source), "p --language c --no-verify -o p.c").succeeds();
    let file = sandbox.shell("cc p.c -lm; ./a.out").succeeds().stdout;
    assert!(!file.contains('/'), "{file}");
}

#[test]
#[ignore = "builds std for WebAssembly"]
fn without_the_source_of_std_the_error_gives_the_command() {
    let sandbox = workspace_with("plain_std");
    sandbox.write("bare", "#!/bin/sh\nexec rustc --sysroot /nowhere \"$@\"\n");
    sandbox
        .shell("chmod +x bare; OJKIT_WASM_RUSTC=./bare ojkit bundle p --language c")
        .exits(2)
        .says("`rustup component add rust-src`");
}

#[test]
#[ignore = "builds std for WebAssembly"]
fn a_failed_build_of_std_shows_cargos_reason_and_is_tried_again() {
    if !has_wasm() {
        return;
    }
    let sandbox = Sandbox::with_a_sum();
    sandbox.write("p.rs", "fn main() {}");
    for _ in 0..2 {
        sandbox
            .shell("CARGO_BUILD_JOBS=0 ojkit bundle p.rs --language c --no-verify")
            .exits(2)
            .says("cannot build Rust's standard library")
            .says("jobs may not be 0");
    }
}
