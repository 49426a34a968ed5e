use ojkit::prelude::{input, print, println};

fn main() {
    ojkit::main(solve);
}

const MAX: usize = 10_000_000;

fn solve() {
    input! { n: usize }
    let mut factor = [0u32; MAX + 1];
    let mut primes = 0;
    for p in 2..=n {
        if factor[p] == 0 {
            primes += 1;
            (p..=n).step_by(p).for_each(|multiple| factor[multiple] = p as u32);
        }
    }
    println!("{primes} {:.3}", primes as f64 / n as f64);
}
