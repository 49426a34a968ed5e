//! The linker's notes on which numbers are pointers, and to what.

use crate::rust::to_c::ir::Pointee;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use wasmparser::{
    CustomSectionReader, KnownCustom, Linking, RelocationEntry, RelocationType, SymbolInfo,
};

/// Pointers by their position in the module's bytes.
pub type InCode = BTreeMap<u64, Pointee>;

#[derive(Default)]
pub struct Links<'a> {
    pub code_start: u64,
    /// Where each data segment's bytes start: in their section, and in memory.
    pub segments: Vec<(u32, u32)>,
    symbols: Vec<SymbolInfo<'a>>,
    in_code: Vec<RelocationEntry>,
    in_data: Vec<RelocationEntry>,
}

impl<'a> Links<'a> {
    pub fn add(&mut self, section: &CustomSectionReader<'a>) -> Result<()> {
        match (section.as_known(), section.name()) {
            (KnownCustom::Linking(linking), _) => {
                for part in linking.subsections() {
                    if let Linking::SymbolTable(symbols) = part? {
                        self.symbols = symbols.into_iter().collect::<Result<_, _>>()?;
                    }
                }
            }
            (KnownCustom::Reloc(notes), "reloc.CODE") => {
                self.in_code = notes.entries().into_iter().collect::<Result<_, _>>()?;
            }
            (KnownCustom::Reloc(notes), "reloc.DATA") => {
                self.in_data = notes.entries().into_iter().collect::<Result<_, _>>()?;
            }
            _ => {}
        }
        Ok(())
    }

    /// The pointers in the code, and those in the data by their address.
    pub fn resolve(&self) -> Result<(InCode, BTreeMap<u32, Pointee>)> {
        let (mut in_code, mut in_data) = (BTreeMap::new(), BTreeMap::new());
        for entry in &self.in_code {
            if let Some(pointee) = self.pointee(entry) {
                in_code.insert(self.code_start + u64::from(entry.offset), pointee);
            }
        }
        for entry in &self.in_data {
            let segment = self.segments.iter().rfind(|(position, _)| *position <= entry.offset);
            let (position, address) = segment.context("a pointer lies outside the data")?;
            if let Some(pointee) = self.pointee(entry) {
                in_data.insert(address + entry.offset - position, pointee);
            }
        }
        Ok((in_code, in_data))
    }

    fn pointee(&self, entry: &RelocationEntry) -> Option<Pointee> {
        match (entry.ty, self.symbols.get(entry.index as usize)?) {
            // A direct call needs no pointer.
            (RelocationType::FunctionIndexLeb, _) => None,
            (_, SymbolInfo::Func { index, .. }) => Some(Pointee::Function(*index as usize)),
            (_, SymbolInfo::Data { symbol, .. }) => {
                // A symbol of the linker's own, such as the heap's start, has no data.
                let symbol = symbol.as_ref()?;
                let start = self.segments.get(symbol.index as usize)?.1 + symbol.offset;
                Some(Pointee::Data { start, end: start + symbol.size })
            }
            _ => None,
        }
    }
}
