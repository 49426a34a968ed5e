//! Numbers as decimal text, four digits at a time.

use super::integer::ZEROS;

/// The room that `write_decimal` needs: a sign, 39 digits, and a word that reaches past them.
pub const ROOM: usize = 48;
const GROUP: u64 = 100_000_000;

/// Writes the number at the start of `room`, and returns its length.
#[inline(always)]
pub fn write_decimal(room: &mut [u8], is_negative: bool, size: u128) -> usize {
    // With a branch, the place of the digits is known before the number is, and later reads need
    // not wait for it.
    if is_negative {
        room[0] = b'-';
        return write_unsigned(room, 1, size);
    }
    write_unsigned(room, 0, size)
}

/// This and the functions below write at `at`, and return where their text ends.
#[inline(always)]
fn write_unsigned(room: &mut [u8], at: usize, size: u128) -> usize {
    if size < GROUP as u128 {
        return write_small(room, at, size as u32);
    }
    if size >= (GROUP * GROUP) as u128 {
        return write_long(room, at, size).min(ROOM);
    }
    let (high, low) = ((size as u64 / GROUP) as u32, (size as u64 % GROUP) as u32);
    let at = if high < 10_000 {
        write_head(room, at, high)
    } else {
        let at = write_head(room, at, high / 10_000);
        write_last(room, at, high % 10_000, 4)
    };
    write_group(room, at, low)
}

#[cold]
#[inline(never)]
fn write_long(room: &mut [u8], at: usize, size: u128) -> usize {
    // A 128-bit division is many times slower.
    let high = if size >> 64 == 0 { (size as u64 / GROUP) as u128 } else { size / GROUP as u128 };
    let at = write_unsigned(room, at, high);
    write_group(room, at, (size - high * GROUP as u128) as u32)
}

/// Small numbers vary in length, so theirs is computed with no branch.
#[inline(always)]
fn write_small(room: &mut [u8], at: usize, size: u32) -> usize {
    let text = four_digits(size / 10_000) as u64 | (four_digits(size % 10_000) as u64) << 32;
    let zero_bits = ((text ^ ZEROS) | 1 << 56).trailing_zeros() & !7;
    room[at..at + 8].copy_from_slice(&(text >> zero_bits).to_le_bytes());
    at + 8 - zero_bits as usize / 8
}

/// Large numbers in a row are mostly of one length, so a branch finds it sooner.
#[inline(always)]
fn write_head(room: &mut [u8], at: usize, head: u32) -> usize {
    match head {
        1000.. => write_last(room, at, head, 4),
        100.. => write_last(room, at, head, 3),
        10.. => write_last(room, at, head, 2),
        _ => write_last(room, at, head, 1),
    }
}

#[inline(always)]
fn write_group(room: &mut [u8], at: usize, group: u32) -> usize {
    let at = write_last(room, at, group / 10_000, 4);
    write_last(room, at, group % 10_000, 4)
}

#[inline(always)]
fn write_last(room: &mut [u8], at: usize, n: u32, digits: usize) -> usize {
    room[at..at + 4].copy_from_slice(&(four_digits(n) >> (32 - 8 * digits)).to_le_bytes());
    at + digits
}

/// The text of a number below 10,000, with its first digit in the lowest byte.
const fn spell(n: u32) -> u32 {
    ZEROS as u32 | (n / 1000) | (n / 100 % 10) << 8 | (n / 10 % 10) << 16 | (n % 10) << 24
}

#[inline(always)]
fn four_digits(n: u32) -> u32 {
    static TABLE: [u32; 10_000] = {
        let (mut all, mut n) = ([0; 10_000], 0);
        while n < 10_000 {
            all[n as usize] = spell(n);
            n += 1;
        }
        all
    };
    // WebAssembly becomes C source, which has no room for the table.
    if cfg!(target_family = "wasm") { spell(n) } else { TABLE[n as usize] }
}
