//! Numbers as decimal text, eight digits at a time.

use super::integer::ZEROS;

/// The room that `write_decimal` needs: a sign, 39 digits, and a word that reaches past them.
pub const ROOM: usize = 48;
const GROUP: u64 = 100_000_000;

/// Writes the number at the start of `room`, and returns its length.
#[inline(always)]
pub fn write_decimal(room: &mut [u8], is_negative: bool, size: u128) -> usize {
    // The sign is as hard to predict as the data, so it is written always, and then covered.
    room[0] = b'-';
    is_negative as usize + write_unsigned(&mut room[is_negative as usize..], size)
}

#[inline(always)]
fn write_unsigned(room: &mut [u8], size: u128) -> usize {
    if size < GROUP as u128 {
        return write_leading(room, spread(size as u64));
    }
    if size >= (GROUP * GROUP) as u128 {
        return write_long(room, size);
    }
    let len = write_leading(room, spread(size as u64 / GROUP));
    write_group(room, len, spread(size as u64 % GROUP))
}

#[inline(never)]
fn write_long(room: &mut [u8], size: u128) -> usize {
    // A 128-bit division is many times slower.
    let high = if size >> 64 == 0 { (size as u64 / GROUP) as u128 } else { size / GROUP as u128 };
    let len = write_unsigned(room, high);
    write_group(room, len, spread((size - high * GROUP as u128) as u64))
}

/// The first group of a number, without its leading zeros.
#[inline(always)]
fn write_leading(room: &mut [u8], digits: u64) -> usize {
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    write_group(room, 0, digits >> (8 * zeros)) - zeros
}

#[inline(always)]
fn write_group(room: &mut [u8], at: usize, digits: u64) -> usize {
    room[at..at + 8].copy_from_slice(&(digits | ZEROS).to_le_bytes());
    at + 8
}

/// The digits of a number below 10^8, one a byte, by halving it into lanes of four, two and one.
#[inline(always)]
fn spread(value: u64) -> u64 {
    let value = value as u32;
    let fours = (value / 10_000) as u64 | ((value % 10_000) as u64) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x7F_0000_007F;
    let pairs = hundreds | (fours - hundreds * 100) << 16;
    let tens = ((pairs * 103) >> 10) & 0x000F_000F_000F_000F;
    tens | (pairs - tens * 10) << 8
}
