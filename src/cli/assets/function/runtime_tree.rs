// LeetCode's binary trees, level by level, as `[1,null,2,3]`. A missing child is `null` and has no
// entries for children of its own. Pasted like runtime.rs, where a signature has one.

use super::TreeNode;
use super::ojkit_runtime::{Arguments, FromJson, Read, ToJson, is_answer_a_number, json};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

type Tree = Option<Rc<RefCell<TreeNode>>>;

fn leaf(value: Option<i32>) -> Tree {
    value.map(|val| Rc::new(RefCell::new(TreeNode { val, left: None, right: None })))
}

/// An argument after a tree: another tree, or the value of a node in that first one.
pub enum Given {
    Tree(Tree),
    Value(i32),
}

impl FromJson for Given {
    fn read(arguments: &mut Arguments) -> Read<Self> {
        match i32::read(arguments) {
            Ok(value) => Ok(Given::Value(value)),
            Err(_) => Tree::read(arguments).map(Given::Tree),
        }
    }
}

impl Given {
    /// Some problems ask for a node that is not in the tree.
    pub fn within(self, root: &Tree) -> Tree {
        let value = match self {
            Given::Tree(tree) => return tree,
            Given::Value(value) => value,
        };
        let mut waiting: Vec<_> = root.iter().cloned().collect();
        while let Some(node) = waiting.pop() {
            if node.borrow().val == value {
                return Some(node);
            }
            waiting.extend(node.borrow().left.iter().chain(&node.borrow().right).cloned());
        }
        leaf(Some(value))
    }
}

/// A result, which the answer may give by its value alone.
pub fn node(tree: &Tree) -> String {
    if is_answer_a_number() {
        json(&tree.as_ref().map(|node| node.borrow().val))
    } else {
        json(tree)
    }
}

impl FromJson for Tree {
    fn read(arguments: &mut Arguments) -> Read<Self> {
        let values = Option::<Vec<Option<i32>>>::read(arguments)?.unwrap_or_default();
        let mut values = values.into_iter();
        let root = leaf(values.next().flatten());
        let mut waiting: VecDeque<_> = root.iter().cloned().collect();
        while let Some(node) = waiting.pop_front() {
            let mut node = node.borrow_mut();
            node.left = leaf(values.next().flatten());
            node.right = leaf(values.next().flatten());
            waiting.extend(node.left.iter().chain(&node.right).cloned());
        }
        Ok(root)
    }
}

impl ToJson for Tree {
    fn write(&self, out: &mut String) {
        let (mut values, mut waiting) = (Vec::new(), VecDeque::from([self.clone()]));
        while let Some(tree) = waiting.pop_front() {
            values.push(tree.as_ref().map(|node| node.borrow().val));
            if let Some(node) = tree {
                waiting.extend([node.borrow().left.clone(), node.borrow().right.clone()]);
            }
        }
        while values.last() == Some(&None) {
            values.pop();
        }
        values.write(out);
    }
}
