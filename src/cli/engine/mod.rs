//! Building, judging, and changing a workspace. It never knows who asks.

pub mod build;
pub mod debugger;
pub mod edit;
pub mod event;
pub mod generator;
pub mod judge;
