//! Keeping values, pairs and edges distinct, with no drawing again.

use super::super::values::fingerprint;
use super::super::{Graph, Id, Property, Series};
use super::Drawer;
use std::collections::BTreeMap;

/// Runs of values that are used up. A key is the fingerprint of the values before them in their
/// tuple, and a run's first value; it leads to the run's last.
#[derive(Clone, Default)]
pub struct Taken(BTreeMap<(i128, i128), i128>);

impl Taken {
    fn run_with(&self, prefix: i128, value: i128) -> Option<(i128, i128)> {
        let (&(own, first), &last) = self.0.range(..=(prefix, value)).next_back()?;
        (own == prefix && value <= last).then_some((first, last))
    }

    pub fn insert(&mut self, prefix: i128, value: i128) {
        let before = self.run_with(prefix, value.saturating_sub(1));
        if before.is_some_and(|(_, last)| last >= value) {
            return;
        }
        let after = value.checked_add(1).and_then(|next| self.0.remove(&(prefix, next)));
        let last =
            self.0.entry((prefix, before.map_or(value, |(first, _)| first))).or_insert(value);
        *last = after.unwrap_or(value).max(*last);
    }

    /// `value`, or the next that is free.
    pub fn first_free(&self, prefix: i128, value: i128, descends: bool) -> Option<i128> {
        match self.run_with(prefix, value) {
            None => Some(value),
            Some((first, _)) if descends => first.checked_sub(1),
            Some((_, last)) => last.checked_add(1),
        }
    }
}

/// Each prefix of a tuple has keys of its own.
fn key(prefix: &[Id], latest: &[i128]) -> i128 {
    fingerprint(prefix.iter().flat_map(|&id| [1, latest[id]]))
}

/// The members before `id`, if this series allows no tuple twice.
fn members_before(series: &Series, id: Id) -> Option<&[Id]> {
    let forbids_twins = matches!(
        series.property,
        Property::Distinct | Property::Graph(Graph { is_simple: true, .. })
    );
    let place = series.members.iter().position(|&member| member == id)?;
    forbids_twins.then(|| &series.members[..place])
}

impl Drawer<'_> {
    /// The nearest value from `value` on that no series has used up.
    pub(super) fn first_free(&self, id: Id, mut value: i128, descends: bool) -> Option<i128> {
        let series = &self.description.variables[id].series;
        loop {
            let start = value;
            for &at in series {
                if let Some(prefix) = members_before(&self.description.series[at], id) {
                    let key = key(prefix, &self.values.latest);
                    value = self.taken[at].first_free(key, value, descends)?;
                }
            }
            if value == start || series.len() == 1 {
                return Some(value);
            }
        }
    }

    pub(super) fn is_free(&self, id: Id, value: i128) -> bool {
        self.first_free(id, value, false) == Some(value)
    }

    pub(super) fn take(&mut self, at: usize, id: Id) {
        let (series, latest) = (&self.description.series[at], &self.values.latest);
        let Some(prefix) =
            members_before(series, id).filter(|_| series.members.last() == Some(&id))
        else {
            return;
        };
        self.taken[at].insert(key(prefix, latest), latest[id]);
        if let Property::Graph(_) = series.property {
            self.taken[at].insert(key(&[id], latest), latest[prefix[0]]);
        }
    }

    /// No value is left for `id` after the members before it, so the last of those is used up.
    /// False if that is no news.
    pub(super) fn retire_prefix(&mut self, id: Id) -> bool {
        for &at in &self.description.variables[id].series {
            let before = members_before(&self.description.series[at], id);
            let Some((&last, earlier)) = before.and_then(|before| before.split_last()) else {
                continue;
            };
            let (key, value) = (key(earlier, &self.values.latest), self.values.latest[last]);
            if self.taken[at].run_with(key, value).is_none() {
                self.taken[at].insert(key, value);
                return true;
            }
        }
        false
    }
}
