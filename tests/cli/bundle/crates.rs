//! Bundling other crates: the user's own and the registry's.

use crate::bundle::{proved, solve};
use crate::support::*;

pub fn depending_on(lines: &str) -> Sandbox {
    let sandbox = Sandbox::building().init();
    sandbox.edit("Cargo.toml", "[dependencies]", &format!("[dependencies]\n{lines}"));
    sandbox
}

/// The version that our own build has downloaded.
pub fn locked(name: &str) -> String {
    let lock = repository_file("Cargo.lock");
    let (_, rest) = lock.split_once(&format!("name = \"{name}\"\nversion = \"")).unwrap();
    format!("{name} = '={}'", rest.split('"').next().unwrap())
}

#[test]
#[ignore = "builds with cargo"]
fn dsu_comes_without_the_other_algorithms() {
    let sandbox = depending_on(&locked("ac-library-rs"));
    let source = "use ac_library::Dsu;
        fn main() { let mut d = Dsu::new(3); d.merge(0, 2); println!(\"{} {}\", d.same(2, 0), d.size(1)) }";
    solve(&sandbox, source, "", "true 1");
    let bundle = proved(&sandbox, "p");
    for other in ["Segtree", "ModInt", "convolution", "MfGraph", "fn groups"] {
        assert!(!bundle.contains(other), "{other}");
    }
    assert!(bundle.len() < 4096 && bundle.contains("CC0"));

    let source = "use ac_library::*;
        fn main() {
            let tree = Segtree::<Max<i32>>::from(vec![1, 5, 2]);
            let half = ModInt998244353::new(2).inv();
            println!(\"{} {} {:?}\", tree.prod(..), half * 4, convolution_i64(&[1, 1], &[1, 1]));
        }";
    solve(&sandbox, source, "", "5 2 [1, 2, 1]");
    proved(&sandbox, "p");
}

#[test]
#[ignore = "builds with cargo"]
fn itertools_is_used_through_methods_and_macros() {
    let sandbox = depending_on(&format!("{}\n{}", locked("itertools"), locked("either")));
    let source = "use itertools::{iproduct, Itertools};
        fn main() {
            let orders = (1..=3).permutations(2).count();
            println!(\"{orders} {}\", iproduct!(0..2, 0..2).map(|(a, b)| a + b).sorted().dedup().join(\"-\"));
        }";
    solve(&sandbox, source, "", "6 0-1-2");
    let bundle = proved(&sandbox, "p");
    assert!(bundle.contains("Permission is hereby granted") && !bundle.contains("fn kmerge"));
}

#[test]
#[ignore = "builds with cargo"]
fn path_crates_keep_their_macros_features_and_names() {
    let sandbox =
        depending_on("alias = { package = 'maths', path = 'maths', features = ['fast'] }");
    let base = "#![no_std]
        #[macro_export] macro_rules! square { ($x:expr) => { $crate::times($x, $x) } }
        pub fn times(a: i32, b: i32) -> i32 { a * b }
        pub fn never_called() {}";
    let maths = "#[macro_use] extern crate base;
        pub mod prelude { pub use crate::ext::{Cube, SPEED as PACE}; }
        mod ext {
            pub trait Cube { fn cube(&self) -> i32; }
            impl Cube for i32 { fn cube(&self) -> i32 { square!(*self) * self } }
            #[cfg(feature = \"fast\")] pub const SPEED: &str = \"fast\";
            #[cfg(not(feature = \"fast\"))] pub const SPEED: &str = \"slow\";
        }
        #[macro_export] macro_rules! show { ($x:expr) => { println!(\"{} {}\", $x, $crate::off()) } }
        pub fn off() -> bool { cfg!(feature = \"other\") }";
    add_crate(&sandbox, "base", "", base);
    let manifest_end = "[features]\nfast = []\nother = []\n[dependencies]\nbase.path = '../base'";
    add_crate(&sandbox, "maths", manifest_end, maths);
    sandbox.write("src/lib.rs", "pub fn two() -> i32 { 2 }");
    let source = "use ::alias::prelude::*;
        fn main() { alias::show!(format!(\"{} {PACE}\", solutions::two().cube())) }";
    solve(&sandbox, source, "", "8 fast false");
    let bundle = proved(&sandbox, "p");
    assert!(!bundle.contains("never_called") && !bundle.contains("slow"), "{bundle}");
}

#[test]
#[ignore = "builds with cargo"]
fn conditional_modules_and_old_habits_are_followed() {
    let sandbox = depending_on("picky.path = 'picky'\nold.path = 'old'");
    let picky = r#"#![no_std]
        extern crate alloc as heap;
        #[macro_use] mod macros { macro_rules! cfg_if { ($($any:tt)*) => { mod two; pub use two::TWO; } } }
        cfg_select! {
            feature = "off" => { mod absent; }
            all(feature = "on", // A comment.
                unix) => { mod one; pub use one::one; }
            _ => { pub fn one() -> u8 { 9 } }
        }
        cfg_if! {
            if #[cfg(feature = "off")] { mod absent; }
            else if #[cfg(windows)] { pub const TWO: u8 = 9; }
            else { mod two; pub use two::TWO; }
        }
        #[cfg_attr(feature = "off", path = "absent.rs")]
        #[cfg_attr(not(feature = "off"), path = "chosen.rs")]
        pub mod three;"#;
    add_crate(&sandbox, "picky", "[features]\ndefault = ['on']\non = []\noff = []", picky);
    sandbox.write("picky/src/one.rs", "use heap::boxed::Box; pub fn one() -> u8 { *Box::new(1) }");
    sandbox.write("picky/src/two.rs", "pub const TWO: u8 = 2;");
    sandbox.write("picky/src/chosen.rs", "pub const N: u8 = 3;");
    add_crate(
        &sandbox,
        "old",
        "",
        "mod a { pub const N: u8 = 4; } pub mod b { pub use a::N as FOUR; }",
    );
    sandbox.edit("old/Cargo.toml", "2021", "2015");
    let source = r#"fn main() { print!("{}{}{}{}", picky::one(), picky::TWO, picky::three::N, old::b::FOUR) }"#;
    solve(&sandbox, source, "", "1234");
    assert!(!proved(&sandbox, "p").contains("absent"));
}

#[test]
#[ignore = "builds with cargo"]
fn what_cannot_be_bundled_is_refused_with_its_crate_and_place() {
    let sandbox = depending_on("magic.path = 'magic'\nbuilt.path = 'built'");
    let magic = "#[proc_macro] pub fn one(_: proc_macro::TokenStream) -> proc_macro::TokenStream { \"1\".parse().unwrap() }";
    add_crate(&sandbox, "magic", "[lib]\nproc-macro = true", magic);
    add_crate(&sandbox, "built", "", "pub const ONE: u8 = 1;");
    sandbox.write("built/build.rs", "fn main() { println!(\"cargo:rustc-link-lib=m\") }");
    for (value, words) in [
        ("magic::one!()", ["`magic`", "procedural"]),
        ("built::ONE", ["`built`", "build script"]),
        ("env!(\"CARGO_MANIFEST_DIR\")", ["env!", "env!"]),
    ] {
        solve(&sandbox, &format!("fn main() {{\n    print!(\"{{}}\", {value});\n}}"), "", "1");
        sandbox.run("bundle p").exits(2).says(words[0]).says(words[1]).says("src/bin/p.rs:2");
    }
    // A problem that uses neither is not held up by them.
    proved(&sandbox, "a_plus_b");
}

#[test]
#[ignore = "builds with cargo"]
fn the_cfgs_of_a_build_script_are_settled_and_a_file_that_it_writes_is_refused() {
    let sandbox = depending_on("built.path = 'built'");
    let library = r#"#[cfg(all(fast, level = "2"))] pub const N: u8 = 1;
        #[cfg(not(fast))] pub const N: u8 = 0;
        pub fn made() -> u8 { include!(concat!(env!("OUT_DIR"), "/n.rs")) }"#;
    add_crate(&sandbox, "built", "", library);
    let script = r#"fn main() {
        std::fs::write(std::env::var("OUT_DIR").unwrap() + "/n.rs", "1").unwrap();
        println!("cargo:rustc-cfg=fast\ncargo:rustc-cfg=level=\"2\"");
    }"#;
    sandbox.write("built/build.rs", script);
    solve(&sandbox, r#"fn main() { print!("{}", built::N) }"#, "", "1");
    assert!(!proved(&sandbox, "p").contains("= 0"));
    solve(&sandbox, r#"fn main() { print!("{}", built::made()) }"#, "", "1");
    sandbox.run("bundle p").exits(2).says("built/src/lib.rs:3").says("include!");
}

#[test]
#[ignore = "builds with cargo"]
fn a_namesake_in_an_unrelated_crate_keeps_nothing() {
    let sandbox = depending_on(&["ac-library-rs", "itertools", "either"].map(locked).join("\n"));
    let source = "use itertools::Itertools;
        fn main() {
            let mut sets = ac_library::Dsu::new(3);
            sets.merge(0, 2);
            ojkit::prelude::print_line(sets.groups().iter().map(Vec::len).sorted().join(\" \"));
        }";
    solve(&sandbox, source, "", "1 2");
    let bundle = proved(&sandbox, "p --judge codeforces");
    assert!(!bundle.contains("Either") && !bundle.contains("IteratorIndex"));
}
