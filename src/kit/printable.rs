//! One generic way to print.

use super::fixed_vec::FixedVec;
use super::writer::Writer;

/// What [`Writer::print`] can print: integers, floats, characters and strings, and tuples (of up
/// to four), slices, arrays and vectors of these.
///
/// Spaces separate the parts. In a list of tuples or of lists, each gets a line of its own.
///
/// ```
/// struct Point(i32, i32);
/// impl ojkit::prelude::Printable for Point {
///     fn print_to(&self, out: &mut ojkit::Writer) {
///         out.print((self.0, self.1));
///     }
/// }
/// let text = ojkit::run_on("", |_, out| {
///     out.print(Point(3, 4));
/// });
/// assert_eq!(text.unwrap(), "3 4");
/// ```
pub trait Printable {
    /// What stands between two of these in a list.
    const SEPARATOR: &'static str = " ";

    /// Prints the value, with no line break after it.
    fn print_to(&self, out: &mut Writer);
}

macro_rules! printable {
    ($($t:ty),* => |$value:ident, $out:ident| $print:expr) => {$(
        impl Printable for $t {
            #[inline(always)]
            fn print_to(&self, $out: &mut Writer) {
                let $value = self;
                $print;
            }
        }
    )*};
}
printable!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize => |value, out| out.int(value));
printable!(f32, f64, char, bool => |value, out| write!(out, "{}", value));
printable!(str, String => |value, out| out.text(value));

impl<T: Printable + ?Sized> Printable for &T {
    const SEPARATOR: &'static str = T::SEPARATOR;

    fn print_to(&self, out: &mut Writer) {
        T::print_to(self, out)
    }
}

macro_rules! printable_lists {
    ($(impl[$($length:tt)*] $list:ty;)*) => {$(
        impl<T: Printable, $($length)*> Printable for $list {
            const SEPARATOR: &'static str = "\n";

            fn print_to(&self, out: &mut Writer) {
                for (i, value) in self.iter().enumerate() {
                    if i > 0 {
                        out.text(T::SEPARATOR);
                    }
                    value.print_to(out);
                }
            }
        }
    )*};
}
printable_lists! {
    impl[] [T];
    impl[] Vec<T>;
    impl[const N: usize] [T; N];
    impl[const N: usize] FixedVec<T, N>;
}

macro_rules! printable_tuples {
    ($(($($part:ident $index:tt)*))*) => {$(
        impl<A: Printable, $($part: Printable),*> Printable for (A, $($part),*) {
            const SEPARATOR: &'static str = "\n";

            fn print_to(&self, out: &mut Writer) {
                out.print(&self.0)$(.text(" ").print(&self.$index))*;
            }
        }
    )*};
}
printable_tuples!((B 1) (B 1 C 2) (B 1 C 2 D 3));

impl Writer<'_> {
    /// Writes anything [`Printable`](crate::prelude::Printable).
    ///
    /// ```
    /// let text = ojkit::run_on("", |_, out| {
    ///     out.print(("sum", 0.5, [1, 2])).newline().print(vec![(1, 'a'), (2, 'b')]);
    /// });
    /// assert_eq!(text.unwrap(), "sum 0.5 1 2\n1 a\n2 b");
    /// ```
    #[inline(always)]
    pub fn print(&mut self, value: impl Printable) -> &mut Self {
        value.print_to(self);
        self
    }
}
