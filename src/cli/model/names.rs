//! Turning any title into a name that cargo, rustc and every file system take.

const MAX_LEN: usize = 48;

/// Rust's keywords and built-in crates, cargo's own folders, and our two libraries.
const RESERVED: &str = "abstract alloc as async await become box break build const continue core \
    crate deps do dyn else enum examples extern false final fn for gen if impl in incremental let \
    loop macro match mod move mut ojkit override priv proc_macro proconio pub ref return self \
    static std struct super test trait true try type typeof unsafe unsized use virtual where \
    while yield";

fn is_reserved(name: &str) -> bool {
    RESERVED.split(' ').any(|word| word == name.replace('-', "_")) || is_device(name)
}

/// Windows keeps these names for devices, whatever extension follows.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).to_ascii_lowercase();
    matches!(
        stem.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    )
}

pub fn from_title(title: &str) -> String {
    let latin = deunicode::deunicode_with_tofu(&crate::os::text::shorten(title, 200), " ");
    let latin = latin.to_ascii_lowercase().replace('\'', "");
    let words = latin.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut name = Vec::from_iter(words).join("_");
    name.truncate(MAX_LEN);
    match name.trim_end_matches('_') {
        "" => "problem".into(),
        name if name.starts_with(|c: char| c.is_ascii_digit()) => format!("p{name}"),
        name if is_reserved(name) => format!("{name}_problem"),
        name => name.into(),
    }
}

/// A name that the user typed stays as it is, if it can.
pub fn from_typed(name: &str) -> String {
    let is_valid = name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-')
        && name.len() <= 2 * MAX_LEN
        && !is_reserved(name);
    if is_valid { name.into() } else { from_title(name) }
}

/// A relative path that stays inside its folder, and that no listing of ours skips.
pub fn safe_path(path: &str) -> String {
    let safe_part = |part: &str| {
        let part = part.replace(|c: char| c.is_control() || "<>:\"|?*".contains(c), "_");
        let is_unfit = crate::os::files::is_stray(&part) || is_device(&part);
        if is_unfit { format!("_{}", part.replace('~', "_")) } else { part }
    };
    let parts = path.split(['/', '\\']).filter(|part| !part.is_empty());
    Vec::from_iter(parts.map(safe_part)).join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_title_gives_a_plain_name() {
        for (title, name) in [
            ("A. Pascal's Triangle", "a_pascals_triangle"),
            ("../../etc/passwd", "etc_passwd"),
            ("3SUM", "p3sum"),
            ("Match", "match_problem"),
            ("COM1", "com1_problem"),
            ("Арбуз", "arbuz"),
            ("数字", "shu_zi"),
            ("???", "problem"),
        ] {
            assert_eq!(from_title(title), name);
        }
        assert_eq!(from_title(&"x".repeat(500)).len(), MAX_LEN);
        assert_eq!(["1234A", "a b", "fn"].map(from_typed), ["1234A", "a_b", "fn_problem"]);
    }

    #[test]
    fn paths_stay_inside() {
        assert_eq!(safe_path("/a/../b\\c:\x1b/nul.in"), "a/_../b/c__/_nul.in");
    }
}
