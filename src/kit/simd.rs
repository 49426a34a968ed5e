//! Byte compares, 16 at a time. SSE2 is part of x86-64, so it needs no build flag.

use std::ops::Range;

/// Bit `i` is set where `low <= block[i] <= high`. Needs `low <= high`.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline(always)]
pub fn between(block: &[u8; 16], low: u8, high: u8) -> u32 {
    use std::arch::x86_64::*;
    // SAFETY: the cfg guarantees SSE2, and the unaligned load reads exactly `block`.
    unsafe {
        let bytes = _mm_loadu_si128(block.as_ptr().cast());
        let offset = _mm_sub_epi8(bytes, _mm_set1_epi8(low as i8));
        let capped = _mm_min_epu8(offset, _mm_set1_epi8((high - low) as i8));
        _mm_movemask_epi8(_mm_cmpeq_epi8(offset, capped)) as u32
    }
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
pub use self::between_portable as between;

#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
#[inline(always)]
pub fn between_portable(block: &[u8; 16], low: u8, high: u8) -> u32 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    const TOPS: u64 = 0x80 * ONES;
    let (lows, spans) = (low as u64 * ONES, (high - low) as u64 * ONES);
    // Eight times `byte - low <= high - low` in one word. Setting the top bits stops each borrow.
    let half = |at: usize| {
        let bytes = u64::from_le_bytes(*self::block(block, at));
        let offsets = ((bytes | TOPS) - (lows & !TOPS)) ^ ((bytes ^ !lows) & TOPS);
        let low_bits_fit = (spans | TOPS) - (offsets & !TOPS);
        let hits = ((spans & !offsets) | (!(spans ^ offsets) & low_bits_fit)) & TOPS;
        (hits.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
    };
    half(0) | half(8) << 8
}

/// The `N` bytes from `at` on.
#[inline(always)]
pub fn block<const N: usize>(bytes: &[u8], at: usize) -> &[u8; N] {
    std::convert::TryFrom::try_from(&bytes[at..at + N]).unwrap()
}

/// `between` for some columns of `row`, from one to the first 64 of them.
#[inline(always)]
pub fn row_between<const N: usize>(row: &[u8; N], columns: Range<usize>, low: u8, high: u8) -> u64 {
    let mut mask = 0;
    for shift in [0, 16, 32, 48] {
        let at = columns.start + shift;
        if at >= columns.end {
            break;
        }
        let bits = if N >= 16 {
            let from = at.min(N - 16);
            between(block(row, from), low, high) >> (at - from)
        } else {
            between(&std::array::from_fn(|i| row[i % N]), low, high)
        };
        mask |= (bits as u64) << shift;
    }
    mask & !0 >> 64usize.saturating_sub(columns.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vector_and_portable_compares_agree_on_every_byte_and_range() {
        let bytes: Vec<u8> = (0..=255u8).map(|i| i.wrapping_mul(77)).collect();
        for low in 0..=255 {
            for high in low..=255 {
                for at in (0..256).step_by(16) {
                    let block = block(&bytes, at);
                    assert_eq!(between(block, low, high), between_portable(block, low, high));
                }
            }
        }
    }

    #[test]
    fn row_masks_match_a_plain_loop_at_every_length() {
        fn check<const N: usize>() {
            let row: [u8; N] = std::array::from_fn(|i| (i * i % 7) as u8);
            for columns in
                [0, 63].iter().flat_map(|&start| (start + 1..=N).map(move |end| start..end))
            {
                let cells = row[columns.clone()].iter().take(64).enumerate();
                let hits = cells.map(|(i, cell)| u64::from((1..=2).contains(cell)) << i);
                assert_eq!(row_between(&row, columns, 1, 2), hits.sum::<u64>());
            }
        }
        check::<3>();
        check::<16>();
        check::<100>();
        check::<127>();
    }
}
