use std::io;

fn main() {
    let text = io::read_to_string(io::stdin()).unwrap();
    let mut tokens = text.split_ascii_whitespace();
    let n: usize = tokens.next().unwrap().parse().unwrap();
    println!("{}", n);
}
