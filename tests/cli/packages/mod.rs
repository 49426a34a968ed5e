//! Problem packages, judged whole.
