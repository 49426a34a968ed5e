//! The fast way to read an integer of up to 16 characters.

use super::reader::{Reader, ends_token, is_space};
use std::{convert::TryFrom, convert::TryInto, str::FromStr};

impl super::stdin::Locked {
    /// An integer for `input!`.
    #[inline(always)]
    pub fn plain<T: FromStr + TryFrom<i64>>(&mut self) -> T {
        let input = self.reader();
        input.short_int(|value| T::try_from(value).ok()).unwrap_or_else(|| input.plain_int())
    }
}

impl Reader<'_> {
    #[cold]
    fn plain_int<T: FromStr + TryFrom<i64>>(&mut self) -> T {
        self.skip_return();
        if let Some(value) = self.short_int(|value| T::try_from(value).ok()) {
            return value;
        }
        let token = self.any_token(ends_token);
        let text = std::str::from_utf8(token).unwrap_or("");
        // `-0` is a short integer of every type.
        match text.parse().ok().or_else(|| T::try_from(text.parse().ok()?).ok()) {
            Some(value) => value,
            #[cfg(feature = "bundled")]
            None => super::failure::mismatch(&"an integer", &token.escape_ascii()),
            #[cfg(not(feature = "bundled"))]
            None => super::home::no_value_of::<T>(token),
        }
    }

    /// Takes the next token if it is such an integer, follows one byte of white space, lies in the
    /// buffer, and suits `convert`.
    #[inline(always)]
    pub(super) fn short_int<T>(&mut self, convert: impl FnOnce(i64) -> Option<T>) -> Option<T> {
        // The token starts at 16, so that 16 bytes end with it, however short it is.
        let around = self.buffer.get(self.pos.wrapping_sub(15)..)?.get(..33)?;
        // Digits have bit 4 set. The next token waits for this length alone, and plain registers
        // give it sooner than vectors.
        let others = !u128::from_le_bytes(around[17..].try_into().ok()?) & (u128::MAX / 255 * 16);
        let len = 1 + (others | 1 << 127).trailing_zeros() as usize / 8;
        let minus = (around[16] == b'-') as usize;
        if len == minus || !is_space(around[15]) || !is_space(around[16 + len]) {
            return None;
        }
        let size = last_digits(&around[len..len + 16], len - minus)?;
        let value = convert(if minus > 0 { -size } else { size })?;
        self.pos += 1 + len;
        Some(value)
    }

    /// Leaves one byte of a CRLF, so that a short integer may follow.
    pub(super) fn skip_return(&mut self) {
        self.pos += self.buffer[self.pos..].starts_with(b"\r\n") as usize;
    }
}

/// The value of the last `count` of 16 bytes, if they are digits.
#[inline(always)]
fn last_digits(text: &[u8], count: usize) -> Option<i64> {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: x86-64 has SSE2, and each load reads exactly its slice.
    unsafe {
        use std::arch::x86_64::*;
        let load = |bytes: &[u8]| _mm_loadu_si128(bytes[..16].as_ptr().cast());
        let mask = load(&std::mem::transmute::<&[u128; 2], &[u8; 32]>(&[0, u128::MAX])[count..]);
        let digits = _mm_and_si128(_mm_sub_epi8(load(text), _mm_set1_epi8(48)), mask);
        let pairs = _mm_srli_epi16(_mm_mullo_epi16(digits, _mm_set1_epi16(10 << 8 | 1)), 8);
        let fours = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
        let eights =
            _mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_set1_epi32(1 << 16 | 10_000));
        let both = _mm_cvtsi128_si64(eights);
        let above_nine = _mm_movemask_epi8(_mm_adds_epu8(digits, _mm_set1_epi8(118)));
        (above_nine == 0).then_some((both & 0xFFFF_FFFF) * 100_000_000 + (both >> 32))
    }
    #[cfg(not(target_arch = "x86_64"))]
    text[16 - count..]
        .iter()
        .try_fold(0, |sum, &b| Some(sum * 10 + (b as char).to_digit(10)? as i64))
}
