// LeetCode's linked lists, as `[1,2,3]`. Pasted like runtime.rs, where a signature has one.

use super::ListNode;
use super::ojkit_runtime::{Arguments, FromJson, Read, ToJson};

impl FromJson for Option<Box<ListNode>> {
    fn read(arguments: &mut Arguments) -> Read<Self> {
        let values = Option::<Vec<i32>>::read(arguments)?.unwrap_or_default();
        let mut list = None;
        for val in values.into_iter().rev() {
            list = Some(Box::new(ListNode { val, next: list }));
        }
        Ok(list)
    }
}

impl ToJson for Option<Box<ListNode>> {
    fn write(&self, out: &mut String) {
        let (mut values, mut rest) = (Vec::new(), self);
        while let Some(node) = rest {
            values.push(node.val);
            rest = &node.next;
        }
        values.write(out);
    }
}
