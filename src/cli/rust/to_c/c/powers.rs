//! std parses floats with a table of 651 powers of five, which would take a fifth of a judge's
//! limit. Each entry is nearly five times the last, so one letter for the error is enough.
//! `PowersOfFive` in helpers.c fills the table in.

/// Two 64-bit numbers, the high one first. The top bit is always set.
const ENTRY: usize = 16;
const SHORTEST_RUN: usize = 8;
/// Within the 509 characters that every C compiler takes in a literal.
const LONGEST_RUN: usize = 500;

/// Zeroes the entries in `data` that follow from the one before, and returns the C that restores them.
pub fn extract(data: &mut [u8]) -> String {
    let (mut calls, mut start) = (String::new(), 0);
    while start < data.len() {
        let mut letters = String::new();
        while letters.len() < LONGEST_RUN
            && let Some(letter) = error_after(&data[start + ENTRY * letters.len()..])
        {
            letters.push(letter);
        }
        if letters.len() < SHORTEST_RUN {
            start += ENTRY / 2;
            continue;
        }
        calls += &format!("PowersOfFive({start},\"{letters}\");");
        let end = start + ENTRY * (letters.len() + 1);
        data[start + ENTRY..end].fill(0);
        start = end;
    }
    calls
}

fn entry(bytes: &[u8]) -> Option<u128> {
    let value = u128::from_le_bytes(*bytes.first_chunk()?).rotate_left(64);
    (value >> 127 == 1).then_some(value)
}

/// How far the second entry of `bytes` is from five times the first, with `M` for zero.
fn error_after(bytes: &[u8]) -> Option<char> {
    let (first, second) = (entry(bytes)?, entry(&bytes[ENTRY..])?);
    let five_eighths = (first >> 1) + (first >> 3);
    let guess = five_eighths << five_eighths.leading_zeros();
    let letter = u8::try_from(second.wrapping_sub(guess).wrapping_add(b'M'.into())).ok()?;
    (letter.is_ascii_uppercase() && second >> 64 == guess >> 64).then_some(letter.into())
}
