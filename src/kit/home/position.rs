//! Where the reader is, for a message. Lines are counted in bulk, so no read pays for it.

use crate::kit::failure::mismatch;
use crate::kit::reader::{CTRL_Z, Reader};

impl Reader<'_> {
    /// The line of what was read last.
    pub(in crate::kit) fn line_number(&self) -> u64 {
        (self.dropped_breaks + self.breaks_before_pos()).max(1)
    }

    pub(in crate::kit) fn breaks_before_pos(&self) -> u64 {
        // Sums that fit a byte let the compiler count a whole vector at once.
        let count = |chunk: &[u8]| chunk.iter().fold(0, |sum, &byte| sum + (byte == b'\n') as u8);
        self.buffer[..self.pos].chunks(192).map(|chunk| count(chunk) as u64).sum()
    }

    /// Not at the end of the input, where the last token's line stays the current one. Ctrl-Z
    /// passes for white space, but only there.
    pub(in crate::kit) fn may_skip(&mut self, gap: usize) -> bool {
        if self.pos + gap == self.end {
            return false;
        }
        let spaces = &self.buffer[self.pos..self.pos + gap];
        if let Some(at) = spaces.iter().position(|&byte| byte == CTRL_Z) {
            self.pos += at;
            mismatch(&"nothing after Ctrl-Z", &"more input");
        }
        true
    }
}
