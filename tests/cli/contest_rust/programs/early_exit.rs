use ojkit::prelude::{input, print, println};

fn main() {
    ojkit::main(solve);
}

fn solve() {
    input! { n: usize, a: [u32; n] }
    for i in 0..n {
        println!("trying {}", a[i]);
        if a[..i].contains(&a[i]) {
            print!("Yes");
            std::process::exit(0);
        }
    }
    println!("No");
}
