//! The prelude's macros. Those that read do only arrays and tuples of named types themselves, for
//! speed. All else goes to proconio's, so the grammar stays its own.

/// proconio's `input!` on the shared reader. It never waits for more than its values need.
#[doc(hidden)]
#[macro_export]
macro_rules! __ojkit_input {
    (@$input:ident) => {};
    (@$input:ident mut $name:tt: $kind:tt $(, $($rest:tt)*)?) => {
        let mut $name = $crate::__ojkit_value!($input $kind);
        $crate::__ojkit_input!(@$input $($($rest)*)?);
    };
    (@$input:ident $name:tt: $kind:tt $(, $($rest:tt)*)?) => {
        let $name = $crate::__ojkit_value!($input $kind);
        $crate::__ojkit_input!(@$input $($($rest)*)?);
    };
    (@$input:ident $($rest:tt)*) => {
        $crate::prelude::__proconio_input! { from $input.tokens(), $($rest)* }
    };
    (from $source:expr, $($rest:tt)*) => {
        $crate::prelude::__proconio_input! { from $source, $($rest)* }
    };
    ($($rest:tt)*) => {
        let mut input = $crate::prelude::__lock();
        $crate::__ojkit_input!(@input $($rest)*);
        ::std::mem::drop(input);
    };
}

/// The usual integer types have rules of their own, so that a bundle needs no proconio for them.
#[doc(hidden)]
#[macro_export]
macro_rules! __ojkit_value {
    ($input:ident i32) => { $input.plain::<i32>() };
    ($input:ident i64) => { $input.plain::<i64>() };
    ($input:ident u32) => { $input.plain::<u32>() };
    ($input:ident u64) => { $input.plain::<u64>() };
    ($input:ident usize) => { $input.plain::<usize>() };
    ($input:ident [$kind:tt; $($len:tt)+]) => {{
        let len = $($len)+;
        (0..len).map(|_| $crate::__ojkit_value!($input $kind)).collect::<::std::vec::Vec<_>>()
    }};
    ($input:ident [$kind:tt]) => {
        $crate::__ojkit_value!($input [$kind; $input.plain::<usize>()])
    };
    ($input:ident ($($kind:tt),+)) => { ($($crate::__ojkit_value!($input $kind),)+) };
    ($input:ident $kind:ident) => {{
        #[allow(unused_imports)]
        use $crate::prelude::__ByProconio as _;
        $crate::prelude::__Kind::<$kind>::read_kind(&mut $input)
    }};
    ($input:ident $($other:tt)+) => {
        $crate::prelude::__proconio_read_value!(from $input.tokens(), $($other)+)
    };
}

/// proconio's `read_value!` on the shared reader.
#[doc(hidden)]
#[macro_export]
macro_rules! __ojkit_read_value {
    (from $source:expr, $($rest:tt)*) => {
        $crate::prelude::__proconio_read_value!(from $source, $($rest)*)
    };
    ($($rest:tt)*) => {{
        let mut input = $crate::prelude::__lock();
        $crate::__ojkit_value!(input $($rest)*)
    }};
}

/// Prints its values to stderr, each after its code: `[line 7] n = 5, edges = [(0, 1)]`.
///
/// In a terminal it keeps its order with `println!`. In a bundle it does nothing, and does not
/// even compute the values; nor does it here, once it has printed 1 MiB.
///
/// ```
/// let n = 5;
/// ojkit::prelude::debug!("before the loop", n, n * 2);
/// ```
#[cfg(not(feature = "bundled"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __ojkit_debug {
    ($($value:expr),* $(,)?) => {
        if $crate::prelude::__debug::is_wanted() {
            $crate::prelude::__debug::print(::std::line!(), &[$((::std::stringify!($value), &&$value)),*]);
        }
    };
}

/// The values still count as used, and still tell the compiler their types.
#[cfg(feature = "bundled")]
#[doc(hidden)]
#[macro_export]
macro_rules! __ojkit_debug {
    ($($value:expr),* $(,)?) => { if false { $(let _ = &$value;)* } };
}

/// std's `print!` on the shared writer.
#[doc(hidden)]
#[macro_export]
macro_rules! __ojkit_print {
    ($($arguments:tt)*) => {{
        $crate::prelude::__print(::std::format_args!($($arguments)*), false);
    }};
}

/// std's `println!` on the shared writer.
#[doc(hidden)]
#[macro_export]
macro_rules! __ojkit_println {
    () => { $crate::prelude::println!("") };
    ($($arguments:tt)*) => {{
        // This uses the import of `print`, which must stay for the day that a `print!` is added.
        if false {
            print!("");
        }
        $crate::prelude::__print(::std::format_args!($($arguments)*), true);
    }};
}

// At the crate root, the real names would clash with std's in a program with `use ojkit::*`.
pub use {
    __ojkit_debug as debug, __ojkit_input as input, __ojkit_print as print,
    __ojkit_println as println, __ojkit_read_value as read_value,
};
