use crate::readers::statement::tests::{cases, lone, notes, refusal};

const PAIR: &str =
    "Example 1:\n\nInput: nums = [2, 7], maxSum = 9\nOutput: [0,1]\nExplanation: It fits.\n";
const COUNTER: &str =
    "Input\n[\"Tally\", \"addOne\"]\n[[5], []]\nOutput\n[null, 6]\n\nExplanation\nt.addOne();\n";

pub const PASTES: &[(&str, &str)] = &[
    (PAIR, "[nums = [2,7]\nmaxSum = 9\n|[0,1]\n]"),
    (COUNTER, "[[\"Tally\",\"addOne\"]\n[[5],[]]\n|[null,6]\n]"),
    (
        "Input: s = \"a, b = [\\\"\", c = 'x'\nOutput: true\nInput: s = \"\", c = \"y\"\nOutput: False",
        "[s = \"a, b = [\\\"\"\nc = \"x\"\n|true\n][s = \"\"\nc = \"y\"\n|false\n]",
    ),
    (
        "**Input:** `grid = \\[[1,0],\n  [0,-1]\\]`\n\n**Output:** 2.50000",
        "[grid = [[1,0],[0,-1]]\n|2.50000\n]",
    ),
    ("Input: nums = [1,1,2]\nOutput: 2, nums = [1,2,_]", "[nums = [1,1,2]\n|[1,2]\n]"),
    ("示例 1：\n输入：root = [1,null,2]\n输出：[]\n解释：空", "[root = [1,null,2]\n|[]\n]"),
    (
        "<p>Example 1:</p><pre><b>Input:</b> s = &quot;a&quot;\n<b>Output:</b> 1\n</pre><p><b>Input:</b> <span>s = \"\"</span></p><p><b>Output:</b> 0</p>",
        "[s = \"a\"\n|1\n][s = \"\"\n|0\n]",
    ),
    (
        "Example\nFor k = 2 and a = [1, 2], the output should be\nsolution(a, k) = 3.\nFor one, it adds.\n\nFor\na = [[1],\n [2]]\nand k = 'c', the output should be solution(a, k) = [\"For\"];",
        "[a = [1,2]\nk = 2\n|3\n][a = [[1],[2]]\nk = \"c\"\n|[\"For\"]\n]",
    ),
];

pub const STUBS: [&str; 3] = [
    "// Definition for a list.\n// pub struct ListNode {\nimpl Solution {\n    pub fn find_pair(max_sum: i32, nums: Vec<i32>) -> Vec<i32> {\n        \n    }\n}\n",
    "struct Tally {\n\n}\n\n/** \n * A remark.\n */\nimpl Tally {\n    fn new(start: i32) -> Self {\n\n    }\n    fn add_one(&self) -> i32 {\n    }\n}\n\n/**\n * How it is called.\n */\n",
    "fn solution(a: Vec<i32>, k: i32) -> i32 {\n\n}\n",
];

#[test]
fn each_paste_gives_its_arguments_and_answer() {
    for (source, expected) in PASTES {
        assert_eq!(cases(&lone(source)), *expected, "{source}");
    }
}

#[test]
fn a_stub_names_the_function_before_or_after_the_statement() {
    for (statement, stub, function, judge, bodies) in [
        (PAIR, STUBS[0], "Solution::find_pair", "leetcode", 1),
        (COUNTER, STUBS[1], "Tally", "leetcode", 2),
        (PASTES[7].0, STUBS[2], "solution", "codesignal", 1),
    ] {
        for source in [format!("{statement}\n{stub}Saved\n"), format!("{stub}\n{statement}")] {
            let problem = lone(&source);
            assert_eq!(problem.config.function.as_deref(), Some(function), "{source}");
            assert_eq!(problem.config.judge.as_deref(), Some(judge));
            let code = problem.stub.unwrap();
            assert_eq!(code.matches("    todo!()\n").count(), bodies, "{code}");
            assert_eq!(code.lines().next(), stub.lines().next());
        }
    }
}

#[test]
fn arguments_follow_the_signature() {
    assert_eq!(
        cases(&lone(&format!("{PAIR}{}", STUBS[0]))),
        "[maxSum = 9\nnums = [2,7]\n|[0,1]\n]"
    );
    let fewer = lone(&format!("{PAIR}{}", STUBS[0].replace("max_sum: i32, ", "")));
    assert!(notes(&fewer).contains("`find_pair` takes 1 argument, but an example gives 2"));
}

#[test]
fn a_missing_or_unusable_stub_gets_a_note() {
    assert!(notes(&lone(PAIR)).contains("no Rust stub"));
    let foreign = lone(&format!("{PAIR}{}", STUBS[0].replace("nums: Vec<i32>", "nums: Nested")));
    assert!(notes(&foreign).contains("`Nested`"));
    assert_eq!(foreign.stub.unwrap(), "");
    let nested = format!("{PAIR}fn solution(a: {}i32) {{}}\n", "&".repeat(3000));
    assert_eq!(lone(&nested).cases.len(), 1);
}

#[test]
fn the_statements_words_decide_on_the_order() {
    for (sentence, answer, depth) in [
        ("Return them in any order.", "[1,2]", Some(1)),
        ("Return all permutations in any order.", "[[1,2],[2,1]]", Some(1)),
        ("Return all subsets in any order.", "[[1,2],[2]]", Some(2)),
        ("Take the steps in any order. Return the list.", "[1,2]", None),
    ] {
        let problem = lone(&format!("{sentence}\nInput: n = 2\nOutput: {answer}"));
        assert_eq!(problem.config.any_order, depth, "{sentence}");
        assert_eq!(notes(&problem).contains("any order"), depth.is_some());
    }
}

#[test]
fn an_example_that_is_not_json_is_never_a_case() {
    let odd = "Input: n = 3\nOutput: [1 2]\n";
    assert!(refusal(odd).contains("`[1 2]` is not a JSON value"));
    let problem = lone(&format!("{PAIR}{odd}"));
    assert!(problem.cases.len() == 1 && notes(&problem).contains("example 2 is left out"));
}

#[test]
fn an_answer_in_words_leaves_its_input() {
    for (source, expected) in [
        (
            "Input: s = [1,1]\nOutput: Return 1, and the first one should be: [1]",
            "[s = [1,1]\n|[1]\n]",
        ),
        ("Input: s = [1,1]\nOutput: Return 2, and the first one should be: [1]", "[s = [1,1]\n|?]"),
        ("Input: head = [3,2], pos = 1\nOutput: no cycle", "[head = [3,2]\npos = 1\n|?]"),
        ("For a = 1, the output should be solution(a) = many.", "[a = 1\n|?]"),
    ] {
        let problem = lone(source);
        assert_eq!(cases(&problem), expected);
        assert_eq!(notes(&problem).contains("example 1 has no answer"), expected.ends_with("|?]"));
    }
}

#[test]
fn the_sites_mark_is_no_part_of_a_stub_or_an_answer() {
    for (statement, stub) in [(PAIR, STUBS[0]), (COUNTER, STUBS[1])] {
        let marked =
            |text: &str| format!("{}©leetcode\n", text.split("Expl").next().unwrap().trim_end());
        let clean = lone(&format!("{statement}\n{stub}"));
        let problem = lone(&format!("{}\n{}", marked(statement), marked(stub)));
        assert_eq!((cases(&problem), notes(&problem)), (cases(&clean), notes(&clean)));
        assert_eq!((problem.stub, problem.config.judge), (clean.stub, clean.config.judge));
    }
}

#[test]
fn a_class_that_is_given_plain_arguments_keeps_its_stub() {
    let problem = lone(&format!("Input: start = 4\nOutput: [4]\n\n{}", STUBS[1]));
    assert_eq!(cases(&problem), "[start = 4\n|[4]\n]");
    assert_eq!(problem.config.function.as_deref(), Some("Tally"));
    assert!(problem.stub.unwrap().contains("fn add_one"));
}

#[test]
fn a_stub_that_calls_the_site_gets_a_note() {
    for start in ["pub fn find_pair(&self, ", "unsafe fn find_pair("] {
        let stub = STUBS[0].replace("pub fn find_pair(max_sum: i32, ", start);
        let notes = notes(&lone(&format!("{PAIR}{stub}")));
        assert!(notes.contains("only the site has") && !notes.contains("mend"), "{notes}");
    }
}
