//! The prelude's macros. Those that read forward to proconio's, so the grammar stays its own.

/// proconio's `input!` on the shared reader. It never waits for more than its values need.
#[doc(hidden)]
#[macro_export]
macro_rules! __ojkit_input {
    (from $source:expr, $($rest:tt)*) => {
        $crate::prelude::__proconio_input! { from $source, $($rest)* }
    };
    ($($($name:ident)+ : $kind:tt),+ $(,)?) => {
        let mut reader = $crate::prelude::__lock_reader();
        $($crate::prelude::__input_one! { reader.tokens(), $($name)+ : $kind })+
        ::std::mem::drop(reader);
    };
    ($($rest:tt)*) => {
        let mut reader = $crate::prelude::__lock_reader();
        $crate::prelude::__proconio_input! { from reader.tokens(), $($rest)* }
        ::std::mem::drop(reader);
    };
}

/// Forwards one `name: kind`. A plain integer type, alone or in an array, gets a faster marker.
#[doc(hidden)]
#[macro_export]
macro_rules! __ojkit_input_one {
    ($source:expr, $($name:ident)+ : $kind:ident) => {
        $crate::prelude::__proconio_input! {
            from $source, $($name)+ : $crate::prelude::__faster!($kind)
        }
    };
    ($source:expr, $($name:ident)+ : [$kind:ident; $($len:tt)+]) => {
        $crate::prelude::__proconio_input! {
            from $source, $($name)+ : [$crate::prelude::__faster!($kind); $($len)+]
        }
    };
    ($source:expr, $($other:tt)+) => {
        $crate::prelude::__proconio_input! { from $source, $($other)+ }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __ojkit_faster {
    (i32) => { $crate::prelude::__Plain<i32> };
    (i64) => { $crate::prelude::__Plain<i64> };
    (u32) => { $crate::prelude::__Plain<u32> };
    (u64) => { $crate::prelude::__Plain<u64> };
    (usize) => { $crate::prelude::__Plain<usize> };
    ($other:ident) => { $other };
}

/// proconio's `read_value!` on the shared reader.
#[doc(hidden)]
#[macro_export]
macro_rules! __ojkit_read_value {
    (from $source:expr, $($rest:tt)*) => {
        $crate::prelude::__proconio_read_value!(from $source, $($rest)*)
    };
    ($($rest:tt)*) => {{
        let mut reader = $crate::prelude::__lock_reader();
        $crate::prelude::__proconio_read_value!(from reader.tokens(), $($rest)*)
    }};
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
    __ojkit_faster as faster, __ojkit_input as input, __ojkit_input_one as input_one,
    __ojkit_print as print, __ojkit_println as println, __ojkit_read_value as read_value,
};
