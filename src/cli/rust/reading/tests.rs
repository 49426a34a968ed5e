//! tests/cli/constraints compiles and runs such code. These pin how it reads.

use super::{Library, code, fill};
use crate::model::description::tests::{fuzzed, parsed};

#[test]
fn names_and_types_follow_the_description() {
    let text = "N n fn X where 1 <= N <= 9; 0 <= n <= 2^63; 0 <= fn <= N; |X| <= 1e30\nA[N] where 1 <= A <= N\nN-1 times: u v where tree(N)";
    let expected = r#"input! {
    n: usize,
    n2: u64,
    fn2: usize,
    x: i128,
    a: [i64; n],
    uv: [(usize, usize); n - 1],
}
println!("{n2} {fn2} {x} {a:?} {uv:?}");
"#;
    assert_eq!(code(&parsed(text), Library::Ojkit, ""), expected);
}

#[test]
fn fixed_arrays_are_made_once_for_all_tests() {
    let text = "T where 1 <= T <= 9\nT times:\n  H W where 1 <= H, W <= 50\n  H times: S where S is [.#]{W}\n  A[H] where 0 <= A <= 9";
    let expected = r#"use ojkit::FixedVec;
use ojkit::Grid;
use ojkit::prelude::with_reader;
const MAX_H: usize = 50;
const MAX_W: usize = 50;
let mut s = Grid::<u8, MAX_H, MAX_W>::new(0);
let mut a = FixedVec::<i64, MAX_H>::new();

input! { t: usize }
for _ in 0..t {
    input! { h: usize, w: usize }
    s.resize(h, w);
    for row in 0..h {
        with_reader(|input| s[row].copy_from_slice(input.word()));
    }
    a.clear();
    a.extend((0..h).map(|_| read::<i64>()));
    println!("{w} {s:?} {a:?}");
}
"#;
    let imports = "use ojkit::prelude::{input, read};";
    assert_eq!(code(&parsed(text), Library::OjkitFixed, imports), expected);
}

#[test]
fn only_a_marked_place_is_filled() {
    let filled = |template| fill(template, &parsed("K"), Library::Proconio);
    let expected = "fn main() {\n\tinput! { k: i64 }\n\tprintln!(\"{k}\");\n}\n";
    assert_eq!(filled("fn main() {\n\t// ojkit: input\n}").unwrap(), expected);
    assert_eq!(filled("fn main() {\n\tinput! { n: usize }\n}"), None);
}

#[test]
fn fuzzed_descriptions_give_rust() {
    for description in fuzzed() {
        for library in [Library::Ojkit, Library::OjkitFixed, Library::Proconio] {
            let code = code(&description, library, "");
            assert!(syn::parse_file(&format!("fn main() {{ {code} }}")).is_ok(), "{code}");
        }
    }
}
