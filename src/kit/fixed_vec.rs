//! A vector whose storage is an array.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

/// Up to `N` values with no heap behind them. It derefs to a slice, for indexing and sorting.
///
/// It is `Copy`, so pass a large one by reference.
///
/// ```
/// let mut values: ojkit::FixedVec<u32, 8> = [3, 1, 2].into_iter().collect();
/// values.sort_unstable();
/// assert_eq!(*values, [1, 2, 3]);
/// ```
#[derive(Clone, Copy)]
pub struct FixedVec<T, const N: usize> {
    len: usize,
    items: [T; N],
}

impl<T: Copy + Default, const N: usize> FixedVec<T, N> {
    /// An empty vector. O(N).
    ///
    /// ```
    /// assert!(ojkit::FixedVec::<u8, 4>::new().is_empty());
    /// ```
    pub fn new() -> Self {
        let items = [T::default(); N];
        FixedVec { len: 0, items }
    }

    /// Appends a value. Panics if the vector is full.
    ///
    /// ```
    /// let mut stack = ojkit::FixedVec::<u8, 4>::new();
    /// stack.push(7);
    /// assert_eq!(*stack, [7]);
    /// ```
    #[track_caller]
    pub fn push(&mut self, value: T) {
        assert!(self.len < N, "a FixedVec of {} is full", N);
        self.items[self.len] = value;
        self.len += 1;
    }

    /// Takes the last value.
    ///
    /// ```
    /// let mut stack: ojkit::FixedVec<u8, 4> = (1..=1).collect();
    /// assert_eq!((stack.pop(), stack.pop()), (Some(1), None));
    /// ```
    pub fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self.items[self.len])
    }

    /// Takes the value at `index` and closes the gap. Panics if there is none. O(len).
    ///
    /// ```
    /// let mut values: ojkit::FixedVec<u8, 4> = (1..=3).collect();
    /// assert_eq!(values.remove(0), 1);
    /// assert_eq!(*values, [2, 3]);
    /// ```
    #[track_caller]
    pub fn remove(&mut self, index: usize) -> T {
        let value = self[index];
        self.items.copy_within(index + 1..self.len, index);
        self.len -= 1;
        value
    }

    /// Empties the vector. O(1).
    ///
    /// ```
    /// let mut values: ojkit::FixedVec<u8, 4> = (1..=3).collect();
    /// values.clear();
    /// assert!(values.is_empty());
    /// ```
    pub fn clear(&mut self) {
        self.len = 0;
    }
}

impl<T: Copy + Default, const N: usize> Default for FixedVec<T, N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T, const N: usize> Deref for FixedVec<T, N> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items[..self.len]
    }
}

impl<T, const N: usize> DerefMut for FixedVec<T, N> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.len]
    }
}

impl<T: Copy + Default, const N: usize> Extend<T> for FixedVec<T, N> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
        values.into_iter().for_each(|value| self.push(value));
    }
}

impl<T: Copy + Default, const N: usize> std::iter::FromIterator<T> for FixedVec<T, N> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut all = Self::new();
        all.extend(values);
        all
    }
}

impl<'a, T, const N: usize> IntoIterator for &'a FixedVec<T, N> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: PartialEq, const N: usize> PartialEq for FixedVec<T, N> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq, const N: usize> Eq for FixedVec<T, N> {}

impl<T: Hash, const N: usize> Hash for FixedVec<T, N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state)
    }
}

impl<T: fmt::Debug, const N: usize> fmt::Debug for FixedVec<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(f)
    }
}
