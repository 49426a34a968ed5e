// Uses std alone. It grows, shrinks and frees many buffers, and checks that none is damaged.
#[allow(unused_imports)]
use std::fs::File;
use std::io::{self, BufRead, BufWriter, Write};

fn churn<T: Copy + PartialEq + From<u8>>(rounds: u64) -> u64 {
    let mut buffers: Vec<Vec<T>> = vec![Vec::new(); 200];
    let (mut state, mut total) = (1u64, 0);
    for _ in 0..rounds {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        let (slot, len) =
            ((state >> 33) as usize % 200, (state >> 52) as usize >> (state >> 20 & 7));
        let (buffer, mark) = (&mut buffers[slot], T::from(slot as u8 + 1));
        assert!(buffer.iter().all(|&cell| cell == mark));
        match state >> 28 & 3 {
            0 => *buffer = Vec::new(),
            1 => {
                *buffer = vec![T::from(0); len];
                assert!(buffer.iter().all(|&cell| cell == T::from(0)));
                buffer.fill(mark);
            }
            _ => {
                buffer.resize(len, mark);
                buffer.shrink_to_fit();
            }
        }
        assert_eq!(buffer.as_ptr() as usize % std::mem::align_of::<T>(), 0);
        total += buffer.len() as u64;
    }
    total
}

fn solve() -> io::Result<()> {
    let mut first = String::new();
    io::stdin().read_line(&mut first)?;
    println!("{}", first.trim().to_ascii_uppercase());
    let mut out = BufWriter::new(io::stdout().lock());
    for line in io::stdin().lock().lines() {
        let rounds = dbg!(line?.trim().parse().unwrap());
        writeln!(out, "{}", churn::<u8>(rounds) == churn::<u128>(rounds))?;
    }
    Ok(())
}

fn main() -> io::Result<()> {
    std::thread::Builder::new().stack_size(64 << 20).spawn(solve)?.join().unwrap()
}
