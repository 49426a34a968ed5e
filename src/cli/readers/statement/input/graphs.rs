//! Finding the edges that a phrase on a graph means.

use super::draft::{self, Draft, Kind};

impl Draft {
    /// The lines that hold edges: two or more integers in each of several rows. Each comes with
    /// its number of rows.
    fn edge_lines(&self) -> Vec<(usize, String)> {
        let mut all = Vec::new();
        for (at, line) in self.lines.iter().enumerate() {
            let is_end = |(name, turns): &(String, Option<_>)| {
                turns.is_none() && self.values.get(name).is_some_and(|it| it.kind == Kind::Integer)
            };
            let opener = line.parent.map(|at| &self.lines[at]).filter(|it| !it.are_tests);
            if let Some(turns) = opener.and_then(|it| it.turns.as_ref())
                && line.items.get(..2).is_some_and(|ends| ends.iter().all(is_end))
            {
                all.push((at, draft::count(turns)));
            }
        }
        all
    }

    /// The nodes of the edges on this line, from the bounds of both ends.
    fn nodes(&self, at: usize) -> Option<String> {
        let line = &self.lines[at];
        let nodes_of = |end: &String| {
            line.rules.iter().find_map(|rule| {
                let words = Vec::from_iter(rule.split([' ', ',']).filter(|word| !word.is_empty()));
                match words[..] {
                    _ if !words.contains(&&**end) => None,
                    ["1", "<=", .., "<=", last] if last.starts_with(char::is_alphabetic) => {
                        Some(last.to_string())
                    }
                    ["0", "<=", .., "<", last] => Some(format!("0..{last}-1")),
                    ["0", "<=", .., "<=", last] if last.ends_with("-1") => {
                        Some(format!("0..{last}"))
                    }
                    _ => None,
                }
            })
        };
        nodes_of(&line.own[0]).filter(|nodes| Some(nodes) == nodes_of(&line.own[1]).as_ref())
    }

    /// N - 1 edges among N nodes are taken as a tree, also where the story says so in other words.
    pub fn add_trees(&mut self) -> Option<()> {
        let mut added = None;
        for (at, count) in self.edge_lines() {
            let Some(nodes) = count.strip_suffix("-1") else { continue };
            let stated = self.nodes(at).filter(|it| it == nodes || *it == format!("0..{nodes}-1"));
            if let Some(rule) = stated.map(|nodes| format!("tree({nodes})")) {
                let rules = &mut self.lines[at].rules;
                rules.extend((!rules.contains(&rule)).then_some(rule));
                added = Some(());
            }
        }
        added
    }

    pub fn add_graph(&mut self, property: &str, is_directed: bool) -> Option<()> {
        if property == "tree" {
            let has_parents = self
                .lines
                .iter()
                .flat_map(|line| &line.rules)
                .any(|it| it.ends_with("< i") || it.ends_with("<= i-1"));
            let has_no_edges = self.values.values().all(|it| it.depth == 0);
            return self
                .add_trees()
                .filter(|()| !is_directed)
                .or((has_parents || has_no_edges).then_some(()));
        }
        let mut edges =
            self.edge_lines().into_iter().filter_map(|(at, _)| Some((at, self.nodes(at)?)));
        let (at, nodes) = edges.next()?;
        let line = &mut self.lines[at];
        let (u, v) = (&line.own[0], &line.own[1]);
        let rules = match (property, is_directed) {
            _ if line.rules.iter().any(|rule| rule.starts_with("tree(")) => return Some(()),
            ("loopless", _) => vec![format!("{u} != {v}")],
            ("simple", true) => vec![format!("{u} != {v}"), format!("distinct ({u}, {v})")],
            ("single", true) => vec![format!("distinct ({u}, {v})")],
            // With no loop either, which is valid all the same.
            ("simple" | "single", false) => vec![format!("simple({nodes})")],
            ("connected", false) => vec![format!("connected({nodes})")],
            _ => return None,
        };
        line.rules.retain(|rule| !rules.contains(rule));
        line.rules.extend(rules);
        Some(())
    }
}
