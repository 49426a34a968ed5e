//! The code that drives a class: by a list of calls, or in the one way that its methods allow.

use super::call::{Call, borrow, has_json_types, owned, parameters, returned};
use quote::ToTokens;
use syn::Signature;
use syn::ext::IdentExt;

/// Where several pairs of methods would fit, these are the ones that the site calls.
const PACKING: [&str; 2] = ["encode", "serialize"];
const UNPACKING: [&str; 2] = ["decode", "deserialize"];

impl Call {
    /// `methods` are the class's, and `new` is its constructor.
    pub(super) fn drive(&mut self, class: &str, new: &Signature, methods: &[&Signature]) {
        // The others are the class's own helpers.
        let is_public = |it: &&Signature| borrows_self(it) && has_json_types(it);
        let methods = Vec::from_iter(methods.iter().copied().filter(is_public));
        let (reads, values) = self.arguments(new);
        let mut arms = format!(
            "(None, _) => {{ {reads} object = Some({class}::new({values})); String::from(\"null\") }}\n"
        );
        for method in &methods {
            let key = method.ident.unraw().to_string().to_lowercase().replace('_', "");
            let block = self.block("object.", method, false);
            arms += &format!("(Some({key:?}), Some(object)) => {block}\n");
        }
        if let Some(usage) = self.round_trip(new, &methods).or_else(|| iteration(&methods)) {
            self.code = format!(
                "if !arguments.lists_calls() {{ {reads} let mut object = {class}::new({values}); {usage} }}\n"
            );
        }
        self.code += &format!(
            "let mut object: Option<{class}> = None;\narguments.each_call(|name, arguments| Ok(Some(match (name, &mut object) {{\n{arms}_ => return Ok(None),\n}})))"
        );
    }

    /// `decode(encode(x))`.
    fn round_trip(&mut self, new: &Signature, methods: &[&Signature]) -> Option<String> {
        let takes = |method: &Signature, kind: String| {
            Vec::from_iter(parameters(method).map(|(_, own)| owned(own))) == [kind]
        };
        let mut pairs = Vec::new();
        for (index, &first) in methods.iter().enumerate() {
            for (other, &second) in methods.iter().enumerate() {
                if index != other
                    && takes(second, returned(first))
                    && takes(first, returned(second))
                {
                    pairs.push((first, second));
                }
            }
        }
        let is_usual = |(first, second): &&(&Signature, &Signature)| {
            PACKING.iter().any(|it| first.ident == it)
                && UNPACKING.iter().any(|it| second.ident == it)
        };
        let (pack, unpack) =
            pairs.iter().find(is_usual).or(pairs.first()).filter(|_| new.inputs.is_empty())?;
        let (reads, values) = self.arguments(pack);
        let borrow = parameters(unpack).map(|(_, kind)| borrow(kind)).next()?;
        Some(format!(
            "{reads} let mut packed = object.{}({values}); return Ok(ojkit_runtime::json(&object.{}({borrow}packed)));",
            pack.ident, unpack.ident
        ))
    }
}

/// All that `next` gives, while `has_next` holds.
fn iteration(methods: &[&Signature]) -> Option<String> {
    let has = |name: &str| methods.iter().any(|it| it.ident == name && it.inputs.len() == 1);
    let code = "let mut all = Vec::new(); while object.has_next() { all.push(object.next()); } \
        return Ok(ojkit_runtime::json(&all));";
    (has("has_next") && has("next")).then(|| code.into())
}

fn borrows_self(method: &Signature) -> bool {
    method.receiver().is_some_and(|it| it.to_token_stream().to_string().contains('&'))
}
