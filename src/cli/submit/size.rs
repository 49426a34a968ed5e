//! A file's size against the judge's limit.

use crate::site::Profile;

/// 62787 gives "62,787".
fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// "62,787 of 64,000 bytes for codeforces".
pub fn describe(size: usize, profile: &Profile) -> String {
    match profile.size_limit.as_deref() {
        Some(&limit) => {
            format!("{} of {} bytes for {}", grouped(size), grouped(limit), profile.name)
        }
        None => format!("{} bytes for {}", grouped(size), profile.name),
    }
}

pub fn excess(size: usize, profile: &Profile) -> Option<String> {
    let &limit = profile.size_limit.as_deref()?;
    (size > limit)
        .then(|| format!("the bundle is over the size limit: {}", describe(size, profile)))
}
