//! A line of a statement as sentences of words, formulas and quoted letters.

use super::tex::{self, Formula, Symbol};

/// A longer sentence is cut off, and so is not understood.
const MAX_TOKENS: usize = 150;
const MAX_FORMULA_BYTES: usize = 400;
const QUOTES: [char; 8] = ['"', '\'', '“', '”', '‘', '’', '«', '»'];

#[derive(Clone, PartialEq)]
pub enum Token {
    /// In lower case. A mark of punctuation is one too.
    Word(String),
    Math(Formula),
    Code(String),
}

pub struct Sentence {
    pub text: String,
    pub tokens: Vec<Token>,
}

impl Token {
    pub fn is(&self, word: &str) -> bool {
        matches!(self, Token::Word(own) if own == word)
    }

    pub fn is_comparison(&self) -> bool {
        matches!(self, Token::Math(formula) if formula.iter().any(Symbol::is_relation))
    }
}

pub fn of(line: &str) -> Vec<Sentence> {
    let mut rest = line.trim().trim_start_matches(['-', '*', '•', '・', ' ']);
    let (mut all, mut tokens, mut start) = (Vec::new(), Vec::new(), rest);
    while !rest.is_empty() {
        let is_full_stop = rest == "." || rest.starts_with(". ");
        let is_short_form =
            ["i.e", "e.g", " etc"].iter().any(|it| start[..start.len() - rest.len()].ends_with(it));
        if is_full_stop {
            rest = &rest[1..];
        } else {
            rest = token(rest, &mut tokens);
        }
        if (is_full_stop && !is_short_form) || rest.trim().is_empty() {
            tokens.truncate(MAX_TOKENS);
            while tokens.last().is_some_and(|last| [":", ";", ","].iter().any(|mark| last.is(mark)))
            {
                tokens.pop();
            }
            if !tokens.is_empty() {
                let text = start[..start.len() - rest.len()].trim().to_string();
                all.push(Sentence { text, tokens: std::mem::take(&mut tokens) });
            }
            start = rest;
        }
        rest = rest.trim_start();
    }
    all
}

/// Returns the text after it.
fn token<'a>(text: &'a str, tokens: &mut Vec<Token>) -> &'a str {
    let first = text.chars().next().unwrap_or(' ');
    let after = &text[first.len_utf8()..];
    let near = &after[..after.floor_char_boundary(MAX_FORMULA_BYTES)];
    if let ('$' | '`', Some(len)) = (first, near.find(first)) {
        let inner = near[..len].trim();
        let typed = ["\\texttt{", "\\mathtt{", "\\tt{", "{\\tt "]
            .iter()
            .find_map(|it| inner.strip_prefix(it));
        match typed.and_then(|it| it.strip_suffix('}')).filter(|it| !it.contains('}')) {
            Some(code) => tokens.push(code_token(&code.replace('\\', ""))),
            None if first == '`' => tokens.push(code_token(inner)),
            None => {
                // A formula may be cut into pieces at its signs.
                let own = tex::read(inner);
                let is_cut = |last: &mut Token| matches!(last, Token::Math(it) if [it.last(), own.first()].into_iter().flatten().any(Symbol::is_relation));
                match tokens.pop_if(is_cut) {
                    Some(Token::Math(start)) => math([start, own].concat(), tokens),
                    _ => math(own, tokens),
                }
            }
        }
        return &after[len + 1..];
    }
    if QUOTES.contains(&first) {
        // A letter in plain quotes. Other quotes say nothing.
        let mut chars = after.chars();
        return match (chars.next(), chars.next()) {
            (Some(letter), Some(quote)) if QUOTES.contains(&quote) && letter != ' ' => {
                tokens.push(Token::Code(letter.into()));
                chars.as_str()
            }
            _ => after,
        };
    }
    // A range of letters.
    for (from, to) in [("a", "z"), ("A", "Z"), ("0", "9")] {
        for dash in ["–", "-", "..."] {
            if let Some(after) =
                text.strip_prefix(from).and_then(|it| it.strip_prefix(dash)?.strip_prefix(to))
            {
                tokens.extend([
                    Token::Code(from.into()),
                    Token::Word("…".into()),
                    Token::Code(to.into()),
                ]);
                return after;
            }
        }
    }
    let is_part =
        |c: char| if first.is_ascii_digit() { c.is_ascii_digit() } else { c.is_alphabetic() };
    let len = text.find(|c| !is_part(c)).unwrap_or(text.len()).max(first.len_utf8());
    match &text[..len] {
        digits if first.is_ascii_digit() => {
            tokens.push(Token::Math(vec![Symbol::Number(digits.into())]))
        }
        "*" | "\\" => {}
        "—" | "–" | "−" => tokens.push(Token::Word("—".into())),
        "-" if after.starts_with(' ') => tokens.push(Token::Word("—".into())),
        "-" => {}
        word => tokens.push(Token::Word(word.to_lowercase())),
    }
    &text[len..]
}

fn code_token(code: &str) -> Token {
    let bare = code.trim_matches(QUOTES);
    Token::Code(if bare.is_empty() { code } else { bare }.into())
}

/// Brackets around a comparison, and punctuation at its end, belong to the sentence.
fn math(mut formula: Formula, tokens: &mut Vec<Token>) {
    while formula.pop_if(|last| last.is(".") || last.is(",") || last.is(";")).is_some() {}
    let count = |sign: &str| formula.iter().filter(|it| it.is(sign)).count();
    if count(")") > count("(") && formula.pop_if(|last| last.is(")")).is_some() {
        math(formula, tokens);
        return tokens.push(Token::Word(")".into()));
    }
    if formula.first().is_some_and(|it| it.is("(")) && !formula.iter().any(|it| it.is(")")) {
        tokens.push(Token::Word("(".into()));
        return math(formula.split_off(1), tokens);
    }
    let mut depth = 0;
    let opens = formula.iter().rposition(|symbol| {
        depth += i32::from(symbol.is(")")) - i32::from(symbol.is("("));
        depth == 0
    });
    match opens.filter(|&at| formula[at].is("(") && formula[at..].iter().any(Symbol::is_relation)) {
        Some(at) => {
            let inner = formula[at + 1..formula.len() - 1].to_vec();
            formula.truncate(at);
            formula.pop_if(|last| last.is(","));
            tokens.extend((!formula.is_empty()).then_some(Token::Math(formula)));
            tokens.extend([Token::Word("(".into()), Token::Math(inner), Token::Word(")".into())]);
        }
        None => tokens.extend((!formula.is_empty()).then_some(Token::Math(formula))),
    }
}
