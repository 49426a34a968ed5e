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
    let end = line.char_indices().nth(24).map_or(line.len(), |(at, _)| at);
    let start = line[..end].to_lowercase();
    TIME_LABELS.iter().any(|label| start.starts_with(label)) && !start.contains("exceeded")
}

pub fn seconds(text: &str) -> Option<f64> {
    quantity(text, &TIME_LABELS, |unit| match unit {
        "ms" | "msec" | "millisecond" | "milliseconds" | "мс" | "毫秒" => Some(0.001),
        "s" | "sec" | "secs" | "second" | "seconds" | "с" | "秒" | "초" => Some(1.0),
        "min" | "mins" | "minute" | "minutes" | "мин" | "минута" | "минуты" | "минут" | "分" => {
            Some(60.0)
        }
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
        while let Some((number, unit, after)) = next_amount(rest) {
            rest = after;
            let (Some(number), Some(size)) = (number, scale(unit)) else { continue };
            // "1 min 30 s"
            let follows =
                after.trim_start().trim_start_matches("and ").starts_with(char::is_numeric);
            let smaller = next_amount(after).filter(|_| follows && size == 60.0);
            let more = smaller
                .and_then(|(number, unit, _)| Some(number? * scale(unit).filter(|it| *it < size)?));
            return Some(number * size + more.unwrap_or(0.0));
        }
    }
    None
}

/// The next number, the word after it, and the rest.
fn next_amount(text: &str) -> Option<(Option<f64>, &str, &str)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let (before, mut rest) = text.split_at(text.find(is_digit)?);
    let is_fraction = before.strip_suffix('.').is_some_and(|it| it.ends_with([' ', ':', '*', '$']));
    let mut digits = String::from(if is_fraction { "0." } else { "" });
    loop {
        let end = rest.find(|c| !is_digit(c) && !".,/".contains(c)).unwrap_or(rest.len());
        digits += &rest[..end];
        rest = &rest[end..];
        // A space or an apostrophe may set off the thousands.
        let next = rest.trim_start_matches([' ', '\u{2009}', '\u{202f}', '\'', '\\', ',']);
        if next.find(|c| !is_digit(c)).unwrap_or(next.len()) != 3 {
            break;
        }
        rest = next;
    }
    let rest = rest.trim_start_matches([' ', '\u{2009}', '\u{202f}', '*', '$', '`']);
    let (unit, after) =
        rest.split_at(rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()));
    Some((number(&digits), unit, after))
}

/// HDU writes "2000/1000 MS (Java/Others)". The comma is a point in "0,5", but not in "65,536".
fn number(digits: &str) -> Option<f64> {
    let digits = digits.rsplit('/').next()?;
    let groups_thousands =
        !digits.starts_with('0') && digits.split(',').skip(1).all(|group| group.len() == 3);
    digits.replace(',', if groups_thousands { "" } else { "." }).parse().ok()
}
