//! Reading a WebAssembly module.

mod body;
mod links;
mod operators;

use super::ir::{Body, Expression, Function, FunctionId, Program, Signature, Type};
use anyhow::{Context, Result, bail, ensure};
use links::Links;
use std::collections::BTreeMap;
use wasmparser::{
    ConstExpr, DataKind, ElementItems, ElementKind, FunctionBody, Import, KnownCustom, Name,
    Parser, Payload, TypeRef, ValType, Validator, WasmFeatures,
};

/// Part of the linker's name for `_print`, which the stand-in for std should have replaced.
const REAL_PRINT: &str = "3std2io5stdio6_";

/// What a function's body needs to know of its module.
#[derive(Default)]
struct Module<'a> {
    types: Vec<Signature>,
    functions: Vec<Function>,
    bodies: Vec<FunctionBody<'a>>,
    globals: Vec<Expression>,
    stack_pointer: Option<u32>,
    table: BTreeMap<u32, FunctionId>,
    exports: BTreeMap<&'a str, FunctionId>,
    data: Vec<u8>,
    static_bytes: u64,
    links: Links<'a>,
}

pub fn read(bytes: &[u8]) -> Result<Program> {
    let features = (WasmFeatures::WASM2 | WasmFeatures::MEMORY64) - WasmFeatures::MULTI_VALUE;
    Validator::new_with_features(features)
        .validate_all(bytes)
        .context("the program uses a WebAssembly extension that cannot be translated")?;
    let mut module = Module::default();
    for payload in Parser::new(0).parse_all(bytes) {
        module.add(payload?)?;
    }
    module.finish()
}

fn type_of(kind: ValType) -> Result<Type> {
    Ok(match kind {
        ValType::I32 => Type::I32,
        ValType::I64 => Type::I64,
        ValType::F32 => Type::F32,
        ValType::F64 => Type::F64,
        other => bail!("the WebAssembly type {other} cannot be translated"),
    })
}

fn constant(expression: &ConstExpr) -> Result<(Type, u64)> {
    let first = expression.get_operators_reader().read()?;
    operators::constant(&first).context("a first value in the WebAssembly is no plain constant")
}

impl<'a> Module<'a> {
    fn add(&mut self, payload: Payload<'a>) -> Result<()> {
        match payload {
            Payload::TypeSection(section) => {
                for function in section.into_iter_err_on_gc_types() {
                    let function = function?;
                    let parameters = function.params().iter().map(|&kind| type_of(kind));
                    self.types.push(Signature {
                        parameters: parameters.collect::<Result<_>>()?,
                        result: function
                            .results()
                            .first()
                            .map_or(Ok(Type::Void), |&r| type_of(r))?,
                    });
                }
            }
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    self.add_import(import?)?;
                }
            }
            Payload::FunctionSection(section) => {
                for index in section {
                    self.add_function("", index?, Body::Code(Default::default()));
                }
            }
            Payload::MemorySection(section) => {
                for memory in section {
                    self.static_bytes = memory?.initial << 16;
                }
            }
            Payload::GlobalSection(section) => {
                for global in section {
                    let (kind, bits) = constant(&global?.init_expr)?;
                    self.globals.push(Expression::constant(kind, bits));
                }
            }
            Payload::ExportSection(section) => {
                for export in section {
                    let export = export?;
                    self.exports.insert(export.name, export.index as usize);
                }
            }
            Payload::ElementSection(section) => {
                for element in section {
                    let element = element?;
                    if let ElementKind::Active { offset_expr, .. } = element.kind
                        && let ElementItems::Functions(functions) = element.items
                    {
                        for (slot, function) in (constant(&offset_expr)?.1 as u32..).zip(functions)
                        {
                            self.table.insert(slot, function? as usize);
                        }
                    }
                }
            }
            Payload::CodeSectionStart { unchecked_range, .. } => {
                self.links.code_start = unchecked_range.start;
            }
            Payload::CodeSectionEntry(body) => self.bodies.push(body),
            Payload::DataSection(section) => {
                let section_start = section.range().start;
                for segment in section {
                    let segment = segment?;
                    let DataKind::Active { offset_expr, .. } = segment.kind else {
                        bail!("passive WebAssembly data cannot be translated");
                    };
                    let address = constant(&offset_expr)?.1 as usize;
                    self.add_data(address, segment.data);
                    let position = segment.range.end - segment.data.len() as u64 - section_start;
                    self.links.segments.push((position as u32, address as u32));
                }
            }
            Payload::CustomSection(section) => match section.as_known() {
                KnownCustom::Name(names) => {
                    for names in names {
                        self.add_names(names?)?;
                    }
                }
                _ => self.links.add(&section)?,
            },
            Payload::StartSection { .. } => {
                bail!("code that runs before `main` cannot be translated")
            }
            _ => {}
        }
        Ok(())
    }

    fn add_data(&mut self, address: usize, bytes: &[u8]) {
        // The statics that start as zeros come last, and may take hundreds of megabytes.
        let zeros = [0; 4096];
        if bytes.chunks(zeros.len()).any(|chunk| chunk != &zeros[..chunk.len()]) {
            let end = address + bytes.len();
            self.data.resize(end.max(self.data.len()), 0);
            self.data[address..end].copy_from_slice(bytes);
        }
    }

    fn add_function(&mut self, name: &str, type_index: u32, body: Body) {
        let signature = self.types[type_index as usize].clone();
        self.functions.push(Function { name: name.into(), signature, body });
    }

    fn add_import(&mut self, import: Import) -> Result<()> {
        let refusal = format!("`{}` is not written in Rust", import.name);
        let TypeRef::Func(index) = import.ty else {
            bail!("{refusal}, and so cannot be translated to C");
        };
        let body = if import.module == "ojkit" { Body::Host } else { Body::Refused(refusal) };
        self.add_function(import.name, index, body);
        Ok(())
    }

    fn add_names(&mut self, names: Name) -> Result<()> {
        match names {
            Name::Function(names) => {
                for naming in names {
                    let naming = naming?;
                    if let Some(function) = self.functions.get_mut(naming.index as usize)
                        && function.name.is_empty()
                    {
                        function.name = naming.name.into();
                    }
                }
            }
            Name::Global(names) => {
                for naming in names {
                    let naming = naming?;
                    if naming.name == "__stack_pointer" {
                        self.stack_pointer = Some(naming.index);
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn dispatcher(&self, type_index: u32) -> FunctionId {
        self.functions.len() + type_index as usize
    }

    fn finish(mut self) -> Result<Program> {
        let (in_code, pointers) = self.links.resolve()?;
        let mut functions = self.functions.clone();
        let imports = functions.len() - self.bodies.len();
        for (function, source) in functions[imports..].iter_mut().zip(&self.bodies) {
            function.body = match body::read(&self, &in_code, &function.signature, source) {
                Ok(_) if function.name.contains(REAL_PRINT) => {
                    Body::Refused("with this compiler, std's `print!` would print nothing".into())
                }
                Ok(code) => Body::Code(code),
                Err(error) => Body::Refused(error.to_string()),
            };
        }
        for mut signature in std::mem::take(&mut self.types) {
            signature.parameters.push(Type::I64);
            let body = Body::Code(Default::default());
            functions.push(Function { name: String::new(), signature, body });
        }
        let export = |name: &str| {
            self.exports.get(name).copied().with_context(|| format!("the program has no `{name}`"))
        };
        let (main, exit) = (export("main")?, export("ojkit_exit")?);
        ensure!(functions[main].signature.result == Type::I32, "`main` returns no exit code");
        Ok(Program {
            dispatchers: self.functions.len()..functions.len(),
            functions,
            globals: self.globals,
            table: self.table,
            data: self.data,
            pointers,
            has_pointees: !in_code.is_empty(),
            static_bytes: self.static_bytes,
            main,
            exit,
        })
    }
}
