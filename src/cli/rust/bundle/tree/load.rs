//! Building the tree: the solution, its `mod` files, and each crate that they name.

use super::{CrateScope, Module, ModuleId, Node, NodeKind, TOP, Tree};
use crate::os::files;
use crate::rust::bundle::graph::{Crate, CrateId, Files, Provision, SOLUTION};
use crate::rust::bundle::{Entry, Options, proconio};
use crate::rust::syntax::attribute::Attribute;
use crate::rust::syntax::source::SourceFile;
use crate::rust::syntax::token::{self, Token};
use crate::rust::syntax::{imports, includes};
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const MAX_MODULE_DEPTH: usize = 64;

pub fn load(crates: &[Crate], files: &dyn Files, options: &Options) -> Result<Tree> {
    let scope = |krate| CrateScope { builds_on: builds_on(crates, krate), ..CrateScope::default() };
    let scopes = (0..crates.len()).map(scope).collect();
    let mut tree = Tree {
        crates: crates.to_vec(),
        scopes,
        judges_edition: options.edition,
        is_for_wasm: options.is_for_wasm,
        ..Tree::default()
    };
    let mut wanted = vec![SOLUTION];
    let (mut named_by, mut named_in_macros) =
        (vec![BTreeSet::new(); crates.len()], BTreeSet::new());
    while let Some(krate) = wanted.pop() {
        let first_file = tree.files.len();
        tree.load_crate(krate, files)?;
        for file in &tree.files[first_file..] {
            named_by[krate].extend(possible_crate_names(&file.tokens));
            // A macro's text may name a dependency of the crate that calls it.
            token::walk(&file.tokens, &mut |list, i| {
                if let Some((_, rules)) = token::macro_definition(&list[i..]) {
                    named_in_macros.extend(possible_crate_names(rules));
                }
            });
        }
        wanted.clear();
        for user in (0..crates.len()).filter(|&user| tree.scopes[user].root.is_some()) {
            for (name, &id) in &tree.crates[user].dependencies {
                let is_named = named_by[user].contains(name) || named_in_macros.contains(name);
                if is_named
                    && tree.scopes[id].root.is_none()
                    && crates[id].provision == Provision::Bundled
                {
                    wanted.push(id);
                }
            }
        }
    }
    if options.entry != Entry::Program {
        tree.leave_out_what_the_site_supplies();
    }
    tree.expand_calls();
    Ok(tree)
}

fn builds_on(crates: &[Crate], krate: CrateId) -> BTreeSet<CrateId> {
    let (mut all, mut waiting) = (BTreeSet::new(), vec![krate]);
    while let Some(next) = waiting.pop() {
        if all.insert(next) {
            waiting.extend(crates[next].dependencies.values());
        }
    }
    all
}

/// The words that start a path or stand in an import.
fn possible_crate_names(tokens: &[Token]) -> Vec<String> {
    let mut names = Vec::new();
    token::walk(tokens, &mut |list, i| {
        if let Some((_, length)) = imports::at_start(&list[i..]) {
            names.extend(token::words(&list[i..i + length]).into_iter().map(String::from));
        } else if list.get(i + 1).is_some_and(Token::is_separator) {
            names.extend(list[i].word().map(String::from));
        }
    });
    names
}

/// Where a module's `mod` declarations find their files.
struct Folders {
    by_name: PathBuf,
    by_attribute: PathBuf,
}

impl Tree {
    fn load_crate(&mut self, krate: CrateId, files: &dyn Files) -> Result<()> {
        let (module, node) = (self.modules.len(), self.nodes.len());
        self.scopes[krate].root = Some(module);
        self.modules.push(Module {
            krate,
            file: 0,
            body: 0..0,
            node,
            parent: None,
            names: Default::default(),
        });
        self.add_node(None, module, NodeKind::Module(module), "", &[]);
        let path = self.crates[krate].root_file.clone();
        self.load_file(module, &path, path.with_file_name(""), files)
    }

    fn load_file(
        &mut self,
        module: ModuleId,
        path: &Path,
        by_name: PathBuf,
        files: &dyn Files,
    ) -> Result<()> {
        let mut text = includes::read(files, path, &mut self.paths)?;
        text = proconio::write_out_attributes(text, path, &self.crates)?;
        let settings = self.settings(self.modules[module].krate);
        let source = SourceFile::parse(path, text, settings)?;
        let is_off = settings.disables(Attribute::inner_tokens(&source.tokens));
        let tokens = if is_off { Vec::new() } else { source.tokens.clone() };
        self.modules[module].body = 0..if is_off { 0 } else { source.text.len() };
        self.modules[module].file = self.files.len();
        self.files.push(source);
        self.add_items(self.modules[module].node, &tokens);
        self.load_submodules(
            module,
            &Folders { by_name, by_attribute: path.with_file_name("") },
            files,
        )
    }

    fn load_submodules(
        &mut self,
        module: ModuleId,
        folders: &Folders,
        files: &dyn Files,
    ) -> Result<()> {
        for node in self.nodes[self.modules[module].node].children.clone() {
            let Node { kind: NodeKind::Module(inner), tokens, name, .. } = &self.nodes[node] else {
                continue;
            };
            let (inner, name) = (*inner, name.trim_start_matches("r#"));
            let stated = self.settings(self.crate_of(node)).attribute(tokens, "path");
            let stated = stated
                .and_then(|path| Some(folders.by_attribute.join(path.content.last()?.string()?)));
            let folder = folders.by_name.join(name);
            if tokens.last().is_some_and(Token::is_group) {
                let folder = stated.unwrap_or(folder);
                self.load_submodules(
                    inner,
                    &Folders { by_name: folder.clone(), by_attribute: folder },
                    files,
                )?;
                continue;
            }
            let (path, by_name) = match stated {
                Some(path) => (path.clone(), path.with_file_name("")),
                None if files.has(&folder.join("mod.rs")) => (folder.join("mod.rs"), folder),
                None => (folders.by_name.join(format!("{name}.rs")), folder),
            };
            let place = || self.place(node, None);
            let depth = self.modules_around(module).count();
            ensure!(depth < MAX_MODULE_DEPTH, "{}: the module `{name}` contains itself", place());
            ensure!(
                files.has(&path),
                "{}: the module `{name}` has no file {}",
                place(),
                files::shown(&path)
            );
            self.load_file(inner, &path, by_name, files)?;
        }
        Ok(())
    }

    fn leave_out_what_the_site_supplies(&mut self) {
        for node in self.nodes[self.modules[TOP].node].children.clone() {
            let (path, _) = imports::path_at_start(self.nodes[node].item().rest);
            let is_call = matches!(self.nodes[node].kind, NodeKind::MacroCall(_));
            if is_call && path.last().is_some_and(|name| name == "leetcode") {
                self.nodes[node].kind = NodeKind::LeftOut;
            }
        }
    }
}
