//! A list's items as nested values, written for `input!` or for arrays of a fixed size.

use super::{Library, MAX_FIXED_BYTES, Writer, terms};
use crate::model::description::expr::Expr;
use crate::model::description::{Id, Kind, Step};

/// The standard library's traits end there.
const MAX_TUPLE: usize = 12;

#[derive(Clone)]
pub enum Piece {
    Value(Id),
    Tuple(Vec<Piece>),
    /// Of the loop `at`. With no count, its length stands right before it.
    List {
        count: Option<Expr>,
        at: usize,
        item: Box<Piece>,
    },
}

impl Piece {
    pub fn is_flat(&self) -> bool {
        match self {
            Piece::Value(_) => true,
            Piece::Tuple(parts) => parts.iter().all(Piece::is_flat),
            Piece::List { .. } => false,
        }
    }
}

impl<'a> Writer<'a> {
    pub(super) fn is_known_before(&self, expr: &Expr, at: usize) -> bool {
        expr.variables().iter().all(|&id| id < self.description.loops[at].first_variable)
    }

    /// One turn of the loop `outermost`, or of a loop inside it.
    pub(super) fn piece(&self, steps: &[Step], outermost: usize) -> Option<Piece> {
        let mut parts = Vec::new();
        for step in steps {
            match step {
                Step::Read(id) if self.length_that_may_be_zero(*id).is_none() => {
                    parts.push(Piece::Value(*id));
                }
                Step::Repeat(at, body) => {
                    let mut count = Some(self.description.loops[*at].count.clone()?);
                    if let Some(&Piece::Value(last)) = parts.last()
                        && count == Some(Expr::Value(last))
                    {
                        parts.pop();
                        count = None;
                    }
                    if !count.iter().all(|count| self.is_known_before(count, outermost)) {
                        return None;
                    }
                    parts.push(Piece::List {
                        count,
                        at: *at,
                        item: self.piece(body, outermost)?.into(),
                    });
                }
                Step::EndLine | Step::Require(_) => {}
                _ => return None,
            }
        }
        match parts.len() {
            1 => parts.pop(),
            2..=MAX_TUPLE => Some(Piece::Tuple(parts)),
            _ => None,
        }
    }

    /// `uv` for the pairs `u v`.
    pub(super) fn joined_name(&self, piece: &Piece) -> String {
        match piece {
            Piece::Value(id) => self.description.variables[*id].name.clone(),
            Piece::List { item, .. } => self.joined_name(item),
            Piece::Tuple(parts) => {
                let names = Vec::from_iter(parts.iter().map(|part| self.joined_name(part)));
                names.join(if names.iter().all(|name| name.len() == 1) { "" } else { "_" })
            }
        }
    }

    pub(super) fn length_that_may_be_zero(&self, id: Id) -> Option<&'a Expr> {
        let variables = &self.description.variables;
        let Kind::Text(pattern) = &variables[id].kind else { return None };
        pattern.length.as_ref().filter(|_| variables[id - 1].range.low == 0)
    }

    /// As `input!` takes it.
    pub(super) fn kind(&mut self, piece: &Piece) -> String {
        match piece {
            Piece::Value(id) => {
                match (self.scalar_type(*id), &self.description.variables[*id].kind) {
                    (Some(scalar), _) => scalar.into(),
                    (None, Kind::Words(_)) => "String".into(),
                    (None, _) => {
                        self.imports.push("proconio::marker::Bytes");
                        "Bytes".into()
                    }
                }
            }
            Piece::Tuple(parts) => tuple(parts.iter().map(|part| self.kind(part))),
            Piece::List { count: None, item, .. } => format!("[{}]", self.kind(item)),
            Piece::List { count: Some(count), item, .. } => {
                format!("[{}; {}]", self.kind(item), self.length(count))
            }
        }
    }

    /// The most items of a list, or letters of a string, as a term.
    fn extent(&self, piece: &Piece) -> Expr {
        let description = self.description;
        match piece {
            Piece::List { at, .. } => description.loops[*at].count.clone(),
            Piece::Value(id) => match &description.variables[*id].kind {
                Kind::Words(all) => all.iter().map(|it| it.len() as i128).max().map(Expr::Number),
                Kind::Text(pattern) => pattern.length.clone().or(Some(Expr::Value(id - 1))),
                _ => None,
            },
            Piece::Tuple(_) => None,
        }
        .unwrap_or(Expr::Number(1))
    }

    pub(super) fn fixed_bytes(&self, piece: &Piece) -> i128 {
        let each = match piece {
            Piece::Value(id) => terms::bytes(self.scalar_type(*id).unwrap_or("u8")),
            Piece::List { item, .. } => self.fixed_bytes(item),
            Piece::Tuple(parts) => {
                parts.iter().fold(0i128, |all, part| all.saturating_add(self.fixed_bytes(part)))
            }
        };
        each.saturating_mul(self.most(&self.extent(piece)))
    }

    /// Its type, if arrays are fixed and this one is not too large.
    pub(super) fn fixed_array(&mut self, piece: &Piece, name: &str) -> Option<String> {
        let fits = self.fixed_bytes(piece) <= MAX_FIXED_BYTES;
        (self.library == Library::OjkitFixed && fits).then(|| self.fixed_type(piece, name))
    }

    fn fixed_type(&mut self, piece: &Piece, name: &str) -> String {
        let item = match piece {
            Piece::Tuple(parts) => {
                return tuple(parts.iter().map(|part| self.fixed_type(part, name)));
            }
            Piece::Value(id) => {
                if let Some(scalar) = self.scalar_type(*id) {
                    return scalar.into();
                }
                self.imports.push("ojkit::prelude::with_reader");
                "u8".into()
            }
            Piece::List { item, .. } => self.fixed_type(item, name),
        };
        self.imports.push("ojkit::FixedVec");
        format!("FixedVec<{item}, {}>", self.capacity(&self.extent(piece), name))
    }

    /// An expression that reads it with no heap.
    pub(super) fn fixed_value(&mut self, piece: &Piece) -> String {
        match piece {
            Piece::Value(id) => {
                let Some(scalar) = self.scalar_type(*id) else { return self.fixed_word() };
                self.imports.push("ojkit::prelude::read");
                format!("read::<{scalar}>()")
            }
            Piece::Tuple(parts) => tuple(parts.iter().map(|part| self.fixed_value(part))),
            Piece::List { count, item, .. } => {
                self.imports.extend(count.is_none().then_some("ojkit::prelude::read"));
                let length = count.as_ref().map_or("read::<usize>()".into(), |it| self.length(it));
                format!("(0..{length}).map(|_| {}).collect()", self.fixed_value(item))
            }
        }
    }

    pub(super) fn fixed_word(&mut self) -> String {
        self.imports.extend(["ojkit::FixedVec", "ojkit::prelude::with_reader"]);
        "with_reader(|input| input.word().iter().copied().collect())".into()
    }
}

fn tuple(parts: impl Iterator<Item = String>) -> String {
    format!("({})", Vec::from_iter(parts).join(", "))
}
