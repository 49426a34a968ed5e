//! Types for use inside proconio's `input!`.

use super::integer::{Integer, Private, parse};
use proconio::source::{Readable, RuntimeReadable, Source};
use std::io::BufRead;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

/// Reads a `T` eight digits at a time in proconio's own `input!`. The prelude's does so anyway.
///
/// ```
/// let mut input = ojkit::Reader::new(&b"-5 6"[..]);
/// proconio::input! { from &mut input, values: [ojkit::Int<i64>; 2] }
/// assert_eq!(values, [-5, 6]);
/// ```
pub struct Int<T>(PhantomData<T>);

impl<T: Integer> Readable for Int<T> {
    type Output = T;

    #[inline(always)]
    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> T {
        IntIn("an integer", T::every_value(Private)).read(source)
    }
}

/// Reads an integer that must lie in a range; an error calls it by the given name.
///
/// ```
/// use ojkit::IntIn;
/// let mut input = ojkit::Reader::new(&b"5 3"[..]);
/// proconio::input! {
///     from &mut input,
///     n: with IntIn("a size", 1..=100),
///     k: with IntIn("a position", 1..=n),
/// }
/// assert_eq!((n, k), (5, 3));
/// ```
pub struct IntIn<T>(pub &'static str, pub RangeInclusive<T>);

impl<T: Integer> RuntimeReadable for IntIn<T> {
    type Output = T;

    #[inline(always)]
    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> T {
        parse(source.next_token().unwrap_or("").as_bytes(), self.0, self.1)
    }
}

/// Reads `N` values into an array, where `[T; N]` would build a `Vec`.
///
/// ```
/// let mut input = ojkit::Reader::new(&b"1 2 3"[..]);
/// proconio::input! { from &mut input, point: ojkit::Array<i32, 3> }
/// let [x, y, z] = point;
/// assert_eq!(x + y + z, 6);
/// ```
pub struct Array<T, const N: usize>(PhantomData<T>);

impl<T: Readable, const N: usize> Readable for Array<T, N> {
    type Output = [T::Output; N];

    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Self::Output {
        std::array::from_fn(|_| T::read(source))
    }
}
