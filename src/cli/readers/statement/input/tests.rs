use crate::model::description::{Description, FILE};
use crate::readers::statement::{self, tests::lone};
use ojkit::generate::Gen;

fn drawn(story: &str, constraints: &[&str], format: &str, sample: &str) -> String {
    let constraints = String::from_iter(constraints.iter().map(|it| format!("- {it}\n")));
    format!(
        "## Problem Statement\n{story}\n## Constraints\n{constraints}## Input\n```\n{format}\n```\n\
         ## Output\nPrint it.\n```input1\n{sample}\n```\n```output1\n0\n```\n"
    )
}

fn told(story: &str, input: &str, sample: &str) -> String {
    format!(
        "{story}\n## Input\n{input}\n## Output\nPrint it.\n```input1\n{sample}\n```\n```output1\n0\n```\n"
    )
}

/// On one line, with single spaces.
fn description(source: &str) -> Option<String> {
    let text = lone(source).description?;
    let lines = text.lines().skip(1).map(|it| Vec::from_iter(it.split_whitespace()).join(" "));
    Some(Vec::from_iter(lines).join(" / "))
}

fn is_complete(source: &str) -> bool {
    Description::parse(&lone(source).description.unwrap(), FILE.as_ref()).unwrap().gaps().is_empty()
}

const TESTS: &str =
    "The first line contains one integer $t$ ($1 \\le t \\le 10^4$) — the number of test cases. ";
const LIST: &str = "The first line contains an integer $n$ ($1 \\le n \\le 2 \\cdot 10^5$) — the size of the array $a$. \
    The second line contains $n$ integers $a_1, \\ldots, a_n$ ($0 \\le a_i \\le 10^9)$. ";

fn readable() -> Vec<(String, &'static str)> {
    let edges = "$N$ $M$\n$u_1$ $v_1$\n$\\vdots$\n$u_M$ $v_M$";
    let ends = [
        "$2 \\leq N \\leq 9$",
        "$0 \\leq M \\leq \\frac{N(N-1)}{2}$",
        "$1 \\leq u_i, v_i \\leq N$",
    ];
    vec![
        (
            drawn("You are given a simple undirected graph.", &ends, edges, "3 1\n1 2"),
            "N M where 2 <= N <= 9; 0 <= M <= ((N(N-1))/2) / M times: u v where 1 <= u, v <= N; simple(N)",
        ),
        (
            drawn(
                "",
                &["$1 \\le H, W \\le 500$", "$C_{i,j}$ is `.` or `#`."],
                "$H$ $W$\n$C_{1,1}\\dots C_{1,W}$\n$:$\n$C_{H,1}\\dots C_{H,W}$",
                "2 3\n..#\n#..",
            ),
            "H W where 1 <= H, W <= 500 / H times: C where C is [.#]{W}",
        ),
        (
            drawn(
                "",
                &["$1 \\le N \\le 9$", "$1 \\le X_1 < \\dots < X_N \\le 99$"],
                "$N$\n$X_1$ $\\dots$ $X_N$",
                "2\n4 7",
            ),
            "N where 1 <= N <= 9 / X[N] where increasing X; 1 <= X <= 99",
        ),
        (
            told(
                "",
                &format!(
                    "{TESTS}{LIST}The sum of $n$ over all test cases does not exceed $200\\,000$."
                ),
                "2\n1\n5\n2\n6 7",
            ),
            "t where 1 <= t <= 10^4 / t times: / n where 1 <= n <= 2*10^5; sum n <= 200000 / a[n] where 0 <= a <= 10^9",
        ),
        (
            told(
                "",
                "The only line has a string of length $n$ consisting of characters A–Z.\n## Constraints\n* $1 \\le n \\le 10^6$",
                "ABA",
            ),
            "text where text is [A-Z]+; 1 <= |text| <= 10^6",
        ),
    ]
}

#[test]
fn drawn_and_told_formats_are_read_whole() {
    for (source, expected) in readable() {
        assert_eq!(description(&source).as_deref(), Some(expected));
        assert!(is_complete(&source), "{expected}");
    }
}

#[test]
fn a_promise_that_is_not_understood_stays_as_an_unchecked_line() {
    let sample = "2\n6 7";
    assert!(is_complete(&told("Sum it.", LIST, sample)));
    for (story, more) in [
        ("It is guaranteed that a tour exists.", ""),
        ("You are given a permutation.", ""),
        ("", "No two neighbours add up to a square."),
        ("", "Additional constraint on the input: the cards can be dealt fairly."),
        ("", "It is guaranteed that $a_i \\le 6$."),
    ] {
        let source = told(story, &format!("{LIST}{more}"), sample);
        assert!(description(&source).unwrap().contains("unchecked"), "{story}{more}");
        assert!(!is_complete(&source));
    }
    let across =
        ["$1 \\le N, A_i, B_i \\le 9$", "$A_1, \\dots, A_N, B_1, \\dots, B_N$ are distinct."];
    assert!(!is_complete(&drawn("", &across, "$N$\n$A_1$ $B_1$\n$:$\n$A_N$ $B_N$", "1\n1 2")));
}

#[test]
fn what_is_said_of_a_term_is_not_said_of_its_values() {
    let read = |rule| description(&drawn("", &["$1 ≤ A, B ≤ 9$", rule], "A B", "2 4")).unwrap();
    assert_eq!(read("$A+B$ is at most $9$."), "A B where 1 <= A, B <= 9; (A+B) <= 9");
    assert_eq!(read("$B-A$ is even."), "A B where 1 <= A, B <= 9; (B-A) % 2 = 0");
    for rule in [
        "The product of $A$ and $B$ is at most $9$.",
        "The difference between $A$ and $B$ is even.",
        "The value $A \\times B$ is at most $9$.",
        "The sum of $A$ and $B$ is at most $9$.",
        "$A+B$ is $6$ or $7$.",
    ] {
        assert!(read(rule).contains("unchecked"), "{}", read(rule));
    }

    let sizes = "Each test case contains two integers $n$ and $m$ ($1 \\le n, m \\le 99$).";
    let read = |rule| description(&told("", &format!("{TESTS}{sizes} {rule}"), "1\n2 4")).unwrap();
    assert!(read("The product $n \\cdot m$ is at most $99$.").contains("unchecked"));
    let sums = read("The sum of $n$ and $m$ over all test cases does not exceed $99$.");
    assert!(sums.ends_with("99; sum n+m <= 99"), "{sums}");
    let sums = read("The sums of $n$ and $m$ over all test cases do not exceed $99$.");
    assert!(sums.ends_with("; sum n <= 99; sum m <= 99"), "{sums}");
}

#[test]
fn a_statement_with_endless_promises_is_left_unread() {
    let read = |count| description(&drawn(&"It is guaranteed. ".repeat(count), &[], "N", "3"));
    assert!(read(20).is_some());
    assert_eq!(read(100), None);
}

#[test]
fn an_open_bound_or_lost_exponents_are_never_complete() {
    assert!(is_complete(&drawn("", &["$1 ≤ N ≤ 10^5$"], "N", "3")));
    for constraint in ["$1 ≤ N$", "1 ≤ N ≤ 105", "$1 ≤ N ≤ 2×105$", "1 ≤ N ≤ 230"] {
        assert!(!is_complete(&drawn("", &[constraint], "N", "3")), "{constraint}");
    }
}

#[test]
fn a_reading_must_be_the_only_one_that_uses_up_the_samples() {
    let read = |sample| description(&drawn("", &[], "$N$\n$A_1$ $\\dots$ $A_N$", sample));
    assert!(read("2\n1 2").is_some());
    // One digit may be a list or a string.
    for sample in ["2\n1 2 3", "2\n1 2\n3", "1\n7"] {
        assert_eq!(read(sample), None, "{sample}");
    }
}

#[test]
fn formulas_that_a_script_has_drawn_keep_their_exponents() {
    let tex = "1 \\le x \\le 10^9";
    for formula in [
        format!(
            "<span class=katex><annotation>{tex}</annotation><span class=katex-html>1≤x≤109</span></span>"
        ),
        format!("<span class=MathJax>1≤x≤109</span><script type='math/tex'>{tex}</script>"),
    ] {
        let page = format!(
            "<h3>Input</h3><p>The only line has an integer <var>x</var> ({formula}).</p><h3>Output</h3>\
             <p>It.</p><h3>Sample Input</h3><pre>4</pre><h3>Sample Output</h3><pre>4</pre>"
        );
        assert_eq!(description(&page).as_deref(), Some("x where 1 <= x <= 10^9"));
    }
}

#[test]
fn fuzzed_statements_give_no_description_or_one_that_fits_their_samples() {
    let (rounds, sources) = (crate::fuzz_rounds(600), readable());
    let extras = "$ ` { } ( ) _ ^ \\ , . | é \\dots \\frac \\sum \\in \\ne < = i N a_{i+1} (a,b) \
        99999999999999999999999999999999999999999 distinct lines tree 0 - …";
    let extras = Vec::from_iter(extras.split(' '));
    let mut described = 0;
    for seed in 0..rounds {
        let mut g = Gen::new(seed);
        let mut text = Vec::from_iter(g.choose(&sources).0.chars());
        for _ in 0..g.range(1..=4) {
            let at = g.range(0..=text.len());
            let end = text.len().min(at + g.choose(&[0, 0, 1, 6]));
            let times = g.choose(&[0, 1, 1, 1, 2, 40]);
            text.splice(at..end, g.choose(&extras).repeat(times).chars());
        }
        for problem in statement::read(&String::from_iter(text), None).unwrap_or_default() {
            let Some(text) = &problem.description else { continue };
            let description = Description::parse(text, FILE.as_ref())
                .unwrap_or_else(|why| panic!("seed {seed}: {why:#}\n{text}"));
            for case in &problem.cases {
                let input = case.input.start(u64::MAX).unwrap();
                assert!(description.check(&input[..]).is_ok(), "seed {seed}: {text}");
            }
            described += 1;
        }
    }
    assert!(described > rounds / 4, "only {described} were described");
}
