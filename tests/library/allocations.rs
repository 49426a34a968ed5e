use crate::*;
use ojkit::generate::Gen;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call goes to `System` unchanged, and the counter itself never allocates.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: `pointer` came from `System`, through `alloc` above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations(input: &str, solve: Solve) -> usize {
    let before = ALLOCATIONS.get();
    ojkit::run_with(input.as_bytes(), std::io::sink(), solve).unwrap();
    ALLOCATIONS.get() - before
}

#[test]
fn a_thousand_cases_allocate_as_often_as_one() {
    let mut g = Gen::new(5);
    let cases: [(String, Solve); 2] = [
        (shooter_generator::hanging_field(&mut g, 100, 100), shooter::SOLVE),
        (pop_generator::game(&mut g, 30, 30), pop::SOLVE),
    ];
    assert!(allocations("", |_, _| drop(vec![1])) > allocations("", |_, _| ()));
    for (case, solve) in cases {
        // The first run of the process installs the panic hook.
        allocations(&case, solve);
        assert_eq!(allocations(&case.repeat(1000), solve), allocations(&case, solve));
    }
}
