//! Recognising the headings around samples.

use aho_corasick::{AhoCorasick, MatchKind};
use std::sync::LazyLock;

#[derive(Clone, Copy, PartialEq)]
pub enum Heading {
    Input,
    Output,
    /// From here on, a bare "Input" or "Output" heads a sample, not the format's description.
    Examples,
    /// Any other section.
    Other,
}

const MAX_LEN: usize = 120;
const SAMPLE_WORDS: &str =
    "sample example 样例 樣例 示例 範例 范例 サンプル 例 예제 примеры пример";
const INPUT_WORDS: &str =
    "input 输入 輸入 入力 입력 входныеданные исходныеданные входныхданных ввод";
const OUTPUT_WORDS: &str =
    "output 输出 輸出 出力 출력 выходныеданные выходныхданных результат вывод";
/// What differs from page to page: a button's label, and words that add nothing.
const FILLERS: &str = "clipboard copyto copy 复制 скопировать 복사 コピー forthe for expected standard \
    стандартный txt";
const OTHER_SECTIONS: &str = "author comment comments constraints editorial \
    explanation explanations hint hints inputformat inputspecification interaction limits note notes \
    outputformat outputspecification recommend scoring source subtasks примечание \
    примечания замечание 提示 说明 说明提示 来源 解释 힌트 출처";

fn letters(line: &str) -> String {
    // USACO has "SAMPLE INPUT (file cows.in):".
    let line = line.split("(file ").next().unwrap_or(line);
    let mut letters = line.to_lowercase();
    letters.retain(char::is_alphabetic);
    letters
}

/// Every line of a page is searched for these.
static WORDS: LazyLock<[AhoCorasick; 5]> = LazyLock::new(|| {
    [FILLERS, SAMPLE_WORDS, INPUT_WORDS, OUTPUT_WORDS, OTHER_SECTIONS].map(|list| {
        let mut builder = AhoCorasick::builder();
        builder.match_kind(MatchKind::LeftmostLongest).build(list.split(' ')).expect("short lists")
    })
});

/// Takes each of `words` out of `text`, and tells whether there was one.
fn take(text: &mut String, words: &AhoCorasick) -> bool {
    let is_there = words.is_match(text.as_str());
    if is_there {
        *text = words.replace_all(text, &vec![""; words.patterns_len()]);
    }
    is_there
}

/// The headings that `line` consists of: none, one, or an input's and an output's side by side.
pub fn of(line: &str, among_examples: bool) -> Vec<Heading> {
    let letters = if line.len() <= MAX_LEN { letters(line) } else { String::new() };
    if letters.len() < 3 || letters == "forexample" {
        return Vec::new();
    }
    let mut rest = letters.clone();
    let [fillers, samples, inputs, outputs, _] = &*WORDS;
    let [_, sample, input, output] =
        [fillers, samples, inputs, outputs].map(|it| take(&mut rest, it));
    let is_sample = rest.is_empty() && (sample || among_examples);
    // "Output for Sample Input" names both, and "输入输出样例" is a heading above all samples.
    match (input, output) {
        (true, true) if is_sample && letters.starts_with("output") => vec![Heading::Output],
        (true, true) if is_sample && sample && !letters.is_ascii() => vec![Heading::Examples],
        (true, true) if is_sample && line.contains('/') => vec![Heading::Examples],
        (true, true) if is_sample => vec![Heading::Input, Heading::Output],
        (true, false) if is_sample => vec![Heading::Input],
        (false, true) if is_sample => vec![Heading::Output],
        _ if sample
            && ["", "s", "test", "tests", "case", "cases", "testcase", "testcases"]
                .contains(&&*rest) =>
        {
            vec![Heading::Examples]
        }
        _ if is_other_section(line, &letters, sample) => vec![Heading::Other],
        _ => Vec::new(),
    }
}

/// A heading starts with a capital, which tells it from a sample's line that says `source`.
fn is_other_section(line: &str, letters: &str, names_sample: bool) -> bool {
    let [.., sections] = &*WORDS;
    let is_known = sections.find(letters).is_some_and(|found| found.len() == letters.len());
    let explains = names_sample
        && ["explanation", "解释", "说明", "説明"].iter().any(|word| letters.contains(word));
    let first_letter = line.chars().find(|c| c.is_alphabetic());
    (is_known || explains) && first_letter.is_some_and(|c| !c.is_lowercase())
}

/// The label and the text of a line such as `Input: 3 4` or `**Explanation:** It is odd.`
pub fn inline(line: &str) -> Option<(&str, &str)> {
    let (label, text) = line.split_once([':', '：'])?;
    let text = if label.contains("**") { text.trim_start_matches('*') } else { text };
    let is_label =
        matches!(of(label, true)[..], [Heading::Input | Heading::Output | Heading::Other]);
    (is_label && !text.trim().is_empty() && !is_button(text)).then(|| (label, text.trim_start()))
}

/// The label of a button beside a sample.
pub fn is_button(line: &str) -> bool {
    const LABELS: [&str; 8] = [
        "Copy",
        "Copy to clipboard",
        "Download",
        "复制",
        "复制代码",
        "Скопировать",
        "복사",
        "コピー",
    ];
    LABELS.contains(&line.trim())
}

pub fn starts_sample(line: &str) -> bool {
    of(line, false).iter().any(|heading| *heading != Heading::Other)
}
