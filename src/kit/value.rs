//! One generic way to read.

use super::failure::{mismatch, quote};
use super::integer::Integer;
use super::reader::Reader;

/// What [`Reader::read`] can read: integers, `f64`, `char`, a word as a `String`, and tuples of
/// up to four of these.
///
/// ```
/// struct Point(i32, i32);
/// impl ojkit::prelude::Value for Point {
///     fn read_from(input: &mut ojkit::Reader) -> Self {
///         Point(input.int(), input.int())
///     }
/// }
/// assert_eq!(ojkit::Reader::new(&b"3 4"[..]).read::<Point>().1, 4);
/// ```
pub trait Value {
    /// Reads one value.
    fn read_from(input: &mut Reader) -> Self;
}

impl<T: Integer> Value for T {
    #[inline(always)]
    fn read_from(input: &mut Reader) -> Self {
        input.int()
    }
}

impl Value for f64 {
    fn read_from(input: &mut Reader) -> Self {
        input.float()
    }
}

impl Value for char {
    fn read_from(input: &mut Reader) -> Self {
        input.char()
    }
}

impl Value for String {
    fn read_from(input: &mut Reader) -> Self {
        let word = input.word();
        match std::str::from_utf8(word) {
            Ok(text) => text.to_string(),
            Err(_) => mismatch(&"UTF-8 text", &quote(word)),
        }
    }
}

macro_rules! tuple_values {
    ($(($($part:ident)*))*) => {$(
        impl<$($part: Value),*> Value for ($($part,)*) {
            fn read_from(input: &mut Reader) -> Self {
                ($($part::read_from(input),)*)
            }
        }
    )*};
}
tuple_values!((A B) (A B C) (A B C D));

impl Reader<'_> {
    /// The next [`Value`](crate::prelude::Value).
    ///
    /// ```
    /// let mut input = ojkit::Reader::new(&b"left right 0.5"[..]);
    /// let (first, second, share): (String, String, f64) = input.read();
    /// assert_eq!((&*first, &*second, share), ("left", "right", 0.5));
    /// ```
    #[inline(always)]
    pub fn read<T: Value>(&mut self) -> T {
        T::read_from(self)
    }

    /// The next `len` values.
    ///
    /// ```
    /// let edges: Vec<(u8, u8)> = ojkit::Reader::new(&b"1 2\n2 3\n"[..]).vec(2);
    /// assert_eq!(edges, [(1, 2), (2, 3)]);
    /// ```
    pub fn vec<T: Value>(&mut self, len: usize) -> Vec<T> {
        // A wrong count must end in an error about the input, not in a failed allocation.
        let mut values = Vec::new();
        let _ = values.try_reserve_exact(len);
        for _ in 0..len {
            values.push(T::read_from(self));
        }
        values
    }
}
