//! An input's lines as a statement gives them, before any rule is known.

use super::tex::{self, Formula, Name, Symbol};

#[derive(Clone, PartialEq)]
pub enum Row {
    Line(Vec<Item>),
    Repeat { turns: Turns, body: Vec<Row>, are_tests: bool },
    OneOf(Vec<Row>),
}

#[derive(Clone, PartialEq)]
pub enum Item {
    Value(Name),
    /// Its letters may turn out to stand with no space between them.
    List(Name, Turns),
    Word(String),
}

#[derive(Clone, PartialEq)]
pub struct Turns {
    pub first: Formula,
    pub last: Formula,
}

impl Turns {
    pub fn up_to(last: Formula) -> Turns {
        Turns { first: vec![Symbol::Number("1".into())], last }
    }
}

impl Item {
    pub fn name(&self) -> Option<&Name> {
        match self {
            Item::Value(name) | Item::List(name, _) => Some(name),
            Item::Word(_) => None,
        }
    }
}

/// The items of one line, with each `a_1 a_2 … a_n` as a list. `None` if it holds anything else.
pub fn items(symbols: &[Symbol]) -> Option<Vec<Item>> {
    let mut symbols = symbols.iter().filter(|it| !it.is(",") && !it.is("(") && !it.is(")"));
    let mut items = Vec::new();
    while let Some(symbol) = symbols.next() {
        let item = match symbol {
            Symbol::Name(name) => Item::Value(name.clone()),
            Symbol::Number(word) => Item::Word(word.clone()),
            Symbol::Sign(word) if items.is_empty() && word.len() == 1 => Item::Word(word.clone()),
            Symbol::Sign(_) => return None,
            Symbol::Dots => {
                let Some(Symbol::Name(mut last)) = symbols.next().cloned() else { return None };
                while let Some(Symbol::Name(next)) = symbols.clone().next()
                    && next.base == last.base
                {
                    last = next.clone();
                    symbols.next();
                }
                let mut first = None;
                while let Some(Item::Value(name)) =
                    items.pop_if(|it| matches!(it, Item::Value(it) if it.base == last.base))
                {
                    first = Some(name);
                }
                list(first?, last)?
            }
        };
        items.push(item);
    }
    Some(items)
}

fn list(mut first: Name, mut last: Name) -> Option<Item> {
    if first.indices.len() == 1
        && last.indices.len() == 1
        && tex::spelled(&first.indices[0]).len() == 2
    {
        (first, last) = (with_two_indices(&first)?, with_two_indices(&last)?);
    }
    let differ = |at: &usize| first.indices.get(*at) != last.indices.get(*at);
    let [at] = Vec::from_iter((0..first.indices.len()).filter(differ))[..] else { return None };
    let turns = Turns { first: first.indices.remove(at), last: last.indices.get(at)?.clone() };
    Some(Item::List(first, turns))
}

/// `a_{1W}` as `a_{1,W}`.
fn with_two_indices(name: &Name) -> Option<Name> {
    let mut index = name.indices[0].clone();
    let row = match index.first_mut()? {
        Symbol::Number(text) if text.len() > 1 => Symbol::Number(text.remove(0).into()),
        Symbol::Name(own) if own.base.len() > 1 => {
            Symbol::Name(Name { base: own.base.remove(0).into(), indices: Vec::new() })
        }
        _ => index.remove(0),
    };
    Some(Name { base: name.base.clone(), indices: vec![vec![row], index] })
}

/// Takes out the index that numbers a row, such as the `i` of `u_i`.
pub fn without_row_index(item: &mut Item, row: &Formula, also_of_length: bool) {
    let strip = |name: &mut Name| {
        if let Some(at) = name.indices.iter().position(|index| index == row) {
            name.indices.remove(at);
        }
    };
    match item {
        Item::Value(name) => strip(name),
        Item::List(name, turns) => {
            strip(name);
            for symbol in &mut turns.last {
                if let (Symbol::Name(name), true) = (symbol, also_of_length) {
                    strip(name);
                }
            }
        }
        Item::Word(_) => {}
    }
}
