//! Making nodes of items, whether a file holds them or a macro made them.

use super::{Call, Module, ModuleId, Node, NodeId, NodeKind, STANDARD_CRATES, Tree};
use crate::rust::bundle::macros::{Definition, Home};
use crate::rust::syntax::attribute::Attribute;
use crate::rust::syntax::imports::{self, EXTERN};
use crate::rust::syntax::items::{self, Item, ItemKind};
use crate::rust::syntax::token::{self, Bytes, Token};

impl Tree {
    pub(super) fn add_node(
        &mut self,
        parent: Option<NodeId>,
        module: ModuleId,
        kind: NodeKind,
        name: &str,
        tokens: &[Token],
    ) -> NodeId {
        let id = self.nodes.len();
        let outer = parent.map(|parent| &self.nodes[parent]);
        let is_generated =
            outer.is_some_and(|o| o.is_generated || matches!(o.kind, NodeKind::MacroCall(_)));
        let (name, tokens, children) = (name.into(), tokens.to_vec(), Vec::new());
        self.nodes.push(Node {
            kind,
            name,
            module,
            tokens,
            private_to: None,
            parent,
            children,
            is_generated,
        });
        if let Some(parent) = parent {
            self.nodes[parent].children.push(id);
        }
        id
    }

    pub(super) fn bind(&mut self, name: &str, node: NodeId) {
        self.modules[self.nodes[node].module].names.entry(name.into()).or_default().push(node);
    }

    /// `parent` is a module, a trait, an impl, or a macro call in one of them.
    pub(super) fn add_items(&mut self, parent: NodeId, tokens: &[Token]) {
        let module = match self.nodes[parent].kind {
            NodeKind::Module(inner) => inner,
            _ => self.nodes[parent].module,
        };
        let holds_members = self.holds_members(parent);
        for item in items::split(tokens) {
            if self.settings(self.modules[module].krate).disables(item.tokens) {
                self.add_node(Some(parent), module, NodeKind::LeftOut, "", item.tokens);
            } else if holds_members && item.kind != ItemKind::MacroCall {
                // An associated type is needed wherever its impl is.
                let name = if item.kind == ItemKind::Alias { "" } else { item.name() };
                self.add_node(
                    Some(parent),
                    module,
                    NodeKind::Member(item.receiver()),
                    name,
                    item.tokens,
                );
            } else {
                self.add_item(parent, module, &item);
            }
        }
    }

    /// Whether the node is a trait or an impl, or stands in one.
    pub fn holds_members(&self, node: NodeId) -> bool {
        self.ancestors(node)
            .any(|outer| matches!(self.nodes[outer].kind, NodeKind::Trait | NodeKind::Impl))
    }

    fn add_item(&mut self, parent: NodeId, module: ModuleId, item: &Item) {
        let kind = match item.kind {
            ItemKind::Function | ItemKind::Constant | ItemKind::ExternBlock => NodeKind::Value,
            ItemKind::Struct => NodeKind::Struct,
            ItemKind::Enum => NodeKind::Enum,
            ItemKind::Alias => NodeKind::Alias,
            ItemKind::Trait => NodeKind::Trait,
            ItemKind::Impl => NodeKind::Impl,
            ItemKind::Module => NodeKind::Module(self.modules.len()),
            ItemKind::Use | ItemKind::ExternCrate => NodeKind::Use,
            ItemKind::MacroDefinition => return self.add_macro(parent, module, item),
            ItemKind::MacroCall => NodeKind::MacroCall(Call::Waiting),
        };
        let node = self.add_node(Some(parent), module, kind, item.name(), item.tokens);
        self.nodes[node].private_to = self.private_to(module, item.visibility);
        if !item.name().is_empty() && item.kind != ItemKind::ExternCrate {
            self.bind(item.name(), node);
        }
        match item.kind {
            ItemKind::Trait | ItemKind::Impl => self.add_items(node, item.body()),
            ItemKind::ExternBlock => {
                self.nodes[node].private_to = None;
                items::split(item.body()).iter().for_each(|inner| self.bind(inner.name(), node));
            }
            ItemKind::Module => {
                let Module { krate, file, .. } = self.modules[module];
                let braces: Bytes = token::span(&item.rest[item.rest.len().saturating_sub(1)..]);
                let body = braces.start + 1..braces.end.saturating_sub(1);
                self.modules.push(Module {
                    krate,
                    file,
                    body,
                    node,
                    parent: Some(module),
                    names: Default::default(),
                });
                self.add_items(node, item.body());
            }
            ItemKind::Use | ItemKind::ExternCrate => self.add_imports(node, item),
            _ => {}
        }
    }

    fn private_to(&self, module: ModuleId, visibility: &[Token]) -> Option<ModuleId> {
        match visibility {
            [] => Some(module),
            [_] => None,
            _ => match token::words(visibility)[1..] {
                ["self"] => Some(module),
                ["super"] => self.modules[module].parent,
                _ => self.scopes[self.modules[module].krate].root,
            },
        }
    }

    fn add_macro(&mut self, parent: NodeId, module: ModuleId, item: &Item) {
        let (krate, name) = (self.modules[module].krate, item.name());
        let export = self.settings(krate).attribute(item.tokens, "macro_export");
        let qualifies_macros = export.as_ref().is_some_and(|export| !export.arguments().is_empty());
        let home = Home {
            krate,
            edition: self.crates[krate].edition,
            judges_edition: self.judges_edition,
            qualifies_macros,
        };
        let kind = NodeKind::Macro(Definition::new(item.body(), home).into());
        let node = self.add_node(Some(parent), module, kind, name, item.tokens);
        self.scopes[krate].macro_names.insert(name.into());
        if let Some(root) = self.scopes[krate].root.filter(|_| export.is_some()) {
            let export = self.add_node(
                Some(self.modules[root].node),
                root,
                NodeKind::Export(node),
                name,
                &[],
            );
            self.bind(name, export);
        }
    }

    fn add_imports(&mut self, node: NodeId, item: &Item) {
        let (module, private_to) = (self.nodes[node].module, self.nodes[node].private_to);
        let declaration = &Attribute::skip(item.tokens)[item.visibility.len()..];
        for import in imports::at_start(declaration).map_or(Vec::new(), |(all, _)| all) {
            if let [first, name] = &import.path[..]
                && first == EXTERN
                && self.modules[module].parent.is_none()
            {
                self.add_to_preludes(node, name, &import.name);
            }
            let name = import.name.clone();
            let child = self.add_node(Some(node), module, NodeKind::Import(import), &name, &[]);
            self.nodes[child].private_to = private_to;
            self.bind(&name, child);
        }
    }

    /// An `extern crate` in a crate's root reaches all of its modules.
    fn add_to_preludes(&mut self, node: NodeId, name: &str, alias: &str) {
        let krate = self.crate_of(node);
        let named = if name == "self" {
            Some(krate)
        } else {
            self.crates[krate].dependencies.get(name).copied()
        };
        if let Some(named) = named {
            self.crates[krate].dependencies.insert(alias.into(), named);
            if let Some(attribute) =
                self.settings(krate).attribute(&self.nodes[node].tokens, "macro_use")
            {
                let listed =
                    token::words(attribute.arguments()).into_iter().map(String::from).collect();
                self.scopes[krate].macro_crates.push((named, listed));
            }
        } else if STANDARD_CRATES.contains(&name) && alias != name {
            self.scopes[krate].standard_aliases.push(alias.into());
        }
    }
}
