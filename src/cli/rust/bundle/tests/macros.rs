//! The bundler drops the rules that no call takes, so it must choose them just as rustc does.

use super::Project;
use crate::rust::bundle::Minify;

/// A pattern, a call that it takes, and one that it leaves to the next rule.
const CASES: [(&str, &str, &str); 24] = [
    ("$a:tt", "..=", "< ="),
    ("$a:tt $b:tt", "'a ::", "=>"),
    ("= $a:tt", "= =", "=="),
    ("$a:ident", "fn", "_"),
    ("$a:literal", "-1.5", "x"),
    ("$a:lifetime", "'static", "'a'"),
    ("$a:expr", "|a, b| f::<u8, u8>(a) < b", "a, b"),
    ("$a:expr => $b:expr", "if a { 1 } else { 2 } => ..", "a; b"),
    ("$a:expr", "S { a: 1 }.a as Map<u8, u8>", "let"),
    ("$($t:ty)*", "u8 Vec<Vec<u8>> &'a [u8] fn(u8) -> u8", "u8 1"),
    ("Box<$t:ty>", "Box<Vec<u8>>", "Vec<u8>"),
    ("$p:pat", "Some(1 | 2) | None", "a, b"),
    ("$p:pat_param", "1..=2", "1 | 2"),
    ("$p:path", "a::b<u8>::c", "a.b"),
    ("$v:vis struct", "pub(in a) struct", "pub enum"),
    ("$v:vis $n:ident", "x", "pub 1"),
    ("$($i:item)+", "fn f<A, B>() {} pub(crate) struct S; const C: u8 = 1;", ""),
    ("$(#[$m:meta])* $b:block", "#[a(b)] #[c = 1] {}", "#[a] ()"),
    ("$($a:expr),* $(,)?", "1, 2,", "1; 2"),
    ("$($a:ident)=>+", "a => b", "a = b"),
    ("$(@ $($a:ident)*);*", "@ a b; @", "@ a; b"),
    ("$(a)? b", "a b", "a a b"),
    ("[$a:tt; $($b:tt)*]", "[1; 2 3]", "(1; 2 3)"),
    ("$(a)* a", "a a", "b"),
];

#[test]
fn each_call_takes_the_rule_that_rustc_gives_it() {
    let (mut library, mut calls) = (String::new(), String::new());
    for (i, (pattern, taken, left)) in CASES.iter().enumerate() {
        // Each call has its own macro, so that a wrong choice drops the right rule.
        for (name, arguments) in [(format!("yes{i}"), taken), (format!("no{i}"), left)] {
            library += &format!(
                "#[macro_export] macro_rules! {name} {{ ({pattern}) => {{ \"1\" }}; ($($t:tt)*) => {{ \"0\" }} }}\n"
            );
            calls += &format!("lib::{name}!({arguments}),");
        }
    }
    let project =
        Project::new(&format!("fn main() {{ print!(concat!({calls})) }}")).with("lib", &library);
    project.prints(&"10".repeat(CASES.len()));
    // Only the last pattern is beyond us, and its two macros keep both rules.
    assert_eq!(project.text().matches("=> { \"").count(), 2 * CASES.len() + 2);
}

#[test]
fn a_fragment_that_is_passed_on_is_closed() {
    let library = r#"#[macro_export] macro_rules! inner { (1) => { "token" }; ($l:literal) => { "literal" }; ($t:tt) => { "tree" } }
        #[macro_export] macro_rules! outer { ($a:expr, $b:expr) => { [$crate::inner!($a), $crate::inner!($b)] } }"#;
    let project =
        Project::new(r#"fn main() { print!("{:?}", lib::outer!(1, 1 + 1)) }"#).with("lib", library);
    project.prints(r#"["literal", "tree"]"#);
    project.keeps(&[], &["token"]);
}

#[test]
#[ignore = "slow"]
fn a_macro_that_we_cannot_follow_keeps_all_that_it_may_need() {
    let library = "macro_rules! define { ($n:ident { $($s:stmt);* }) => { pub fn $n() { $($s;)* helper() } } }
        define!(go { let _ = other() });
        fn helper() {} fn other() {} fn spare() {}
        #[macro_export] macro_rules! endless { ($($t:tt)*) => { $crate::endless!($($t)* $($t)* x) } }";
    let project = Project::new("fn main() { lib::go(); lib::endless!() }").with("lib", library);
    project.keeps(&["fn helper", "fn other", "$($t)* x"], &["spare"]);
}

#[test]
fn a_rule_that_depends_on_the_edition_is_warned_of() {
    let library = "#[macro_export] macro_rules! pick { ($e:expr) => { 1 }; (_) => { 2 } }";
    let project =
        Project::new("fn main() {\n lib::pick!(0);\n lib::pick!(_); }").with("lib", library);
    assert!(project.bundle().unwrap().warnings.is_empty());
    let only_one_call = Project::new("fn main() { lib::pick!(_); }").with("lib", library);
    only_one_call.keeps(&["($e:expr) =>", "(_) =>"], &[]);
    let bundle = project.for_edition(2024).bundle().unwrap();
    assert!(matches!(&bundle.warnings[..], [only] if only.to_string().starts_with("main.rs:3: ")));
    assert!(bundle.text(Minify::Nothing).unwrap().contains("(_) =>"));
}
