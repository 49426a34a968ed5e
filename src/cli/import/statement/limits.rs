//! The time and memory limits in a statement's lower-case text.

pub fn seconds(text: &str) -> Option<f64> {
    quantity(text, &["time limit", "実行時間制限", "时间限制"], |unit| match unit {
        "ms" | "msec" | "millisecond" | "milliseconds" => Some(0.001),
        "s" | "sec" | "secs" | "second" | "seconds" | "秒" => Some(1.0),
        _ => None,
    })
}

pub fn mebibytes(text: &str) -> Option<f64> {
    quantity(text, &["memory limit", "メモリ制限", "内存限制"], |unit| match unit {
        "k" | "kb" | "kib" | "kilobytes" => Some(1.0 / 1024.0),
        "m" | "mb" | "mib" | "megabytes" | "mebibytes" => Some(1.0),
        "g" | "gb" | "gib" | "gigabyte" | "gigabytes" => Some(1024.0),
        _ => None,
    })
}

/// The number and unit soon after one of `labels`.
fn quantity(text: &str, labels: &[&str], scale: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    const REACH: usize = 48;
    let mut places = labels.iter().flat_map(|label| text.match_indices(label));
    places.find_map(|(at, label)| {
        let near: String = text[at + label.len()..].chars().take(REACH).collect();
        let rest = &near[near.find(|c: char| c.is_ascii_digit())?..];
        let (numbers, rest) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && !"./".contains(c))?);
        let unit = rest.trim_start().split(|c: char| !c.is_alphabetic()).next()?;
        // HDU writes "2000/1000 MS (Java/Others)".
        Some(numbers.rsplit('/').next()?.parse::<f64>().ok()? * scale(unit)?)
    })
}
