//! The time and memory limits in a statement's lower-case text.

const TIME_LABELS: [&str; 9] = [
    "time limit",
    "実行時間制限",
    "時間制限",
    "时间限制",
    "時間限制",
    "시간 제한",
    "ограничение по времени",
    "ограничение времени",
    "лимит времени",
];
const MEMORY_LABELS: [&str; 8] = [
    "memory limit",
    "メモリ制限",
    "内存限制",
    "空间限制",
    "메모리 제한",
    "ограничение по памяти",
    "ограничение памяти",
    "лимит памяти",
];

/// Whether `line` is the one that states the time limit under a title.
pub fn is_time_label(line: &str) -> bool {
    let start = String::from_iter(line.chars().take(24).flat_map(char::to_lowercase));
    TIME_LABELS.iter().any(|label| start.starts_with(label)) && !start.contains("exceeded")
}

pub fn seconds(text: &str) -> Option<f64> {
    quantity(text, &TIME_LABELS, |unit| match unit {
        "ms" | "msec" | "millisecond" | "milliseconds" | "мс" | "毫秒" => Some(0.001),
        "s" | "sec" | "secs" | "second" | "seconds" | "с" | "秒" | "초" => Some(1.0),
        _ if unit.starts_with("миллисек") => Some(0.001),
        _ => unit.starts_with("сек").then_some(1.0),
    })
}

pub fn mebibytes(text: &str) -> Option<f64> {
    quantity(text, &MEMORY_LABELS, |unit| match unit {
        "k" | "kb" | "kib" | "kilobytes" | "kbytes" | "кб" => Some(1.0 / 1024.0),
        "m" | "mb" | "mib" | "megabyte" | "megabytes" | "mebibytes" | "мб" | "миб" => {
            Some(1.0)
        }
        "g" | "gb" | "gib" | "gigabyte" | "gigabytes" | "gibibyte" | "гб" => Some(1024.0),
        _ if unit.starts_with("килобайт") => Some(1.0 / 1024.0),
        _ if unit.starts_with("гигабайт") => Some(1024.0),
        _ => (unit.starts_with("мегабайт") || unit.starts_with("мебибайт")).then_some(1.0),
    })
}

/// The first number with a fitting unit soon after one of `labels`.
fn quantity(text: &str, labels: &[&str], scale: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    const REACH: usize = 56;
    const MAX_PLACES: usize = 100;
    let places = labels.iter().flat_map(|label| text.match_indices(label));
    for (at, label) in places.take(MAX_PLACES) {
        let near: String = text[at + label.len()..].chars().take(REACH).collect();
        let mut rest = &*near;
        while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
            rest = &rest[start..];
            let end = rest.find(|c: char| !c.is_ascii_digit() && !".,/".contains(c));
            let (digits, after) = rest.split_at(end.unwrap_or(rest.len()));
            let unit = after.trim_start_matches([' ', '*', '$', '`']);
            let unit = unit.split(|c: char| !c.is_alphabetic()).next().unwrap_or("");
            if let (Some(number), Some(scale)) = (number(digits), scale(unit)) {
                return Some(number * scale);
            }
            rest = after;
        }
    }
    None
}

/// HDU writes "2000/1000 MS (Java/Others)". The comma is a point in "0,5", but not in "65,536".
fn number(digits: &str) -> Option<f64> {
    let digits = digits.rsplit('/').next()?;
    let groups_thousands =
        !digits.starts_with('0') && digits.split(',').skip(1).all(|group| group.len() == 3);
    digits.replace(',', if groups_thousands { "" } else { "." }).parse().ok()
}
