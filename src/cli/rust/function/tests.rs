//! The pasted files are modules here too, so that the compiler and clippy see them.

#[clippy::msrv = "1.70"]
#[allow(dead_code)]
#[path = "../../assets/function/runtime.rs"]
mod ojkit_runtime;
#[path = "../../assets/function/runtime_list.rs"]
mod runtime_list;
#[path = "../../assets/function/runtime_nested.rs"]
mod runtime_nested;
#[allow(dead_code)]
#[path = "../../assets/function/runtime_tree.rs"]
mod runtime_tree;

ojkit::leetcode!(types);

use ojkit::generate::Gen;
use ojkit_runtime::{FromJson, ToJson, json, serve_text};
use std::cell::RefCell;
use std::rc::Rc;

type Tree = Option<Rc<RefCell<TreeNode>>>;

fn echo<T: FromJson + ToJson>(input: &str) -> Result<String, String> {
    let mut out = Vec::new();
    serve_text(input, &mut out, |arguments| Ok(json(&arguments.next::<T>("`x`")?)))?;
    Ok(String::from_utf8(out).unwrap())
}

#[test]
fn values_come_back_as_they_were_written() {
    assert_eq!(echo::<Vec<Vec<i32>>>("x = [[1, -2],\r\n []]\nx: []").unwrap(), "[[1,-2],[]]\n[]\n");
    assert_eq!(echo::<Vec<char>>("['a',\"\\\"\"]").unwrap(), "[\"a\",\"\\\"\"]\n");
    assert_eq!(echo::<String>(r#""a=\ud83d\ude00\n""#).unwrap(), "\"a=😀\\u000a\"\n");
    assert_eq!(echo::<Vec<Option<Box<ListNode>>>>("[[1,2],[]]").unwrap(), "[[1,2],[]]\n");
    assert_eq!(echo::<NestedInteger>("[1, [-2,[]]] 7").unwrap(), "[1,[-2,[]]]\n7\n");
    assert_eq!(echo::<Tree>("[1,null,2,3,null,null] []").unwrap(), "[1,null,2,3]\n[]\n");
}

#[test]
fn a_value_that_does_not_fit_is_named() {
    let error = echo::<Vec<i32>>("\n[1, 3000000000]").unwrap_err();
    assert_eq!(error, "line 2: `x`: expected a value of type i32, found `3000000000]`");
    assert!(echo::<Vec<i32>>("[1 2]").unwrap_err().contains("expected `,` or `]`"));
    assert!(echo::<String>("").unwrap_err().ends_with("found the end of the input"));
}

#[test]
fn fuzz_arguments_are_read_or_refused() {
    let rounds = crate::fuzz_rounds(2000);
    let pieces = ["[", "]", ",", "null", "1", "\"", "\\", "\\u", "d83d", "é", "=", " ", "\n", "'"];
    let (mut lists, mut trees) = (0, 0);
    for seed in 0..rounds {
        let g = &mut Gen::new(seed);
        let len = g.range(0..=6);
        let text = g.vec(len, |g| g.choose(&pieces)).concat();
        let text = g.choose(&["@", "[@]", "[\"@\"]", "[1,@]"]).replace('@', &text);
        if let Ok(printed) = echo::<Vec<Option<String>>>(&text) {
            assert_eq!(echo::<Vec<Option<String>>>(&printed).as_ref(), Ok(&printed), "{text}");
            lists += 1;
        }
        if let Ok(printed) = echo::<Tree>(&text) {
            assert_eq!(echo::<Tree>(&printed).as_ref(), Ok(&printed), "{text}");
            trees += 1;
        }
    }
    assert!(lists.min(trees) > rounds / 50, "only {lists} lists and {trees} trees were read");
}

#[test]
fn a_solutions_own_copies_of_the_sites_types_are_left_out() {
    let function = "impl Solution { fn f(a: Option<Box<ListNode>>) {} }\nstruct TreeNode;\n";
    let own =
        "struct Solution;\n\n#[derive(Debug)]\nstruct ListNode {}\nimpl ListNode { fn new() {} }\n";
    let left = super::without_supplied_types(&format!("{own}{function}"), "Solution::f");
    assert_eq!(left.unwrap(), function);
}
