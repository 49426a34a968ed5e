//! Building the tree: the solution, its `mod` files, and each crate whose name turns up in them.

use super::crates::{Crate, CrateId, Fate, SOLUTION};
use super::input_rules;
use super::syntax::cfg::Settings;
use super::syntax::imports::{self, EXTERN_ROOT, Import};
use super::syntax::macro_call::{self, Expansion};
use super::syntax::mentions::{self, Mentions};
use super::syntax::source::Source;
use super::syntax::token::{Attribute, Bytes, Token};
use super::tree::{Module, ModuleId, Node, NodeId, NodeKind, STANDARD_CRATES, Tree};
use crate::files;
use anyhow::{Result, bail, ensure};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{ImplItem, Item, TraitItem};

const MAX_MODULE_DEPTH: usize = 64;

pub fn load(crates: Vec<Crate>, shake: bool) -> Result<Tree> {
    let scopes = crates.iter().map(|_| Default::default()).collect();
    let mut tree = Tree { crates, scopes, may_trim_macros: shake, ..Tree::default() };
    let mut wanted = vec![SOLUTION];
    while let Some(krate) = wanted.pop() {
        if tree.scopes[krate].root.is_some() || !matches!(tree.crates[krate].fate, Fate::Bundled) {
            continue;
        }
        let (first_file, path) = (tree.files.len(), tree.crates[krate].root_file.clone());
        tree.scopes[krate].root = Some(tree.modules.len());
        tree.load_file(krate, &path, path.with_file_name(""), None)?;
        let words: BTreeSet<_> = tree.files[first_file..]
            .iter()
            .flat_map(|file| macro_call::words(&file.tokens))
            .collect();
        wanted.extend(
            tree.crates[krate]
                .dependencies
                .iter()
                .filter(|(name, _)| words.contains(name.as_str()))
                .map(|(_, &id)| id),
        );
        // How much of proconio is needed depends on all the others, so it comes last.
        wanted.sort_by_key(|&id| tree.crates[id].name != "proconio");
    }
    (0..tree.nodes.len()).for_each(|node| tree.guess_expansion(node));
    Ok(tree)
}

/// Where a module's `mod` declarations find their files.
struct Folders {
    by_name: PathBuf,
    by_attribute: PathBuf,
}

impl Tree {
    fn load_file(
        &mut self,
        krate: CrateId,
        path: &Path,
        by_name: PathBuf,
        declaration: Option<NodeId>,
    ) -> Result<()> {
        let (mut source, file) = Source::parse(path, &self.crates[krate].features)?;
        if self.may_trim_macros && self.crates[krate].name == "proconio" {
            source.disable(input_rules::unused(self, &source));
        }
        let inner = Attribute::inner_tokens(&source.tokens);
        let is_off =
            Settings { features: &self.crates[krate].features, text: &source.text }.disables(inner);
        let body = 0..if is_off { 0 } else { source.text.len() };
        self.files.push(source);
        let module = self.add_module(krate, self.files.len() - 1, body, declaration);
        let folders = Folders { by_name, by_attribute: path.with_file_name("") };
        file.items
            .iter()
            .filter(|_| !is_off)
            .try_for_each(|item| self.add_item(module, item, &folders))
    }

    fn add_module(
        &mut self,
        krate: CrateId,
        file: usize,
        body: Bytes,
        declaration: Option<NodeId>,
    ) -> ModuleId {
        self.modules.push(Module {
            krate,
            file,
            body,
            declaration,
            items: Vec::new(),
            names: Default::default(),
        });
        self.modules.len() - 1
    }

    fn add_node(
        &mut self,
        module: ModuleId,
        parent: Option<NodeId>,
        kind: NodeKind,
        name: String,
        at: Bytes,
    ) -> NodeId {
        let id = self.nodes.len();
        let tokens = self.source(module).tokens_in(&at);
        let is_private = parent.map_or(!tokens.iter().any(|token| token.is("pub")), |parent| {
            self.nodes[parent].is_private
        });
        let mentions = match (&kind, tokens) {
            (
                NodeKind::Module(_)
                | NodeKind::Use
                | NodeKind::ExternCrate
                | NodeKind::Import { .. },
                _,
            ) => Mentions::default(),
            (NodeKind::Trait | NodeKind::Impl { .. }, [header @ .., _]) => Mentions::of(header),
            (NodeKind::Macro { .. }, _) => Mentions::of_macro(tokens),
            _ => Mentions::of(tokens),
        };
        let local_imports = mentions.imports.clone();
        match parent {
            Some(parent) => self.nodes[parent].children.push(id),
            None => self.modules[module].items.push(id),
        }
        if !name.is_empty()
            && !matches!(kind, NodeKind::Member | NodeKind::Macro { .. } | NodeKind::ExternCrate)
        {
            self.bind(module, &name, id);
        }
        self.nodes.push(Node {
            kind,
            name,
            module,
            at,
            is_private,
            parent,
            children: Vec::new(),
            mentions,
            called_as: None,
        });
        for (import, at) in local_imports {
            let local = self.add_import(id, import, true, at..at);
            self.nodes[local].is_private = true;
        }
        id
    }

    fn add_import(&mut self, parent: NodeId, import: Import, is_local: bool, at: Bytes) -> NodeId {
        let name = import.name.clone();
        self.add_node(
            self.nodes[parent].module,
            Some(parent),
            NodeKind::Import { import, is_local },
            name,
            at,
        )
    }

    fn bind(&mut self, module: ModuleId, name: &str, node: NodeId) {
        self.modules[module].names.entry(name.into()).or_default().push(node);
    }

    fn add_item(&mut self, module: ModuleId, item: &Item, folders: &Folders) -> Result<()> {
        let at = item.span().byte_range();
        let tokens = self.source(module).tokens_in(&at);
        if tokens.is_empty() {
            return Ok(());
        }
        let has = |name| Attribute::leading(tokens).any(|attribute| attribute.name == name);
        let (kind, ident) = match item {
            Item::Fn(item) => (NodeKind::Value, Some(&item.sig.ident)),
            Item::Const(item) if item.ident != "_" => (NodeKind::Value, Some(&item.ident)),
            Item::Static(item) => (NodeKind::Value, Some(&item.ident)),
            Item::ForeignMod(_) => (NodeKind::Value, None),
            Item::Struct(item) => (NodeKind::Type, Some(&item.ident)),
            Item::Enum(item) => (NodeKind::Type, Some(&item.ident)),
            Item::Union(item) => (NodeKind::Type, Some(&item.ident)),
            Item::Type(item) => (NodeKind::Alias, Some(&item.ident)),
            Item::Trait(item) => (NodeKind::Trait, Some(&item.ident)),
            Item::Mod(item) => (NodeKind::Module(self.modules.len()), Some(&item.ident)),
            Item::Use(_) => (NodeKind::Use, None),
            Item::ExternCrate(item) => (NodeKind::ExternCrate, Some(&item.ident)),
            Item::Macro(syn::ItemMacro { ident: Some(name), .. }) => {
                (NodeKind::Macro { is_exported: has("macro_export") }, Some(name))
            }
            Item::Impl(_) => {
                let start = tokens.iter().position(|token| token.is("impl")).map_or(0, |at| at + 1);
                let header = macro_call::impl_header(&tokens[start..tokens.len() - 1]);
                let of_trait = header
                    .iter()
                    .position(|token| token.is("for"))
                    .map(|end| Mentions::of(&header[..end]));
                (NodeKind::Impl { of_trait, header: Mentions::of(header) }, None)
            }
            _ => (NodeKind::MacroCall { impls: Vec::new(), defines: false }, None),
        };
        let uses_macros = has("macro_use");
        let name = |ident: Option<&syn::Ident>| {
            ident.map_or(String::new(), |ident| ident.unraw().to_string())
        };
        let node = self.add_node(module, None, kind, name(ident), at.clone());
        match item {
            Item::Impl(block) => block.items.iter().for_each(|member| {
                let (name, signature) = match member {
                    ImplItem::Fn(f) => (name(Some(&f.sig.ident)), Some(&f.sig)),
                    ImplItem::Const(c) => (name(Some(&c.ident)), None),
                    _ => (String::new(), None),
                };
                self.add_member(node, name, signature, member.span().byte_range());
            }),
            Item::Trait(block) => block.items.iter().for_each(|member| {
                let (name, signature) = match member {
                    TraitItem::Fn(f) => (name(Some(&f.sig.ident)), Some(&f.sig)),
                    TraitItem::Const(c) => (name(Some(&c.ident)), None),
                    _ => (String::new(), None),
                };
                self.add_member(node, name, signature, member.span().byte_range());
            }),
            Item::ForeignMod(_) => {
                let mut expansion = Expansion::default();
                expansion.add_items(self.tokens(node));
                let names: Vec<String> = expansion.names.into_iter().map(String::from).collect();
                names.iter().for_each(|name| self.bind(module, name, node));
            }
            Item::Use(_) => {
                let tokens = self.tokens(node);
                let tree =
                    (0..tokens.len()).find_map(|i| imports::tree_at(&tokens[i..])).unwrap_or(&[]);
                for import in imports::flatten(tree) {
                    self.add_import(node, import, false, at.clone());
                }
            }
            Item::ExternCrate(item) => self.add_extern_crate(
                node,
                name(item.rename.as_ref().map(|(_, alias)| alias).or(ident)),
                uses_macros,
            ),
            Item::Macro(_) if ident.is_some() => {
                let scope = &mut self.scopes[self.modules[module].krate];
                scope.macros.entry(name(ident)).or_default().push(node);
            }
            Item::Mod(item) => self.add_submodule(node, item, folders)?,
            _ => {}
        }
        Ok(())
    }

    fn add_member(
        &mut self,
        parent: NodeId,
        name: String,
        signature: Option<&syn::Signature>,
        at: Bytes,
    ) {
        let module = self.nodes[parent].module;
        if self.source(module).tokens_in(&at).is_empty() {
            return;
        }
        let is_inherent = matches!(self.nodes[parent].kind, NodeKind::Impl { of_trait: None, .. });
        let id = self.add_node(module, Some(parent), NodeKind::Member, name, at);
        let member = &mut self.nodes[id];
        // With a `cfg` on a parameter, their number is not known.
        let is_sure = |input: &syn::FnArg| !matches!(input, syn::FnArg::Typed(typed) if !typed.attrs.is_empty());
        member.called_as =
            signature.filter(|signature| signature.receiver().is_some()).map(|signature| {
                match signature.inputs.iter().all(is_sure) {
                    true => mentions::call(&member.name, signature.inputs.len() - 1),
                    false => mentions::any_call(&member.name),
                }
            });
        // A trait's method keeps its namesakes in the trait's impls; an inherent one has none.
        let own = member.mentions.members.iter().position(|name| *name == member.name);
        if let Some(own) = own.filter(|_| is_inherent) {
            member.mentions.members.remove(own);
        }
    }

    fn add_extern_crate(&mut self, node: NodeId, alias: String, uses_macros: bool) {
        let (krate, name) = (self.crate_of(node), self.nodes[node].name.clone());
        if let Some(&dependency) = self.crates[krate].dependencies.get(&name) {
            self.crates[krate].dependencies.insert(alias.clone(), dependency);
            self.scopes[krate].macro_crates.extend(uses_macros.then_some(dependency));
        }
        if STANDARD_CRATES.contains(&&*name) && alias != name {
            self.scopes[krate].standard_aliases.push(alias.clone());
        }
        let import =
            Import { path: vec![EXTERN_ROOT.into(), name], name: alias, entries: Vec::new() };
        self.add_import(node, import, false, self.nodes[node].at.clone());
    }

    fn add_submodule(
        &mut self,
        node: NodeId,
        item: &syn::ItemMod,
        folders: &Folders,
    ) -> Result<()> {
        let (krate, parent, name) =
            (self.crate_of(node), self.nodes[node].module, self.nodes[node].name.clone());
        let (tokens, place) =
            (self.tokens(node), self.source(parent).place(item.ident.span().byte_range().start));
        let depth = std::iter::successors(Some(parent), |&module| self.parent(module)).count();
        ensure!(depth < MAX_MODULE_DEPTH, "{place}: the module `{name}` contains itself");
        let stated = self
            .settings(parent)
            .path_attribute(tokens)
            .map(|path| folders.by_attribute.join(path));
        if let Some((_, items)) = &item.content {
            let braces = tokens.last().map_or(1..1, |token: &Token| token.at.clone());
            let module = self.add_module(
                krate,
                self.modules[parent].file,
                braces.start + 1..braces.end - 1,
                Some(node),
            );
            let folder = stated.unwrap_or(folders.by_name.join(&name));
            let folders = Folders { by_name: folder.clone(), by_attribute: folder };
            return items.iter().try_for_each(|item| self.add_item(module, item, &folders));
        }
        let folder = folders.by_name.join(&name);
        let (path, by_name) = match stated {
            Some(path) => (path.clone(), path.with_file_name("")),
            None if folder.join("mod.rs").is_file() => (folder.join("mod.rs"), folder),
            None => (folders.by_name.join(format!("{name}.rs")), folder),
        };
        if !path.is_file() {
            bail!("{place}: the module `{name}` has no file {}", files::shown(&path));
        }
        self.load_file(krate, &path, by_name, Some(node))
    }

    /// Needs all of the crate's macros, so it comes after loading.
    fn guess_expansion(&mut self, node: NodeId) {
        if !matches!(self.nodes[node].kind, NodeKind::MacroCall { .. }) {
            return;
        }
        let (mut expansion, mut seen) = (Expansion::default(), BTreeSet::new());
        expansion.add_items(self.tokens(node));
        while let Some(name) = expansion.calls.pop() {
            let definitions =
                self.scopes.iter().filter_map(|scope| scope.macros.get(name)).flatten();
            for &definition in definitions.filter(|&&definition| seen.insert(definition)) {
                self.tokens(definition)
                    .iter()
                    .for_each(|token| expansion.add_rules(token.children()));
            }
        }
        if expansion.names_from_arguments {
            expansion.names.extend(
                self.tokens(node).iter().flat_map(|token| macro_call::words(token.children())),
            );
        }
        let names: BTreeSet<String> = expansion
            .names
            .iter()
            .filter(|name| **name != "_")
            .map(|name| name.to_string())
            .collect();
        let impls = expansion.impl_headers.into_iter().map(Mentions::of).collect();
        self.nodes[node].kind = NodeKind::MacroCall { impls, defines: !names.is_empty() };
        self.nodes[node].is_private = false;
        names.iter().for_each(|name| self.bind(self.nodes[node].module, name, node));
    }
}
