// The site's stub takes the place of this one. A case holds the arguments, such as `a = 1, b = 2`.
fn solution(a: i32, b: i32) -> i32 {
    a + b
}
