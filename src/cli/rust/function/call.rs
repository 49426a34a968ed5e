//! From the signature of the judged function to the code that calls it.

use crate::os::text;
use crate::rust::syntax::token;
use anyhow::{Result, bail};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::{FnArg, ImplItem, Item, Pat, ReturnType, Signature, Type};

const NODES: [&str; 2] = ["ListNode", "TreeNode"];
const INTEGERS: &str = "i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";
/// With those, every word in a type that has a JSON form.
const OTHER_WORDS: &str = "bool char f32 f64 str String Vec Option Box Rc RefCell mut 'static";

/// The body of a closure over `arguments`, which gives the result as JSON.
pub struct Call {
    pub code: String,
    /// Which of `ListNode` and `TreeNode` it reads or prints.
    pub nodes: Vec<&'static str>,
}

/// `function` is `name`, `Type::name`, or the name of a class.
pub fn of(file: &syn::File, function: &str) -> Result<Call> {
    let all = functions(file);
    let mut call = Call { code: String::new(), nodes: Vec::new() };
    if let Some((_, signature)) = all.iter().find(|(path, _)| path == function) {
        if signature.receiver().is_some() {
            bail!("`{function}` takes `self`; to drive a class, set `function` to the type's name");
        }
        call.code = format!("Ok({})", call.block(function, signature, true));
        return Ok(call);
    }
    let constructor = format!("{function}::new");
    let Some((_, signature)) = all.iter().find(|(path, _)| *path == constructor) else {
        let hint = text::suggestion(function, all.iter().map(|(path, _)| &**path));
        bail!("problem.toml names the function `{function}`, which is not there{hint}");
    };
    let (reads, values) = call.arguments(&constructor, signature);
    let mut arms = format!(
        "(None, _) => {{ {reads} object = Some({constructor}({values})); String::from(\"null\") }}\n"
    );
    for (path, signature) in &all {
        let Some(name) = path.strip_prefix(&format!("{function}::")) else { continue };
        // The others are the class's own helpers.
        if signature.receiver().is_some_and(|r| r.to_token_stream().to_string().contains('&'))
            && has_json_types(signature)
        {
            let key = name.to_lowercase().replace('_', "");
            let block = call.block(&format!("object.{}", signature.ident), signature, false);
            arms += &format!("(Some({key:?}), Some(object)) => {block}\n");
        }
    }
    call.code = format!(
        "let mut object: Option<{function}> = None;\narguments.each_call(|name, arguments| Ok(Some(match (name, &mut object) {{\n{arms}_ => return Ok(None),\n}})))"
    );
    Ok(call)
}

/// The file's functions and its types' own, by path.
fn functions(file: &syn::File) -> Vec<(String, &Signature)> {
    let mut all = Vec::new();
    for item in &file.items {
        match item {
            Item::Fn(function) => all.push((function.sig.ident.unraw().to_string(), &function.sig)),
            Item::Impl(block) if block.trait_.is_none() => {
                for inner in &block.items {
                    if let ImplItem::Fn(method) = inner {
                        let path =
                            format!("{}::{}", written(&block.self_ty), method.sig.ident.unraw());
                        all.push((path, &method.sig));
                    }
                }
            }
            _ => {}
        }
    }
    all
}

impl Call {
    /// A block that reads the arguments, calls `callee`, and gives what the judge looks at.
    fn block(&mut self, callee: &str, signature: &Signature, may_work_in_place: bool) -> String {
        let (reads, values) = self.arguments(callee, signature);
        let is_changed = |kind: &Type| matches!(kind, Type::Reference(r) if r.mutability.is_some());
        let changed = parameters(signature).enumerate().find(|(_, (_, kind))| is_changed(kind));
        let returned = match &signature.output {
            ReturnType::Default => "()".into(),
            ReturnType::Type(_, kind) => self.noting_nodes(kind),
        };
        let returns_integer = INTEGERS.split(' ').any(|integer| integer == returned);
        let judged = match changed.filter(|_| may_work_in_place) {
            Some((index, _)) if returned == "()" => format!("json(&value{index})"),
            Some((index, (_, kind))) if returns_integer && owned(kind).starts_with("Vec<") => {
                format!("prefix(&value{index}, result as i128)")
            }
            _ => "json(&result)".into(),
        };
        let callee = match callee.rsplit_once("::") {
            Some((kind, _)) => format!("{kind}::{}", signature.ident),
            None if may_work_in_place => signature.ident.to_string(),
            None => callee.into(),
        };
        format!("{{ {reads} let result = {callee}({values}); ojkit_runtime::{judged} }}")
    }

    /// The statements that read each argument, and the list that passes them.
    fn arguments(&mut self, callee: &str, signature: &Signature) -> (String, String) {
        let (mut reads, mut values) = (String::new(), Vec::new());
        for (index, (name, kind)) in parameters(signature).enumerate() {
            let callee = callee.rsplit(['.', ':']).next().unwrap_or(callee);
            let what = format!("the argument `{name}: {}` of `{callee}`", self.noting_nodes(kind));
            reads +=
                &format!("let mut value{index}: {} = arguments.next({what:?})?; ", owned(kind));
            let borrow = match kind {
                Type::Reference(reference) if reference.mutability.is_some() => "&mut ",
                Type::Reference(_) => "&",
                _ => "",
            };
            values.push(format!("{borrow}value{index}"));
        }
        (reads, values.join(", "))
    }

    fn noting_nodes(&mut self, kind: &Type) -> String {
        for node in NODES {
            if words(kind).contains(&node.into()) && !self.nodes.contains(&node) {
                self.nodes.push(node);
            }
        }
        written(kind)
    }
}

fn parameters(signature: &Signature) -> impl Iterator<Item = (String, &Type)> {
    signature.inputs.iter().filter_map(|input| match input {
        FnArg::Receiver(_) => None,
        FnArg::Typed(typed) => match &*typed.pat {
            Pat::Ident(pattern) => Some((pattern.ident.unraw().to_string(), &*typed.ty)),
            _ => Some(("_".into(), &*typed.ty)),
        },
    })
}

/// The type that holds the value to which a parameter refers.
fn owned(kind: &Type) -> String {
    match kind {
        Type::Reference(reference) => owned(&reference.elem),
        Type::Slice(slice) => format!("Vec<{}>", written(&slice.elem)),
        _ if written(kind) == "str" => "String".into(),
        _ => written(kind),
    }
}

fn has_json_types(signature: &Signature) -> bool {
    let mut all = words(&signature.output);
    for (_, kind) in parameters(signature) {
        all.extend(words(kind));
    }
    let known: Vec<_> = INTEGERS.split(' ').chain(OTHER_WORDS.split(' ')).chain(NODES).collect();
    let has_tuple =
        |text: String| text.replace("()", "").contains(['(', ';']) || text.contains("&mut");
    let returned = match &signature.output {
        ReturnType::Default => String::new(),
        ReturnType::Type(_, kind) => written(kind),
    };
    all.iter().all(|word| known.contains(&&**word))
        && !has_tuple(returned)
        && !parameters(signature).any(|(_, kind)| has_tuple(owned(kind)))
        && signature.generics.params.is_empty()
}

fn words(syntax: &impl ToTokens) -> Vec<String> {
    token::words(&token::convert(syntax.to_token_stream())).into_iter().map(String::from).collect()
}

/// A type as people write it, with no spaces around its brackets.
fn written(kind: &Type) -> String {
    let mut text = kind.to_token_stream().to_string();
    for (spaced, tight) in
        [(" <", "<"), ("< ", "<"), (" >", ">"), ("& ", "&"), (" :: ", "::"), (" ,", ",")]
    {
        text = text.replace(spaced, tight);
    }
    text
}
