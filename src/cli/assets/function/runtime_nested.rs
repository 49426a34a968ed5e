// LeetCode's nested lists, as `[1,[2,[]]]`. Pasted like runtime.rs, where a signature has one.

use super::NestedInteger;
use super::ojkit_runtime::{Arguments, FromJson, Read, ToJson};

impl FromJson for NestedInteger {
    fn read(arguments: &mut Arguments) -> Read<Self> {
        match i32::read(arguments) {
            Ok(value) => Ok(NestedInteger::Int(value)),
            Err(_) => Vec::read(arguments).map(NestedInteger::List),
        }
    }
}

impl ToJson for NestedInteger {
    fn write(&self, out: &mut String) {
        match self {
            NestedInteger::Int(value) => value.write(out),
            NestedInteger::List(items) => items.write(out),
        }
    }
}
