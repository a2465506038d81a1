//! The frame that all commands share.
