//! What a site that calls a function puts around the code in its editor.

/// The one line that a solution for LeetCode or CodeSignal needs. It supplies `main`, `Solution`,
/// `ListNode`, `TreeNode` and `NestedInteger`, and a bundle leaves it out. Name the function in
/// problem.toml.
///
/// ```
/// mod two_sum {
///     ojkit::leetcode!();
///
///     impl Solution {
///         pub fn first(list: Option<Box<ListNode>>) -> i32 {
///             list.map_or(0, |node| node.val)
///         }
///     }
/// }
/// assert_eq!(two_sum::Solution::first(Some(Box::new(two_sum::ListNode::new(7)))), 7);
/// ```
#[macro_export]
macro_rules! leetcode {
    () => {
        $crate::leetcode!(types);

        #[allow(dead_code)]
        fn main() {
            ::std::eprintln!(
                "error: the judge calls a function here; use `ojkit test` or `ojkit run`"
            );
            ::std::process::exit(2);
        }
    };
    (types) => {
        // Through a glob, so that a type of the solution's own may have one of these names.
        #[allow(unused_imports)]
        pub(crate) use self::supplied_by_the_site::*;

        #[allow(dead_code)]
        mod supplied_by_the_site {
            use ::std::{cell::RefCell, rc::Rc};

            pub struct Solution;

            #[derive(Clone, Debug, PartialEq, Eq)]
            pub struct ListNode {
                pub val: i32,
                pub next: Option<Box<ListNode>>,
            }

            impl ListNode {
                pub fn new(val: i32) -> Self {
                    ListNode { val, next: None }
                }
            }

            #[derive(Debug, PartialEq, Eq)]
            pub enum NestedInteger {
                Int(i32),
                List(Vec<NestedInteger>),
            }

            #[derive(Debug, PartialEq, Eq)]
            pub struct TreeNode {
                pub val: i32,
                pub left: Option<Rc<RefCell<TreeNode>>>,
                pub right: Option<Rc<RefCell<TreeNode>>>,
            }

            impl TreeNode {
                pub fn new(val: i32) -> Self {
                    TreeNode { val, left: None, right: None }
                }
            }
        }
    };
}
