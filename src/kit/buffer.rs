//! Output that waits to be sent. One thread appends to it with no lock, and any thread may send
//! it, even while a `&mut Writer` is alive: that is how `exit` and a read get to flush it.

use std::cell::{Cell, UnsafeCell};
#[cfg(not(feature = "one_thread"))]
use std::sync::{Mutex, atomic::AtomicUsize, atomic::Ordering::*};
use std::{io, slice};

const CAPACITY: usize = 1 << 16;

pub struct Buffer {
    /// The appender's own count, which the compiler may keep in a register.
    len: Cell<usize>,
    bytes: UnsafeCell<[u8; CAPACITY]>,
    /// The count for other threads, which read only the bytes before it.
    #[cfg(not(feature = "one_thread"))]
    ready: AtomicUsize,
    /// How many bytes have been sent. A sender holds this lock while it reads.
    #[cfg(not(feature = "one_thread"))]
    sent: Mutex<usize>,
}

// SAFETY: see the fields. The methods that write are unsafe, and are for one thread.
unsafe impl Sync for Buffer {}

impl Buffer {
    pub const fn new() -> Self {
        Buffer {
            len: Cell::new(0),
            bytes: UnsafeCell::new([0; CAPACITY]),
            #[cfg(not(feature = "one_thread"))]
            ready: AtomicUsize::new(0),
            #[cfg(not(feature = "one_thread"))]
            sent: Mutex::new(0),
        }
    }

    /// Lends `most` bytes to `fill`, which says how many it used. False if there is no room.
    ///
    /// # Safety
    /// No other thread may append or clear, and `fill` must not use this buffer.
    #[inline(always)]
    pub unsafe fn append(&self, most: usize, fill: impl FnOnce(&mut [u8]) -> usize) -> bool {
        let len = self.len.get();
        if len + most > CAPACITY {
            return false;
        }
        // SAFETY: the room lies inside `bytes`, where no sender looks.
        let room =
            unsafe { slice::from_raw_parts_mut(self.bytes.get().cast::<u8>().add(len), most) };
        let len = len + fill(room).min(most);
        #[cfg(not(feature = "one_thread"))]
        self.ready.store(len, Release);
        self.len.set(len);
        true
    }

    /// Writes the unsent bytes to `sink`. After an error they are dropped.
    #[cfg(feature = "one_thread")]
    pub fn send(&self, sink: &mut dyn io::Write) -> io::Result<()> {
        // SAFETY: no other thread appends, and a sink has no way to this buffer.
        sink.write_all(unsafe { slice::from_raw_parts(self.bytes.get().cast(), self.len.take()) })
    }
}

#[cfg(not(feature = "one_thread"))]
impl Buffer {
    /// Writes the unsent bytes to `sink`. After an error they are dropped.
    pub fn send(&self, sink: &mut dyn io::Write) -> io::Result<()> {
        let mut sent = self.sent.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let ready = self.ready.load(Acquire);
        // SAFETY: these bytes stay as they are until `clear` gets the lock.
        let held = unsafe { slice::from_raw_parts(self.bytes.get().cast(), ready) };
        sink.write_all(&held[std::mem::replace(&mut *sent, ready)..])
    }

    /// # Safety
    /// No other thread may append.
    pub unsafe fn clear(&self) {
        let mut sent = self.sent.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        *sent = 0;
        self.ready.store(0, Relaxed);
        self.len.set(0);
    }
}
