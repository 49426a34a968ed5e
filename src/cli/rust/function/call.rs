//! From the signature of the judged function to the code that calls it.

use crate::model::solution::ANY_STUB;
use crate::os::text;
use crate::rust::syntax::token;
use anyhow::{Result, bail};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::{FnArg, ImplItem, Item, Pat, ReturnType, Safety, Signature, Type, Visibility};

/// The site's own types that a signature may hold.
pub const NODES: [&str; 3] = ["ListNode", "TreeNode", "NestedInteger"];
const INTEGERS: &str = "i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";
/// With those, every word in a type that has a JSON form.
const OTHER_WORDS: &str = "bool char f32 f64 str String Vec Option Box Rc RefCell mut 'static";

/// The body of a closure over `arguments`, which gives the result as JSON.
pub struct Call {
    pub code: String,
    /// Which of the site's types it reads or prints.
    pub nodes: Vec<&'static str>,
    /// It calls a method of the site's `Solution`, which is then no class of the user's.
    pub is_of_solution: bool,
}

/// `function` is `name`, `Type::name`, or the name of a class.
pub fn of(file: &syn::File, function: &str) -> Result<Call> {
    let all = functions(file);
    let find = |wanted: &str| all.iter().find(|it| it.path == wanted).map(|it| it.signature);
    let function = match find(function) {
        None if function == ANY_STUB => of_stub(&all).unwrap_or(function),
        _ => function,
    };
    let is_of_solution = function.starts_with("Solution::");
    let mut call = Call { code: String::new(), nodes: Vec::new(), is_of_solution };
    if let Some(signature) = find(function) {
        let before_name = match (signature.receiver(), function.rsplit_once("::")) {
            (None, owner) => owner.map_or(String::new(), |(owner, _)| format!("{owner}::")),
            // As where the site has given it a method to call.
            (Some(_), _) if is_of_solution && find("Solution::new").is_none() => {
                "Solution {}.".into()
            }
            (Some(_), _) => {
                bail!(
                    "`{function}` takes `self`; to drive a class, set `function` to the type's name"
                )
            }
        };
        call.code = format!("Ok({})", call.block(&before_name, signature, true));
        return Ok(call);
    }
    let Some(new) = find(&format!("{function}::new")) else {
        let hint = text::suggestion(function, all.iter().map(|it| &*it.path));
        bail!("problem.toml names the function `{function}`, which is not there{hint}");
    };
    let methods = all.iter().filter(|it| it.path.starts_with(&format!("{function}::")));
    call.drive(function, new, &Vec::from_iter(methods.map(|it| it.signature)));
    Ok(call)
}

struct Function<'a> {
    path: String,
    signature: &'a Signature,
    is_public: bool,
}

/// The class `Solution`, its first public method, or else the only class.
fn of_stub<'a>(all: &'a [Function]) -> Option<&'a str> {
    let classes = Vec::from_iter(all.iter().filter_map(|it| it.path.strip_suffix("::new")));
    let methods = all.iter().filter(|it| it.path.starts_with("Solution::"));
    match (methods.min_by_key(|it| !it.is_public), &classes[..]) {
        _ if classes.contains(&"Solution") => Some("Solution"),
        (Some(method), _) => Some(&method.path),
        (None, [class]) => Some(class),
        (None, _) => None,
    }
}

/// The file's functions and its types' own, by path.
fn functions<'a>(file: &'a syn::File) -> Vec<Function<'a>> {
    let mut all = Vec::new();
    let mut add = |owner: String, signature: &'a Signature, visibility: &Visibility| {
        let is_public = matches!(visibility, Visibility::Public(_));
        all.push(Function {
            path: format!("{owner}{}", signature.ident.unraw()),
            signature,
            is_public,
        });
    };
    for item in &file.items {
        match item {
            Item::Fn(function) => add(String::new(), &function.sig, &function.vis),
            Item::Impl(block) if block.trait_.is_none() => {
                for inner in &block.items {
                    if let ImplItem::Fn(method) = inner {
                        add(format!("{}::", written(&block.self_ty)), &method.sig, &method.vis);
                    }
                }
            }
            _ => {}
        }
    }
    all
}

impl Call {
    /// A block that reads the arguments, calls the function, and gives what the judge looks at.
    pub(super) fn block(
        &mut self,
        before_name: &str,
        signature: &Signature,
        may_work_in_place: bool,
    ) -> String {
        let (reads, values) = self.arguments(signature);
        let changed =
            parameters(signature).enumerate().find(|(_, (_, kind))| borrow(kind) == "&mut ");
        let returned = self.noting_nodes(returned(signature));
        let returns_integer = INTEGERS.split(' ').any(|integer| integer == returned);
        let judged = match changed.filter(|_| may_work_in_place) {
            Some((index, _)) if returned == "()" => format!("runtime::json(&value{index})"),
            Some((index, (_, kind))) if returns_integer && owned(kind).starts_with("Vec<") => {
                format!("runtime::prefix(&value{index}, result as i128)")
            }
            _ if is_tree(&returned) => "TreeNode::node(&result)".into(),
            _ => "runtime::json(&result)".into(),
        };
        let mut call = format!("{before_name}{}({values})", signature.ident);
        // As a stub is that calls a function of the site's.
        if matches!(signature.safety, Safety::Unsafe(_)) {
            call = format!("unsafe {{ {call} }}");
        }
        format!("{{ {reads} let result = {call}; ojkit_{judged} }}")
    }

    /// The statements that read each argument, and the list that passes them.
    pub(super) fn arguments(&mut self, signature: &Signature) -> (String, String) {
        let (mut reads, mut values, mut root) = (String::new(), Vec::new(), None);
        for (index, (name, kind)) in parameters(signature).enumerate() {
            let (callee, own) = (signature.ident.unraw(), owned(kind));
            let what = format!(
                "the argument `{name}: {}` of `{callee}`",
                self.noting_nodes(written(kind))
            );
            let value = match root.filter(|_| is_tree(&own)) {
                Some(root) => {
                    format!(
                        "arguments.next::<ojkit_TreeNode::Given>({what:?})?.within(&value{root})"
                    )
                }
                None => format!("arguments.next({what:?})?"),
            };
            root = root.or(is_tree(&own).then_some(index));
            reads += &format!("let mut value{index}: {own} = {value}; ");
            values.push(format!("{}value{index}", borrow(kind)));
        }
        (reads, values.join(", "))
    }

    fn noting_nodes(&mut self, kind: String) -> String {
        for node in NODES {
            if kind.split(|c: char| !c.is_alphanumeric()).any(|word| word == node)
                && !self.nodes.contains(&node)
            {
                self.nodes.push(node);
            }
        }
        kind
    }
}

fn is_tree(kind: &str) -> bool {
    kind.starts_with("Option<") && kind.ends_with("<TreeNode>>>")
}

pub(super) fn borrow(kind: &Type) -> &'static str {
    match kind {
        Type::Reference(reference) if reference.mutability.is_some() => "&mut ",
        Type::Reference(_) => "&",
        _ => "",
    }
}

pub(super) fn returned(signature: &Signature) -> String {
    match &signature.output {
        ReturnType::Default => "()".into(),
        ReturnType::Type(_, kind) => written(kind),
    }
}

pub(super) fn parameters(signature: &Signature) -> impl Iterator<Item = (String, &Type)> {
    signature.inputs.iter().filter_map(|input| match input {
        FnArg::Receiver(_) => None,
        FnArg::Typed(typed) => match &*typed.pat {
            Pat::Ident(pattern) => Some((pattern.ident.unraw().to_string(), &*typed.ty)),
            _ => Some(("_".into(), &*typed.ty)),
        },
    })
}

/// The type that holds the value to which a parameter refers.
pub(super) fn owned(kind: &Type) -> String {
    match kind {
        Type::Reference(reference) => owned(&reference.elem),
        Type::Slice(slice) => format!("Vec<{}>", written(&slice.elem)),
        _ if written(kind) == "str" => "String".into(),
        _ => written(kind),
    }
}

pub(super) fn has_json_types(signature: &Signature) -> bool {
    let mut all = words(&signature.output);
    for (_, kind) in parameters(signature) {
        all.extend(words(kind));
    }
    let known: Vec<_> = INTEGERS.split(' ').chain(OTHER_WORDS.split(' ')).chain(NODES).collect();
    let has_tuple =
        |text: String| text.replace("()", "").contains(['(', ';']) || text.contains("&mut");
    all.iter().all(|word| known.contains(&&**word))
        && !has_tuple(returned(signature))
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
