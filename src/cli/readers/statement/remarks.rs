//! What a statement says about how it is judged.

use super::heading;
use super::page::{self, Block};
use crate::model::problem::Setting;
use crate::readers::Imported;
use crate::readers::advice::{answer_words, has_decimals};
use ojkit::generate::join;

/// Each list holds phrases in lower case, with `|` between them.
const INTERACTIVE: &str = "this is an interactive problem|this is an interactive task|\
    this problem is interactive|this task is interactive|это интерактивная задача|\
    インタラクティブな問題です|这是一道交互题|本题为交互题";
const ERROR: &str = "error|within|precision|tolerance|погрешност|ошибк|誤差|误差";
const ANY_CASE: &str = "in any case|in either case|in any register|case-insensitive|\
    case insensitive|в любом регистре";
const ANY_ANSWER: &str = "print any|output any| any of them| any valid| any one of them|\
    выведите любо|どれを出力しても";
/// These say so with no further word.
const OTHER_ANSWERS: &str = "one such|print any such|output any such|find any such|also be accepted|also accepted|\
    also considered correct|also be considered correct|also be judged|any valid solution|any valid answer|\
    any of them will be accepted|any will be accepted";
const OUTPUT: &str = "print|output|answer|upper|выв|ответ";
const SEVERAL: &str = "multiple|several|many|more than one|valid|несколько|複数";

/// `prose` is the statement's text in lower case.
pub fn add(blocks: &[Block], prose: &str, problem: &mut Imported) {
    let is_protocol = |line| ["Interaction", "Протокол взаимодействия"].contains(&page::bare(line));
    if mentions(prose, INTERACTIVE) || page::lines(blocks).any(is_protocol) {
        problem.config.interactive = Some(true);
        return;
    }
    let header: Vec<&str> =
        page::lines(blocks).take_while(|it| !heading::starts_sample(it)).collect();
    problem.set_files(
        named_file(&header, "input|имя входного файла|входной файл|ввод"),
        named_file(&header, "output|имя выходного файла|выходной файл|вывод"),
    );
}

/// Call it once the samples are read. A looser comparison is set only where the answers bear the
/// wording out, since a misread sentence would let wrong answers pass.
pub fn add_comparison(prose: &str, problem: &mut Imported) {
    if problem.config.is_interactive() {
        return;
    }
    if let Some(allowed) = sentences_with(prose, ERROR).find_map(tolerance) {
        let settings = allowed.settings();
        if allowed.is_spelled_out && has_decimals(problem) {
            let error = allowed.error.parse().ok();
            problem.config.absolute_tolerance = error.filter(|_| allowed.is_absolute);
            problem.config.relative_tolerance = error.filter(|_| allowed.is_relative);
            problem.note(format!(
                "the statement allows an error, so it is judged with {}",
                join(settings, " ")
            ));
        } else {
            problem.suggest("the statement allows an error", "to judge so", settings);
        }
    }
    if sentences_with(prose, ANY_CASE).any(|it| mentions(it, OUTPUT) && !it.contains("any case,")) {
        if answers_only_yes_or_no(problem) {
            problem.config.ignore_case = Some(true);
            problem.note(
                "the statement allows any letter case, so it is judged with ignore_case=true",
            );
        } else {
            let settings = vec![Setting::new("ignore_case", true)];
            problem.suggest("the statement allows any letter case", "to judge so", settings);
        }
    }
    // What is also accepted may be only another rounding or letter case.
    let is_loose = [problem.config.absolute_tolerance, problem.config.relative_tolerance]
        .iter()
        .any(Option::is_some);
    if sentences_with(prose, ANY_ANSWER).any(|sentence| mentions(sentence, SEVERAL))
        || (!is_loose && sentences_with(prose, OTHER_ANSWERS).any(|it| !mentions(it, ANY_CASE)))
    {
        let settings = vec![Setting::new("compare", "any")];
        problem.suggest("the statement allows several answers", "until it has a checker", settings);
    }
}

/// Numbers may stand among them, since those have no letter case.
fn answers_only_yes_or_no(problem: &Imported) -> bool {
    let mut words = answer_words(problem);
    words.retain(|word| word.contains(char::is_alphabetic));
    !words.is_empty() && words.iter().all(|word| ["yes", "no"].contains(&&*word.to_lowercase()))
}

struct Tolerance {
    error: String,
    is_absolute: bool,
    is_relative: bool,
    /// The sentence says "absolute" or "relative".
    is_spelled_out: bool,
}

impl Tolerance {
    fn settings(&self) -> Vec<Setting> {
        let stated = Setting::TOLERANCES.iter().zip([self.is_absolute, self.is_relative]);
        stated
            .filter(|(_, is_stated)| *is_stated)
            .map(|(key, _)| Setting::new(key, &self.error))
            .collect()
    }
}

pub fn mentions(text: &str, phrases: &str) -> bool {
    phrases.split('|').any(|phrase| text.contains(phrase))
}

pub fn sentences_with<'a>(prose: &'a str, phrases: &'a str) -> impl Iterator<Item = &'a str> {
    let sentences = prose.split(". ").flat_map(|part| part.split('。'));
    sentences.filter(move |sentence| mentions(sentence, phrases))
}

/// An error written as `10^{-6}`, `10−6`, `1e-6` or `0.000001`.
fn tolerance(sentence: &str) -> Option<Tolerance> {
    let squeezed =
        sentence.replace(['−', '–'], "-").replace(|c: char| " \u{2009}^{}()$\\".contains(c), "");
    let digits_after = |mark: &str| {
        let rest = &squeezed[squeezed.find(mark)? + mark.len()..];
        let digits = rest.split(|c: char| !c.is_ascii_digit()).next()?;
        (1..=15).contains(&digits.len()).then_some(digits)
    };
    let exponent = digits_after("10-").or(digits_after("1e-"));
    let error = match exponent.filter(|digits| digits.parse::<u8>().is_ok_and(|it| it <= 18)) {
        Some(exponent) => format!("1e-{exponent}"),
        None => format!("0.0{}", digits_after("0.0").filter(|it| !it.ends_with('0'))?),
    };
    let is_relative = mentions(sentence, "relative|относительн|相対|相对");
    let says_absolute = mentions(sentence, "absolute|абсолютн|絶対|绝对");
    let is_absolute = says_absolute || !is_relative;
    Some(Tolerance {
        error,
        is_absolute,
        is_relative,
        is_spelled_out: says_absolute || is_relative,
    })
}

/// From `Input file: a.in`, `input` above `input.txt`, or USACO's `INPUT FORMAT (file a.in):`.
fn named_file(lines: &[&str], labels: &str) -> Option<String> {
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.len() <= 120) {
        let line = page::bare(line);
        let lower = line.to_lowercase();
        let Some(label) = labels.split('|').find(|label| lower.starts_with(label)) else {
            continue;
        };
        let rest = line.get(label.len()..).unwrap_or("");
        let is_filler = |word: &&str| {
            ["", "file", "name", "filename", "format"]
                .iter()
                .any(|it| word.eq_ignore_ascii_case(it))
        };
        let separators = [' ', '\t', ':', '(', ')', '*', '`'];
        let mut words: Vec<&str> = rest.split(separators).filter(|word| !is_filler(word)).collect();
        if words.is_empty() {
            words.extend(lines.get(index + 1).map(|next| next.trim()));
        }
        if let [name] = words[..]
            && let Some((stem, extension)) = name.split_once('.')
            && !stem.is_empty()
            && !stem.contains(' ')
            && ["txt", "in", "inp", "out", "dat", "sol", "ans"]
                .contains(&&*extension.to_lowercase())
        {
            return Some(name.into());
        }
    }
    None
}
