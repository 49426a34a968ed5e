//! The memory's first content as string literals, which `LoadData` in helpers.c unpacks.
//!
//! A byte stands for itself, but zero starts a number `2 * count + repeats`, seven bits at a time:
//! `count` bytes are zero, or else repeat what is eight bytes back. Four bytes of that make five
//! characters.

const PERIOD: usize = 8;
/// A multiple of five, and within the 509 characters that every C compiler takes in a literal.
const LITERAL: usize = 500;

pub fn definition(data: &[u8]) -> String {
    let characters: Vec<u8> = shortened(data).chunks(4).flat_map(five_characters).collect();
    let mut text = String::from("static const char*const data[]={");
    for literal in characters.chunks(LITERAL) {
        text += &format!("\"{}\",", String::from_utf8_lossy(literal));
    }
    text + "0};"
}

fn shortened(data: &[u8]) -> Vec<u8> {
    let end = data.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let (mut bytes, mut at) = (Vec::new(), 0);
    while at < end {
        let zeros = data[at..end].iter().take_while(|&&byte| byte == 0).count();
        let repeats = (at..end).take_while(|&i| i >= PERIOD && data[i] == data[i - PERIOD]).count();
        let (count, mut number) = match (zeros, repeats) {
            (0, ..=2) => {
                bytes.push(data[at]);
                at += 1;
                continue;
            }
            _ if repeats > zeros => (repeats, 2 * repeats + 1),
            _ => (zeros, 2 * zeros),
        };
        bytes.push(0);
        while number >= 128 {
            bytes.push(number as u8 | 128);
            number >>= 7;
        }
        bytes.push(number as u8);
        at += count;
    }
    bytes
}

/// In base 85, from `#` on. `?` could start a trigraph and `\` an escape, so both are left out.
fn five_characters(bytes: &[u8]) -> [u8; 5] {
    let value = bytes.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte));
    [4, 3, 2, 1, 0].map(|place| {
        let mut character = b'#' + (value / 85u32.pow(place) % 85) as u8;
        character += u8::from(character >= b'?');
        character + u8::from(character >= b'\\')
    })
}
