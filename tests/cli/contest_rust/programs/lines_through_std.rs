use ojkit::prelude::{print, println};
use std::io::{self, BufRead};

fn main() {
    ojkit::main(solve);
}

fn solve() -> Result<(), Box<dyn std::error::Error>> {
    for line in io::stdin().lock().lines() {
        println!("{}", line?.split(' ').count());
    }
    Ok(())
}
