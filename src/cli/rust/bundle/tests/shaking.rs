//! What stays and what goes, and what is refused.

use super::Project;
use crate::rust::bundle::{Entry, Keep, Minify, Provision};

#[test]
fn unused_things_that_macros_make_go() {
    let library = "
        pub trait Named { fn id() -> u8; }
        macro_rules! make { ($n:ident) => { pub struct $n; impl Named for $n { fn id() -> u8 { 1 } } } }
        macro_rules! val { ($n:ident = $v:expr) => { pub struct $n; impl Named for $n { fn id() -> u8 { $v } } } }
        macro_rules! wrap { ($n:ident, $t:ty) => { pub struct $n($t); impl Clone for $n { fn clone(&self) -> $n { todo!() } } } }
        macro_rules! method { ($m:ident) => { pub fn $m(&self) {} } }
        make!(Made); make!(Spare);
        val!(Used = 1); val!(Idle = heavy());
        wrap!(Wrapper, Used);
        impl Used { method!(called); method!(uncalled); }
        fn heavy() -> u8 { 2 }";
    let project = Project::new("use lib::*; fn main() { Made::id(); Used::id(); Used.called() }")
        .with("lib", library);
    project.keeps(
        &["make!(Made)", "val!(Used", "method!(called)"],
        &["Spare", "Idle", "heavy", "wrap", "uncalled"],
    );
}

#[test]
fn imports_lose_their_dead_parts() {
    let library = "pub mod prelude { pub use crate::a::{one, two, Speak, Mute, b::{self, three}}; }
        mod a {
            use std::{collections::HashMap, io::Read};
            pub fn one() {} pub fn two() {} pub mod b { pub fn three() {} }
            pub trait Speak { fn speak(&self) {} } pub trait Mute { fn mute(&self) {} }
            impl Speak for u8 {} impl Mute for u8 {}
        }";
    let project = Project::new("use lib::prelude::*; fn main() { one(); b::three(); 1u8.speak() }")
        .with("lib", library);
    project.keeps(
        &["pub use crate::lib::a::{one, Speak, b::{self}};", "use std::io::Read;"],
        &["two", "Mute", "HashMap"],
    );
}

#[test]
fn a_path_through_a_trait_keeps_no_inherent_method() {
    let library = "pub struct S; impl S { pub fn a() { 1; } pub fn b() { 2; } pub fn c() { 3; } pub fn d() { 4; } }
        pub trait T { fn a() {} fn d() {} } impl T for S {} pub fn b() {}";
    let solution = "use lib::*; fn main() { <S as lib::T>::a(); lib::b(); S::c(); <S>::d() }";
    Project::new(solution)
        .with("lib", library)
        .keeps(&["fn a() {}", "{ 3; }", "{ 4; }"], &["{ 1; }", "{ 2; }"]);
}

#[test]
fn a_keyword_before_an_absolute_path_is_no_part_of_it() {
    let library =
        "#[macro_export] macro_rules! one { () => { $crate::ONE } } pub const ONE: u8 = 1;";
    let solution = "fn f() -> u8 { return ::lib::one!() } fn main() {}";
    Project::new(solution)
        .with("lib", library)
        .keeps(&["return crate::lib::one!()", "const ONE"], &[]);
}

#[test]
fn forty_modules_may_all_import_each_other() {
    let each = |line: &dyn Fn(usize) -> String| String::from_iter((0..40).map(line));
    let all_globs = each(&|i| format!("pub use crate::m{i}::*;"));
    for imports in ["use super::*;", "pub use crate::*;", &all_globs] {
        let modules = each(&|i| {
            format!(
                "pub mod m{i} {{ {imports} pub fn f{i}() {{ f{}() }} }} pub use m{i}::*;",
                i / 2
            )
        });
        let project = Project::new("fn main() { lib::f39() }").with("lib", &modules);
        project.keeps(&["fn f39", "fn f19", "fn f9", "fn f4", "fn f0"], &["fn f38", "fn f5"]);
    }
}

#[test]
fn deep_brackets_bundle_or_are_refused_with_their_place() {
    let nested = |depth| format!("fn main() {{\n{}1{}; }}", "(".repeat(depth), ")".repeat(depth));
    assert!(
        Project::new(&nested(900))
            .bundle()
            .unwrap()
            .text(Minify::Everything)
            .unwrap()
            .contains("(1)")
    );
    let error = Project::new(&nested(5000)).bundle().err().unwrap().to_string();
    assert!(error.starts_with("main.rs:2:") && error.contains("nested"), "{error}");
}

#[test]
fn a_function_problem_keeps_all_but_main_and_our_line() {
    let solution = "use lib::{only_for_main, helper};\nlib::leetcode!();
        impl Solution { pub fn a() { helper() } pub fn b() {} } fn spare() {} fn main() { only_for_main() }";
    let library = "#[macro_export] macro_rules! leetcode { () => { struct Solution; } }
        pub fn helper() {} pub fn only_for_main() {}";
    let mut project = Project::new(solution).with("lib", library);
    project.options.entry = Entry::AllButMain;
    project.keeps(&["fn b", "fn spare", "fn helper"], &["main", "leetcode", "struct Solution"]);
    project.options.entry = Entry::Function("spare".into());
    project.keeps(&["fn spare"], &["main", "leetcode"]);
}

#[test]
fn more_stays_on_request() {
    let mut project = Project::new("fn main() { lib::a() }")
        .with("lib", "pub fn a() {} fn b() { c() } fn c() {} fn d() {}");
    project.options.keep = Keep::Needed { also: ["b".into()].into() };
    project.keeps(&["fn b", "fn c"], &["fn d"]);
    project.options.keep = Keep::Everything;
    project.keeps(&["fn d"], &[]);
}

#[test]
fn code_for_webassembly_stays_only_on_its_way_there() {
    let library =
        "#[cfg(target_arch = \"wasm32\")] #[no_mangle] fn hook() {} #[cfg(windows)] pub fn f() {}";
    let mut project = Project::new("fn main() { lib::f() }").with("lib", library);
    project.keeps(&["#[cfg(windows)]"], &["hook"]);
    project.options.is_for_wasm = true;
    project.keeps(&["hook"], &[]);
}

#[test]
fn a_crate_that_cannot_travel_is_refused_only_where_it_is_needed() {
    let library = "pub fn plain() {}\npub fn fancy() {\n built::go() }";
    let project = |call: &str| {
        let mut project = Project::new(&format!("fn main() {{ lib::{call}() }}"))
            .with("lib", library)
            .with("built", "");
        project.crates[2].provision = Provision::Impossible("it has a build script".into());
        project
    };
    project("plain").keeps(&["fn plain"], &["built"]);
    let error = project("fancy").bundle().err().unwrap().to_string();
    assert_eq!(error, "lib.rs:3: the crate `built` cannot be bundled: it has a build script");
}

#[test]
fn only_a_dbg_that_would_print_is_warned_of() {
    let solution = "fn main() {\n dbg!(1);\n #[cfg(debug_assertions)] dbg!(2);\n // dbg!(3);\n lib::dbg!(4); lib::f() }";
    let library =
        "pub fn f() { std::dbg!(); } #[macro_export] macro_rules! dbg { ($x:expr) => {} }";
    let warnings = Project::new(solution).with("lib", library).bundle().unwrap().warnings;
    assert!(
        matches!(&warnings[..], [only] if only.to_string().starts_with("main.rs:2: `dbg!`")),
        "{warnings:?}"
    );
}

#[test]
fn a_line_of_the_bundle_is_traced_to_its_source() {
    let library = "fn dead() {\n    go();\n}\npub fn live() {\n    go();\n}\nfn go() {}";
    let bundle = Project::new("fn main() { lib::live() }").with("lib", library).bundle().unwrap();
    let line = bundle
        .text(Minify::Nothing)
        .unwrap()
        .lines()
        .position(|line| line.trim() == "go();")
        .unwrap();
    assert_eq!(bundle.origin(line + 1).unwrap().place.unwrap().to_string(), "lib.rs:5");
}

#[test]
fn minifying_the_libraries_leaves_the_solution_as_written() {
    let solution = "// The idea.\nfn main() {\n    lib::f( );\n}\n";
    let mut project =
        Project::new(solution).with("lib", "pub fn f() {\n    // Why.\n    let _ = 1 + 1;\n}");
    project.crates[1].notice = "// MIT\n".into();
    let text = project.bundle().unwrap().text(Minify::Libraries).unwrap();
    assert_eq!(
        text,
        format!("{solution}\n// MIT\n#[allow(warnings)]pub mod lib{{pub fn f(){{let _=1+1;}}}}\n")
    );
}

#[test]
fn an_import_that_may_be_unused_keeps_only_what_is_used() {
    let library = "pub fn used() {} pub fn spare() {} pub trait Twice { fn twice(&self) {} } impl Twice for u8 {}";
    let solution =
        "#[allow(unused_imports)] use lib::{Twice, spare, used}; fn main() { used(); 1.twice() }";
    let project = Project::new(solution).with("lib", library);
    project.keeps(&["{Twice, used}"], &["spare"]);
    project.prints("");
}

#[test]
fn a_leftover_eprintln_is_named_unless_a_cfg_guards_it() {
    let solution = "#[cfg(not(ONLINE_JUDGE))] fn show() { eprintln!(); }
        fn main() { #[cfg(debug_assertions)] eprint!(\"\");
            eprintln!(); }";
    let warnings = Project::new(solution).bundle().unwrap().warnings;
    assert!(
        matches!(&warnings[..], [only] if only.to_string().starts_with("main.rs:3: `eprintln!`"))
    );
}
