//! Output that waits to be sent. One thread appends to it with no lock, and any thread may send
//! it, even while a `&mut Writer` is alive: that is how `exit` and a read get to flush it.

use std::cell::UnsafeCell;
use std::io::{self, Write};
use std::slice;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

const CAPACITY: usize = 1 << 16;

pub struct Buffer {
    /// Bytes before `len` may be read by a sender, and only those after it are written.
    len: AtomicUsize,
    /// How many bytes have been sent. A sender holds this lock while it reads.
    sent: Mutex<usize>,
    bytes: UnsafeCell<[u8; CAPACITY]>,
}

// SAFETY: see `len` and `sent`. The methods that write are unsafe, and are for one thread.
unsafe impl Sync for Buffer {}

impl Buffer {
    pub const fn new() -> Self {
        let bytes = UnsafeCell::new([0; CAPACITY]);
        Buffer { len: AtomicUsize::new(0), sent: Mutex::new(0), bytes }
    }

    /// Lends `most` bytes to `fill`, which says how many it used. False if there is no room.
    ///
    /// # Safety
    /// No other thread may append or clear, and `fill` must not use this buffer.
    #[inline(always)]
    pub unsafe fn append(&self, most: usize, fill: impl FnOnce(&mut [u8]) -> usize) -> bool {
        let len = self.len.load(Relaxed);
        if most > CAPACITY - len {
            return false;
        }
        // SAFETY: the room lies inside `bytes`, and after `len`, where nobody else looks.
        let room = unsafe { slice::from_raw_parts_mut(self.start().add(len), most) };
        self.len.store(len + fill(room).min(most), Release);
        true
    }

    /// Writes the unsent bytes to `sink`. After an error they are dropped.
    pub fn send(&self, sink: &mut dyn Write) -> io::Result<()> {
        let mut sent = self.sent.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let len = self.len.load(Acquire);
        // SAFETY: the bytes before `len` stay as they are until `clear` gets the lock.
        let held = unsafe { slice::from_raw_parts(self.start(), len) };
        sink.write_all(&held[std::mem::replace(&mut *sent, len)..])
    }

    /// # Safety
    /// No other thread may append.
    pub unsafe fn clear(&self) {
        let mut sent = self.sent.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        *sent = 0;
        self.len.store(0, Relaxed);
    }

    #[inline(always)]
    fn start(&self) -> *mut u8 {
        self.bytes.get().cast()
    }
}
