//! Statements of sites that call a function: LeetCode and CodeSignal.

mod examples;
mod stub;
#[cfg(test)]
pub mod tests;
mod value;

use super::page::{self, Block};
use super::remarks::{mentions, sentences_with};
use crate::model::problem::Setting;
use crate::model::solution::ANY_STUB;
use crate::readers::Imported;
use crate::readers::archive::MAX_FILES;
use crate::rust::syntax::source::SITE_MARK;
use anyhow::{Result, bail, ensure};
use examples::{Example, Read};
use stub::{Function, Stub};

const NO_STUB: &str =
    "no Rust stub came with it; paste the one from the site's editor into the bin";

const CALLS_THE_SITE: &str = "its stub is to call what only the site has, so it is not judged here; hand it in with no proof";

/// False, with `problem` unchanged, for a statement of another kind.
pub fn add(source: &str, blocks: &[Block], problem: &mut Imported) -> Result<bool> {
    let (text, prose) = (plain_text(blocks), page::prose(blocks));
    let pasted = source.replace('\u{a0}', " ").replace(SITE_MARK, "");
    let stub = stub::find(&pasted).or_else(|| stub::find(&text));
    let Some((judge, read)) = examples_in(&text, &prose, stub.as_ref())? else { return Ok(false) };
    let mut examples = readable(read, problem)?;
    let called = class_name(&examples[0]);
    let has_calls = called.is_some();
    let class = called.or_else(|| lone_class(stub.as_ref()?));
    let stub = stub.filter(|stub| entry(stub, class.as_deref()).is_some());
    let entry = stub.as_ref().and_then(|stub| entry(stub, class.as_deref()));

    let judge = if entry.is_some_and(|it| it.owner.is_none()) { "codesignal" } else { judge };
    problem.config.judge = Some(judge.into());
    problem.config.function = Some(match (&class, entry) {
        (Some(class), _) => class.clone(),
        (None, Some(Function { owner: Some(owner), name, .. })) => format!("{owner}::{name}"),
        (None, Some(function)) => function.name.clone(),
        (None, None) => ANY_STUB.into(),
    });
    // A paste often starts with the first sentence, where other statements have their title.
    if problem.title.is_empty() || problem.title.ends_with(['.', ':', '。']) {
        let name = class.as_ref().or(entry.map(|entry| &entry.name));
        problem.title = name.cloned().unwrap_or(std::mem::take(&mut problem.title));
    }
    if class.is_none() {
        match entry {
            Some(entry) if entry.is_unsafe_or_method => problem.note(CALLS_THE_SITE),
            Some(entry) => fit_to_signature(&mut examples, entry, problem),
            None => {}
        }
        set_order(&prose, &examples, problem);
    }
    for example in examples {
        let line = |argument: &value::Argument| match &argument.name {
            Some(name) if !has_calls => format!("{name} = {}\n", argument.json),
            _ => format!("{}\n", argument.json),
        };
        problem.add_sample(example.arguments.iter().map(line).collect(), example.answer);
    }
    set_bin(stub, problem);
    Ok(true)
}

/// All blocks as lines, without the marks of a quotation or a comment in front.
fn plain_text(blocks: &[Block]) -> String {
    let mut text = String::new();
    for line in blocks.iter().flat_map(|block| block.text.lines()).filter(|line| !line.is_empty()) {
        let unmarked =
            ["//", "> ", "* "].iter().find_map(|mark| line.trim_start().strip_prefix(mark));
        text += &unmarked.unwrap_or(line).replace(SITE_MARK, "");
        text.push('\n');
    }
    text
}

/// The site whose examples `text` holds, and those examples.
fn examples_in(
    text: &str,
    prose: &str,
    stub: Option<&Stub>,
) -> Result<Option<(&'static str, Vec<Read>)>> {
    let inputs = examples::inputs(text);
    let count = inputs.len().max(text.matches("output should be").count());
    ensure!(count <= MAX_FILES, "its cases pass the limit of {MAX_FILES} files");
    if mentions(prose, "sample input|time limit per test") {
        return Ok(None);
    }
    let of_codesignal = examples::of_codesignal(text);
    if of_codesignal.iter().any(Result::is_ok) || (!of_codesignal.is_empty() && inputs.is_empty()) {
        return Ok(Some(("codesignal", of_codesignal)));
    }
    let read: Vec<Read> = inputs.iter().map(|input| examples::of_leetcode(input)).collect();
    let is_call = |input: &&str| {
        let line = input.lines().next().unwrap_or("");
        let has_name = value::label(line).is_some() && line.contains('=');
        has_name || value::skip_marks(line).starts_with(['[', '"'])
    };
    let has_solution = |stub: &Stub| stub.functions.iter().any(is_solution);
    let states_limits = mentions(prose, "time limit|memory limit");
    let is_function = |example: &Example| {
        class_name(example).is_some()
            || stub.is_some_and(has_solution)
            || (!states_limits && example.arguments.iter().any(|it| it.name.is_some()))
    };
    let is_leetcode =
        read.iter().flatten().any(is_function) || (!states_limits && inputs.iter().any(is_call));
    Ok(is_leetcode.then_some(("leetcode", read)))
}

/// At least one. Each of the others gets a note.
fn readable(read: Vec<Read>, problem: &mut Imported) -> Result<Vec<Example>> {
    if let Some(Err(place)) = read.first().filter(|_| read.iter().all(Result::is_err)) {
        bail!("its examples look like a function's, but `{place}` is not a JSON value");
    }
    let mut examples = Vec::new();
    for (number, example) in (1..).zip(read) {
        match example {
            Ok(example) => {
                let remark = &example.remark;
                if example.answer.is_none() {
                    problem.note(format!(
                        "example {number} has no answer, since \"{remark}\" is not a JSON value"
                    ));
                } else if !remark.is_empty() {
                    problem.note(format!(
                        "in example {number}, \"{remark}\" is taken as no part of the answer"
                    ));
                }
                examples.push(example);
            }
            Err(place) => {
                problem.note(format!("example {number} is left out: `{place}` is not a JSON value"))
            }
        }
    }
    Ok(examples)
}

/// A design problem's input is the names of the calls, the class first, and their arguments.
fn class_name(example: &Example) -> Option<String> {
    let [names, lists] = &example.arguments[..] else { return None };
    let names: Vec<String> = serde_json::from_str(&names.json).ok()?;
    let class = names.into_iter().next()?;
    let is_name = class.starts_with(char::is_uppercase) && class.chars().all(value::is_name_char);
    (is_name && lists.json.starts_with("[[") && example.answer_starts_with("[null"))
        .then_some(class)
}

/// One that the site uses in a fixed way, as `decode(encode(x))`.
fn lone_class(stub: &Stub) -> Option<String> {
    let new = stub.functions.iter().find(|function| function.name == "new")?;
    new.owner.clone().filter(|_| !stub.functions.iter().any(is_solution))
}

fn is_solution(function: &Function) -> bool {
    function.owner.as_deref() == Some("Solution") || function.name == "solution"
}

/// The function that the judge calls first.
fn entry<'a>(stub: &'a Stub, class: Option<&str>) -> Option<&'a Function> {
    let mut functions = stub.functions.iter();
    if class.is_some() {
        return functions.find(|function| function.owner.as_deref() == class);
    }
    let is_free = |function: &&Function| function.owner.is_none() && function.name != "main";
    // A finished solution may have helpers in front of it.
    let solutions = functions.clone().filter(|function| is_solution(function));
    solutions.min_by_key(|function| !function.is_public).or_else(|| functions.find(is_free))
}

fn fit_to_signature(examples: &mut [Example], entry: &Function, problem: &mut Imported) {
    let parameters = Vec::from_iter(entry.parameters.iter().map(String::as_str));
    for example in examples {
        examples::put_in_order(&mut example.arguments, &parameters);
        if example.arguments.len() != parameters.len() {
            problem.note(format!(
                "`{}` takes {}, but an example gives {}; mend the cases by hand",
                entry.name,
                crate::os::text::plural(parameters.len(), "argument"),
                example.arguments.len()
            ));
        }
    }
}

/// No site marks the answers that may come in any order, so the statement's words decide.
fn set_order(prose: &str, examples: &[Example], problem: &mut Imported) {
    const ANY_ORDER: &str =
        "any order|order does not matter|order doesn't matter|order of the output|任意顺序";
    const INNER_TOO: &str = "and the order of|inner|within each|inside each|in each group";
    const SETS: &str = "subsets|combinations|anagrams|triplets|quadruplets";
    let is_about_answer = |it: &&str| mentions(it, "return|answer|output|result|返回|答案");
    let sentences = Vec::from_iter(sentences_with(prose, ANY_ORDER).filter(is_about_answer));
    if sentences.is_empty() || !examples.iter().all(|example| example.answer_starts_with("[")) {
        return;
    }
    let is_nested = examples.iter().any(|example| example.answer_starts_with("[["));
    let holds_sets = sentences.iter().any(|it| mentions(it, INNER_TOO))
        || (mentions(prose, SETS) && !prose.contains("permutation"));
    let depth = |depth: u8| vec![Setting::new("any_order", depth)];
    problem.config.any_order = Some(if is_nested && holds_sets { 2 } else { 1 });
    match (is_nested, holds_sets) {
        (false, _) => problem.note("its answer is taken in any order"),
        (true, false) => {
            let text = "its answer is taken in any order, but not the arrays inside it";
            problem.suggest(text, "for those too", depth(2))
        }
        (true, true) => {
            let text = "its answer and the arrays inside it are taken in any order";
            problem.suggest(text, "if the inner order counts", depth(1))
        }
    }
}

fn set_bin(stub: Option<Stub>, problem: &mut Imported) {
    problem.stub = Some(String::new());
    match stub {
        Some(Stub { unknown_type: Some(name), .. }) => problem.note(format!(
            "its stub is left out of the bin, since it needs the site's own type `{name}`"
        )),
        Some(stub) => problem.stub = Some(stub.text),
        None => problem.note(NO_STUB),
    }
}
