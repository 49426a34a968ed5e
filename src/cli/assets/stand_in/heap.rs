//! An allocator that takes a tenth of the code of std's.
//!
//! Blocks lie end to end below `top`, each behind a word that holds its size and two flags. A
//! free block also holds its links in a list of similar sizes, and its size again at its end. It
//! is merged with free neighbours and with `top`, so that no two free blocks touch. A word has 32
//! bits, since `host_claim` keeps the heap within 1 GiB.

use crate::host::host_claim;
use ::std::alloc::{GlobalAlloc, Layout};
use ::std::ptr;

const WORD: usize = 4;
const ALIGN: usize = 8;
const SMALLEST: usize = 16;
const FREE: usize = 1;
const AFTER_FREE: usize = 2;
const NEXT: usize = WORD;
const PREVIOUS: usize = 2 * WORD;
/// How many blocks of a list are tried before a larger one is split.
const TRIES: usize = 8;

extern "C" {
    static __heap_base: u8;
}

struct Heap {
    top: usize,
    /// From here on, memory was never handed out and is still zero.
    untouched: usize,
    /// Bit `i` is set if `lists[i]` may hold a block.
    filled: u64,
    lists: [u32; 64],
}

static mut HEAP: Heap = Heap { top: 0, untouched: 0, filled: 0, lists: [0; 64] };

unsafe fn get(address: usize) -> usize {
    *(address as *const u32) as usize
}

unsafe fn set(address: usize, value: usize) {
    *(address as *mut u32) = value as u32;
}

unsafe fn size_of(block: usize) -> usize {
    get(block) & !(ALIGN - 1)
}

fn block_size(bytes: usize) -> usize {
    ((bytes + WORD + ALIGN - 1) & !(ALIGN - 1)).max(SMALLEST)
}

/// One list for each size below 256, then one for each power of two.
fn list_of(size: usize) -> usize {
    (if size < 256 { size / ALIGN } else { 24 + size.ilog2() as usize }) % 64
}

// Each method needs the heap to be as the file's comment says, and `block` to be one of its blocks.
impl Heap {
    #[inline(never)]
    unsafe fn unlink(&mut self, block: usize) {
        // A back link points at the word that holds the forward link.
        let (next, link) = (get(block + NEXT), get(block + PREVIOUS));
        set(link, next);
        if next != 0 {
            set(next + PREVIOUS, link);
        }
    }

    #[inline(never)]
    unsafe fn release(&mut self, mut block: usize) {
        let mut end = block + size_of(block);
        if get(block) & AFTER_FREE != 0 {
            block -= get(block - WORD);
            self.unlink(block);
        }
        if end == self.top {
            self.top = block;
            return;
        }
        if get(end) & FREE != 0 {
            self.unlink(end);
            end += size_of(end);
        }
        let size = end - block;
        set(block, size | FREE);
        set(end - WORD, size);
        set(end, get(end) | AFTER_FREE);
        let link = ptr::addr_of_mut!(self.lists[list_of(size)]) as usize;
        let next = get(link);
        set(block + NEXT, next);
        set(block + PREVIOUS, link);
        if next != 0 {
            set(next + PREVIOUS, block + NEXT);
        }
        set(link, block);
        self.filled |= 1 << list_of(size);
    }

    /// Makes `block`, which reaches up to `end`, a used block of about `size` bytes.
    #[inline(never)]
    unsafe fn fit(&mut self, block: usize, end: usize, size: usize) {
        let (flag, spare) = (get(block) & AFTER_FREE, end - block - size);
        if spare >= SMALLEST {
            set(block, size | flag);
            set(block + size, spare);
            self.release(block + size);
        } else {
            set(block, (end - block) | flag);
            if end != self.top {
                set(end, get(end) & !AFTER_FREE);
            }
        }
    }

    unsafe fn raise_top(&mut self, block: usize, size: usize) {
        self.top = block.saturating_add(size);
        if self.top > self.untouched {
            host_claim(self.top);
            self.untouched = self.top;
        }
    }

    #[inline(never)]
    unsafe fn take(&mut self, size: usize) -> usize {
        let mut candidates = self.filled & (!0 << list_of(size));
        while candidates != 0 {
            let list = candidates.trailing_zeros() as usize % 64;
            let mut block = get(ptr::addr_of_mut!(self.lists[list]) as usize);
            if block == 0 {
                self.filled &= !(1 << list);
            }
            let mut tries = TRIES;
            while block != 0 && tries != 0 {
                if size_of(block) >= size {
                    self.unlink(block);
                    self.fit(block, block + size_of(block), size);
                    return block;
                }
                block = get(block + NEXT);
                tries -= 1;
            }
            candidates &= candidates - 1;
        }
        if self.top == 0 {
            self.top = ptr::addr_of!(__heap_base) as usize + WORD;
        }
        let block = self.top;
        self.raise_top(block, size);
        set(block, size);
        block
    }

    unsafe fn resize_in_place(&mut self, block: usize, size: usize) -> bool {
        let mut end = block + size_of(block);
        if end == self.top {
            self.raise_top(block, size);
            end = self.top;
        } else if get(end) & FREE != 0 && end + size_of(end) - block >= size {
            self.unlink(end);
            end += size_of(end);
        }
        if end - block < size {
            return false;
        }
        self.fit(block, end, size);
        true
    }
}

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

// SAFETY: there is one thread. Each pointer lies in a used block of its own that is large enough.
// For an alignment above `ALIGN` it lies further in, with the block's address just before it.
unsafe impl GlobalAlloc for Allocator {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (bytes, align) = (layout.size(), layout.align());
        if align <= ALIGN {
            return (HEAP.take(block_size(bytes)) + WORD) as *mut u8;
        }
        let block = HEAP.take(block_size(bytes + align));
        let start = (block + WORD + align) & !(align - 1);
        set(start - WORD, block);
        start as *mut u8
    }

    #[inline(never)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        let untouched = HEAP.untouched;
        let start = self.alloc(layout);
        ptr::write_bytes(start, 0, layout.size().min(untouched.saturating_sub(start as usize)));
        start
    }

    #[inline(never)]
    unsafe fn dealloc(&self, start: *mut u8, layout: Layout) {
        let before = start as usize - WORD;
        HEAP.release(if layout.align() <= ALIGN { before } else { get(before) });
    }

    #[inline(never)]
    unsafe fn realloc(&self, start: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        if layout.align() <= ALIGN && HEAP.resize_in_place(start as usize - WORD, block_size(bytes))
        {
            return start;
        }
        let moved = self.alloc(Layout::from_size_align_unchecked(bytes, layout.align()));
        ptr::copy_nonoverlapping(start, moved, bytes.min(layout.size()));
        self.dealloc(start, layout);
        moved
    }
}
