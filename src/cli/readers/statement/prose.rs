//! Telling a statement's sentences from a sample's lines.

fn count_words(line: &str) -> usize {
    let is_word = |word: &&str| word.chars().filter(|c| c.is_alphabetic()).count() >= 2;
    line.split_whitespace().filter(is_word).count()
}

fn has_word(line: &str, list: &str) -> bool {
    let mut words = line.split(|c: char| !c.is_alphabetic());
    words.any(|word| list.split(' ').any(|known| known.eq_ignore_ascii_case(word)))
}

/// Chinese, Japanese or Korean, where words are not set apart.
fn has_ideographs(line: &str) -> bool {
    line.chars().filter(|c| c.is_alphabetic() && *c >= '\u{3040}').count() >= 2
}

pub fn is_sentence(line: &str) -> bool {
    let line = line.trim();
    let is_punctuated = line.ends_with(['.', ':']) || line.contains(", ");
    let reads_as_english = || {
        line.starts_with(char::is_uppercase)
            && count_words(line) >= 5
            && has_word(line, "the we this is are of")
    };
    line.contains('。') || (is_punctuated && count_words(line) >= 3) || reads_as_english()
}

/// Looser than `is_sentence`: "Two numbers." counts.
pub fn is_wordy(line: &str) -> bool {
    let is_short_sentence = count_words(line) >= 2 && line.trim_end().ends_with('.');
    is_sentence(line) || is_short_sentence || has_ideographs(line) || count_words(line) >= 4
}

pub fn describes_format(line: &str) -> bool {
    let words = "line lines integer integers number numbers print output contains containing given";
    is_wordy(line) && has_word(line, words)
}

pub fn is_program(text: &str) -> bool {
    let starts =
        ["#include", "using namespace", "import java", "int main(", "fn main(", "public class"];
    text.lines().any(|line| starts.iter().any(|start| line.trim_start().starts_with(start)))
}

fn is_blog_heading(line: &str) -> bool {
    let title = line.trim_start_matches('#');
    let is_markdown = title.len() < line.len() && title.starts_with(' ') && count_words(title) > 0;
    is_markdown || ["Analysis", "Code", "Solution"].contains(&line.trim().trim_end_matches(':'))
}

/// In pasted text nothing marks an answer's end, so it ends where a program or sentences start.
/// An answer that starts with a sentence ends at a blank line before one with another first word.
/// Gives the place in `text` of the first line that is no part of it.
pub fn end_of_answer(text: &str) -> Option<usize> {
    let mut lines = text.split_inclusive('\n');
    let first = lines.next()?;
    let (starts_with_sentence, starts_with_ideographs) =
        (is_sentence(first), has_ideographs(first));
    let first_word = first.split_whitespace().next();
    let (mut at, mut follows_gap) = (first.len(), false);
    for line in lines {
        let is_blank = line.trim().is_empty();
        if !is_blank {
            let is_new_paragraph = follows_gap && line.split_whitespace().next() != first_word;
            if is_program(line)
                || is_blog_heading(line)
                || (has_ideographs(line) && !starts_with_ideographs)
                || (is_sentence(line) && (is_new_paragraph || !starts_with_sentence))
            {
                return Some(at);
            }
        }
        (at, follows_gap) = (at + line.len(), is_blank);
    }
    None
}
