//! What kind of value a name stands for: the rules with `is`.

use super::super::expr::{Expr, Span};
use super::super::{Alphabet, Id, Kind, Pattern, Relation};
use super::Parser;
use super::cursor::{Cursor, split_outside};
use anyhow::{Context, Result, bail, ensure};

const USUAL_PLACES: u32 = 9;
const MAX_PLACES: u32 = 18;

/// Pairs of a name and what it is said to be, and the other rules.
pub fn split_off(mut rules: &str) -> (Vec<(&str, &str)>, String) {
    let (mut kinds, mut others) = (Vec::new(), Vec::new());
    while !rules.is_empty() {
        let rule;
        (rule, rules) = split_outside(rules, ";").unwrap_or((rules, ""));
        match split_outside(rule, "is") {
            Some((names, kind)) => kinds.extend(names.split(',').map(|name| (name.trim(), kind))),
            None => others.push(rule),
        }
    }
    (kinds, others.join(";"))
}

impl Parser<'_> {
    /// Declares a value of the input. `kind` is what follows its `is`.
    pub fn value(&mut self, name: &str, kind: Option<&str>) -> Result<Id> {
        let mut cursor = Cursor::new(kind.unwrap_or("integer"));
        let kind = if cursor.rest().starts_with('[') {
            Kind::Text(self.pattern(name, &mut cursor)?)
        } else if cursor.eat("integer") {
            Kind::Integer
        } else if cursor.eat("decimal") {
            Kind::Decimal { places: places(&mut cursor)? }
        } else if cursor.eat("one of") {
            choice(&mut cursor)?
        } else {
            bail!(cursor.unexpected("letters such as `[a-z]{N}`, `decimal(2)` or `one of A B`"));
        };
        cursor.finish()?;
        let mut range = Span::ALL;
        if let Kind::Among(all) = &kind {
            range = Span { low: all[0], high: all[all.len() - 1] };
        }
        let id = self.declare(name, kind)?;
        self.made.variables[id].range = range;
        Ok(id)
    }

    /// Also declares the string's length.
    fn pattern(&mut self, name: &str, cursor: &mut Cursor) -> Result<Pattern> {
        let rule = self.rule(&format!("{name} is {}", cursor.rest()));
        let mut alphabets = Vec::new();
        while cursor.rest().starts_with('[') {
            alphabets.push(alphabet(cursor)?);
        }
        let (mut least, mut most) = (Expr::Number(1), Some(Expr::Number(1)));
        if cursor.eat("{") {
            least = self.count(cursor)?;
            let is_range = cursor.eat("..") || cursor.eat(",");
            most = Some(if is_range { self.count(cursor)? } else { least.clone() });
            cursor.expect("}")?;
        } else if cursor.eat("+") {
            most = None;
        }
        let first_letters = alphabets.len() as i128 - 1;
        let (least, most) = (least.plus(first_letters), most.map(|it| it.plus(first_letters)));
        let length = self.declare(&format!("|{name}|"), Kind::Length)?;
        self.made.variables[length].range.low = 0;
        self.compare(least.clone(), Relation::Below(0), Expr::Value(length), Some(&rule))?;
        if let Some(most) = most.clone() {
            self.compare(Expr::Value(length), Relation::Below(0), most, Some(&rule))?;
        }
        Ok(Pattern { alphabets, length: most.filter(|most| *most == least), rule })
    }
}

fn places(cursor: &mut Cursor) -> Result<u32> {
    if !cursor.eat("(") {
        return Ok(USUAL_PLACES);
    }
    let places = cursor.number().transpose()?.and_then(|(digits, _)| u32::try_from(digits).ok());
    let places = places.filter(|places| (1..=MAX_PLACES).contains(places));
    let places = places.with_context(|| format!("a decimal has 1 to {MAX_PLACES} places"))?;
    cursor.expect(")").map(|()| places)
}

fn choice(cursor: &mut Cursor) -> Result<Kind> {
    let mut words = Vec::new();
    while words.is_empty() || !cursor.rest().is_empty() {
        let is_quoted = cursor.rest().starts_with(['"', '\'']);
        let word = cursor.word()?;
        let listed = word.strip_suffix(',').filter(|word| !is_quoted && !word.is_empty());
        words.push(listed.unwrap_or(word).to_string());
        cursor.eat(",");
    }
    let number = |word: &String| word.parse::<i128>().ok().filter(|it| it.to_string() == *word);
    let Some(mut numbers) = words.iter().map(number).collect::<Option<Vec<_>>>() else {
        return Ok(Kind::Words(words));
    };
    numbers.sort();
    Ok(Kind::Among(numbers))
}

/// As in `[a-z.#]`. A backslash takes the next sign as it is.
fn alphabet(cursor: &mut Cursor) -> Result<Alphabet> {
    let (text, mut at, mut letters) = (cursor.rest().as_bytes(), 1, Vec::new());
    let next = |at: &mut usize| {
        *at += 1 + usize::from(text.get(*at) == Some(&b'\\'));
        let letter = *text.get(*at - 1).context("a `[` is not closed")?;
        ensure!(letter.is_ascii_graphic(), "letters are printable ASCII, with no space");
        Ok(letter)
    };
    ensure!(text.get(1) != Some(&b'^'), "list the letters that may occur; a plain `^` is `\\^`");
    while text.get(at) != Some(&b']') {
        let first = next(&mut at)?;
        let mut last = first;
        if text.get(at) == Some(&b'-') && text.get(at + 1) != Some(&b']') {
            at += 1;
            last = next(&mut at)?;
        }
        ensure!(first <= last, "`{}-{}` runs backward", first as char, last as char);
        letters.extend(first..=last);
    }
    cursor.advance(at + 1);
    ensure!(!letters.is_empty(), "`[]` holds no letter");
    let mut has = [false; 256];
    letters.retain(|&letter| !std::mem::replace(&mut has[usize::from(letter)], true));
    Ok(Alphabet { letters, has })
}
