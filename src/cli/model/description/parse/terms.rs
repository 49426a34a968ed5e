//! Arithmetic, such as `N(N-1)/2` and `S[h][w]`.

use super::super::expr::{Expr, Operator};
use super::super::values::fingerprint;
use super::super::{Id, Kind};
use super::cursor::Cursor;
use super::{MAX_DEPTH, Parser};
use crate::os::text::suggestion;
use anyhow::{Context, Result, bail, ensure};

#[derive(Clone)]
pub struct Term {
    pub expr: Expr,
    /// It stands for `expr` over ten to this power.
    pub places: u32,
    pub is_text: bool,
}

impl Term {
    pub fn whole(expr: Expr) -> Term {
        Term { expr, places: 0, is_text: false }
    }

    /// Its value times ten to the power `places`, which is no less than its own.
    pub fn scaled(self, places: u32) -> Result<Expr> {
        let factor =
            10i128.checked_pow(places - self.places).context("it has too many decimals")?;
        combine(self.expr, Operator::Multiply, Expr::Number(factor))
    }

    fn with(self, operator: Operator, other: Term) -> Result<Term> {
        ensure!(!self.is_text && !other.is_text, "a string is no number; its length is `|S|`");
        let places = self.places.max(other.places);
        let (mut expr, mut places) = match operator {
            Operator::Multiply => {
                (combine(self.expr, operator, other.expr)?, self.places + other.places)
            }
            Operator::Divide | Operator::Remainder | Operator::Power => {
                ensure!(places == 0, "`/`, `%` and `^` take integers only");
                (combine(self.expr, operator, other.expr)?, 0)
            }
            _ => (combine(self.scaled(places)?, operator, other.scaled(places)?)?, places),
        };
        // `1.5 * 10^5` is an integer.
        while let (Expr::Number(digits), 1..) = (&mut expr, places)
            && *digits % 10 == 0
        {
            (*digits, places) = (*digits / 10, places - 1);
        }
        Ok(Term { expr, places, is_text: false })
    }
}

fn combine(a: Expr, operator: Operator, b: Expr) -> Result<Expr> {
    if let (&Expr::Number(a), &Expr::Number(b)) = (&a, &b) {
        let fits = match operator {
            Operator::Add => a.checked_add(b).is_some(),
            Operator::Subtract => a.checked_sub(b).is_some(),
            Operator::Multiply => a.checked_mul(b).is_some(),
            Operator::Power => u32::try_from(b).is_ok_and(|b| a.checked_pow(b).is_some()),
            _ => true,
        };
        let value = operator.apply(a, b);
        ensure!(value.is_some(), "it divides by zero, or has an exponent below zero");
        ensure!(fits, "a number does not fit in 128 bits; describe a longer one as a string");
    }
    Ok(a.with(operator, b))
}

impl Parser<'_> {
    /// A term for a length.
    pub fn count(&mut self, cursor: &mut Cursor) -> Result<Expr> {
        let Term { expr, places, is_text } = self.term(cursor, 0)?;
        ensure!(places == 0 && !is_text, "a length is an integer");
        ensure!(expr.last_indexed().is_none(), "a length cannot be an item of a list");
        Ok(expr)
    }

    pub fn term(&mut self, cursor: &mut Cursor, depth: usize) -> Result<Term> {
        let mut term = self.product(cursor, depth)?;
        loop {
            let operator = match () {
                () if cursor.eat("+") => Operator::Add,
                () if cursor.eat("-") => Operator::Subtract,
                () => return Ok(term),
            };
            term = term.with(operator, self.product(cursor, depth)?)?;
        }
    }

    fn product(&mut self, cursor: &mut Cursor, depth: usize) -> Result<Term> {
        let mut term = self.power(cursor, depth)?;
        loop {
            // As in `2N` and `N(N-1)`.
            let follows_number = matches!(term.expr, Expr::Number(_)) && !term.is_text;
            let has_factor = cursor.rest().starts_with('(')
                || (follows_number && cursor.rest().starts_with(char::is_alphabetic));
            let operator = match () {
                () if cursor.eat("*") || has_factor => Operator::Multiply,
                () if cursor.eat("/") => Operator::Divide,
                () if cursor.eat("%") => Operator::Remainder,
                () => return Ok(term),
            };
            term = term.with(operator, self.power(cursor, depth)?)?;
        }
    }

    fn power(&mut self, cursor: &mut Cursor, depth: usize) -> Result<Term> {
        ensure!(depth < MAX_DEPTH, "a term may be {MAX_DEPTH} deep at most");
        if cursor.eat("-") {
            let zero = Term::whole(Expr::Number(0));
            return zero.with(Operator::Subtract, self.power(cursor, depth + 1)?);
        }
        let base = self.atom(cursor, depth + 1)?;
        match cursor.eat("^") {
            true => base.with(Operator::Power, self.power(cursor, depth + 1)?),
            false => Ok(base),
        }
    }

    fn atom(&mut self, cursor: &mut Cursor, depth: usize) -> Result<Term> {
        if let Some(number) = cursor.number() {
            let (digits, places) = number?;
            return Ok(Term { places, ..Term::whole(Expr::Number(digits)) });
        }
        if let Some(text) = cursor.quoted() {
            return Ok(Term {
                is_text: true,
                ..Term::whole(Expr::Number(fingerprint(text.bytes())))
            });
        }
        if cursor.eat("(") {
            let inner = self.term(cursor, depth)?;
            return cursor.expect(")").map(|()| inner);
        }
        if cursor.eat("|") {
            let inner = self.term(cursor, depth)?;
            cursor.expect("|")?;
            return self.size_of(inner);
        }
        let name = cursor.name().ok_or_else(|| cursor.unexpected("a number or a name"))?;
        if ["min", "max"].contains(&name) && cursor.eat("(") {
            let operator = if name == "min" { Operator::Min } else { Operator::Max };
            let mut term = self.term(cursor, depth)?;
            while cursor.eat(",") {
                term = term.with(operator, self.term(cursor, depth)?)?;
            }
            return cursor.expect(")").map(|()| term);
        }
        let mut indices = Vec::new();
        while cursor.eat("[") {
            indices.push(self.term(cursor, depth)?.expr);
            cursor.expect("]")?;
        }
        if !indices.is_empty() {
            return self.item(name, indices);
        }
        let id = self.variable(name)?;
        let variable = &self.made.variables[id];
        Ok(Term { expr: Expr::Value(id), places: variable.places(), is_text: variable.is_text() })
    }

    /// `|x|`: a string's length, or a number without its sign.
    fn size_of(&self, inner: Term) -> Result<Term> {
        if let Expr::Value(id) = inner.expr
            && let Kind::Text(_) = self.made.variables[id].kind
        {
            return Ok(Term::whole(Expr::Value(id - 1)));
        }
        ensure!(inner.expr.variables().len() < MAX_DEPTH, "it has too many terms between bars");
        let negated = Term::whole(Expr::Number(0)).with(Operator::Subtract, inner.clone())?;
        inner.with(Operator::Max, negated)
    }

    pub fn variable(&self, name: &str) -> Result<Id> {
        let all = &self.made.variables;
        if let Some(&id) = self.visible.iter().rfind(|&&id| all[id].name == name) {
            return Ok(id);
        }
        if all.iter().any(|variable| variable.name == name) {
            bail!("`{name}` has many values by now; name one, as in `{name}[1]`");
        }
        let known = Vec::from_iter(self.visible.iter().map(|&id| &*all[id].name));
        let hint = match known.iter().find(|known| known.eq_ignore_ascii_case(name)) {
            Some(twin) => format!("; did you mean `{twin}`?"),
            None => suggestion(name, known),
        };
        bail!("`{name}` is not read before this point{hint}")
    }

    fn item(&mut self, name: &str, indices: Vec<Expr>) -> Result<Term> {
        let Some(of) = self.made.variables.iter().rposition(|variable| variable.name == name)
        else {
            bail!("`{name}` is not read before this point");
        };
        let variable = &mut self.made.variables[of];
        let is_finished = variable.within.is_some_and(|at| !self.open_loops.contains(&at));
        let is_in_reach = match variable.within.filter(|_| is_finished) {
            Some(at) => self.made.loops[at].parent.is_none_or(|it| self.open_loops.contains(&it)),
            None => self.visible.contains(&of),
        };
        let mut indices = indices.into_iter().map(Box::new);
        let row = if is_finished { indices.next() } else { None };
        let letter = if variable.is_text() { indices.next() } else { None };
        ensure!(
            is_in_reach && indices.next().is_none(),
            "an index picks from a finished list, or from a string; plain `{name}` is each of its values"
        );
        variable.is_indexed = true;
        let (places, is_text) = (variable.places(), variable.is_text());
        Ok(Term { expr: Expr::Item { of, row, letter }, places, is_text })
    }
}
