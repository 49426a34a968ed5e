//! Reading a description from a statement, by a small grammar and a table of stock phrases.
//!
//! | Step | Files |
//! |---|---|
//! | Find the input's section, the constraints and the story | `parts`, `sentences`, `tex` |
//! | Cover each sentence with phrases | `phrases`, with the table `phrases.txt` |
//! | Read the `layout`, from a drawn format or a told one | `block`, `prose` |
//! | Apply the phrases' `facts` to the `draft` | `formulas`, `terms`, `strings`, `graphs`, `placing` |
//!
//! Doubt wins. The draft takes one sentence at a time, and only if all samples still meet it. A
//! sentence that is not understood to its last word stays as an unchecked line.

mod block;
mod draft;
mod facts;
mod formulas;
mod graphs;
mod layout;
mod parts;
mod phrases;
mod placing;
mod prose;
mod sentences;
mod strings;
mod terms;
#[cfg(test)]
mod tests;
mod tex;

use super::page::Block;
use crate::model::description::{Description, FILE};
use crate::os::text::{shorten, visible};
use draft::{Draft, Kind};
use facts::{Fact, PASSES, Pass, Subject};
use layout::{Item, Row};
use parts::Parts;
use phrases::{Found, TABLE};
use prose::Told;
use sentences::{Sentence, Token};

const HEADING: &str = "# Read from the statement. Correct it freely: no import changes it again.\n";
/// The lists that may be strings, of which every choice is tried.
const MAX_GLUED: usize = 4;
/// The sentences that introduce the input come first.
const MAX_HINTED: usize = 8;
/// Each is tried on the samples. No real statement comes near this.
const MAX_CLAIMS: usize = 60;
const MAX_SENTENCE_SHOWN: usize = 200;

/// A sentence with its facts.
struct Claim<'a> {
    sentence: &'a Sentence,
    facts: Vec<Fact<'a>>,
    is_understood: bool,
}

/// `None` unless exactly one layout fits the samples.
pub fn read(blocks: &[Block], samples: &[String]) -> Option<String> {
    let parts = Parts::of(blocks).filter(|_| !samples.is_empty())?;
    let room = MAX_CLAIMS.checked_sub(parts.input.len() + parts.constraints.len())?;
    let (mut told, mut subject) = (Told::default(), Subject::default());
    let mut claims =
        Vec::from_iter(parts.input.iter().map(|it| claim(it, &mut told, &mut subject)));
    for sentence in &parts.constraints {
        claims.push(claim(sentence, &mut Told::default(), &mut Subject::default()));
    }
    claims.extend(parts.story.iter().filter_map(promise).take(room + 1));
    if claims.len() > MAX_CLAIMS {
        return None;
    }
    let rows = match parts.blocks.is_empty() {
        true => told.finish(),
        false => block::read(&parts.blocks, listed_forms(&parts))?,
    };
    let fits = |draft: &Draft| {
        let description = Description::parse(&draft.text(), FILE.as_ref());
        description.is_ok_and(|it| {
            !it.steps.is_empty() && samples.iter().all(|sample| it.check(sample.as_bytes()).is_ok())
        })
    };
    let mut draft = only_layout(&rows, &fits)?;
    guess_kinds(&mut draft, &fits);
    for pass in PASSES {
        if pass == Pass::Graphs {
            attempt(&mut draft, &fits, |draft| draft.add_trees().filter(|()| !parts.is_directed));
        }
        if pass == Pass::Rules {
            add_hints(&mut draft, &parts, &fits);
        }
        for claim in &mut claims {
            let facts = Vec::from_iter(claim.facts.iter().filter(|fact| fact.pass() == pass));
            let add_all = |draft: &mut Draft| {
                facts.iter().try_for_each(|it| it.apply(draft, parts.is_directed))
            };
            if !facts.is_empty() && !attempt(&mut draft, &fits, add_all) {
                claim.is_understood = false;
                for bounds in facts.iter().filter(|fact| fact.effect.starts_with("bounds")) {
                    attempt(&mut draft, &fits, |draft| bounds.apply(draft, false));
                }
            }
        }
    }
    let doubts = doubts(&draft, &claims, &parts);
    Some(HEADING.to_string() + &Draft { unchecked: doubts, ..draft }.text())
}

/// What only the story tells of a string's letters or length.
fn add_hints(draft: &mut Draft, parts: &Parts, fits: &dyn Fn(&Draft) -> bool) {
    for sentence in parts.story.iter().take(MAX_HINTED) {
        for found in phrases::find(&TABLE.hints, &sentence.tokens) {
            for fact in facts_of(vec![found], &mut Told::default(), &mut Subject::default()) {
                attempt(draft, fits, |draft| fact.hint(draft));
            }
        }
    }
}

/// Makes a change if the samples bear it out.
fn attempt(
    draft: &mut Draft,
    fits: &dyn Fn(&Draft) -> bool,
    change: impl Fn(&mut Draft) -> Option<()>,
) -> bool {
    let mut changed = draft.clone();
    let is_good =
        change(&mut changed).is_some() && (changed.text() == draft.text() || fits(&changed));
    if is_good {
        *draft = changed;
    }
    is_good
}

/// `subject` carries over from the sentence before, as in "They are distinct".
fn claim<'a>(sentence: &'a Sentence, told: &mut Told, subject: &mut Subject) -> Claim<'a> {
    let cover = TABLE.cover(&sentence.tokens);
    told.tells_line = false;
    let mut facts = facts_of(cover.phrases, told, subject);
    // Words that are not known may turn any rule around, but hardly bounds in brackets.
    facts.retain(|fact| {
        cover.is_whole || fact.effect.starts_with("bounds") || fact.effect == "text"
    });
    Claim { sentence, facts, is_understood: cover.is_whole }
}

fn facts_of<'a>(phrases: Vec<Found<'a>>, told: &mut Told, subject: &mut Subject) -> Vec<Fact<'a>> {
    let (mut facts, mut is_promise) = (Vec::new(), false);
    for found in phrases {
        for effect in found.effects.split(';').map(str::trim).filter(|it| !it.is_empty()) {
            if effect == "about 1" {
                *subject = Subject::of(found.slots[0]);
            } else if effect == "about other" {
                *subject = Subject::unknown();
            } else if effect == "promise" {
                is_promise = true;
            } else if is_promise && effect.starts_with("remark") {
                facts.push(Fact {
                    effect: "doubt",
                    found: found.clone(),
                    subject: subject.clone(),
                });
            } else if effect == "about pair" {
                subject.is_tuple = true;
            } else if !told.take(effect, &found) {
                facts.push(Fact { effect, found: found.clone(), subject: subject.clone() });
            } else if !told.named.is_empty() {
                *subject = Subject::named(std::mem::take(&mut told.named));
            } else if effect.starts_with("mention") {
                *subject = Subject::unknown();
            }
        }
    }
    facts
}

/// A sentence of the story that promises something of the input.
fn promise(sentence: &Sentence) -> Option<Claim<'_>> {
    let found = phrases::find(&TABLE.story, &sentence.tokens);
    if found.iter().any(|it| it.effects.trim() == "harmless") {
        return None;
    }
    let facts = facts_of(found, &mut Told::default(), &mut Subject::default());
    if facts.iter().any(|fact| fact.effect == "doubt") {
        return Some(claim(sentence, &mut Told::default(), &mut Subject::default()));
    }
    (!facts.is_empty()).then_some(Claim { sentence, facts, is_understood: true })
}

/// Queries that are listed among the sentences, as in "`1 x`: add x".
fn listed_forms(parts: &Parts) -> Vec<Row> {
    for sentences in [&parts.input, &parts.story] {
        let form = |sentence: &Sentence| {
            let code = sentence.tokens.iter().take(7).find(|it| matches!(it, Token::Code(_)))?;
            let starts =
                sentence.tokens[0] == *code || matches!(code, Token::Code(it) if it.contains(' '));
            prose::form(std::slice::from_ref(code)).filter(|_| starts)
        };
        let forms = Vec::from_iter(sentences.iter().filter_map(form));
        if !forms.is_empty() {
            return forms;
        }
    }
    Vec::new()
}

/// With every value as any word, but for lengths. A list may be one string, so each way is tried.
fn only_layout(rows: &[Row], fits: &dyn Fn(&Draft) -> bool) -> Option<Draft> {
    let mut lists = Vec::new();
    list_names(rows, &mut lists);
    lists.truncate(MAX_GLUED);
    let mut fitting = Vec::new();
    for choice in 0..1 << lists.len() {
        let chosen = lists.iter().enumerate().filter(|(at, _)| choice >> at & 1 == 1);
        let mut draft = Draft::of(rows, &Vec::from_iter(chosen.map(|(_, name)| *name)))?;
        let lengths = draft.lengths_text();
        for (name, value) in &mut draft.values {
            if value.kind == Kind::Integer
                && !lengths.split(|c: char| !c.is_alphanumeric() && c != '_').any(|it| it == name)
            {
                value.kind = Kind::ANY_TEXT;
            }
        }
        fitting.extend(fits(&draft).then_some(draft));
    }
    fitting.pop().filter(|_| fitting.is_empty())
}

fn list_names<'a>(rows: &'a [Row], names: &mut Vec<&'a str>) {
    for row in rows {
        match row {
            Row::Repeat { body: inner, .. } | Row::OneOf(inner) => list_names(inner, names),
            Row::Line(items) => {
                for item in items {
                    if let Item::List(name, _) = item
                        && !names.contains(&&*name.base)
                    {
                        names.push(&name.base);
                    }
                }
            }
        }
    }
}

/// From the samples alone. The statement's word replaces it.
fn guess_kinds(draft: &mut Draft, fits: &dyn Fn(&Draft) -> bool) {
    for name in Vec::from_iter(draft.values.keys().cloned()) {
        for kind in [Kind::Integer, Kind::Decimal("18".into())] {
            attempt(draft, fits, |draft| {
                let value =
                    draft.values.get_mut(&name).filter(|value| value.kind == Kind::ANY_TEXT)?;
                value.kind = kind.clone();
                Some(())
            });
        }
    }
}

fn doubts(draft: &Draft, claims: &[Claim], parts: &Parts) -> Vec<String> {
    let mut all = Vec::new();
    for claim in claims.iter().filter(|claim| !claim.is_understood) {
        let text = visible(shorten(&claim.sentence.text.replace('$', ""), MAX_SENTENCE_SHOWN));
        all.extend((!all.contains(&text)).then_some(text));
    }
    for (name, value) in &draft.values {
        match &value.kind {
            Kind::Text { letters, .. } if letters.is_empty() => {
                all.push(format!("the letters of {name} are not known"))
            }
            Kind::Decimal(places) if places == "18" => {
                all.push(format!("the decimals of {name} are not known"))
            }
            _ => {}
        }
    }
    // 10^5 is pasted as 105.
    let text = draft.text();
    let mut numbers =
        text.split(|c: char| !c.is_alphanumeric()).filter_map(|it| it.parse::<u32>().ok());
    if parts.is_pasted || numbers.any(|number| matches!(number, 103..=109 | 1010..=1018)) {
        all.push("the text may have lost its exponents, as 105 for 10^5".into());
    }
    all
}
