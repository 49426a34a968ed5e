//! Random inputs for `ojkit stress`.
//!
//! Every random decision is a number in a recorded sequence. To shrink a failing input, the tool
//! edits that sequence and runs the generator again, so whatever the generator guarantees holds
//! for the shrunk input too. Take all randomness from the [`Gen`], and draw a length before the
//! things that it counts.
//!
//! ```
//! use ojkit::generate::{Gen, join};
//!
//! fn generate(g: &mut Gen) -> String {
//!     let n = g.size(1..=1000);
//!     let values = g.vec(n, |g| g.range(-50..=50));
//!     format!("{}\n{}\n", n, join(values, " "))
//! }
//!
//! // A generator's `main` is `ojkit::generate::run(generate)`.
//! assert_eq!(generate(&mut Gen::new(7)), generate(&mut Gen::new(7)));
//! ```

mod choices;
mod plan;
mod protocol;
mod shapes;

pub use self::choices::Gen;
pub use self::protocol::run;

/// The values as text, with `separator` between them.
///
/// ```
/// assert_eq!(ojkit::generate::join([1, 2, 3], " "), "1 2 3");
/// ```
pub fn join<T: ToString>(values: impl IntoIterator<Item = T>, separator: &str) -> String {
    let texts: Vec<String> = values.into_iter().map(|value| value.to_string()).collect();
    texts.join(separator)
}
