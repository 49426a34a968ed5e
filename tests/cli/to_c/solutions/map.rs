// The words that occur more than once, in order, with where each first stood.
use ojkit::prelude::{input, println};
use std::collections::{BTreeMap, HashMap};

fn main() {
    ojkit::main(solve);
}

fn solve() {
    input! { n: usize, words: [String; n] }
    let (mut counts, mut first) = (BTreeMap::new(), HashMap::new());
    for (at, word) in words.iter().enumerate() {
        *counts.entry(word).or_insert(0) += 1;
        first.entry(word).or_insert(at + 1);
    }
    for word in &words {
        if counts.get(word) == Some(&1) {
            counts.remove(word);
        }
    }
    for (word, count) in counts {
        println!("{word:>6} {count} {}", first[word]);
    }
}
