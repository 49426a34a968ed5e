//! How the prelude's `input!` reads a value of a named type.
#![allow(missing_docs)]

use super::failure::mismatch;
use super::stdin::Locked;
use proconio::marker::{Isize1, Usize1};
use proconio::source::Readable;
use std::marker::PhantomData;

/// Rust prefers a type's own `read_kind` to a trait's. So the types below get their fast one, under any
/// alias, and all others that of `ByProconio`.
pub struct Kind<T>(PhantomData<T>);

impl<T: super::integer::Integer> Kind<T> {
    #[inline(always)]
    pub fn read_kind(input: &mut Locked) -> T {
        input.plain()
    }
}

impl Kind<Usize1> {
    #[inline(always)]
    pub fn read_kind(input: &mut Locked) -> usize {
        input.plain::<usize>().checked_sub(1).unwrap_or_else(|| no_index(&0))
    }
}

impl Kind<Isize1> {
    #[inline(always)]
    pub fn read_kind(input: &mut Locked) -> isize {
        input.plain::<isize>().checked_sub(1).unwrap_or_else(|| no_index(&isize::MIN))
    }
}

fn no_index(value: &isize) -> ! {
    mismatch(&"an index from 1", &format!("`{}`", value))
}

pub trait ByProconio<T: Readable> {
    #[inline(always)]
    fn read_kind(input: &mut Locked) -> T::Output {
        <T as Readable>::read(&mut input.tokens())
    }
}

impl<T: Readable> ByProconio<T> for Kind<T> {}
