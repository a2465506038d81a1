//! Bocardo.
