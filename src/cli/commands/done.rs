//! The end of a command.

/// How a command that ran to its end went.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Done {
    Well,
    /// Something was wrong, and everything else was still written.
    WithFaults,
}

impl Done {
    pub fn unless(faults: bool) -> Self {
        if faults { Self::WithFaults } else { Self::Well }
    }
}
