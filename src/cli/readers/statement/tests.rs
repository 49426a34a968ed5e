use super::*;
use crate::readers::{Case, Content};
use ojkit::generate::{Gen, join};

/// Each case as `[input|answer]`.
pub fn cases(problem: &Imported) -> String {
    let text = |content: &Content| std::io::read_to_string(content.open().unwrap()).unwrap();
    let show = |case: &Case| {
        format!("[{}|{}]", text(&case.input), case.answer.as_ref().map_or("?".into(), text))
    };
    problem.cases.iter().map(show).collect()
}

pub fn lone(source: &str) -> Imported {
    let mut problems = read(source, None).unwrap_or_else(|error| panic!("{error:#}: {source}"));
    assert_eq!(problems.len(), 1, "{source}");
    problems.remove(0)
}

pub fn notes(problem: &Imported) -> String {
    join(&problem.notes, "\n")
}

pub fn suggested(problem: &Imported) -> String {
    join(problem.suggested(), " ")
}

pub fn refusal(source: &str) -> String {
    format!("{:#}", read(source, None).err().expect("it was read"))
}

const LAYOUTS: &[(&str, &str)] = &[
    (
        "Input\nTwo numbers.\nSample Input\n1 2\n\n3 4\nSample Output\n3\n7\nAuthor\nx",
        "[1 2\n\n3 4\n|3\n7\n]",
    ),
    (
        "Sample Input 1\nCopy\n1\nSample Output 1\nCopy\n2\nWe add one to it.\nSample Input 2\n5\nSample Output 2\n6",
        "[1\n|2\n][5\n|6\n]",
    ),
    (
        "Input\nOne number.\nOutput\nOne word.\nExamples\nInputCopy\n8\nOutputCopy\nYES\nNote\nEven.",
        "[8\n|YES\n]",
    ),
    (
        "### Sample Input:\n```text\n#.\n```\n**Sample Output**\n```\nNote\n```\nSo it is.",
        "[#.\n|Note\n]",
    ),
    (
        "Sample Input 1\tSample Output 1\n1 2\n\n3\n\nSample Input 2\tSample Output 2\n2 2\n\n4",
        "[1 2\n|3\n][2 2\n|4\n]",
    ),
    ("Sample Input\n\nSample Output\nHello World!", "[|Hello World!\n]"),
    (
        "Sample Input\n2\nOutput for Sample Input\nCase 1: it is odd.\n\nCase 2: it is even.",
        "[2\n|Case 1: it is odd.\n\nCase 2: it is even.\n]",
    ),
    ("输入输出样例\n输入 #1复制\n1\n输出 #1复制\n2\n说明/提示\n无", "[1\n|2\n]"),
    (
        "<h3>入力例 1</h3><pre>1 &lt; 2\n</pre><h3>出力例 1</h3><pre>y</pre><h3>Sample Input 1 <span>Copy</span></h3><pre>1 &lt; 2</pre><h3>Sample Output 1</h3><pre>y</pre>",
        "[1 < 2\n|y\n]",
    ),
    (
        "<div>Example</div><div>Input<div>Copy</div></div><pre><div>1</div><div>2&nbsp;3</div></pre><div>Output</div><pre>\n4<br>5<br/></pre>",
        "[1\n2 3\n|4\n5\n]",
    ),
    (
        "<table><tr><th>Sample Input 1</th><th>Sample Output 1</th></tr><tr><td><pre>1</pre></td><td><pre>2</pre></td></tr></table>",
        "[1\n|2\n]",
    ),
    ("<script>'<pre>Sample Input</pre>'</script><p>Sample Input</p><pre>1</pre>", "[1\n|?]"),
    (
        "<h4>入力</h4><pre>A B</pre><h4>出力</h4><p>和を出力。</p><h5>サンプル1</h5><h6>入力</h6><pre>2<br>3</pre><h6>出力</h6><pre>5</pre>",
        "[2\n3\n|5\n]",
    ),
    ("Примеры\nВходные данныеСкопировать\n1\nВыходные данные\n2\nПримечание\nДа", "[1\n|2\n]"),
    (
        "<h3>Example</h3><pre><b>Input:</b>\n1\n2\n\n<b>Output:</b>\n3\n</pre><p>Added by</p>",
        "[1\n2\n|3\n]",
    ),
    (
        "<h3>Sample</h3><table><tr><th>input<th>output<tr><td><pre>1</pre><td><pre>2</pre><tr><td><pre>3</pre><td><pre>4</pre></table>",
        "[1\n|2\n][3\n|4\n]",
    ),
    (
        "Example 1:\nInput: 3 4\nOutput: 7\nExplanation: add\nExample 2:\nInput: 1 1\nOutput: 2",
        "[3 4\n|7\n][1 1\n|2\n]",
    ),
    ("Sample Input\nx = 5\nSample Output\nInput: 5\nOutput: 6", "[x = 5\n|Input: 5\nOutput: 6\n]"),
    (
        "<div>Sample Input</div><pre><div>1</div></pre><div>Sample Output</div><pre><div>2\n\n<div><div><i>Hint</i></div>Add.</div></div></pre>",
        "[1\n|2\n]",
    ),
    (
        "<h2>Sample Input</h2><span class=sampledata>1\n2</span><h2>Sample Output</h2><table><td class=gutter><pre>1</pre></td><td><pre>9</pre></table>",
        "[1\n2\n|9\n]",
    ),
    (
        "<p>Sample Input</p><p>1<br><br>2</p><p>Sample Output</p><p>3</p><h2>Tags</h2><p>dp</p>",
        "[1\n\n2\n|3\n]",
    ),
];

#[test]
fn each_layout_gives_its_samples() {
    for (source, expected) in LAYOUTS {
        assert_eq!(cases(&lone(source)), *expected, "{source}");
    }
}

#[test]
fn a_samples_blanks_are_kept_as_the_page_shows_them() {
    let picture = "[2 3\n#  \n   \n|5\n]";
    for (source, expected) in [
        (
            "<p>Sample Input</p><pre>\n2 3\n#&#32; \n&nbsp;  \n</pre><p>Sample Output</p><pre>5</pre>",
            picture,
        ),
        ("Sample Input\n```\n2 3\n#  \n   \n```\nSample Output\n  ```\n  5\n  ```", picture),
        ("Sample Input\n\n2 3\n#  \n   \n \n\nSample Output\n5\n \n", picture),
        (
            "<p>Sample Input</p><pre>\n\nab\n\n</pre><p>Sample Output</p><pre> 1</pre>",
            "[\nab\n\n| 1\n]",
        ),
        (
            "<p>Sample Input</p><pre><div class=test-example-line>1</div><div class=test-example-line></div><div class=test-example-line>2</div></pre>",
            "[1\n\n2\n|?]",
        ),
    ] {
        assert_eq!(cases(&lone(source)), expected, "{source}");
    }
}

#[test]
fn the_formats_description_is_no_sample() {
    let example = "<h3>Example</h3><p>Input</p><pre>1 2</pre><p>Output</p><pre>3</pre>";
    for story in ["For example:", "Example", "Examples:"] {
        for format in [
            "<h3>Input</h3><p>Two numbers.</p><h3>Output</h3><p>Their sum.</p>",
            "<h3>Input</h3><pre>A B</pre><h3>Output</h3><p>Print the sum of both.</p>",
            "<h3>Input</h3><p>a b</p><h3>Output</h3><p>a+b</p>",
        ] {
            let source = format!("<p>{story}</p><p>1 and 2 give 3.</p>{format}{example}");
            assert_eq!(cases(&lone(&source)), "[1 2\n|3\n]", "{source}");
        }
    }
    let sentences = "Input\nA text.\nOutput\nIts words.\nExamples\nInput\nIt is late, my friend.\nOutput\n5\nInput\nhi\nOutput\n1";
    assert_eq!(cases(&lone(sentences)), "[It is late, my friend.\n|5\n][hi\n|1\n]");
}

#[test]
fn what_a_blog_adds_after_the_answer_is_cut_with_a_note() {
    for (rest, first) in [
        ("题意：求和\n#include <cstdio>\nint a;", "题意"),
        ("\n#include <cstdio>\nint a;", "#include"),
        ("This is the easiest task of the round\nint a;", "This is"),
        ("\nSolution\nadd", "Solution"),
        ("## Idea\nadd", "## Idea"),
        ("解法很简单\n```\n#include <cstdio>\n```", "解法"),
    ] {
        let problem = lone(&format!("Sample Input\n1 2\nSample Output\n3\n{rest}"));
        assert_eq!(cases(&problem), "[1 2\n|3\n]", "{rest}");
        assert!(notes(&problem).contains(&format!("the text from \"{first}")), "{rest}");
    }
    let unclear = lone("Sample Input\n1 2\nSample Output\n3\n\nbfs");
    assert!(notes(&unclear).contains("all 3 lines"));
}

#[test]
fn an_unclear_layout_is_refused() {
    let odd = "Sample Input\n1\nSample Input\n2\nSample Output\n3";
    assert!(refusal(odd).contains("2 sample inputs and 1 sample outputs"));
    assert!(refusal("Sample Input\tSample Output\n1\n2").contains("unclear"));
}

#[test]
fn limits_are_read_in_each_judges_words() {
    for (words, seconds, mebibytes) in [
        ("time limit per test2 seconds\nmemory limit per test\n256 megabytes", 2.0, 256),
        ("Time Limit: 2.5 sec / Memory Limit: 1024 MiB", 2.5, 1024),
        ("Time Limit: 2000/1000 MS (Java/Others) Memory Limit: 65536/32768 K", 1.0, 32),
        ("Ограничение времени: 0.5 секунд\nОграничение памяти: 64 мегабайта", 0.5, 64),
        ("ограничение по времени на тест\n0,5 секунды\nограничение по памяти\n64 МБ", 0.5, 64),
        ("実行時間制限 : 1ケース 2.000秒 / メモリ制限 : 512 MB", 2.0, 512),
        ("Time limit: .5 s\nMemory limit: 262 144 KB", 0.5, 256),
        ("Time limit: 1 min 30 s\nMemory limit: 1\u{2009}024 MB", 90.0, 1024),
        ("Time limit: 1 500 ms, memory limit.256 MB", 1.5, 256),
        ("Time limit: ~~1 s~~ 3 s\nMemory limit: 65,536 KB", 3.0, 64),
        ("<p>Time limit: <del>1 s</del> 3 s</p><p>Memory limit: <s>1 MB</s> 8 MB</p><p>", 3.0, 8),
    ] {
        let config = lone(&format!(
            "{words}\nSample Output\n{}",
            if words.starts_with('<') { "<pre>1</pre>" } else { "1" }
        ))
        .config;
        assert_eq!((config.time_limit, config.memory_limit), (Some(seconds), Some(mebibytes)));
    }
}

#[test]
fn samples_keep_their_first_line_and_lose_a_pages_own_characters() {
    for (source, expected) in [
        (
            "<p>Sample Input</p><pre><br>1</pre><p>Sample Output</p><pre>&nbsp;\n−2</pre>",
            "[\n1\n| \n-2\n]",
        ),
        (
            "```input1|2\n1\n```\n```input2\n2\n```\n```output1\n3\n```\n```output2\n4\n```",
            "[1\n|3\n][2\n|4\n]",
        ),
        ("```input1\n1\n```\n```output1\n3\n```\nA figure:\n```output1\n##\n```", "[1\n|3\n]"),
    ] {
        assert_eq!(cases(&lone(source)), expected);
    }
    assert_eq!(lone("Score : 100 points\nSample Input\n1\nSample Output\n2").title, "problem");
}

#[test]
fn other_answers_are_told_of_in_any_stock_wording() {
    for words in ["Show one such split.", "Other splits will also be accepted."] {
        assert_eq!(
            suggested(&lone(&format!("{words}\nSample Input\n1\nSample Output\n2"))),
            "compare=any"
        );
    }
}

#[test]
fn the_judges_files_are_read() {
    for (header, expected) in [
        ("input\ninput.txt\noutput\noutput.txt", [Some("input.txt"), Some("output.txt")]),
        ("Input file: Cows.in\nOutput file: standard output", [Some("Cows.in"), None]),
        (
            "INPUT FORMAT (file a.in):\nx\nOUTPUT FORMAT (file a.out):",
            [Some("a.in"), Some("a.out")],
        ),
        ("Input: standard input or input.txt\nOutput\nPrint it.", [None, None]),
    ] {
        let config = lone(&format!("{header}\nSample Output\n1")).config;
        assert_eq!([config.input_file.as_deref(), config.output_file.as_deref()], expected);
    }
}

#[test]
fn a_stated_leniency_gives_a_command_and_changes_nothing() {
    for (sentence, settings) in [
        (
            "Its absolute or relative error may be 10<sup>-9</sup>.",
            "absolute_tolerance=1e-9 relative_tolerance=1e-9",
        ),
        ("The relative error must not exceed $$$10^{-4}$$$.", "relative_tolerance=1e-4"),
        ("An error of at most 0.001 is fine.", "absolute_tolerance=0.001"),
        ("You can print each letter in any case.", "ignore_case=true"),
        ("If there are several answers, print any.", "compare=any"),
    ] {
        let problem = lone(&format!("<p>{sentence}</p><p>Sample Output</p><pre>1</pre>"));
        assert_eq!(suggested(&problem), settings, "{sentence}");
        assert_eq!(problem.config.to_toml().unwrap(), "format = 1\n");
    }
    let plain = lone("In any case, print how many of them are valid.\nSample Output\n1");
    assert_eq!(suggested(&plain), "");
}

#[test]
fn what_the_answers_bear_out_is_set() {
    for (sentence, answer, keys) in [
        ("The relative error may be 1e-4.", "0.5", "relative_tolerance = 0.0001\n"),
        ("The relative error may be 1e-4.", "5", ""),
        ("The points lie within 0.01 of each other.", "0.5", ""),
        ("You can print each letter in any case.", "YES\n3\nNO", "ignore_case = true\n"),
        ("You can print YES in any case.", "YES\nabBA", ""),
    ] {
        let problem = lone(&format!("<p>{sentence}</p><p>Sample Output</p><pre>{answer}</pre>"));
        assert_eq!(problem.config.to_toml().unwrap(), format!("format = 1\n{keys}"), "{sentence}");
    }
}

#[test]
fn a_dialogue_is_kept_for_reading_and_is_no_case() {
    let problem = lone("This is an interactive problem.\nExample\nInput\n<\nOutput\n? 5\n! 4");
    assert!(problem.config.is_interactive() && problem.cases.is_empty());
    assert_eq!(problem.other_files[0].0, "dialogue-1.txt");
}

fn on_codeforces(title: &str, seconds: u32) -> String {
    format!(
        "<div class=header><div class=title>{title}</div><div><div>time limit per test</div>{seconds} seconds</div>\
        <div><div>input</div>standard input</div><div><div>output</div>standard output</div></div>\
        <div>Input</div><p>One number.</p><div>Output</div><p>The same.</p>\
        <div>Example</div><div>Input</div><pre>{seconds}</pre><div>Output</div><pre>{seconds}</pre>"
    )
}

#[test]
fn a_saved_codeforces_page_gives_its_real_title_and_address() {
    let head = "<title>Problem - A - Codeforces</title><a href=/contests>All</a><a href=/contest/77/my>My</a>";
    let problem = lone(&format!("{head}{}", on_codeforces("A. Echo", 1)));
    assert_eq!(problem.title, "A. Echo");
    assert_eq!(problem.config.url.unwrap(), "https://codeforces.com/contest/77/problem/A");
    assert_eq!(problem.config.judge.unwrap(), "codeforces");
}

#[test]
fn a_whole_contest_gives_each_problem() {
    let sample = |n: u32| format!("Sample Input\n{n}\nSample Output\n{n}\n\n");
    for source in [
        on_codeforces("A. Echo", 1) + &on_codeforces("B. More", 2),
        format!("# A. Echo\n# B. More\n# A. Echo\n{}# B. More\n{}", sample(1), sample(2)),
        format!(
            "A. Echo\nTime limit: 1 s\n{}B. More\nInput file: stdin\nTime limit: 2 s\n{}",
            sample(1),
            sample(2)
        ),
    ] {
        let problems = read(&source, None).unwrap();
        let found = Vec::from_iter(problems.iter().map(|it| format!("{} {}", it.title, cases(it))));
        assert_eq!(found, ["A. Echo [1\n|1\n]", "B. More [2\n|2\n]"], "{source}");
    }
    assert_eq!(cases(&lone(&on_codeforces("A. Echo", 1).repeat(2))), "[1\n|1\n]");
}

#[test]
fn empty_lines_cost_no_block_and_a_flood_of_others_is_refused() {
    assert_eq!(page::text_blocks(&format!("a{}b", "\n".repeat(100_000))).len(), 3);
    assert!(refusal(&"1\n".repeat(page::MAX_BLOCKS + 1)).contains("500000 lines"));
}

#[test]
fn fuzzed_statements_give_sound_cases_or_an_error() {
    let rounds = crate::fuzz_rounds(1500);
    let contest = [on_codeforces("A. É", 1), on_codeforces("B. Ü", 2)];
    let mut sources = Vec::from_iter(LAYOUTS.iter().chain(function::tests::PASTES).map(|it| it.0));
    sources.extend(contest.iter().map(String::as_str).chain(function::tests::STUBS));
    let extras = [
        "Time limit 1.é",
        "<!-- saved from url=",
        "</pre>",
        "```",
        "\r",
        "İnput file",
        "<del>",
        "'",
        "\\",
        "[",
        "error 10^-é",
        "Problem C",
        "  \n",
        "<div class=gutter>",
        "{",
        "：",
    ];
    let mut cases_read = 0;
    for seed in 0..rounds {
        let mut g = Gen::new(seed);
        let count = g.range(1..=5);
        let pieces = g.vec(count, |g| {
            let mut whole: Vec<char> = g.choose(&sources).chars().collect();
            if g.chance(0.5) {
                let at = g.range(0..=whole.len());
                whole.splice(at..at, g.choose(&extras).chars());
            }
            let start = if g.chance(0.6) { 0 } else { g.range(0..=whole.len()) };
            let end = if g.chance(0.6) { whole.len() } else { g.range(start..=whole.len()) };
            String::from_iter(&whole[start..end])
        });
        let source = pieces.join(g.choose(&["", "\n"]));
        for problem in read(&source, None).unwrap_or_default() {
            cases_read += problem.cases.len() as u64;
            for answer in problem.cases.iter().flat_map(|case| &case.answer) {
                let answer = answer.start(u64::MAX).unwrap();
                assert!(answer.is_empty() || answer.ends_with(b"\n"), "seed {seed}");
                let is_json = serde_json::from_slice::<serde::de::IgnoredAny>(&answer).is_ok();
                assert!(is_json || problem.stub.is_none(), "seed {seed}");
            }
            let stub = problem.stub.unwrap_or_default();
            assert!(syn::parse_file(&stub).is_ok(), "seed {seed}: {stub}");
        }
    }
    assert!(cases_read > rounds / 3, "only {cases_read} cases were read");
}
