// Judges one output. A failed `assert!` is a WA with its message, and so is output that cannot be
// read or is left over. Read what you need of the input and the answer before the output.

use ojkit::Reader;

fn main() {
    ojkit::check::checker(check);
}

// This compares words. Replace it with the statement's rules.
fn check(_input: &mut Reader, output: &mut Reader, answer: &mut Reader) {
    while !answer.at_end() {
        let expected: String = answer.read();
        let found: String = output.read();
        assert!(found == expected, "expected {}, found {}", expected, found);
    }
}
