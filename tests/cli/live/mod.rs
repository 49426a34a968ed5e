//! The live screen, in a pseudo-terminal.
