//! From a pasted statement of a site that calls a function, to a verdict.

use crate::support::*;

const STATEMENT: &str = "7. Keep the Even\n\nMove the even values to the front, and return their count.\n\n\
    Example 1:\n\nInput: nums = [1,2,4]\nOutput: 2, nums = [2,4,_]\nExplanation: Two are even.\n\n";
const STUB: &str =
    "impl Solution {\n    pub fn keep_even(nums: &mut Vec<i32>) -> i32 {\n        \n    }\n}\n";

#[test]
#[ignore = "builds with cargo"]
fn a_statement_and_its_stub_give_a_bin_that_only_needs_its_body() {
    let sandbox = Sandbox::building().init();
    sandbox.pipe(STATEMENT, "import -").succeeds().says("no Rust stub");
    let pasted = format!("{STATEMENT}{STUB}").replace('\n', "\r\n");
    sandbox.pipe(&pasted, "import -").succeeds().says("1 there already");
    let body = "nums.retain(|n| n % 2 == 0);\n        nums.len() as i32";
    sandbox.edit("src/bin/p7_keep_the_even.rs", "todo!()", body);
    sandbox.run("test p7_keep_the_even").succeeds().says("1 AC");
}
