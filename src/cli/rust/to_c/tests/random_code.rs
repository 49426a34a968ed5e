//! Random functions, in which values wait on the stack while other code changes what they read.

use super::instructions::{
    DIVISIONS, FLOAT_COMPARISONS, INTEGER_BINARY, INTEGER_COMPARISONS, INTEGER_UNARY, edges,
};
use super::{agree, has_engine_and_compiler};
use ojkit::generate::Gen;

const FUNCTIONS_A_MODULE: usize = 100;
const KINDS: [&str; 2] = ["i32", "i64"];
const STATE: &str = "
    (global $i32 (mut i32) (i32.const 0))
    (global $i64 (mut i64) (i64.const 0))
    (func $stir (param i64 i32) (result i64)
        (global.set $i32 (i32.add (i32.mul (global.get $i32) (i32.const 31)) (local.get 1)))
        (i64.store (ADDRESS.const 68) (i64.xor (local.get 0) (i64.load (ADDRESS.const 64))))
        (i64.add (i64.extend_i32_u (global.get $i32)) (i64.load (ADDRESS.const 66))))
    (func $never (result i32) (drop (call $stir (i64.const 1) (i32.const 2))) unreachable)";
const START: &str = "
    (local $i32a i32) (local $i32b i32) (local $i64a i64) (local $i64b i64) (local $turns i32)
    (global.set $i32 (i32.const 5)) (global.set $i64 (local.get 1))
    (memory.fill (ADDRESS.const 64) (i32.const 0x93) (ADDRESS.const 32))
    (local.set $i64a (local.get 0)) (local.set $i32a (i32.wrap_i64 (local.get 1)))";
/// Folds all state into the result.
const END: &str = "
    local.get $i64a local.get $i64b i64.rotl i64.add global.get $i64 i64.xor
    (i64.load (ADDRESS.const 72)) (i32.sub (local.get $i32a) (local.get $i32b)) call $stir i64.add";

struct Author {
    random: Gen,
    /// What each open block takes with a branch: a type, or nothing. A loop takes no branch.
    blocks: Vec<Option<&'static str>>,
}

impl Author {
    fn word(&mut self, words: &'static str) -> &'static str {
        self.random.choose(&words.split(' ').collect::<Vec<_>>())
    }

    fn local(&mut self, kind: &str) -> String {
        format!("${kind}{}", self.word("a b"))
    }

    fn index(&mut self, depth: usize) -> String {
        self.value("i32", depth) + " i32.const 15 i32.and"
    }

    fn address(&mut self, depth: usize) -> String {
        self.index(depth) + " FROM_I32"
    }

    fn float(&mut self, depth: usize) -> String {
        let (left, right) = (self.value("i32", depth), self.value("i64", depth));
        let operator = self.word("add sub mul div min max");
        format!("{left} f64.convert_i32_s {right} f64.convert_i64_u f64.{operator}")
    }

    fn inside(
        &mut self,
        takes: Option<&'static str>,
        write: impl Fn(&mut Author) -> String,
    ) -> String {
        self.blocks.push(takes);
        let text = write(self);
        self.blocks.pop();
        text
    }

    fn value(&mut self, kind: &'static str, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return match self.random.range(0..=4) {
                0 | 1 => format!("{kind}.const {}", self.random.choose(&edges(kind))),
                2 => format!("global.get ${kind}"),
                _ => format!("local.get {}", self.local(kind)),
            };
        };
        let own = |author: &mut Author| author.value(kind, depth);
        let other = self.random.choose(&KINDS);
        let widened =
            if kind == "i64" { self.word("i64.extend_i32_s i64.extend_i32_u") } else { "" };
        let narrowed = if kind == "i32" { "i32.wrap_i64" } else { "" };
        let parts = match self.random.range(0..=19) {
            0 | 1 => return self.value(kind, 0),
            2..=5 => vec![own(self), own(self), format!("{kind}.{}", self.word(INTEGER_BINARY))],
            6 => vec![own(self), format!("{kind}.{}", self.word(INTEGER_UNARY))],
            7 => vec![own(self), own(self), format!("{kind}.{}", self.word(DIVISIONS))],
            8 => {
                let test = format!("{other}.{} {widened}", self.word(INTEGER_COMPARISONS));
                vec![self.value(other, depth), self.value(other, depth), test]
            }
            9 => vec![self.value(other, depth), format!("{other}.eqz {widened}")],
            10 if kind == "i32" => vec![self.value("i64", depth), narrowed.into()],
            10 => vec![self.value("i32", depth), widened.into()],
            11 => vec![own(self), own(self), self.value("i32", depth), "select".into()],
            12 => vec![own(self), format!("local.tee {}", self.local(kind))],
            13 => vec![self.address(depth), format!("{kind}.load offset=64")],
            14 => vec![
                self.value("i64", depth),
                self.value("i32", depth),
                format!("call $stir {narrowed}"),
            ],
            15 | 16 => vec![own(self), self.statement(depth)],
            17 => {
                let body = self.inside(Some(kind), |a| a.statement(depth) + " " + &own(a));
                vec![format!("block (result {kind}) {body} end")]
            }
            18 => {
                let [yes, no] = [(); 2].map(|()| self.inside(Some(kind), own));
                vec![self.value("i32", depth), format!("if (result {kind}) {yes} else {no} end")]
            }
            _ if self.random.chance(0.5) => {
                vec![self.float(depth / 2), format!("{kind}.trunc_sat_f64_s")]
            }
            _ => {
                let test = format!("f64.{} {widened}", self.word(FLOAT_COMPARISONS));
                vec![self.float(depth / 2), self.float(depth / 2), test]
            }
        };
        parts.join(" ")
    }

    fn statement(&mut self, depth: usize) -> String {
        let kind = self.random.choose(&KINDS);
        let less = depth.saturating_sub(1);
        let two = |author: &mut Author| author.statement(less) + " " + &author.statement(less);
        match self.random.range(0..=if depth == 0 { 4 } else { 11 }) {
            0 | 1 => format!("{} local.set {}", self.value(kind, depth), self.local(kind)),
            2 => format!("{} global.set ${kind}", self.value(kind, depth)),
            3 => {
                format!("{} {} {kind}.store offset=64", self.address(less), self.value(kind, depth))
            }
            4 => self.value(kind, depth) + " drop",
            5 => format!("block {} end", self.inside(Some(""), two)),
            6 => format!("{} if {} end", self.value("i32", less), self.inside(Some(""), two)),
            7 => format!(
                "loop {} (local.tee $turns (i32.add (local.get $turns) (i32.const 1))) \
                 i32.const 6 i32.lt_u br_if 0 end",
                self.inside(None, two)
            ),
            8 | 9 => self.branch(less, "br_if"),
            _ => {
                let how = self.word("br br_table br_table trap");
                let leave = self.inside(Some(""), |author| author.branch(less, how));
                format!("{} i32.const 3 i32.and i32.eqz if {leave} end", self.value("i32", less))
            }
        }
    }

    fn branch(&mut self, depth: usize, how: &str) -> String {
        let open: Vec<_> = self.blocks.iter().rev().copied().enumerate().collect();
        let takers: Vec<_> = open.iter().filter_map(|&(at, takes)| Some((at, takes?))).collect();
        let (target, kind) = self.random.choose(&takers);
        let value = if kind.is_empty() { String::new() } else { self.value(kind, depth) };
        match how {
            "br" => format!("{value} br {target}"),
            "br_if" => {
                let rest = if kind.is_empty() { "" } else { "drop" };
                format!("{value} {} br_if {target} {rest}", self.value("i32", depth))
            }
            "br_table" => {
                let alike: Vec<_> = takers.into_iter().filter(|taker| taker.1 == kind).collect();
                let targets = [(); 4].map(|()| self.random.choose(&alike).0.to_string());
                format!("{value} {} br_table {}", self.index(depth), targets.join(" "))
            }
            _ => format!("{value} {} unreachable", self.random.choose(&["", "call $never"])),
        }
    }
}

/// A round is one function.
#[test]
fn fuzz_random_functions_against_a_real_engine() {
    if !has_engine_and_compiler() {
        return;
    }
    let rounds = crate::fuzz_rounds(100) as usize;
    for seed in 0..rounds.div_ceil(FUNCTIONS_A_MODULE) {
        let mut author = Author { random: Gen::new(seed as u64), blocks: vec![Some("i64")] };
        let (mut bodies, mut calls) = (Vec::new(), Vec::new());
        for number in 0..FUNCTIONS_A_MODULE as u64 {
            bodies.push(format!(
                "{START} {} {} {END}",
                author.statement(3),
                author.value("i64", 5)
            ));
            for _ in 0..8 {
                let [first, second] = [(); 2].map(|()| author.random.choose(&edges("i64")));
                calls.push([number, first, second]);
            }
        }
        assert!(agree(&bodies, STATE, &calls) < calls.len() / 2, "too few calls return a value");
    }
}
