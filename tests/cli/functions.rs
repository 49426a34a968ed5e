//! Problems whose judge calls a function.

use crate::support::*;

/// A name, problem.toml, the editor's content, and each case's input and answer.
type Sample = (&'static str, &'static str, &'static str, &'static [(&'static str, &'static str)]);

const SHAPES: [Sample; 13] = [
    (
        "plain",
        "function = 'Solution::count_above'",
        "impl Solution { pub fn count_above(heights: Vec<i32>, bar: i32) -> i32 {
            println!(\"not judged\");
            heights.iter().filter(|&&height| height > bar).count() as i32 } }",
        &[("heights = [4,9,7], bar = 5", "2"), ("[]\n0\n", "0")],
    ),
    (
        "list",
        "function = 'Solution::drop_head'",
        "impl Solution { pub fn drop_head(head: Option<Box<ListNode>>) -> Option<Box<ListNode>> {
            head?.next } }",
        &[("[1,2,3]", "[2,3]"), ("[]", "[]")],
    ),
    (
        "tree",
        "function = 'Solution::right_part'",
        "use std::{cell::RefCell, rc::Rc};
        impl Solution {
            pub fn right_part(root: Option<Rc<RefCell<TreeNode>>>) -> Option<Rc<RefCell<TreeNode>>> {
                let right = root?.borrow().right.clone();
                right } }",
        &[("[1,2,3,null,null,null,4]", "[3,null,4]")],
    ),
    (
        "in_place",
        "function = 'Solution::squeeze'",
        "impl Solution { pub fn squeeze(letters: &mut Vec<char>) -> i32 {
            letters.dedup();
            letters.len() as i32 } }",
        &[("[\"a\",\"a\",\"b\"]", "[\"a\",\"b\"]"), ("[\"a\",\"a\",\"b\"]", "2")],
    ),
    (
        "design",
        "function = 'TillRoll'",
        "struct TillRoll { prices: Vec<i32> }
        impl TillRoll {
            fn new(first: i32) -> Self { TillRoll { prices: vec![first] } }
            fn ring_up(&mut self, price: i32) { self.prices.push(price) }
            fn mean(&self) -> f64 { self.parts().0 / self.parts().1 }
            fn parts(&self) -> (f64, f64) {
                (self.prices.iter().sum::<i32>() as f64, self.prices.len() as f64) } }",
        &[("[\"TillRoll\",\"ringUp\",\"ringUp\",\"mean\"]\n[[1],[0],[0],[]]", "[null,null,null,0.33333]")],
    ),
    (
        "node",
        "function = 'Solution::left_of'",
        "use std::{cell::RefCell, rc::Rc};
        struct Solution;
        impl Solution {
            pub fn left_of(_root: Option<Rc<RefCell<TreeNode>>>, p: Option<Rc<RefCell<TreeNode>>>)
                -> Option<Rc<RefCell<TreeNode>>> { let left = p?.borrow().left.clone(); left } }",
        &[("[1,2,3,null,null,4,null,5] 3", "4"), ("[1,2] 2", "null"), ("[1] [7,8,null,9]", "[8,9]")],
    ),
    (
        "nested",
        "function = 'Solution::wrap'",
        "impl Solution { pub fn wrap(items: Vec<NestedInteger>) -> NestedInteger {
            NestedInteger::List(vec![NestedInteger::Int(0), NestedInteger::List(items)]) } }",
        &[("[1,[2,[]]]", "[0,[1,[2,[]]]]")],
    ),
    (
        "iterator",
        "function = 'Tops'",
        "#[derive(Debug, PartialEq, Eq)] pub enum NestedInteger { Int(i32), List(Vec<NestedInteger>) }
        struct Tops(Vec<NestedInteger>);
        impl Tops {
            fn new(items: Vec<NestedInteger>) -> Self { Tops(items) }
            fn next(&mut self) -> i32 { if let NestedInteger::Int(n) = self.0.remove(0) { n } else { 0 } }
            fn has_next(&self) -> bool { !self.0.is_empty() } }",
        &[("items = [1,[2],3]", "[1,0,3]"), ("[\"Tops\",\"next\",\"hasNext\"] [[[5]],[],[]]", "[null,5,false]")],
    ),
    (
        "round_trip",
        "function = 'Codec'",
        "struct Codec;
        impl Codec {
            fn new() -> Self { Codec }
            fn spoil(&self, text: String) -> String { text + \"?\" }
            fn decode(&self, text: &str) -> String { text.replace('?', \"\") }
            fn encode(&self, text: String) -> String { self.spoil(text) } }",
        &[("url = \"a\"", "\"a\"")],
    ),
    (
        "method",
        "function = 'Solution::twice'",
        "impl Solution { pub unsafe fn twice(&self, n: i32) -> i32 { 2 * n } }",
        &[("4", "8")],
    ),
    (
        "pasted",
        "function = 'solution'",
        "struct Tally { sum: i32 }
        /** \n * A remark.\n */
        impl Tally { fn new() -> Self { Tally { sum: 1 } } fn get(&self) -> i32 { self.sum } }
        /**\n * How it is called.\n */©leetcode",
        &[("[\"Tally\",\"get\"] [[],[]]", "[null,1]")],
    ),
    (
        "any_order",
        "function = 'Solution::pairs'\nany_order = 2",
        "impl Solution { pub fn pairs(n: i32) -> Vec<Vec<i32>> { (0..n).map(|i| vec![i, 10]).collect() } }",
        &[("2", "[[10,1],[0,10]]")],
    ),
    (
        "free",
        "function = 'solution'",
        "fn solution(word: &str, counts: &mut [u8]) { counts[0] = word.len() as u8 }",
        &[("word: \"a, b\"\ncounts: [0, 1]", "[4,1]")],
    ),
];

fn workspace_of_shapes() -> Sandbox {
    let sandbox = Sandbox::building().init();
    for (name, settings, code, cases) in SHAPES {
        sandbox.write(&format!("src/bin/{name}.rs"), format!("ojkit::leetcode!();\n\n{code}\n"));
        sandbox.write(&format!("samples/{name}/problem.toml"), settings);
        for (number, (input, answer)) in cases.iter().enumerate() {
            sandbox.write(&format!("samples/{name}/{number}.in"), input);
            sandbox.write(&format!("samples/{name}/{number}.out"), answer);
        }
    }
    sandbox
}

#[test]
#[ignore = "builds with cargo"]
fn every_shape_of_function_is_judged_and_proved() {
    let sandbox = workspace_of_shapes();
    sandbox
        .run("test")
        .succeeds()
        .says("20 cases: 20 AC")
        .says("wrote to stderr")
        .never_says("warning");
    for name in ["tree", "design", "any_order", "node", "iterator", "round_trip", "pasted"] {
        let bundle =
            sandbox.run(&format!("bundle {name} --judge leetcode")).succeeds().says("; passed ");
        assert!(
            !["ojkit", "fn main", "struct TreeNode", "struct Solution", "enum ", "©"]
                .iter()
                .any(|ours| bundle.stdout.contains(ours)),
            "{bundle:?}"
        );
    }
    sandbox.edit("src/bin/pasted.rs", "self.sum }", "self.total }");
    sandbox.run("test pasted").exits(2).says(" src/bin/pasted.rs:7");
    sandbox.shell("rm src/bin/pasted.rs; cargo check --quiet --release --bins").succeeds();
    assert_eq!(sandbox.pipe("[1,8] 3", "run plain").succeeds().stdout, "1\n");

    sandbox.write("samples/plain/2.in", "[1,\"x\"]\n0").write("samples/plain/2.out", "1");
    sandbox.run("test plain --no-rerun").exits(1).says(
        "line 1: the argument `heights: Vec<i32>` of `count_above`: expected a value of type i32, found `\"x\"]`",
    );
    sandbox.edit("src/bin/plain.rs", "height > bar", "height < bar");
    let wrong = sandbox.run("test plain --case 0 --no-rerun").exits(1);
    wrong.says("WA").says("heights = [4,9,7], bar = 5");

    sandbox.edit("samples/any_order/problem.toml", "any_order = 2", "");
    sandbox.run("test any_order").exits(1).says("ojkit set any_order any_order=2");
    sandbox.edit("samples/list/problem.toml", "drop_head", "dropHead");
    sandbox.run("test list").exits(2).says("did you mean `Solution::drop_head`?");
}

#[test]
#[ignore = "builds with cargo"]
fn a_new_function_takes_the_stub_of_either_site() {
    let sandbox = Sandbox::building().init();
    sandbox.run("new a --function").succeeds();
    sandbox.pipe("a = 1, b = 2\n---\n3", "add-case a").succeeds();
    sandbox.run("test a").succeeds().says("1 AC").never_says("warning");
    let bundle = sandbox.run("bundle a --judge codesignal").succeeds();
    assert!(bundle.stdout.contains("fn solution") && !bundle.stdout.contains("ojkit"));

    let stub = "impl Solution { fn id(n: i32) -> i32 { n }
        pub fn add(&self, a: i32, b: i32) -> i32 { Self::id(a) + b } }";
    sandbox.write("src/bin/a.rs", format!("ojkit::leetcode!();\n{stub}"));
    sandbox.run("new a --function").exits(2).says("ojkit set a function=solution");
    sandbox.run("test a").succeeds().says("1 AC");
    sandbox.edit("src/bin/a.rs", "+ b", "+ self.ofTheSite(b)");
    sandbox.run("bundle a --judge leetcode --no-verify").succeeds().says("self.ofTheSite(b)");
}

#[test]
fn a_lone_file_needs_no_line_of_ours() {
    let sandbox = Sandbox::with_a_sum();
    sandbox.write("cases/problem.toml", "function = 'Solution::add'");
    let code = "#![allow(unused)]\nimpl Solution { pub fn add(a: i64, b: i64) -> i64 { a + b } }\nfn main() {}";
    sandbox
        .write("add.rs", code)
        .run("test --samples cases --solution add.rs")
        .succeeds()
        .says("1 AC");
}

#[test]
#[ignore = "slow"]
fn a_function_is_stress_tested_in_the_harness() {
    let sandbox = Sandbox::with_a_sum();
    sandbox.write("cases/problem.toml", "function = 'add'");
    sandbox.write("reference.rs", "fn add(a: u32, b: u32) -> u32 { a + b }");
    sandbox.write(
        "a.rs",
        "fn add(a: u32, b: u32) -> u32 { if a % 1000 == 0 { 0 } else { a + b } }\nfn main() {}",
    );
    let generator = "--generator \"sh -c 'echo \\$0 1'\"";
    let run = sandbox.run(&format!(
        "stress --solution a.rs -r reference.rs -s cases --seed 1 --shrink-time 0 {generator}"
    ));
    run.exits(1).says("found `0`").never_says("started for each input").never_says("suspect");
}
