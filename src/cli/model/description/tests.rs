use super::{Description, FILE, Style};
use ojkit::generate::Gen;
use std::collections::HashSet;

pub fn parsed(text: &str) -> Description {
    Description::parse(text, FILE.as_ref()).unwrap_or_else(|mistake| panic!("{mistake}\n{text}"))
}

fn verdict(text: &str, input: &str) -> String {
    parsed(text).check(input.as_bytes()).map_or_else(|fault| fault.to_string(), |()| "valid".into())
}

fn small(description: &Description, seed: u64) -> String {
    let drawn = description.draw(&mut Gen::new(seed), Style::Small { has_small_values: false });
    drawn.unwrap_or_else(|mistake| panic!("{mistake}\n{}", description.text))
}

fn large(text: &str, shape: &str) -> Vec<Vec<i128>> {
    let description = parsed(text);
    let seed = description.shapes().iter().position(|(_, name)| *name == shape).unwrap() + 1;
    let numbers = |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect();
    description.draw_large(seed as u64).unwrap().lines().map(numbers).collect()
}

const LIST: &str = "N where 1 <= N <= 5\nA[N] where -9 <= A <= N";
const TESTS: &str = "T where 1 <= T <= 50\nT times:\n  N where 1 <= N <= 90; sum N <= 100\n  A[N] where 1 <= A <= 9";
const TREE: &str = "N where 2 <= N <= 6\nN-1 times: u v where tree(N)";
const QUERIES: &str = "Q where 1 <= Q <= 9\nQ times, one of:\n  1 x where 0 <= x <= 9\n  \"ask\" l r where 1 <= l < r <= Q + 1";
const BUBBLES: &str = include_str!("../../../../samples/bubble_shooter/format.txt");

#[test]
fn a_fault_names_the_line_the_value_and_the_rule() {
    for (text, input, expected) in [
        (LIST, "\r\n 2\t\r\n\r\n-9  2", "valid"),
        ("# Old line ends\rN where N <= 5\rM", "1\n2", "valid"),
        (LIST, "6", "line 1: N is 6, which breaks `1 <= N <= 5` (format.txt:1)"),
        (LIST, "2\n1 3", "line 2: A[2] is 3, which breaks `-9 <= A <= N` (format.txt:2); N is 2"),
        (
            LIST,
            "2\n1\n2",
            "line 2: expected A[2], an integer (format.txt:2), found the end of the line",
        ),
        (LIST, "1\n1 1", "line 2: expected the end of the line, found `1`"),
        (LIST, "1\n1\n\n7", "line 4: expected the end of the input, found `7`"),
        (LIST, "01\n1", "line 1: expected N, an integer (format.txt:1), found `01`"),
        (LIST, "", "line 1: expected N, an integer (format.txt:1), found the end of the input"),
        (
            TREE,
            "4\n1 2\n2 3\n3 1",
            "line 4: u is 3 and v is 1, closing a cycle, which breaks `tree(N)` (format.txt:2)",
        ),
        (QUERIES, "1\n2 1", "line 2: expected one of 1 ask, found `2`"),
        (
            BUBBLES,
            "2 2 1 1\nab\nc!",
            "line 3: letter 2 of S is `!`, which breaks `S is [a-zE]{W - (r-1)%2}` (format.txt:3)",
        ),
    ] {
        assert_eq!(verdict(text, input), expected);
    }
}

#[test]
fn each_rule_tells_a_valid_input_from_its_neighbour() {
    let edges = |rules: &str| format!("N M where 0 <= N, M <= 9\nM times: u v where {rules}");
    let rows = |rules: &str| format!("2 times: A[2] where 0 <= A <= 9; {rules}");
    for (text, valid, invalid) in [
        (
            "x where |x| < 2^100",
            "-1267650600228229401496703205375",
            "-1267650600228229401496703205376",
        ),
        ("x where x is decimal(2); 0.5 < x <= 1", "0.510", "0.5"),
        ("x where x is decimal(2); -1 <= x <= 1", "-0.01", "0.001"),
        ("x where x is one of 1, 5, 3", "5", "4"),
        ("x where x is one of Yes \"#\" # a comment", "#", "yes"),
        ("S T where S, T is [a-c]+; |S| <= |T| <= 3; S != T", "ab ba", "ab ab"),
        ("S where S is [1-9][0-9]{0..2}", "100", "010"),
        ("N where 0 <= N <= 2\nS where S is [a]{N}\nx where x = N", "0\n\n0", "1\n\n1"),
        ("a b where 1 <= a, b; a*b <= 12; 2a + b(a-1) != 2", "3 4", "13 1"),
        ("A[3] where sorted A", "1 1 2", "1 2 1"),
        ("A[3] where decreasing A", "3 2 1", "3 2 2"),
        ("A[3] where permutation A", "3 1 2", "3 1 1"),
        ("A[3] where 0 <= A; 5 <= sum A < 7", "1 2 3", "1 2 1"),
        ("A[3] where A[1] < A[3]", "1 0 2", "2 3 2"),
        ("A[2]\nB[i in 1..2] where A[i] <= B", "1 5\n1 5", "1 5\n5 1"),
        ("P[i in 2..4] where 1 <= P < i", "1 2 3", "1 3 3"),
        ("2 times: x y where distinct (x, y)", "1 2\n2 1", "1 2\n1 2"),
        (&rows("distinct A"), "1 2\n1 2", "1 2\n2 2"),
        (&rows("distinct A overall"), "1 2\n3 4", "1 2\n3 1"),
        (&rows("sum A <= 4 overall"), "1 1\n1 1", "1 1\n2 1"),
        (&edges("simple(N)"), "3 2\n1 2\n1 3", "3 2\n1 2\n2 1"),
        (&edges("connected(N)"), "3 3\n1 1\n1 2\n3 2", "3 2\n1 2\n2 1"),
        (&edges("tree(0..N-1)"), "2 1\n0 1", "2 0"),
        (&edges("1 <= u < v <= N"), "1 0", "1 1\n1 1"),
        (BUBBLES, "2 2 2 1\naE\nb\n2 2 1 1\naa\na", "2 2 1 2\naE\nb"),
    ] {
        assert_eq!(verdict(text, valid), "valid", "{text}");
        assert_ne!(verdict(text, invalid), "valid", "{text}");
        let description = parsed(text);
        (0..20).for_each(|seed| _ = small(&description, seed));
        (1..=7).for_each(|seed| assert!(description.draw_large(seed).is_ok(), "{text}: {seed}"));
    }
}

#[test]
fn a_mistake_names_its_line() {
    for (text, expected) in [
        ("N\nA[n]", "2: `n` is not read before this point; did you mean `N`?"),
        ("N where 5 <= N <= 3", "1: no value meets `5 <= N <= 3`"),
        ("N M where 1 <= N <= 5, 1 <= M <= 7", "1: a `;` stands between two rules"),
        ("N 1 <= N", "1: found `<=` among the names; a rule follows `where`"),
        ("N\n\n  A[N]", "3: its indent is not that of the line above"),
        ("N\nN times:", "2: expected a line of the input after the colon"),
        ("x where 0 <= x <= 0.5", "1: a bound has a fraction"),
        ("x where x <= 10^40", "1: a number does not fit in 128 bits"),
        ("S where S is [a-z]{0..3}", "1: S may be empty"),
        ("S where S is [a-z", "1: a `[` is not closed"),
        ("N where distinct N", "1: `N` is read only once"),
        ("A[2]\nx where x < A", "2: `A` has many values by now"),
        ("A[2] B[2] where A < B", "1: to compare two lists"),
        ("one of:\n  x", "2: a choice starts with its number"),
    ] {
        let mistake = Description::parse(text, FILE.as_ref()).err().expect(text).to_string();
        assert!(mistake.starts_with(&format!("format.txt:{expected}")), "{mistake}");
    }
}

#[test]
fn what_is_not_known_is_a_gap() {
    let gaps = |text| Vec::from_iter(parsed(text).gaps().iter().map(|gap| gap.text.clone()));
    assert_eq!(gaps(BUBBLES), ["unchecked: every bubble hangs from the top row"]);
    assert_eq!(gaps("N where N <= 9\nA[N]"), ["N has no lower bound", "A has no bounds"]);
    assert_eq!(gaps("S where S is [a]+"), ["|S| has no upper bound"]);
    for complete in [LIST, TESTS, TREE, QUERIES, "a b where 1 <= a, b; a + b <= 9"] {
        assert!(gaps(complete).is_empty(), "{complete}");
    }
}

#[test]
fn impossible_and_huge_constraints_are_refused() {
    for (text, expected) in [
        ("N where 9 <= N <= 99\nA[N] where 1 <= A <= 5; distinct A", "2: no input was found"),
        ("x where 1 <= x <= 1e9; x % 2 = 0; x % 4 = 1", "1: no input was found"),
        ("N where 1 <= N <= 1e18\nA[N] where 0 <= A <= 1", "2: an input this large"),
        ("S where S is [a]{1..1e12}", "1: an input this large"),
    ] {
        let refusal = parsed(text).draw_large(1).unwrap_err().to_string();
        assert!(refusal.starts_with(&format!("format.txt:{expected}")), "{refusal}");
    }
    assert!(
        verdict("N\nN times: u v where tree(N+1)", "99999999999999\n1 2").contains("nodes have")
    );
}

#[test]
fn large_inputs_reach_the_bounds_in_their_shapes() {
    assert_eq!(large(LIST, "highest"), [vec![5], vec![5; 5]]);
    assert_eq!(large(LIST, "lowest")[1], [-9; 5]);
    assert_eq!(large(LIST, "rising")[1], [-9, -6, -2, 1, 5]);
    assert_eq!(large(TREE, "highest-path")[1..], [[1, 2], [2, 3], [3, 4], [4, 5], [5, 6]]);
    assert!(large(TREE, "lowest-star")[1..].iter().all(|edge| edge[0] == 1));
    assert_eq!(large(TESTS, "random")[..2], [[1], [90]]);
    let many = large(TESTS, "many-tests");
    assert!(many[0] == [50] && many[1..].iter().step_by(2).all(|size| *size == [2]));

    let pairs = "N where 1 <= N <= 2\nN times: gain cost where 1 <= gain, cost <= 9";
    assert_eq!(large(pairs, "high-low")[1..], [[9, 1]; 2]);
    assert_eq!(large(pairs, "low-high")[1..], [[1, 9]; 2]);

    let board = "H W where 1 <= H, W; H * W <= 100\nH times: A[W] where 0 <= A <= 1";
    assert_eq!([&large(board, "random")[0], &large(board, "rising")[0]], [&[10, 10], &[100, 1]]);
    let dense = "N M where 1 <= N <= 30; 0 <= M <= 1e5\nM times: u v where simple(N); u < v";
    for shape in ["highest-path", "lowest-star", "random", "zigzag"] {
        assert_eq!(large(dense, shape)[0], [30, 435]);
    }
}

#[test]
fn small_inputs_are_short_and_rich_in_ties_and_edges() {
    let description = parsed("N where 1 <= N <= 2e5\nA[N] where -1e9 <= A <= 1e9");
    let inputs = Vec::from_iter((0..200).map(|seed| small(&description, seed)));
    let share = |holds: &dyn Fn(Vec<&str>) -> bool| {
        inputs.iter().filter(|input| holds(input.split_whitespace().skip(1).collect())).count() / 2
    };
    assert_eq!(share(&|values| values.len() <= 11), 100);
    assert!(share(&|values| HashSet::<&&str>::from_iter(&values).len() < values.len()) > 25);
    assert!(share(&|values| values.contains(&"1000000000")) > 3);
    assert!(share(&|values| values.len() == 1) > 10);
}

/// Those of many slightly broken descriptions that still parse.
pub fn fuzzed() -> Vec<Description> {
    let all = [
        LIST,
        TESTS,
        TREE,
        QUERIES,
        BUBBLES,
        "S x where S is [a-c]{1..3}; x is decimal(1); |x| <= |S|",
    ];
    let words = "0 1 -1 1e38 N A u S T ( ) [ ] { } | ; : , .. - * / % ^ < <= = != sum overall where is times distinct sorted permutation tree(N) simple(N) connected(0) \n é \"";
    let words = Vec::from_iter(words.split(' '));
    let mut parsed = Vec::new();
    for seed in 0..crate::fuzz_rounds(600) {
        let mut g = Gen::new(seed);
        let mut parts = Vec::from_iter(g.choose(&all).split(' '));
        for _ in 0..g.range(1..=2) {
            let at = g.range(0..=parts.len() - 1);
            parts.splice(at..at + g.range(0..=1), [g.choose(&words)]);
        }
        parsed.extend(Description::parse(&parts.join(" "), FILE.as_ref()));
    }
    parsed
}

#[test]
fn fuzz_descriptions() {
    for (description, seed) in fuzzed().into_iter().zip(0..) {
        let mut g = Gen::new(seed);
        let drawn = description.draw(&mut g, Style::Small { has_small_values: false });
        let mut input = drawn.unwrap_or("2\n1 1\n".into()).into_bytes();
        input.insert(g.range(0..=input.len()), g.choose(b"9- \n\xff"));
        let line = description.check(&input).err().map_or(1, |fault| fault.line);
        assert!(line <= input.len());
    }
}
