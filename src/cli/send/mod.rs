//! Sending a proved file to a judge.
