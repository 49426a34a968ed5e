//! The examples of LeetCode's and CodeSignal's statements.

use super::value::{self, Argument, skip_marks};
use crate::os::text::shorten;

pub struct Example {
    pub arguments: Vec<Argument>,
    /// `None` if it is told in words.
    pub answer: Option<String>,
    /// What follows the answer on its line, such as "or [1,0]", or else those words.
    pub remark: String,
}

impl Example {
    pub fn answer_starts_with(&self, start: &str) -> bool {
        self.answer.as_ref().is_some_and(|answer| answer.starts_with(start))
    }
}

/// An example, or the text at which it could not be read.
pub type Read = Result<Example, String>;

fn unread(place: &str) -> String {
    shorten(place.trim_start().lines().next().unwrap_or("").trim_end(), 40)
}

/// The text after one of `labels`, if `line` starts with it.
fn after_label<'a>(line: &'a str, labels: &[&str]) -> Option<&'a str> {
    let line = line.trim_start_matches([' ', '\t', '*', '#', '_', '-', '`']);
    let rest = labels.iter().find_map(|label| line.strip_prefix(label))?;
    let rest = rest.trim_start_matches([' ', '*', '_']);
    rest.strip_prefix([':', '：']).or(rest.trim().is_empty().then_some(rest))
}

/// For each line with one of `labels`: where the line starts, and where the label ends.
fn labelled(text: &str, labels: &[&str]) -> Vec<(usize, usize)> {
    let (mut places, mut at) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        if let Some(rest) = after_label(line, labels) {
            places.push((at, at + line.len() - rest.len()));
        }
        at += line.len();
    }
    places
}

/// The text after each `Input:`, up to the next.
pub fn inputs(text: &str) -> Vec<&str> {
    let places = labelled(text, &["Input", "输入"]);
    let ends = places.iter().skip(1).map(|place| place.0).chain([text.len()]);
    places.iter().zip(ends).map(|(place, end)| &text[place.1..end]).collect()
}

/// `nums = [2,7], target = 9`, and then `Output: [0,1]`.
pub fn of_leetcode(input: &str) -> Read {
    let on_own_line = labelled(input, &["Output", "Expected Output", "输出"]).into_iter().next();
    let on_same_line = || input.find(" Output:").map(|at| (at, at + " Output:".len()));
    let (end, start) = on_own_line.or_else(on_same_line).ok_or_else(|| unread(input))?;
    let arguments = value::arguments(&input[..end]).map_err(unread)?;
    let output = &input[start..];
    let Some((mut answer, mut rest)) = value::value(output) else {
        return in_words(arguments, output);
    };
    // `2, nums = [1,2,_]` gives a length, and the elements that count.
    if let Ok(len) = answer.parse::<usize>()
        && let Some((_, list)) = rest.strip_prefix([',', '，']).and_then(value::label)
    {
        let (list, after) = value::value(list).ok_or_else(|| unread(output))?;
        let elements: Vec<&serde_json::value::RawValue> =
            serde_json::from_str(&list).map_err(|_| unread(output))?;
        let kept = Vec::from_iter(elements.iter().take(len).map(|element| element.get()));
        (answer, rest) = (format!("[{}]", kept.join(",")), after);
    }
    let remark = skip_marks(rest.lines().next().unwrap_or("")).trim_end_matches(['.', ' ']);
    // The answer is more than one value, as on standard output.
    if remark.starts_with(|c: char| c.is_ascii_digit() || "[\"-,".contains(c)) {
        return Err(unread(output));
    }
    let remark = if remark.starts_with("Explanation") { "" } else { remark };
    Ok(Example { arguments, answer: Some(answer), remark: shorten(remark, 40) })
}

/// "Return 2, and the first 2 letters should be: [..]" still has an answer in it.
fn in_words(arguments: Vec<Argument>, output: &str) -> Read {
    let sentence = skip_marks(output).lines().next().unwrap_or("");
    if !sentence.starts_with(char::is_alphabetic) {
        return Err(unread(output));
    }
    let front = || {
        let (len, rest) = value::value(sentence.strip_prefix("Return ")?)?;
        let (list, _) = value::value(&rest[rest.find('[')?..])?;
        let elements: Vec<&serde_json::value::RawValue> = serde_json::from_str(&list).ok()?;
        (len.parse() == Ok(elements.len())).then_some(list)
    };
    Ok(match front() {
        Some(list) => Example { arguments, answer: Some(list), remark: String::new() },
        None => Example { arguments, answer: None, remark: unread(sentence) },
    })
}

/// Each "For a = [1, 2] and k = 3, the output should be solution(a, k) = 4".
pub fn of_codesignal(text: &str) -> Vec<Read> {
    let pieces: Vec<&str> = text.split("output should be").collect();
    let is_example = |pair: &&[&str]| call(pair[1]).is_some();
    pieces.windows(2).filter(is_example).map(|pair| codesignal_example(pair[0], pair[1])).collect()
}

/// The function's name and its parameters in `solution(a, k) =`, and the text after that.
pub fn call(text: &str) -> Option<(&str, &str, &str)> {
    let text = skip_marks(text.trim_start_matches(':'));
    let text = skip_marks(text.strip_prefix("Copy\n").unwrap_or(text));
    let (name, rest) = text.split_at(text.find(|c: char| !value::is_name_char(c))?);
    let (parameters, rest) = rest.strip_prefix('(')?.split_once(')')?;
    Some((name, parameters, skip_marks(rest).strip_prefix('=')?))
}

fn codesignal_example(before: &str, after: &str) -> Read {
    const MAX_TRIES: usize = 8;
    let before = before.trim_end().trim_end_matches("the");
    // The word may also stand inside a string argument, so earlier ones are tried too.
    let mut lists = before.rmatch_indices("For").take(MAX_TRIES).map(|(at, _)| &before[at + 3..]);
    let last = lists.clone().next().unwrap_or(before);
    let arguments = lists.find_map(|list| value::arguments(list).ok());
    let mut arguments = arguments.ok_or_else(|| unread(last))?;
    let (_, parameters, output) = call(after).ok_or_else(|| unread(after))?;
    put_in_order(&mut arguments, &Vec::from_iter(parameters.split(',').map(str::trim)));
    let Some((answer, _)) = value::value(output) else { return in_words(arguments, output) };
    Ok(Example { arguments, answer: Some(answer), remark: String::new() })
}

/// Sorts by `parameters` if each argument is named after one, in camel case or not.
pub fn put_in_order(arguments: &mut [Argument], parameters: &[&str]) {
    let plain = |name: &str| name.replace('_', "").to_lowercase();
    let names =
        Vec::from_iter(parameters.iter().take(value::MAX_ARGUMENTS).map(|name| plain(name)));
    let place = |argument: &Argument| {
        let name = plain(argument.name.as_deref()?);
        names.iter().position(|known| *known == name)
    };
    if arguments.iter().all(|argument| place(argument).is_some()) {
        arguments.sort_by_cached_key(place);
    }
}
