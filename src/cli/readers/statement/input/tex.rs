//! A formula's TeX as a row of symbols.

/// Commands and characters, each with the sign that it stands for.
const SIGNS: &str = "le <= leq <= leqq <= leqslant <= ≤ <= ≦ <= ⩽ <= ge >= geq >= geqq >= geqslant >= \
    ≥ >= ≧ >= lt < gt > ＜ < ne != neq != ≠ != times * cdot * × * · * ⋅ * − - – - ， , in in ∈ in \
    sum sum Sigma sum ∑ sum min min max max lvert | rvert | vert | mid | lbrace { rbrace } { { } } \
    lfloor ( rfloor ) Rightarrow implies ⇒ implies";
const DOTS: &str = "dots ldots cdots vdots ddots dotsc dotsb … ⋯ ⋮ ‥ ： ・";
/// They change only the looks.
const LOOKS: &str = "left right displaystyle limits big Big bigl bigr rm it bf quad qquad mathrm mathit \
    mathbf text textrm textit textbf operatorname color red bm boldsymbol , ; ! :";
const MAX_DEPTH: usize = 8;

#[derive(Clone, PartialEq)]
pub enum Symbol {
    Name(Name),
    Number(String),
    Sign(String),
    Dots,
}

#[derive(Clone, PartialEq)]
pub struct Name {
    pub base: String,
    pub indices: Vec<Formula>,
}

pub type Formula = Vec<Symbol>;

impl Symbol {
    pub fn sign(text: &str) -> Symbol {
        Symbol::Sign(text.into())
    }

    pub fn is(&self, text: &str) -> bool {
        matches!(self, Symbol::Sign(own) if own == text)
    }

    /// It can stand in a plain listing, such as `(x, y)`.
    pub fn only_lists(&self) -> bool {
        matches!(self, Symbol::Name(_)) || ["(", ",", ")"].iter().any(|sign| self.is(sign))
    }

    pub fn is_relation(&self) -> bool {
        ["<", "<=", ">", ">=", "=", "!=", "in"].iter().any(|sign| self.is(sign))
    }
}

impl Name {
    /// `x1` for `x_1`: the name of one value that has an index for show.
    pub fn whole(&self) -> String {
        let indices = Vec::from_iter(self.indices.iter().map(|index| spelled(index)));
        let gap = if indices.first().is_some_and(|it| it.starts_with(char::is_alphabetic)) {
            "_"
        } else {
            ""
        };
        format!("{}{gap}{}", self.base, indices.join("_"))
    }
}

pub fn spelled(formula: &[Symbol]) -> String {
    let spell = |symbol: &Symbol| match symbol {
        Symbol::Name(name) => name.whole(),
        Symbol::Number(text) | Symbol::Sign(text) => text.clone(),
        Symbol::Dots => "…".into(),
    };
    formula.iter().map(spell).collect()
}

/// At each symbol outside brackets for which `is_cut`.
pub fn split(formula: &[Symbol], is_cut: impl Fn(&Symbol) -> bool) -> Vec<&[Symbol]> {
    let mut depth = 0i32;
    let cuts = |symbol: &Symbol| {
        depth += i32::from(symbol.is("(") || symbol.is("{"))
            - i32::from(symbol.is(")") || symbol.is("}"));
        depth == 0 && is_cut(symbol)
    };
    formula.split(cuts).collect()
}

pub fn read(tex: &str) -> Formula {
    let tex = tex.replace("\\_", "_").replace("\\not=", "≠").replace("\\not =", "≠");
    let tex = tex.replace("<=", "≤").replace(">=", "≥").replace("!=", "≠").replace("{,}", "\\,");
    Reader { rest: &tex.replace("..", "…") }.symbols(0)
}

struct Reader<'a> {
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn take(&mut self, is_part: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.find(|c| !is_part(c)).unwrap_or(self.rest.len()));
        taken
    }

    fn one(&mut self) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.chars().next().map_or(0, char::len_utf8));
        taken
    }

    fn eat(&mut self, start: &str) -> bool {
        self.rest.trim_start().strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    /// Up to the end of the group.
    fn symbols(&mut self, depth: usize) -> Formula {
        let mut all = Vec::new();
        while !self.rest.trim_start().is_empty() && !self.eat("}") && (depth == 0 || !self.eat("]"))
        {
            self.symbol(&mut all, depth);
        }
        all.dedup_by(|next, last| *last == Symbol::Dots && (*next == Symbol::Dots || next.is(".")));
        all
    }

    /// A group in braces, or one character.
    fn argument(&mut self, depth: usize) -> Formula {
        if depth >= MAX_DEPTH {
            return vec![Symbol::sign("?")];
        }
        if self.eat("{") {
            return self.symbols(depth + 1);
        }
        self.rest = self.rest.trim_start();
        let is_digit = |c: char| c.is_ascii_digit();
        let text = if self.rest.starts_with(is_digit) { self.take(is_digit) } else { self.one() };
        Reader { rest: text }.symbols(MAX_DEPTH)
    }

    fn symbol(&mut self, all: &mut Formula, depth: usize) {
        self.rest = self.rest.trim_start();
        let bracketed = |inner: Formula| match inner.len() {
            1 => inner,
            _ => [vec![Symbol::sign("(")], inner, vec![Symbol::sign(")")]].concat(),
        };
        if self.rest.starts_with(|c: char| c.is_ascii_digit()) {
            all.push(Symbol::Number(self.number()));
        } else if self.rest.starts_with(|c: char| c.is_ascii_alphabetic()) {
            let base = self.take(|c| c.is_ascii_alphabetic());
            let is_function = ["min", "max"].contains(&base);
            all.push(if is_function {
                Symbol::sign(base)
            } else {
                Symbol::Name(Name { base: base.into(), indices: Vec::new() })
            });
        } else if self.rest.starts_with('{') && depth < MAX_DEPTH {
            all.extend(self.argument(depth));
        } else if let Some(Symbol::Name(name)) = all.last_mut()
            && self.rest.starts_with(['_', '[', '\''])
            && depth < MAX_DEPTH
        {
            let index = match self.one() {
                "_" => self.argument(depth),
                "[" => self.symbols(depth + 1),
                _ => return name.base += "p",
            };
            name.indices.extend(split(&index, |it| it.is(",")).into_iter().map(<[_]>::to_vec));
        } else if all.last().is_some_and(|last| last.is("sum")) && (self.eat("_") || self.eat("^"))
        {
            self.argument(depth);
        } else if self.eat("^") {
            all.push(Symbol::sign("^"));
            all.extend(bracketed(self.argument(depth)));
        } else {
            let is_command = self.eat("\\");
            let word = if is_command { self.take(|c| c.is_ascii_alphabetic()) } else { "" };
            let word = if word.is_empty() { self.one() } else { word };
            let is_among = |list: &str| list.split(' ').any(|known| known == word);
            let signs = Vec::from_iter(SIGNS.split(' '));
            match word {
                "frac" | "dfrac" => {
                    let [above, below] = [(); 2].map(|()| bracketed(self.argument(depth)));
                    all.extend(bracketed([above, vec![Symbol::sign("/")], below].concat()));
                }
                "hspace" | "phantom" => _ = self.argument(depth),
                "ell" => all.push(Symbol::Name(Name { base: "l".into(), indices: Vec::new() })),
                _ if is_among(DOTS) => all.push(Symbol::Dots),
                _ if word.trim().is_empty() || word == "~" || (is_command && is_among(LOOKS)) => {}
                _ => all.push(Symbol::sign(
                    signs.chunks(2).find(|it| it[0] == word).map_or(word, |it| it[1]),
                )),
            }
        }
    }

    /// With its thousands joined, as in `200\,000`.
    fn number(&mut self) -> String {
        let is_digit = |c: char| c.is_ascii_digit();
        let mut digits = self.take(is_digit).to_string();
        loop {
            let after = self.rest.trim_start_matches([' ', ',', '\\', ';', '~', '\u{2009}']);
            if after.len() == self.rest.len() || !after.starts_with("000") {
                break;
            }
            self.rest = after;
            digits += self.take(is_digit);
        }
        if self.rest.strip_prefix('.').is_some_and(|rest| rest.starts_with(is_digit)) {
            digits += self.one();
            digits += self.take(is_digit);
        }
        digits
    }
}

pub fn names(formula: &[Symbol]) -> impl Iterator<Item = &Name> {
    formula
        .iter()
        .filter_map(|symbol| if let Symbol::Name(name) = symbol { Some(name) } else { None })
}
