//! Placing a rule on the line where its values are known.

use super::draft::{Draft, Line};
use super::terms::Term;

impl Draft {
    /// On each line that reads its last value, with the members of a group that are known there.
    pub fn place_chain(&mut self, groups: &[Vec<Term>], signs: &[String]) -> Option<()> {
        let mut unplaced = Vec::from_iter(groups.iter().flatten().map(|term| &term.text));
        for at in 0..self.lines.len() {
            let line = &self.lines[at];
            let is_own = |term: &Term| {
                term.names.iter().chain(&term.lists).any(|name| line.own.contains(name))
            };
            let own_groups = groups.iter().filter(|group| group.iter().any(is_own)).count();
            let mut kept = Vec::new();
            for group in groups {
                let only_own = own_groups == 1 && group.iter().any(is_own);
                let wanted = group.iter().filter(|term| is_own(term) || !only_own);
                kept.push(Vec::from_iter(
                    wanted.filter_map(|term| Some((term, self.on_line(term, at)?))),
                ));
            }
            // Of `1 ≤ A ≤ B ≤ 9`, the earlier list gets `1 ≤ A ≤ 9`.
            let mut signs = signs.to_vec();
            let is_list = kept.iter().flatten().any(|(term, _)| {
                is_own(term) && self.values.get(&term.text).is_some_and(|it| it.is_list)
            });
            let gap = kept.iter().position(Vec::is_empty).filter(|&at| at > 0 && at < signs.len());
            if let Some(gap) = gap.filter(|_| is_list && signs.iter().all(|it| it.starts_with('<')))
            {
                (_, _) = (kept.remove(gap), signs.remove(gap));
            }
            if own_groups == 0 || kept.iter().any(Vec::is_empty) {
                continue;
            }
            unplaced.retain(|text| !kept.iter().flatten().any(|(term, _)| term.text == **text));
            let mut rule = String::new();
            for (group, sign) in kept
                .into_iter()
                .zip(signs.iter().map(|it| format!(" {it} ")).chain([String::new()]))
            {
                rule +=
                    &(Vec::from_iter(group.into_iter().map(|(_, text)| text)).join(", ") + &sign);
            }
            let looks_back = groups.iter().flatten().any(|term| {
                term.lists.iter().any(|it| self.values[it].depth > 0 && !self.values[it].is_list)
            });
            match looks_back {
                true => {
                    let opener = self.lines[at].parent?;
                    self.lines[opener].closing_rules.push(rule);
                }
                false => self.lines[at].rules.push(rule),
            }
        }
        unplaced.is_empty().then_some(())
    }

    /// Its text there. A list that is finished is taken at the same turn.
    fn on_line(&self, term: &Term, at: usize) -> Option<String> {
        let line = &self.lines[at];
        let is_earlier =
            |name: &String| self.lines[..=at].iter().any(|line| line.own.contains(name));
        let mut absent = term
            .names
            .iter()
            .filter(|name| !line.own.contains(name) && !line.visible.contains(name));
        match absent.next() {
            None => term.lists.iter().all(is_earlier).then(|| term.text.clone()),
            Some(name) => {
                let turns = |line: &Line| line.items.iter().find_map(|(_, turns)| turns.clone());
                let source = self.lines[..at]
                    .iter()
                    .find(|it| it.own.contains(name) && it.parent == line.parent)?;
                let is_twin =
                    turns(source).is_some_and(|it| it[0] == "1" && Some(it) == turns(line));
                (is_twin && term.text == *name).then(|| format!("{name}[i]"))
            }
        }
    }

    /// On each line that reads the last of `names`.
    pub fn add_rule(&mut self, rule: String, names: &[String]) -> Option<()> {
        let mut placed = None;
        for line in &mut self.lines {
            let is_known = |name: &String| line.own.contains(name) || line.visible.contains(name);
            if names.iter().all(is_known) && names.iter().any(|name| line.own.contains(name)) {
                line.rules.extend((!line.rules.contains(&rule)).then(|| rule.clone()));
                placed = Some(());
            }
        }
        placed
    }

    /// A sum or `distinct` over a table runs over all of it, and not over each row.
    pub fn add_over_all(&mut self, rule: String, names: &[String]) -> Option<()> {
        let is_table = names.iter().any(|name| self.values[name].depth > 1);
        self.add_rule(
            if is_table && !rule.ends_with("overall") { rule + " overall" } else { rule },
            names,
        )
    }
}
