use super::*;
use ojkit::generate::Gen;

fn samples(source: &str) -> Result<String> {
    let text = |content: &crate::import::Content| {
        std::io::read_to_string(content.open().unwrap()).unwrap()
    };
    let show = |case: &crate::import::Case| {
        format!("[{}|{}]", text(&case.input), case.answer.as_ref().map_or("?".into(), text))
    };
    Ok(read(source, None)?.cases.iter().map(show).collect())
}

const LAYOUTS: [(&str, &str); 12] = [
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
];

#[test]
fn each_layout_gives_its_samples() {
    for (source, expected) in LAYOUTS {
        assert_eq!(samples(source).unwrap(), expected, "{source}");
    }
}

#[test]
fn an_unclear_layout_is_refused() {
    let odd = "Sample Input\n1\nSample Input\n2\nSample Output\n3";
    assert!(samples(odd).unwrap_err().to_string().contains("2 sample inputs and 1 sample outputs"));
    assert!(
        samples("Sample Input\tSample Output\n1\n2").unwrap_err().to_string().contains("unclear")
    );
}

#[test]
fn limits_are_read_in_each_judges_words() {
    for (words, seconds, mebibytes) in [
        ("time limit per test2 seconds\nmemory limit per test\n256 megabytes", 2.0, 256),
        ("Time Limit: 2.5 sec / Memory Limit: 1024 MiB", 2.5, 1024),
        ("Time Limit: 2000/1000 MS (Java/Others) Memory Limit: 65536/32768 K", 1.0, 32),
    ] {
        let config = read(&format!("{words}\nSample Output\n1"), None).unwrap().config;
        assert_eq!((config.time_limit, config.memory_limit), (Some(seconds), Some(mebibytes)));
    }
}

/// `OJKIT_FUZZ_ROUNDS` makes it run longer.
#[test]
fn fuzzed_statements_give_tidy_samples_or_an_error() {
    let rounds = std::env::var("OJKIT_FUZZ_ROUNDS").map_or(1500, |n| n.parse().unwrap());
    for seed in 0..rounds {
        let mut g = Gen::new(seed);
        let count = g.range(1..=5);
        let pieces = g.vec(count, |g| {
            let extras = ["Time limit 1.é", "<!-- saved from url=", "</pre>", "```", "\r", "İ"];
            let whole: Vec<char> =
                g.choose(&LAYOUTS).0.chars().chain(g.choose(&extras).chars()).collect();
            let start = if g.chance(0.5) { 0 } else { g.range(0..=whole.len()) };
            String::from_iter(&whole[start..g.range(start..=whole.len())])
        });
        if let Ok(found) = samples(&pieces.join(g.choose(&["", "\n"]))) {
            assert!(!found.contains(" \n") && !found.contains("\n\n]"), "seed {seed}");
        }
    }
}
