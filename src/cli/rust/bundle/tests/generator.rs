//! Random libraries, whose programs must print the same as crates and as a bundle.
//!
//! A library is a few modules in two crates, filled from `PIECES`. Each piece gives a number, and
//! builds on an earlier one that it reaches by a random chain of imports. Starting rustc is what
//! takes the time, so many libraries share each crate; no two of them share a name.
//!
//! `OJKIT_LIBRARIES=2000 cargo test --bin ojkit generated` makes a long run.

use super::Project;
use crate::rust::bundle::Minify;
use ojkit::generate::Gen;

const IN_A_BATCH: u64 = 25;
/// Each may use those before it.
const CRATES: [&str; 3] = ["base", "algo", "main"];
const SOLUTION: usize = 2;

/// In the texts, `@` is a number of the piece's own, `<earlier>` an earlier piece's value, `<here>`
/// the module's path from its crate's root, and `<name>` the way to `name`.
struct Piece {
    items: &'static str,
    name: &'static str,
    value: &'static str,
    /// A trait that `value` needs in scope.
    needs: &'static str,
}

const fn piece(name: &'static str, value: &'static str, items: &'static str) -> Piece {
    Piece { items, name, value, needs: "" }
}

const PIECES: [Piece; 20] = [
    piece("f@", "<name>()", "pub fn f@() -> u32 { <earlier> + 1 }"),
    piece("C@", "<name>", "const W@: u32 = @; pub static C@: u32 = W@ % 7;"),
    piece("S@", "<name>::new().len() as u32", "pub struct S@(Vec<u8>);
        impl std::ops::Deref for S@ { type Target = Vec<u8>; fn deref(&self) -> &Vec<u8> { &self.0 } }
        impl S@ { pub fn new() -> Self { S@(vec![1]) } pub fn len(&self) -> usize { <earlier> as usize + 2 } }"),
    piece("S@", "<name>.hidden@()", "pub struct S@; pub struct In@;
        impl std::ops::Deref for S@ { type Target = In@; fn deref(&self) -> &In@ { &In@ } }
        impl In@ { pub fn hidden@(&self) -> u32 { <earlier> } }
        impl S@ { fn hidden@(&self) -> u32 { 77 } }"),
    Piece { needs: "T@", ..piece("T@", "5u32.go@()", "pub trait T@ { fn go@(&self) -> u32 { self.step@() } fn step@(&self) -> u32 { 0 } }
        impl T@ for u32 { fn step@(&self) -> u32 { self + <earlier> } } impl T@ for u8 {}") },
    Piece { needs: "T@", ..piece("S@", "(&<name>).pick@()", "pub struct S@; pub trait T@ { fn pick@(self) -> u32; }
        impl T@ for &S@ { fn pick@(self) -> u32 { <earlier> } } impl T@ for &&S@ { fn pick@(self) -> u32 { 99 } }") },
    Piece { needs: "T@", ..piece("T@", "'x'.any@()", "pub trait Mark@ {} impl Mark@ for char {}
        pub trait T@ { fn any@(&self) -> u32; } struct X; impl<X: Mark@> T@ for X { fn any@(&self) -> u32 { <earlier> } }") },
    piece("G@", "{ let _guard = <name>; 3 }", "pub struct G@;
        mod i@ { const _: () = { impl Drop for super::G@ { fn drop(&mut self) { print!(\"drop@ \") } } }; }"),
    piece("G@", "{ let _guard = <name>; 4 }", "pub struct G@; type Same@ = G@;
        fn dead@() { impl Drop for Same@ { fn drop(&mut self) { print!(\"{} \", <earlier>) } } }"),
    piece("P@", "(<name>(1) + 2).to_string().len() as u32", "pub struct P@(pub u32);
        impl std::ops::Add<u32> for P@ { type Output = Self; fn add(self, o: u32) -> Self { P@(self.0 + o * <earlier>) } }
        const WIDTH@: usize = 2;
        impl std::fmt::Display for P@ { fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { write!(f, \"{:WIDTH@$}\", self.0) } }"),
    piece("f@", "<name>()", "pub enum E@ { A@, B@ } pub use self::E@::*;
        pub fn f@() -> u32 { match B@ { A@ => 1, _ => <earlier> } }"),
    piece("f@", "<name>()", "const LIMIT@: u32 = 1; pub fn f@() -> u32 { match 2 { LIMIT@ => 0, _ => <earlier> } }"),
    piece("Made@", "<name>::get@()", "macro_rules! make@ { ($($n:ident = $v:expr),*) => { $(pub struct $n; impl $n { pub fn get@() -> u32 { $v } })* } }
        make@!(Made@ = <earlier>, Twin@ = 1); make@!(Spare@ = <earlier>);"),
    piece("S@", "<name>.one@()", "pub struct S@; macro_rules! method@ { ($m:ident) => { method@!($m, 6); }; ($m:ident, $v:expr) => { pub fn $m(&self) -> u32 { $v } } }
        impl S@ { method@!(one@); method@!(two@, <earlier>); }"),
    piece("f@", "<name>()", "macro_rules! v@ { () => { 1 } } fn old@() -> u32 { v@!() }
        #[macro_use] mod later@ { macro_rules! v@ { () => { 20 } } } pub fn f@() -> u32 { old@() + v@!() + <earlier> }"),
    piece("f@", "<name>()", "pub mod own@ { pub fn min@() -> u32 { 1 } } pub mod far@ { pub fn min@() -> u32 { 50 } }
        pub fn f@() -> u32 { use self::far@::*; min@() + { use self::own@::min@; min@() } + <earlier> }"),
    piece("f@", "<name>()", "thread_local!(static L@: u32 = <earlier>); pub fn f@() -> u32 { L@.with(|l| *l) }"),
    piece("m@!", "<name>!(1, 2 + 3)", "pub fn for_m@() -> u32 { <earlier> }
        #[macro_export] macro_rules! m@ { () => { $crate::<here>::for_m@() }; (never) => { 0 }; ($a:expr $(, $b:expr)*) => { $a + $crate::m@!($($b),*) } }"),
    piece("m@!", "<name>!(x.size@)", "pub struct S@; impl S@ { pub fn size@(&self) -> u32 { <earlier> } }
        #[cfg_attr(not(test), macro_export)] macro_rules! m@ { ($o:ident . $m:ident) => {{ let $o = $crate::<here>::S@; $o.$m() }} }"),
    piece("m@!", "<name>!()", "pub trait T@ { fn ext@(self) -> u32; } impl T@ for u8 { fn ext@(self) -> u32 { <earlier> } }
        #[macro_export] macro_rules! m@ { () => {{ use $crate::<here>::T@ as _; 1u8.ext@() }} }"),
];

#[derive(Clone)]
struct Place {
    krate: usize,
    /// From the crate's root; empty for the root.
    path: String,
}

struct Module {
    place: Place,
    text: String,
}

struct Library {
    random: Gen,
    modules: Vec<Module>,
    /// Each piece so far, with its number and its module.
    pieces: Vec<(&'static Piece, u64, usize)>,
    last_number: u64,
}

impl Library {
    /// Its text for each crate. The solution's has a function `run`.
    fn generate(seed: u64) -> [String; 3] {
        let mut library = Library {
            random: Gen::new(seed),
            modules: Vec::new(),
            pieces: Vec::new(),
            last_number: seed * 1000,
        };
        for krate in 0..CRATES.len() {
            for index in 0..if krate == SOLUTION { 1 } else { library.random.range(1..=3) } {
                let place = Place { krate, path: format!("l{seed}::k{krate}m{index}") };
                library.modules.push(Module { place, text: String::new() });
            }
        }
        let solution = library.modules.len() - 1;
        for _ in 0..library.random.range(4..=9) {
            let module = library.random.range(0..=solution - 1);
            library.add_piece(module);
        }
        let values = [(); 2].map(|()| library.earlier_value(solution)).join(", ");
        library.modules[solution].text +=
            &format!("pub fn run() {{ println!(\"{seed} {{:?}}\", [{values}]); }}");
        [0, 1, 2].map(|krate| {
            let own = library.modules.iter().filter(|module| module.place.krate == krate);
            let inner = own.map(|m| {
                format!("pub mod {} {{\n{}\n}}\n", m.place.path.rsplit(':').next().unwrap(), m.text)
            });
            format!("pub mod l{seed} {{\n{}}}\n", String::from_iter(inner))
        })
    }

    fn number(&mut self) -> u64 {
        self.last_number += 1;
        self.last_number
    }

    fn add_piece(&mut self, module: usize) {
        let (piece, number) = (&PIECES[self.random.range(0..=PIECES.len() - 1)], self.number());
        let mut items = piece
            .items
            .replace('@', &number.to_string())
            .replace("<here>", &self.modules[module].place.path);
        if self.modules[module].text.contains("struct X;") {
            items = items.replace("struct X;", "");
        }
        let items = items.replace("<earlier>", &format!("({})", self.earlier_value(module)));
        self.modules[module].text += &(items + "\n");
        self.pieces.push((piece, number, module));
    }

    fn earlier_value(&mut self, user: usize) -> String {
        let mut usable = self.pieces.clone();
        usable.retain(|&(_, _, module)| {
            self.modules[module].place.krate <= self.modules[user].place.krate
        });
        if usable.is_empty() {
            return "1u32".into();
        }
        let (piece, number, module) = usable[self.random.range(0..=usable.len() - 1)];
        let (mut place, fill) = (self.modules[module].place.clone(), |text: &str| {
            text.replace('@', &number.to_string())
        });
        if !piece.needs.is_empty() {
            self.reach(user, place.clone(), fill(piece.needs), true);
        }
        if piece.name.ends_with('!') {
            place.path.clear();
        }
        let name = self.reach(user, place, fill(piece.name.trim_end_matches('!')), false);
        fill(piece.value).replace("<name>", &name)
    }

    /// Adds imports, and returns how `user` can then name the item.
    fn reach(
        &mut self,
        user: usize,
        mut place: Place,
        mut name: String,
        must_be_in_scope: bool,
    ) -> String {
        while self.random.range(0..=2) == 0 {
            let between = self.random.range(0..=self.modules.len() - 1);
            if (place.krate..=self.modules[user].place.krate)
                .contains(&self.modules[between].place.krate)
            {
                name = self.import(between, "pub ", &place, name);
                place = self.modules[between].place.clone();
            }
        }
        match self.random.range(0..=3) {
            0 if !must_be_in_scope => format!("{}::{name}", self.path(user, &place)),
            1 if !must_be_in_scope && !place.path.is_empty() => {
                let (path, alias) = (self.path(user, &place), format!("via{}", self.number()));
                self.modules[user].text += &format!("use {path}::{{self as {alias}}};\n");
                format!("{alias}::{name}")
            }
            _ => self.import(user, "", &place, name),
        }
    }

    fn import(&mut self, user: usize, visibility: &str, place: &Place, name: String) -> String {
        let (path, alias) = (self.path(user, place), format!("Alias{}", self.number()));
        if self.modules[user].place.path == place.path {
            return name;
        }
        // A glob of a root would bring in the macros of every library of the batch.
        let (line, name) = match self.random.range(0..=2) {
            0 if !place.path.is_empty() => (format!("pub use {path}::*;\n"), name),
            1 => (
                format!("{visibility}use {path}::{{{name} as {alias}, {name} as Spare{alias}}};\n"),
                alias,
            ),
            _ => (format!("{visibility}use {path}::{name} as {alias};\n"), alias),
        };
        self.modules[user].text += &line;
        name
    }

    fn path(&mut self, user: usize, place: &Place) -> String {
        let is_own = self.modules[user].place.krate == place.krate;
        let root = match (is_own, self.random.range(0..=1)) {
            (true, 0) => "crate".into(),
            (true, _) => "super::super".into(),
            (false, 0) => CRATES[place.krate].into(),
            (false, _) => format!("::{}", CRATES[place.krate]),
        };
        if place.path.is_empty() { root } else { format!("{root}::{}", place.path) }
    }
}

#[test]
#[ignore = "slow"]
fn generated_libraries_mean_the_same_in_a_bundle() {
    let count =
        std::env::var("OJKIT_LIBRARIES").map_or(4 * IN_A_BATCH, |count| count.parse().unwrap());
    for batch in 0..count.div_ceil(IN_A_BATCH) {
        let (mut texts, mut calls) = ([(); 3].map(|()| String::new()), String::new());
        for seed in batch * IN_A_BATCH..(batch + 1) * IN_A_BATCH {
            texts.iter_mut().zip(Library::generate(seed)).for_each(|(all, own)| *all += &own);
            calls += &format!("l{seed}::k{SOLUTION}m0::run();");
        }
        let [base, algo, main] = &texts;
        let project = Project::new(&format!("{main}fn main() {{ {calls} }}"))
            .with("algo", algo)
            .with("base", base);
        let project = project.for_edition([2021, 2024, 2018, 2015][batch as usize % 4]);
        let minify = [Minify::Nothing, Minify::Everything, Minify::Libraries][batch as usize % 3];
        let expected = project.output_as_crates();
        assert_eq!(expected.lines().count() as u64, IN_A_BATCH);
        let text = project.bundle().unwrap().text(minify).unwrap();
        assert_eq!(project.output_of(&text), expected, "batch {batch}");
        let functions = |text: &str| text.matches("fn ").count();
        assert!(
            functions(&text) * 4 < functions(&texts.concat()) * 3,
            "batch {batch} was hardly shaken"
        );
        println!("{} libraries agree", (batch + 1) * IN_A_BATCH);
    }
}
