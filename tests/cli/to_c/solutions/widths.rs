// What depends on the width of `usize`, `isize` or a pointer, for each pair of numbers read.
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::hint::black_box;
use std::mem::size_of;

const MOD: usize = 998_244_353;
const FAR: usize = 1_000_000_000_000;

trait Scaled {
    fn scaled(&self, by: usize) -> usize;
}

impl Scaled for u8 {
    fn scaled(&self, by: usize) -> usize {
        by.wrapping_mul(*self as usize)
    }
}

impl Scaled for &'static [usize] {
    fn scaled(&self, by: usize) -> usize {
        self[by % self.len()]
    }
}

static WORDS: [&str; 3] = ["zero", "one", "two"];
static STEPS: [fn(usize) -> usize; 3] = [usize::swap_bytes, usize::reverse_bits, usize::isqrt];
static SCALES: [&(dyn Scaled + Sync); 2] = [&200u8, &(&[FAR, usize::MAX] as &[usize])];

fn unsigned(a: usize, b: usize) {
    println!("{} {} {}", a.wrapping_add(b), a.wrapping_sub(b), a.wrapping_mul(b));
    println!("{:?} {:?} {:?}", a.checked_mul(b), a.checked_div(b), a.checked_rem(b));
    println!("{} {} {}", a.saturating_add(b), a % MOD * (b % MOD) % MOD, a.min(FAR));
    println!("{:x} {:x} {:x}", a << (b % 64), a >> (b % 64), a.rotate_left(b as u32));
    println!("{} {} {}", a.leading_zeros(), a.trailing_zeros(), a.count_ones());
}

fn signed(a: isize, b: isize) {
    println!("{} {} {}", a.wrapping_mul(b), a >> (b & 63), a.abs_diff(b));
    println!("{:?} {:?} {}", a.checked_add(b), a.checked_rem_euclid(b), a < b);
}

fn casts(a: usize, b: usize) {
    println!("{} {} {}", a as u32, a as i32 as usize, u32::try_from(a).is_ok());
    println!("{} {}", (a as f64 * 1.5) as usize, ((a as u128 * b as u128) >> 64) as usize);
}

/// None of these may look at only the low half of an index.
fn indexes(a: usize) {
    let step = match a {
        0 => black_box(7),
        1 => black_box(5) + 1,
        2 => black_box(3) * 3,
        3 => black_box(1) << 4,
        4 => black_box(9) ^ 2,
        _ => 0,
    };
    println!("{step} {} {}", black_box(&WORDS).get(a).unwrap_or(&"none"), (0..a).len());
    println!("{} {}", black_box(&STEPS)[a % 3](a), black_box(&SCALES)[a % 2].scaled(a / 2));
}

fn main() {
    println!("{} {} {} {}", usize::BITS, usize::MAX, isize::MIN, size_of::<Vec<&str>>());
    let mut least = HashMap::new();
    for line in std::io::stdin().lines() {
        let pair: Vec<usize> = line.unwrap().split(' ').map(|word| word.parse().unwrap()).collect();
        let (a, b) = (pair[0], pair[1]);
        unsigned(a, b);
        signed(a as isize, b as isize);
        casts(a, b);
        indexes(a);
        let best = least.entry(a).or_insert(usize::MAX);
        *best = b.min(*best);
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&pair);
        println!("{best} {}", hash == hash_of_words([2, a as u64, b as u64]));
    }
}

fn hash_of_words([len, a, b]: [u64; 3]) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one((len, a, b))
}
