//! A format that is drawn as a block of lines, with dots for what repeats, as on AtCoder.

use super::layout::{self, Item, Row, Turns};
use super::tex::{self, Formula, Name, Symbol};

/// The most lines that repeat together.
const MAX_PERIOD: usize = 3;

/// The first block is the input. Later ones, or else `listed` forms, are its tests or queries.
pub fn read(blocks: &[Vec<String>], listed: Vec<Row>) -> Option<Vec<Row>> {
    let mut rows = fold(blocks.first()?)?;
    let later = blocks[1..].iter().map(|block| fold(block)).collect::<Option<Vec<_>>>();
    let is_choice =
        |row: &Row| matches!(row, Row::Line(items) if matches!(items[0], Item::Word(_)));
    let later = later.unwrap_or_default();
    let mut body = later.concat();
    if body.is_empty() || body.iter().all(is_choice) {
        let choices = if body.is_empty() { listed } else { body };
        body = Vec::from_iter((!choices.is_empty()).then_some(Row::OneOf(choices)));
    } else if later.len() > 1 {
        return None;
    }
    let is_stand_in = |row: &Row| matches!(row, Row::Line(items) if matches!(&items[..], [Item::Value(name)] if name.base.len() >= 4));
    let is_alone = rows.len() == 2;
    for row in &mut rows {
        if let Row::Repeat { body: own, are_tests, .. } = row
            && own.iter().all(is_stand_in)
        {
            *are_tests = is_alone && !matches!(body.first()?, Row::OneOf(_));
            *own = std::mem::take(&mut body);
        }
    }
    // The first block may show only the number of tests.
    if let ([Row::Line(items)], false) = (&rows[..], body.is_empty())
        && let [Item::Value(count)] = &items[..]
    {
        let turns = Turns::up_to(vec![Symbol::Name(count.clone())]);
        rows.push(Row::Repeat { turns, body, are_tests: true });
    }
    Some(rows)
}

fn fold(block: &[String]) -> Option<Vec<Row>> {
    // `None` is a line of dots.
    let mut lines: Vec<Option<Vec<Item>>> = Vec::new();
    for text in block {
        let symbols = symbols(text);
        if symbols.iter().all(|it| *it == Symbol::Dots || it.is(":") || it.is(".")) {
            lines.extend((!symbols.is_empty() && lines.last() != Some(&None)).then_some(None));
        } else {
            lines.push(Some(layout::items(&symbols).filter(|items| !items.is_empty())?));
        }
    }
    let (mut rows, mut rest) = (Vec::new(), &lines[..]);
    while let Some(dots) = rest.iter().position(Option::is_none) {
        let above = Vec::from_iter(rest[..dots].iter().flatten());
        let below = Vec::from_iter(rest[dots + 1..].iter().map_while(Option::as_ref));
        let are_alike = |a: &[&Vec<Item>], b: &[&Vec<Item>]| {
            a.iter().map(|it| bases(it)).eq(b.iter().map(|it| bases(it)))
        };
        let mut periods = 1..=MAX_PERIOD.min(above.len()).min(below.len());
        let period = periods.find(|&it| are_alike(&above[above.len() - it..], &below[..it]))?;
        let pattern = &below[..period];
        let start =
            dots - period * above.rchunks(period).take_while(|it| are_alike(it, pattern)).count();
        let end = period * below.chunks(period).take_while(|it| are_alike(it, pattern)).count();
        rows.extend(above[..start].iter().map(|items| Row::Line(items.to_vec())));
        rows.push(repeat(&above[start..start + period], &below[end - period..end])?);
        rest = &rest[dots + 1 + end..];
    }
    rows.extend(rest.iter().flatten().map(|items| Row::Line(items.clone())));
    Some(rows)
}

/// Each word is read alone, since in a formula `N M` would be one name.
fn symbols(line: &str) -> Formula {
    let mut all = Vec::new();
    for word in line.replace('`', "").split('$').filter(|word| !word.trim().is_empty()) {
        let mut symbols = tex::read(word);
        // `c_1c_2c_3` is one string.
        if let [Symbol::Name(first), .., Symbol::Name(last)] = &symbols[..]
            && first.base == last.base
            && !word.trim().contains(' ')
            && !symbols.contains(&Symbol::Dots)
        {
            symbols.insert(1, Symbol::Dots);
        }
        all.extend(symbols);
    }
    all
}

fn bases(line: &[Item]) -> Vec<&str> {
    let mut all = Vec::from_iter(line.iter().map(|item| item.name().map_or("", |name| &name.base)));
    all.dedup();
    all
}

fn repeat(top: &[&Vec<Item>], bottom: &[&Vec<Item>]) -> Option<Row> {
    let first_name = |lines: &[&Vec<Item>]| lines[0].iter().find_map(Item::name).cloned();
    let (upper, lower) = (first_name(top)?, first_name(bottom)?);
    let (first, last) = upper.indices.iter().zip(&lower.indices).find(|(a, b)| a != b)?;
    let mut body = Vec::new();
    for (upper, lower) in top.iter().zip(bottom) {
        let (mut upper, mut lower) = (upper.to_vec(), lower.to_vec());
        let has_own_length = upper
            .iter()
            .zip(&lower)
            .any(|pair| matches!(pair, (Item::List(_, a), Item::List(_, b)) if a != b));
        upper.iter_mut().for_each(|item| layout::without_row_index(item, first, has_own_length));
        lower.iter_mut().for_each(|item| layout::without_row_index(item, last, has_own_length));
        body.push(Row::Line(if upper == lower {
            upper
        } else {
            triangle(&upper, &lower, first, last)?
        }));
    }
    Some(Row::Repeat {
        turns: Turns { first: first.clone(), last: last.clone() },
        body,
        are_tests: false,
    })
}

/// A row whose list starts just after the row's number, or ends at it.
fn triangle(upper: &[Item], lower: &[Item], first: &Formula, last: &Formula) -> Option<Vec<Item>> {
    let counter = Symbol::Name(Name { base: "i".into(), indices: Vec::new() });
    let number = |formula: &Formula| tex::spelled(formula).parse::<i32>().ok();
    let (name, turns) = match (upper, lower) {
        ([Item::List(name, turns)], [Item::Value(_)]) => {
            let gap =
                Symbol::Number(number(&turns.first)?.checked_sub(number(first)?)?.to_string());
            (name, Turns { first: vec![counter, Symbol::sign("+"), gap], last: turns.last.clone() })
        }
        ([Item::Value(_)], [Item::List(name, turns)]) if turns.last == *last => {
            (name, Turns { first: turns.first.clone(), last: vec![counter] })
        }
        _ => return None,
    };
    Some(vec![Item::List(name.clone(), turns)])
}
