//! Programs that must do the same as a bundle, where an easy bundler would change them.

use super::Project;
use crate::rust::bundle::Minify;

#[test]
fn the_solutions_macros_do_not_reach_its_libraries() {
    let solution = r#"#![allow(unused)]
        mod early;
        macro_rules! println { ($($any:tt)*) => { print!("mine ") } }
        macro_rules! assert { ($($any:tt)*) => { print!("mine ") } }
        fn main() { println!(); lib::greet(); early::greet(); }"#;
    let greet = r#"pub fn greet() { assert!(true); println!("std") }"#;
    Project::new(solution)
        .with("lib", greet)
        .with_file("early.rs", greet)
        .prints("mine std\nstd\n");
}

#[test]
fn what_matters_without_being_named_stays() {
    let library = r#"
        use std::alloc::{GlobalAlloc, Layout, System};
        use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
        pub static COUNTED: AtomicBool = AtomicBool::new(false);
        mod heap {
            use super::*;
            struct Counting;
            unsafe impl GlobalAlloc for Counting {
                unsafe fn alloc(&self, l: Layout) -> *mut u8 { COUNTED.store(true, SeqCst); System.alloc(l) }
                unsafe fn dealloc(&self, p: *mut u8, l: Layout) { System.dealloc(p, l) }
            }
            #[cfg_attr(not(test), global_allocator)]
            static HEAP: Counting = Counting;
            #[used] static MARK: u8 = 1;
            #[no_mangle] extern "C" fn by_the_linker() -> u8 { 7 }
        }
        pub struct A; pub struct B; pub struct C; pub struct Unused;
        macro_rules! noisy { ($t:ty) => { impl Drop for $t { fn drop(&mut self) { print!("c") } } } }
        mod i { const _: () = { impl Drop for crate::A { fn drop(&mut self) { print!("a") } } }; }
        fn never_called() { type Own = B; impl Drop for Own { fn drop(&mut self) { print!("b") } } }
        fn nor_this() { noisy!(C); }
        fn for_nothing() { noisy!(Unused); }"#;
    let solution = r#"extern "C" { fn by_the_linker() -> u8; }
        fn main() {
            let _all = (lib::A, lib::B, lib::C, Box::new(1));
            print!("{:?} {} ", lib::COUNTED, unsafe { by_the_linker() });
        }"#;
    let project = Project::new(solution).with("lib", library).for_edition(2024);
    project.prints("true 7 abc");
    project.keeps(&["static MARK"], &["Unused"]);
}

#[test]
fn the_same_method_is_called() {
    let library = r#"
        pub struct V(pub Vec<u8>);
        impl std::ops::Deref for V { type Target = Vec<u8>; fn deref(&self) -> &Vec<u8> { &self.0 } }
        impl V {
            pub fn len(&self) -> usize { self.capacity() }
            pub fn is_empty(&self) -> bool { false }
            pub(crate) fn capacity(&self) -> usize { 99 }
        }
        #[macro_export] macro_rules! call { ($o:ident . $m:ident) => { $o.$m() } }"#;
    let solution = r#"fn main() {
            macro_rules! own { ($o:ident . $m:ident) => { $o.$m() } }
            let v = lib::V(Vec::new());
            print!("{} {} {}", lib::call!(v.len), own!(v.is_empty), v.capacity());
        }"#;
    Project::new(solution).with("lib", library).prints("99 false 0");
}

#[test]
fn minifying_leaves_what_stringify_prints() {
    let library =
        "#[macro_export] macro_rules! show { ($($t:tt)*) => { stringify!($($t)* , crate::x) } }";
    let solution = r#"use lib::show as tell;
        fn main() { print!("{}|{}|{}", stringify!(1 + 2), stringify!(1+2), tell!(a - [b, c])); }"#;
    let project = Project::new(solution).with("lib", library);
    let expected = project.output_as_crates();
    assert!(expected.starts_with("1 + 2|"), "{expected}");
    assert_eq!(project.output_as_bundle(Minify::Everything), expected);
}

#[test]
fn crates_are_named_in_every_way() {
    let base = "pub fn one() -> u8 { 1 } pub mod base { pub fn two() -> u8 { 2 } }";
    let library = "extern crate self as me;
        pub extern crate base as first;
        pub use base;
        pub use ::base::{self as again};
        pub mod inner { pub fn three() -> u8 { me::first::one() + first::base::two() } }";
    let solution = r#"use lib::{self, inner};
        use base::base;
        mod deep { pub use lib; pub fn four() -> u8 { extern crate lib as l; l::inner::three() + 1 } }
        fn main() {
            extern crate lib as a;
            print!("{}{}{}{}", a::base::one(), base::two(), inner::three(), deep::four());
            print!("{}{}", lib::again::one(), deep::lib::first::one());
        }"#;
    Project::new(solution).with("lib", library).with("base", base).prints("123411");
}

#[test]
fn macros_are_exported_in_every_way() {
    let base = "#[macro_export(local_inner_macros)] macro_rules! six { () => { three!() * 2 } }
        #[macro_export] macro_rules! three { () => { 3 } }";
    let library = r#"
        #[macro_use] extern crate base;
        pub use base::six as passed_on;
        pub fn early() -> u8 { three!() }
        #[cfg_attr(not(test), macro_export)] macro_rules! by_attribute { () => { 1 } }
        macro_rules! define {
            ($name:ident, $value:expr) => { #[macro_export] macro_rules! $name { () => { $value * $crate::ONE } } };
        }
        define!(by_macro, 1 + 1);
        pub const ONE: u8 = 1;
        #[macro_export] macro_rules! dbg { ($($any:tt)*) => { 0 } }
        pub mod prelude { #[macro_export] macro_rules! __four { () => { 4 } } pub use __four as four; }"#;
    let solution = r#"#[macro_use] extern crate lib;
        use lib::prelude::*;
        mod inner { pub fn quiet() -> u8 { dbg!(9) } }
        fn main() {
            print!("{}{}{}", inner::quiet(), lib::by_attribute!(), by_macro!());
            print!("{}{}{}", lib::early(), four!(), passed_on!());
        }"#;
    let project = Project::new(solution).with("lib", library).with("base", base);
    project.prints("012346");
    assert_eq!(project.for_edition(2015).output_as_bundle(Minify::Libraries), "012346");
}

#[test]
fn a_macro_sees_its_callers_features_and_crate() {
    let library = r#"#[macro_export] macro_rules! report { () => {
        #[cfg(feature = "local")] print!("local ");
        print!("{} {}", crate::WHO, lib::fast());
    } }
    pub const WHO: &str = "library";
    pub fn fast() -> bool { cfg!(feature = "local") }"#;
    let solution = r#"const WHO: &str = "solution"; mod a { pub fn f() { lib::report!(); } } fn main() { a::f() }"#;
    let mut project = Project::new(solution).with("lib", library);
    project.crates[1].features.insert("local".into());
    project.prints("solution true");
}

#[test]
fn code_of_2021_compiles_in_2015_and_2024() {
    let library = r#"pub mod a { pub mod b { pub enum E { X } } use b::E::*; use core::mem;
        pub fn size() -> u8 { let gen = mem::size_of_val(&X); gen.try_into().unwrap() } }"#;
    let solution = r#"static mut V: Vec<u8> = Vec::new();
        fn main() { unsafe { V.push(lib::a::size()); print!("{:?}", V) } }"#;
    for edition in [2015, 2024] {
        let project = Project::new(solution).with("lib", library).for_edition(edition);
        assert_eq!(project.output_as_bundle(Minify::Nothing), "[0]");
    }
}
