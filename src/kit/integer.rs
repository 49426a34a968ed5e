//! Decimal integers of every width.

use super::failure::{mismatch, quote};
use super::simd::block;
use std::convert::TryFrom;
use std::fmt::Display;
use std::ops::RangeInclusive;

/// The primitive integer types. It cannot be implemented for others.
///
/// ```
/// fn pair<T: ojkit::Integer>(input: &mut ojkit::Reader) -> (T, T) {
///     (input.int(), input.int())
/// }
/// assert_eq!(pair::<i8>(&mut ojkit::Reader::new(&b"-128 127"[..])), (-128, 127));
/// ```
pub trait Integer: Primitive {}

/// Other crates cannot make one, so they cannot call the methods that take it.
pub struct Private;

pub trait Primitive:
    Copy + Ord + Display + std::str::FromStr + TryFrom<i64> + IntegerOrRef
{
    #[doc(hidden)]
    fn every_value(_: Private) -> RangeInclusive<Self>;
}

/// An integer, or a reference to one.
pub trait IntegerOrRef {
    #[doc(hidden)]
    fn split_off_sign(&self, _: Private) -> (bool, u128);
}

impl<T: IntegerOrRef> IntegerOrRef for &T {
    #[inline(always)]
    fn split_off_sign(&self, _: Private) -> (bool, u128) {
        T::split_off_sign(self, Private)
    }
}

macro_rules! integers {
    ($($t:ty)*) => {$(
        impl Integer for $t {}
        impl Primitive for $t {
            #[inline(always)]
            fn every_value(_: Private) -> RangeInclusive<$t> {
                <$t>::MIN..=<$t>::MAX
            }
        }
        impl IntegerOrRef for $t {
            #[inline(always)]
            fn split_off_sign(&self, _: Private) -> (bool, u128) {
                (*self < 0 as $t, self.abs_diff(0) as u128)
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

pub const ZEROS: u64 = 0x3030_3030_3030_3030;

/// The top bit of each byte that is above 9. Bytes after the first such one may be misjudged.
#[inline(always)]
pub fn non_digits(digits: u64) -> u64 {
    (digits | digits.wrapping_add(0x7676_7676_7676_7676)) & 0x8080_8080_8080_8080
}

/// Eight digit values, the leading one in the lowest byte, as a number: three multiplications.
#[inline(always)]
pub fn fold_digits(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

#[inline(always)]
pub fn digits_at(bytes: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(*block(bytes, at)) ^ ZEROS
}

/// The value of an optional minus and up to 16 digits.
#[inline(always)]
pub fn parse_short(token: &[u8]) -> Option<i64> {
    let negative = *token.first()? == b'-';
    let digits = &token[negative as usize..];
    let value = match digits.len() {
        1..=7 => digits
            .iter()
            .try_fold(0, |value, byte| Some(value * 10 + (*byte as char).to_digit(10)? as u64))?,
        len @ 8..=16 => {
            // The two words overlap; the shift drops what the second one covers.
            let head = digits_at(digits, 0) << (4 * (16 - len)) << (4 * (16 - len));
            let tail = digits_at(digits, len - 8);
            if non_digits(head) | non_digits(tail) != 0 {
                return None;
            }
            fold_digits(head) * 100_000_000 + fold_digits(tail)
        }
        _ => return None,
    } as i64;
    Some((value ^ -(negative as i64)) + negative as i64)
}

/// The token's value, or a bad-input failure that calls it `what`.
#[inline(always)]
pub fn parse<T: Integer>(token: &[u8], what: &str, range: RangeInclusive<T>) -> T {
    match parse_short(token).and_then(|value| T::try_from(value).ok()) {
        Some(value) if range.contains(&value) => value,
        _ => parse_long(token, what, range),
    }
}

#[inline(never)]
fn parse_long<T: Integer>(token: &[u8], what: &str, range: RangeInclusive<T>) -> T {
    match std::str::from_utf8(token).map(str::parse) {
        Ok(Ok(value)) if range.contains(&value) => value,
        _ => out_of_range(what, range, token),
    }
}

#[cold]
pub fn out_of_range<T: Integer>(what: &str, range: RangeInclusive<T>, token: &[u8]) -> ! {
    let expected = format!("{} from {} to {}", what, range.start(), range.end());
    mismatch(&expected, &quote(token))
}
