//! Recognising the headings around samples.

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
const SAMPLE_WORDS: [&str; 7] = ["sample", "example", "样例", "樣例", "示例", "例", "예제"];
const INPUT_WORDS: [&str; 6] = ["input", "输入", "輸入", "入力", "입력", "входныеданные"];
const OUTPUT_WORDS: [&str; 6] = ["output", "输出", "輸出", "出力", "출력", "выходныеданные"];
const OTHER_SECTIONS: &str = "author comment comments constraints explanation hint hints \
    inputformat inputspecification interaction limits note notes outputformat outputspecification \
    recommend scoring source subtasks примечание 提示 说明提示";

/// The headings that `line` consists of: none, one, or an input's and an output's side by side.
pub fn of(line: &str, among_examples: bool) -> Vec<Heading> {
    if line.len() > MAX_LEN {
        return Vec::new();
    }
    // Numbers, punctuation and a "Copy" button's label differ from page to page.
    let letters: String = line.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect();
    let letters = letters.replace("copy", "").replace("复制", "");
    let mut rest = letters.replace("forthe", "").replace("for", "");
    let mut take = |words: &[&str]| {
        let before = rest.len();
        words.iter().for_each(|word| rest = rest.replace(word, ""));
        rest.len() < before
    };
    let (sample, input, output) = (take(&SAMPLE_WORDS), take(&INPUT_WORDS), take(&OUTPUT_WORDS));
    let is_sample = rest.is_empty() && (sample || among_examples);
    // "Output for Sample Input" names both, and "输入输出样例" is a heading above all samples.
    match (input, output) {
        (true, true) if is_sample && letters.starts_with("output") => vec![Heading::Output],
        (true, true) if is_sample && !letters.is_ascii() => vec![Heading::Examples],
        (true, true) if is_sample => vec![Heading::Input, Heading::Output],
        (true, false) if is_sample => vec![Heading::Input],
        (false, true) if is_sample => vec![Heading::Output],
        _ if sample && ["", "s", "test", "tests", "case", "cases"].contains(&&*rest) => {
            vec![Heading::Examples]
        }
        _ if ["пример", "примеры"].contains(&&*letters) => vec![Heading::Examples],
        _ if is_other_section(line, &letters, sample) => vec![Heading::Other],
        _ => Vec::new(),
    }
}

/// A heading starts with a capital, which tells it from a sample's line that says `source`.
fn is_other_section(line: &str, letters: &str, names_sample: bool) -> bool {
    let is_known = OTHER_SECTIONS.split(' ').any(|name| name == letters);
    let explains =
        names_sample && ["explanation", "解释"].iter().any(|word| letters.contains(word));
    let first_letter = line.chars().find(|c| c.is_alphabetic());
    (is_known || explains) && first_letter.is_some_and(|c| !c.is_lowercase())
}
